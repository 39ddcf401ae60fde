/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The run over time, in the HTML report.  */
#include "report/html/html.h"

#include <math.h>

#include <libiberty/libiberty.h>

#include "analysis/results/phases.h"
#include "support/demangle.h"

#define TIME_TICKS 4
#define MAX_FUNCTIONS_SHOWN 3

/* A measure for each SCALE of another.  */
static const struct rate
{
  const char *title, *column;
  enum annot_measure of, per;
  double scale;
} rates[] = {
  { "Instructions per cycle", "IPC", ANNOT_MEASURE_INSTRUCTIONS,
    ANNOT_MEASURE_CYCLES, 1 },
  { "First-level data misses per 1,000 instructions", "d1_miss / 1,000",
    ANNOT_MEASURE_D1_MISSES, ANNOT_MEASURE_INSTRUCTIONS, 1000 },
  { "Mispredictions per 1,000 instructions", "mispred / 1,000",
    ANNOT_MEASURE_MISPREDICTS, ANNOT_MEASURE_INSTRUCTIONS, 1000 },
};

/* For a profile that has none of those.  */
static const struct rate plain_rate
    = { "Share of the busiest function", "", ANNOT_N_MEASURES, ANNOT_N_MEASURES,
        100 };

static double
value_of (const struct rate *rate, const struct annot_span *span)
{
  if (rate == &plain_rate)
    return span->functions.count
               ? rate->scale * annot_weights_ranked (&span->functions)->amount
                     / span->functions.whole
               : 0;
  return span->amounts[rate->per] > 0
             ? rate->scale * span->amounts[rate->of] / span->amounts[rate->per]
             : 0;
}

static void
print_plot (const struct annot_html *html, const struct annot_phases *phases,
            const struct rate *rate)
{
  struct annot_plot plot
      = { html, rate->title, "time", .unit = rate == &plain_rate ? "%" : "" };
  for (size_t i = 0; i < phases->n_slices; i++)
    plot.most = fmax (plot.most, value_of (rate, &phases->slices[i]));
  annot_plot_start (&plot);
  for (size_t i = 0; i < phases->n_phases; i++)
    {
      const struct annot_span *phase = &phases->phases[i];
      annot_plot_stretch (&plot, phase->start, phase->end,
                          annot_format_number (phase->kind + 1).text);
    }
  for (size_t i = 0; i < phases->n_slices; i++)
    {
      const struct annot_span *slice = &phases->slices[i];
      double value = value_of (rate, slice);
      annot_plot_bar (&plot, slice->start, slice->end, value, slice->kind,
                      annot_format_text (html->page.results->arena,
                                         "phase %zu: %s", slice->kind + 1,
                                         annot_format_number (value).text));
    }
  for (int tick = 0; tick <= TIME_TICKS; tick++)
    annot_plot_tick (&plot, (double)tick / TIME_TICKS,
                     annot_format_percent (tick, TIME_TICKS, 0).text);
  annot_plot_end (&plot);
}

static void
print_phase (const struct annot_html *html, const struct annot_phases *phases,
             const struct annot_span *phase)
{
  double length = phase->end - phase->start;
  annot_markup (html, "<tr><td data-value=%z><i", phase->kind + 1);
  annot_html_tint (html, phase->kind);
  annot_markup (html, "></i>%z", phase->kind + 1);
  annot_html_number (html, phase->start,
                     annot_format_percent (phase->start, 1, 0));
  annot_html_number (html, length, annot_format_percent (length, 1, 0));
  for (size_t i = 0; i < ARRAY_SIZE (rates); i++)
    if (value_of (&rates[i], &phases->whole) > 0)
      annot_html_number (html, value_of (&rates[i], phase),
                         annot_format_number (value_of (&rates[i], phase)));

  annot_markup (html, "<td class=words>");
  const struct annot_weights *functions = &phase->functions;
  const struct annot_weight *ranked = annot_weights_ranked (functions);
  for (size_t i = 0; i < functions->count && i < MAX_FUNCTIONS_SHOWN; i++)
    {
      annot_markup (
          html, "%m%s ", i ? ", " : "",
          annot_format_percent (ranked[i].amount, functions->whole, 0).text);
      annot_html_name (
          html, annot_demangle (ranked[i].name, html->page.results->arena));
    }
  annot_markup (html, "\n");
}

void
annot_html_phases (struct annot_html *html)
{
  const struct annot_phases *phases
      = annot_find_phases (html->page.results->profile);
  annot_markup (html,
                "<p>Phases that run the same functions at about the same speed "
                "share a number and a colour.%m</p>\n"
                "<div class=plots>\n",
                phases->is_modelled ? " Time and cycles are the model's." : "");
  size_t n_plots = 0;
  for (size_t i = 0; i < ARRAY_SIZE (rates); i++)
    if (value_of (&rates[i], &phases->whole) > 0)
      {
        print_plot (html, phases, &rates[i]);
        n_plots++;
      }
  if (n_plots == 0)
    print_plot (html, phases, &plain_rate);

  annot_markup (html, "</div>\n" ANNOT_TABLE_HEAD
                      "<th>phase<th aria-sort=ascending>start<th>length");
  for (size_t i = 0; i < ARRAY_SIZE (rates); i++)
    if (value_of (&rates[i], &phases->whole) > 0)
      annot_markup (html, "<th>%s", rates[i].column);
  annot_markup (html, "<th class=words>functions" ANNOT_TABLE_BODY);
  for (size_t i = 0; i < phases->n_phases; i++)
    print_phase (html, phases, &phases->phases[i]);
  annot_markup (html, ANNOT_TABLE_END);
}
