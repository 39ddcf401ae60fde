/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A tour of the report of crowd.sh; see guide.js.  */
"use strict";

function filter(section, text) {
  const box = one(`#${section} input`);
  box.value = text;
  box.dispatchEvent(new Event("input"));
  return all(`#${section} > div tbody tr:not([hidden])`).map(
    (row) => row.querySelector(".name").textContent);
}

function tryFilters() {
  say("filter sort", filter("sites", "sort"));
  say("filter two words", filter("functions", " Engine/  step2 "));
  say("filter object", filter("data", "table4"));
  for (const text of ["step20", "crowd.c", ""]) {
    filter("sites", text);
    say(`status of '${text}'`, one("#sites output")?.value || "none");
  }
  for (const note of all("section > p"))
    if (note.textContent.includes("--top=0"))
      say("cut " + note.parentNode.id, note.textContent.match(/\d+ of \d+/));
}

async function tryHistory() {
  const links = all("#sites tr:not([hidden]) a");
  const trail = [links[0], links[9], links[9]];
  for (const link of trail)
    await follow(link);
  const isAt = (element) =>
    isInSight(element) && page.document.activeElement === element;
  say("history jump", isAt(one(":target")));
  await travel(-1);
  say("history back", isAt(trail[2]));
  await travel(1);
  say("history forward", isAt(one(":target")));
  await travel(-2);
  say("history back two", isAt(trail[1]));
}

function lookAtColours() {
  const swatches = all("#phases td i").map((i) => styleOf(i).backgroundColor);
  const bars = all("#phases figure:first-child rect");
  say("phase colours", new Set(swatches).size, "of", swatches.length);
  say("phase bars agree",
      bars.every((bar, i) => styleOf(bar).fill === swatches[i]));
  say("phase numbers",
      ...all("#phases figure:first-child .stretch").map((n) => n.textContent));

  for (const field of all("#data details[open] rect")) {
    const swatch = all("#data details[open] li i").find(
      (i) => styleOf(i).backgroundColor === styleOf(field).fill);
    say("layout of " + field.textContent, swatch?.parentNode.textContent);
  }
}

async function lookAtHeadings() {
  const hidden = [];
  for (const link of all("nav a").reverse()) {
    await follow(link);
    const heading = one(":target h2");
    if (!isInSight(heading))
      hidden.push(heading.textContent);
  }
  say("width hides headings", hidden.join() || "none");
}

function lookAtPlots() {
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right
    && a.top < b.bottom && b.top < a.bottom;
  const sizes = all(".plot text").map(
    (text) => parseFloat(styleOf(text).fontSize) * text.getScreenCTM().a);
  const boxes = all(".plot text").map(boxOf);
  say("width leaves text of", Math.round(Math.min(...sizes)) + "px");
  say("width makes labels collide",
      boxes.some((a) => boxes.some((b) => overlap(a, b))));
}

async function tryPhone() {
  frame.width = 400;
  await settle();
  await lookAtHeadings();
  lookAtPlots();
  const root = page.document.documentElement;
  say("width is exceeded", root.scrollWidth > root.clientWidth);

  await follow(one("nav a[href='#sites']"));
  one("#sites .scrolls").scrollTo(0, 0);
  say("width shows names", isInSight(one("#sites td a")));
  await follow(one("#sites td a"));
  say("width shows source", boxOf(one(":target span")).right < 200);
}

startTour([tryFilters, lookAtColours, tryHistory, tryPhone]);
