/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/diff/changes.h"

#include <math.h>

/* Beyond this, growth is given as a factor.  */
#define MAX_PERCENT 1000

static struct annot_figure
format_growth_percent (double percent)
{
  struct annot_figure figure = { "from 0" };
  if (percent < MAX_PERCENT)
    snprintf (figure.text, sizeof figure.text, percent ? "%+.2f%%" : "same",
              percent);
  else if (isfinite (percent))
    snprintf (figure.text, sizeof figure.text, "x%.4g", 1 + percent / 100);
  return figure;
}

static struct annot_figure
format_growth (long double growth, int width)
{
  struct annot_figure figure = { "0" };
  if (growth != 0)
    snprintf (figure.text, sizeof figure.text, "%c%.30s",
              growth > 0 ? '+' : '-',
              annot_format_fitted (fabsl (growth), width - 1).text);
  return figure;
}

struct annot_change_figures
annot_format_change (const struct annot_diff *diff,
                     const struct annot_change *change, enum annot_key key,
                     int width)
{
  struct annot_change_figures figures
      = { .counts = { { "-" }, { "-" } },
          .growth = format_growth (annot_growth (diff, change, key), width),
          .percent
          = format_growth_percent (annot_growth_percent (diff, change, key)) };
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    if (change->rows[version])
      figures.counts[version] = annot_format_fitted (
          annot_per_run (diff, change, version, key), width);
  return figures;
}

bool
annot_is_total_shown (const struct annot_diff *diff, enum annot_key key)
{
  return (diff->measured & ANNOT_KEY_BIT (key))
         && (diff->totals.rows[ANNOT_BEFORE]->counts[key]
             || diff->totals.rows[ANNOT_AFTER]->counts[key]);
}

const char *
annot_change_noun (const struct annot_diff *diff)
{
  return diff->grouping == ANNOT_BY_FUNCTION ? "function" : "statement";
}

size_t
annot_introduce_changes (FILE *out, const struct annot_diff *diff, size_t top)
{
  const char *noun = annot_change_noun (diff);
  const char *event = annot_keys[diff->cost_key].name;
  const struct annot_change *changes = diff->changes;
  bool is_by_size = true;
  size_t count = 0;
  for (; count < diff->n_changes && changes[count].growth != 0; count++)
    if (count
        && fabsl (changes[count].growth) > fabsl (changes[count - 1].growth))
      is_by_size = false;
  if (count == 0)
    {
      fprintf (out, "\nNo %s changed in %s.\n", noun, event);
      return 0;
    }

  fprintf (out, "\nThe %ss that changed most in %s", noun, event);
  if (count > top)
    fprintf (out, ", %zu of %s", top, annot_format_number (count).text);
  fputs (is_by_size ? ":\n" : ", edited code first:\n", out);
  return count < top ? count : top;
}

void
annot_print_gate (FILE *out, const struct annot_diff *diff,
                  const struct annot_gate *gate)
{
  double percent = annot_growth_percent (diff, &diff->totals, gate->event);
  fprintf (out, "%s: %s, with a %s of %+g%%", annot_keys[gate->event].name,
           format_growth_percent (percent).text,
           gate->is_floor ? "floor" : "limit", gate->percent);
}

void
annot_print_objection (FILE *out, const struct annot_gates *gates)
{
  if (gates->objection)
    fprintf (
        out,
        "\nNo gate can pass: %s.\nIf that is intended, add --trust-runs.\n",
        gates->objection);
}
