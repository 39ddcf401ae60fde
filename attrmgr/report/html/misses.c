/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plots of misses in the HTML report.  */
#include "report/html/html.h"

#include <math.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/results/ratios.h"

#define RATIO_TICKS 5

/* More sizes than these would crowd the curve's axis on a phone.  */
#define MAX_SIZE_TICKS 6

static void
print_histogram (const struct annot_html *html, const char *title,
                 const long double bins[ANNOT_RATIO_BINS], long double all,
                 size_t series)
{
  struct annot_plot plot
      = { html, title, "miss ratio (dmr / 10,000)", "%", .most = 100 };
  annot_plot_start (&plot);
  for (int bin = 0; bin < ANNOT_RATIO_BINS; bin++)
    {
      if (bins[bin] == 0)
        continue;
      double start = (double)bin / ANNOT_RATIO_BINS;
      double end = (double)(bin + 1) / ANNOT_RATIO_BINS;
      double percent = 100 * bins[bin] / all;
      char text[2 * sizeof (struct annot_figure)];
      snprintf (text, sizeof text, "%.2f to %.2f: %s", start, end,
                annot_format_percent (bins[bin], all, 2).text);
      annot_plot_bar (&plot, start, end, percent, series, text);
      snprintf (text, sizeof text, "%.*f", percent < 10, percent);
      annot_plot_label (&plot, (start + end) / 2, percent, text);
    }
  for (int tick = 0; tick <= RATIO_TICKS; tick++)
    {
      char text[sizeof "0.0"];
      snprintf (text, sizeof text, "%.1f", (double)tick / RATIO_TICKS);
      annot_plot_tick (&plot, (double)tick / RATIO_TICKS, text);
    }
  annot_plot_end (&plot);
}

void
annot_html_ratios (struct annot_html *html)
{
  struct annot_ratios ratios = annot_ratios_of (html->page.results);
  annot_markup (
      html,
      "<p>How often each of %s loads and stores misses the first-level "
      "cache. Those on the right are the ones to prefetch, if they "
      "also stand out in the dynamic histogram.</p>\n<div class=plots>\n",
      annot_format_number (ratios.all_sites).text);
  print_histogram (html, "Static dmr histogram: each counted once",
                   ratios.sites, ratios.all_sites, 0);
  if (ratios.all_accesses > 0)
    print_histogram (html, "Dynamic dmr histogram: counted each time it ran",
                     ratios.accesses, ratios.all_accesses, 1);
  annot_markup (html, "</div>\n");
}

/* Where POINT goes on a logarithmic axis.  */
static double
place_of (const struct annot_curve *curve,
          const struct annot_curve_point *point)
{
  double first = log1p (curve->points->size_bytes);
  double last = log1p (curve->points[curve->count - 1].size_bytes);
  return last > first ? (log1p (point->size_bytes) - first) / (last - first)
                      : 0.5;
}

void
annot_html_curve (struct annot_html *html)
{
  const struct annot_results *results = html->page.results;
  const struct annot_curve *curve = &results->curve;
  long double accesses = results->data_traffic.references;
  double scale = accesses > 0 ? 100 / accesses : 1;
  struct annot_plot plot
      = { html, "Data misses in a fully associative cache", "size of the cache",
          .unit = accesses > 0 ? "%" : "" };
  for (size_t i = 0; i < curve->count; i++)
    plot.most = fmax (plot.most, curve->points[i].misses * scale);

  annot_markup (html, "<p>A drop marks the size of a working set.</p>\n"
                      "<div class=plots>\n");
  annot_plot_start (&plot);
  for (size_t i = 0; i < curve->count; i++)
    {
      const struct annot_curve_point *point = &curve->points[i];
      struct annot_figure size = annot_format_size (point->size_bytes);
      char *tip = concat (size.text, ": ",
                          annot_format_shown (&html->page, point->misses).text,
                          " misses", NULL);
      annot_plot_point (&plot, place_of (curve, point), point->misses * scale,
                        tip);
      free (tip);
      if (i % (1 + (curve->count - 1) / MAX_SIZE_TICKS) == 0)
        annot_plot_tick (&plot, place_of (curve, point), size.text);
    }
  annot_plot_end (&plot);
  annot_markup (html, "</div>\n");
}
