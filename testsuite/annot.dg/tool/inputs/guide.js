/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the tours share.  Each uses the report in the frame of tour.html, and
   adds what it found to that page.  */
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

/* The browser dumps this page once it has loaded, which an open document in a
   frame puts off.  */
function startTour(steps) {
  const brake = document.getElementById("brake").contentDocument.open();
  frame.addEventListener("load", async () => {
    try {
      await settle();
      for (const step of steps)
        await step();
      say("tour", "finished");
    } catch (error) {
      say("error", error);
    }
    brake.close();
  }, { once: true });
}
