/* SPDX-License-Identifier: GPL-3.0-or-later */
"use strict";

/* Tables with fewer rows than this have no box to filter them.  */
const MIN_FILTERED_ROWS = 10;

/* Room for about 30 characters of source.  */
const MIN_SOURCE_PIXELS = 225;

/* The files, functions and objects in ROW, as shown and in full.  */
function namesIn(row) {
  return Array.from(row.querySelectorAll("a, bdi"),
                    (name) => name.textContent + " " + name.title)
    .join(" ").toLowerCase();
}

/* A table shows as many rows as it did at first: the first that match.  Return
   how many match.  */
function showRows(view) {
  let matches = 0;
  for (const row of view.table.tBodies[0].rows) {
    const isMatch = view.words.every((word) => namesIn(row).includes(word));
    row.hidden = !isMatch || ++matches > view.room;
  }
  view.table.parentNode.scrollTop = 0;
  return matches;
}

/* Figures sort largest first, and words from A; a second time reverses.  */
function sortBy(view, title) {
  const hasWords = title.classList.contains("words");
  const before = title.getAttribute("aria-sort");
  const ascends = before ? before === "descending" : hasWords;
  for (const other of title.parentNode.cells)
    other.removeAttribute("aria-sort");
  title.setAttribute("aria-sort", ascends ? "ascending" : "descending");

  const compare = hasWords
    ? new Intl.Collator("en", { numeric: true }).compare
    : (a, b) => a - b;
  const body = view.table.tBodies[0];
  const keyed = Array.from(body.rows, (row) => {
    const cell = row.cells[title.cellIndex];
    return { row, key: hasWords ? cell.textContent : Number(cell.dataset.value) };
  });
  keyed.sort((a, b) => (ascends ? 1 : -1) * compare(a.key, b.key));
  body.replaceChildren();
  for (const { row } of keyed)
    body.append(row);
  showRows(view);
}

function addSorting(view) {
  for (const title of view.table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...title.childNodes);
    title.append(button);
    title.addEventListener("click", () => sortBy(view, title));
  }
}

/* What to say of a filter that found MATCHES, and could not search the rows
   that were LEFT_OUT.  */
function describeMatches(view, matches, leftOut) {
  const figure = (count) => count.toLocaleString("en");
  const held = view.table.tBodies[0].rows.length;
  let text = `Found ${figure(matches)} of ${figure(held)} rows`;
  if (matches > view.room)
    text += `, and showing the first ${figure(view.room)}`;
  if (leftOut)
    text += `. The page leaves out ${figure(leftOut)} more: to search all, `
      + "make it with --top=0";
  return text + ".";
}

function addFilter(view) {
  const frame = view.table.parentNode;
  const all = frame.previousElementSibling.dataset.all;
  const leftOut = all ? all - view.table.tBodies[0].rows.length : 0;
  const status = document.createElement("output");
  const box = document.createElement("input");
  box.type = "search";
  box.placeholder = "Filter by name";
  box.setAttribute("aria-label",
                   `Filter the ${frame.closest("section").id} by name`);
  box.addEventListener("input", () => {
    view.words = box.value.toLowerCase().match(/\S+/g) ?? [];
    const matches = showRows(view);
    status.value = view.words.length
      ? describeMatches(view, matches, leftOut) : "";
    status.className = status.value && leftOut ? "notice" : "";
  });
  frame.before(box, status);
}

/* The places that Back can return to.  Sorting moves them, so the history knows
   them by their first order.  A link that comes and goes has one as a
   stand-in.  */
const stops = Array.from(document.querySelectorAll("a"));
const stopFor = new WeakMap();

function leaveBy(link) {
  const leftBy = stops.indexOf(stopFor.get(link) ?? link);
  history.replaceState({ ...history.state, leftBy, scrollY }, "");
}

/* Show a LINE of source.  If its counts fill the listing, go past them.  */
function revealLine(line) {
  const listing = line.closest(".listing");
  line.closest("details").open = true;
  line.scrollIntoView({ block: "center", inline: "start" });
  const counts = line.firstChild.offsetWidth;
  if (listing.clientWidth - counts < MIN_SOURCE_PIXELS)
    listing.scrollLeft = counts - listing.clientWidth / 5;
}

function goToTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target)
    return;
  if (target.closest(".listing"))
    revealLine(target);
  else
    target.scrollIntoView();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/* Go to the current entry of the history: to the link by which it was left, or
   to that link's table if its row is now hidden, or else to its target.  */
function arrive() {
  const link = stops[history.state?.leftBy];
  if (!link)
    return goToTarget();
  scrollTo(0, history.state.scrollY);
  (link.closest("[hidden]")?.closest(".scrolls") ?? link).focus();
}

/* A second jump to one target gets an entry too, or Back would skip it.  */
function follow(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey)
    return;
  event.preventDefault();
  leaveBy(link);
  if (link.hash === location.hash)
    history.pushState(null, "");
  else
    location.hash = link.hash;
  goToTarget();
}

for (const table of document.querySelectorAll("table")) {
  const room = table.querySelectorAll("tbody tr:not([hidden])").length;
  const view = { table, room, words: [] };
  addSorting(view);
  if (room >= MIN_FILTERED_ROWS)
    addFilter(view);
}
addEventListener("click", follow);
/* The browser may scroll and move the focus after this event.  */
addEventListener("popstate", () => requestAnimationFrame(arrive));
goToTarget();
