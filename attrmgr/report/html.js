/* SPDX-License-Identifier: GPL-3.0-or-later */
"use strict";

/* Tables with fewer rows than this have no box to filter them.  */
const MIN_FILTERED_ROWS = 10;

/* Figures sort largest first, and words from A; a second time reverses.  */
function sortBy(table, title) {
  const hasWords = title.classList.contains("words");
  const before = title.getAttribute("aria-sort");
  const ascends = before ? before === "descending" : hasWords;
  for (const other of title.parentNode.cells)
    other.removeAttribute("aria-sort");
  title.setAttribute("aria-sort", ascends ? "ascending" : "descending");

  const compare = hasWords
    ? new Intl.Collator("en", { numeric: true }).compare
    : (a, b) => a - b;
  const body = table.tBodies[0];
  const keyed = Array.from(body.rows, (row) => {
    const cell = row.cells[title.cellIndex];
    return { row, key: hasWords ? cell.textContent : Number(cell.dataset.value) };
  });
  keyed.sort((a, b) => (ascends ? 1 : -1) * compare(a.key, b.key));
  body.replaceChildren();
  for (const { row } of keyed)
    body.append(row);
  table.parentNode.scrollTop = 0;
}

function addSorting(table) {
  for (const title of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...title.childNodes);
    title.append(button);
    title.addEventListener("click", () => sortBy(table, title));
  }
}

function addFilter(table) {
  const box = document.createElement("input");
  box.type = "search";
  box.placeholder = "Filter";
  box.setAttribute("aria-label", "Filter the " + table.closest("section").id);
  box.addEventListener("input", () => {
    const wanted = box.value.toLowerCase();
    for (const row of table.tBodies[0].rows)
      row.hidden
        = !row.lastElementChild.textContent.toLowerCase().includes(wanted);
  });
  table.parentNode.before(box);
}

/* Not every browser opens a closed file for a link into it.  */
function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const file = target?.closest("details");
  if (file) {
    file.open = true;
    target.scrollIntoView();
  }
}

for (const table of document.querySelectorAll("table.sorts")) {
  addSorting(table);
  if (table.tBodies[0].rows.length >= MIN_FILTERED_ROWS)
    addFilter(table);
}
addEventListener("hashchange", revealTarget);
revealTarget();
