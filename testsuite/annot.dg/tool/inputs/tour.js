/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Use the report of crowd.sh in the frame of tour.html, and add what was found
   to that page.  */
"use strict";

const frame = document.getElementById("report");
const page = frame.contentWindow;
const one = (selector) => page.document.querySelector(selector);
const all = (selector) => Array.from(page.document.querySelectorAll(selector));
const boxOf = (element) => element.getBoundingClientRect();
const styleOf = (element) => page.getComputedStyle(element);
const say = (label, ...values) =>
  document.body.append(`\nFOUND ${label}: ${values.join(" ")}\n`);

/* Layout that was put off takes a frame to start, and one to show.  */
async function settle() {
  for (let i = 0; i < 3; i++)
    await new Promise(requestAnimationFrame);
}

function isInSight(element) {
  const box = boxOf(element);
  const [x, y] = [Math.max(box.left, 20) + 2, box.top + 4];
  return element.contains(page.document.elementFromPoint(x, y));
}

async function follow(link) {
  link.focus();
  link.click();
  await settle();
}

async function travel(steps) {
  page.history.go(steps);
  await new Promise((resolve) => page.addEventListener("popstate", resolve));
  await settle();
}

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

/* The browser dumps this page once it has loaded, which an open document in a
   frame puts off.  */
const brake = document.getElementById("brake").contentDocument.open();
frame.addEventListener("load", async () => {
  try {
    await settle();
    tryFilters();
    lookAtColours();
    await tryHistory();
    await tryPhone();
    say("tour", "finished");
  } catch (error) {
    say("error", error);
  }
  brake.close();
}, { once: true });
