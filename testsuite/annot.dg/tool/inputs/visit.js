/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Added to the head of an HTML report, this uses the page and then replaces it
   with what it found.  */
"use strict";

const troubles = [];
addEventListener("error", (event) => troubles.push(event.message));
addEventListener("securitypolicyviolation",
                 (event) => troubles.push("request for " + event.blockedURI));

addEventListener("load", () => {
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  const lines = () => all("#sites tbody tr:not([hidden])").map(
    (row) => row.lastElementChild.textContent.match(/:(\d+)/)[1]).join(" ");
  const found = ["at first: " + lines()];

  const button = all("#sites th button").find((b) => b.textContent == "mispred");
  for (const label of ["by mispred", "reversed"]) {
    button.click();
    found.push(label + ": " + lines());
  }

  const astray = all("[href], [src]").filter(
    (link) => !document.getElementById(link.hash?.slice(1)));
  found.push("name: " + all("#functions .name")[0].textContent,
             "source: " + all(".listing span")[0].nextSibling.data,
             "plots: " + all(".plot svg").length,
             "scripts: " + document.scripts.length,
             "links astray: " + astray.length,
             "requests: " + performance.getEntriesByType("resource").length);
  setTimeout(() => {
    found.push("troubles: " + (troubles.join() || "none"));
    document.body.textContent
      = found.map((line) => "\nFOUND " + line).join("") + "\n";
  });
});
