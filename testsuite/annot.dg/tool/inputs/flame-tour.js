/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A tour of the flame graph of html-callers.exp; see guide.js.  */
"use strict";

const named = (name) => all(".flame a").find((a) => a.textContent === name);
const focused = () => page.document.activeElement;

/* Each frame in view, with its width in percent.  */
function view() {
  const whole = boxOf(one(".flame a")).width;
  return all(".flame a").filter((a) => boxOf(a).width > 0).map(
    (a) => a.textContent + "=" + Math.round(100 * boxOf(a).width / whole));
}

function press(key) {
  focused().dispatchEvent(new page.KeyboardEvent("keydown", { key, bubbles: true }));
  return focused().textContent;
}

const captionLines = () =>
  Array.from(one(".caption").children, (line) => line.textContent);

function lookAtFrames() {
  say("view at first", ...view());
  const look = (a) => styleOf(a).background + styleOf(a).fontStyle;
  say("look kinds", new Set(["big", "sweep", "peek"].map(named).map(look)).size);
  for (const name of ["big", "sweep", "peek"]) {
    const swatch = all("#flame .key i").find(
      (i) => styleOf(i).background === styleOf(named(name)).background);
    say("look of " + name, swatch?.parentNode.textContent);
  }
  named("small").dispatchEvent(new page.MouseEvent("mouseover", { bubbles: true }));
  say("hover", captionLines().join(" | "));
  say("reader", one(".flame").role, named("peek").role, named("peek").ariaLevel,
      named("peek").ariaLabel);
  say("reader stops", all(".flame a").filter((a) => a.tabIndex === 0).length);
}

async function tryZooming() {
  await follow(one("nav a[href='#flame']"));
  one(".flame a").focus();
  const keys = ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowUp"];
  say("keys lead to", ...keys.map(press));
  press("Enter");
  say("view after Enter", ...view());

  await follow(one(".caption a"));
  say("source", isInSight(one(":target")), one(":target").lastChild.data);
  await travel(-1);
  say("back from source", focused().textContent, isInSight(focused()), ...view());
  await travel(-1);
  say("back from zoom", focused().textContent, view().length);
  await travel(1);
  say("forward", ...view());
  press("Escape");
  say("view after Escape", view().length);
  await follow(named("big"));
  say("view after a click", ...view());
}

async function tryPhone() {
  frame.width = 400;
  await follow(one(".flame a"));
  const overflows = (element) => element.scrollWidth > element.clientWidth;
  say("width overflows", [one("html"), one(".flame")].some(overflows));
  say("width keeps shares", ...view());
}

startTour([lookAtFrames, tryZooming, tryPhone]);
