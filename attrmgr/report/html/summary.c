/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The summary of the HTML report.  */
#include "report/html/html.h"

#include <libiberty/libiberty.h>

static void
print_run (const struct annot_html *html)
{
  const struct annot_results *results = html->page.results;
  annot_markup (html, "<p>%m%s run%m", results->per_run ? "Average of " : "",
                annot_format_number (results->runs).text,
                results->runs == 1 ? "" : "s");
  if (results->machine)
    annot_markup (html, " on machine <code>%s</code>", results->machine);
  annot_markup (html, ".</p>\n");
  if (results->windows)
    annot_markup (html, "<p>%s</p>\n", annot_sampling_notice (results));
  if (annot_selection_notice (results))
    annot_markup (html, "<p class=notice>%s</p>\n",
                  annot_selection_notice (results));
  if (results->threaded)
    annot_markup (html, "<p>" ANNOT_THREADED_NOTICE "</p>\n");
  if (results->incomplete)
    annot_markup (html, "<p class=notice>This profile is incomplete: %s</p>\n",
                  results->incomplete);
  if (results->is_filtered)
    annot_markup (html,
                  "<p class=notice>These totals are of the whole profile. "
                  "The tables have only the sites that match.</p>\n");
}

/* One bar, shared among the causes.  */
static void
print_stalls (const struct annot_html *html)
{
  const struct annot_results *results = html->page.results;
  const uint64_t *counts = results->totals.counts;
  const struct
  {
    const char *name;
    uint64_t cycles;
  } causes[] = {
    { "waiting for data", results->data_traffic.stall_cycles },
    { "mispredicted branches", counts[ANNOT_KEY_BRANCH_STALL_CYCLES] },
    { "waiting for instructions", counts[ANNOT_KEY_FETCH_STALL_CYCLES] },
  };

  double all = counts[ANNOT_KEY_STALL_CYCLES], start = 0;
  annot_markup (html, "<figure class=stalls><figcaption>Stall cycles"
                      "</figcaption><svg viewBox='0 0 1 1' aria-hidden=true "
                      "preserveAspectRatio=none>");
  for (size_t i = 0; i < ARRAY_SIZE (causes); i++)
    {
      annot_markup (html, "<rect");
      annot_html_tint (html, i);
      annot_markup (html, " x='%g' width='%g' height='1'/>", start,
                    causes[i].cycles / all);
      start += causes[i].cycles / all;
    }
  annot_markup (html, "</svg><ul class=key>");
  for (size_t i = 0; i < ARRAY_SIZE (causes); i++)
    if (causes[i].cycles)
      {
        annot_markup (html, "<li><i");
        annot_html_tint (html, i);
        annot_markup (html, "></i><b>%s</b> %m",
                      annot_format_percent (causes[i].cycles, all, 1).text,
                      causes[i].name);
      }
  annot_markup (html, "</ul></figure>\n");
}

static void
print_total (const struct annot_html *html, enum annot_key key)
{
  const struct annot_results *results = html->page.results;
  const uint64_t *counts = results->totals.counts;
  annot_markup (html, "<div><dt>%s<dd>%s<dd>", annot_keys[key].name,
                annot_format_shown (&html->page, counts[key]).text);
  const struct annot_event_info *event = &annot_events[key];
  bool is_part = annot_is_part (results, key);
  long double whole
      = is_part ? counts[event->whole] : results->data_traffic.references;
  if ((is_part || event->is_per_access) && whole > 0)
    annot_markup (html, "%s of %s",
                  annot_format_percent (counts[key], whole, 2).text,
                  is_part ? annot_keys[event->whole].name : "accesses");
  annot_markup (html, "</div>\n");
}

void
annot_html_summary (struct annot_html *html)
{
  const struct annot_results *results = html->page.results;
  print_run (html);
  if (annot_splits_stalls (results)
      && results->totals.counts[ANNOT_KEY_STALL_CYCLES])
    print_stalls (html);
  annot_markup (html, "<dl class=totals>\n");
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_is_measured (results, key))
      print_total (html, key);
  annot_markup (html, "</dl>\n");
}
