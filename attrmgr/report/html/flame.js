/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Zooming in the flame graph of flame.c.  This comes after html.js, and only on
   a page that has the graph.  Each zoom is an entry in the history.  */

const graph = document.querySelector(".flame");
const allFrames = Array.from(graph.querySelectorAll("a"));

/* The links to the source move from the frames to the caption.  */
const sourceOf = new Map(allFrames.map((frame) => [frame, frame.hash]));
const caption = document.createElement("div");

/* The frame that fills the width, the one that has the graph's focus, and the
   one in the caption.  */
let zoomed = allFrames[0];
let selected = allFrames[0];
let described = null;

const frameIn = (item) => item?.firstElementChild;
const callerOf = (frame) => frameIn(frame.parentNode.parentNode.closest("li"));
const calleesOf = (frame) =>
  Array.from(frame.nextElementSibling?.children ?? [], frameIn);
const isInView = (frame) => frame.getClientRects().length > 0;

function addElement(parent, tag, text) {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function describe(frame) {
  if (frame === described)
    return;
  described = frame;
  const [name, ...facts] = frame.title.split("\n");
  caption.replaceChildren();
  addElement(caption, "b", name);
  for (const fact of facts)
    addElement(caption, "div", fact);
  if (!sourceOf.get(frame))
    return;
  const link = addElement(caption, "a", "Go to its source");
  link.href = sourceOf.get(frame);
  stopFor.set(link, frame);
}

function select(frame) {
  selected.tabIndex = -1;
  selected.ariaSelected = false;
  selected = frame;
  selected.tabIndex = 0;
  selected.ariaSelected = true;
  describe(frame);
}

function showZoom(frame) {
  for (const item of graph.querySelectorAll(".zoomed"))
    item.classList.remove("zoomed");
  zoomed = frame;
  for (; frame; frame = callerOf(frame))
    frame.parentNode.classList.add("zoomed");
  if (!isInView(selected))
    select(zoomed);
}

/* An entry that a link has just made keeps the zoom that there is.  */
function restoreZoom() {
  showZoom(allFrames[history.state?.zoom] ?? zoomed);
  history.replaceState({ ...history.state, zoom: allFrames.indexOf(zoomed) }, "");
}

function zoomTo(frame) {
  if (frame !== zoomed) {
    leaveBy(selected);
    history.pushState({ zoom: allFrames.indexOf(frame) }, "");
    showZoom(frame);
  }
  selected.focus();
  leaveBy(selected);
}

/* The frame that is STEP places along from FRAME in its row.  */
function neighbourOf(frame, step) {
  const row = allFrames.filter(
    (other) => other.ariaLevel === frame.ariaLevel && isInView(other));
  return row[row.indexOf(frame) + step];
}

function widestCalleeOf(frame) {
  const width = (callee) => callee.getBoundingClientRect().width;
  return calleesOf(frame).filter(isInView)
    .sort((a, b) => width(b) - width(a))[0];
}

const flameKeys = new Map([
  ["ArrowUp", (frame) => callerOf(frame)?.focus()],
  ["ArrowDown", (frame) => widestCalleeOf(frame)?.focus()],
  ["ArrowLeft", (frame) => neighbourOf(frame, -1)?.focus()],
  ["ArrowRight", (frame) => neighbourOf(frame, 1)?.focus()],
  ["Home", () => allFrames[0].focus()],
  ["Enter", zoomTo],
  [" ", zoomTo],
  ["Escape", () => zoomTo(allFrames[0])],
]);

/* Alt and Left is the browser's Back.  */
function pressKey(event) {
  const action = flameKeys.get(event.key);
  if (!action || event.altKey || event.ctrlKey || event.metaKey)
    return;
  event.preventDefault();
  action(selected);
}

/* To a screen reader, the graph is a tree, and one stop of the Tab key.  */
function makeTree() {
  for (const element of graph.querySelectorAll("ul, li"))
    element.setAttribute("role", "none");
  graph.setAttribute("role", "tree");
  graph.ariaLabel = "Flame graph";
  graph.ariaOrientation = "horizontal";
  for (const frame of allFrames) {
    frame.removeAttribute("href");
    frame.setAttribute("role", "treeitem");
    frame.ariaLevel = Number(callerOf(frame)?.ariaLevel ?? 0) + 1;
    frame.ariaLabel = frame.title.replaceAll("\n", "; ");
    frame.tabIndex = -1;
  }
}

function onFrames(type, action) {
  graph.addEventListener(type, (event) => {
    if (sourceOf.has(event.target))
      action(event.target);
  });
}

makeTree();
caption.className = "caption";
graph.after(caption);
const help = addElement(graph.parentNode, "p",
  "Click a frame to zoom to it, and the top one to see all. With the keyboard, "
  + "the arrows move, Enter zooms, Escape shows all, and Tab leads to the "
  + "source.");
help.id = "flame-help";
graph.setAttribute("aria-describedby", help.id);

onFrames("focusin", select);
onFrames("mouseover", describe);
onFrames("click", (frame) => {
  select(frame);
  zoomTo(frame);
});
graph.addEventListener("mouseleave", () => describe(selected));
graph.addEventListener("keydown", pressKey);
addEventListener("popstate", restoreZoom);
restoreZoom();
select(zoomed);
