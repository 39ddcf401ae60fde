/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The reports in JSON, for programs.  */
#ifndef ANNOT_REPORT_JSON_JSON_H
#define ANNOT_REPORT_JSON_JSON_H

#include <jansson.h>

#include "analysis/compare/gates.h"
#include "report/page.h"

void annot_report_json (FILE *out, const struct annot_results *results,
                        const struct annot_view *view);

void annot_diff_json (FILE *out, const struct annot_diff *diff,
                      const struct annot_gates *gates,
                      const struct annot_view *view);

/* The pieces that both are made of, in values.c.  */

/* The empty object that a report starts from.  */
json_t *annot_json_start (void);

/* The items of the array KEY.  There may be so many that it pays to make each
   only when it is printed.  */
struct annot_json_list
{
  const char *key;
  size_t count;
  json_t *(*make) (const struct annot_json_list *list, size_t index);
};

/* Print REPORT in ASCII, and free it.  LIST, unless it is null, fills an array
   that is empty there.  */
void annot_json_finish (FILE *out, json_t *report,
                        const struct annot_json_list *list);

/* TEXT may be null, or hold invalid UTF-8.  */
json_t *annot_json_string (const char *text);

/* An integer where it can be.  */
json_t *annot_json_number (long double number);

/* OBJECT takes over VALUE.  */
void annot_json_set (json_t *object, const char *name, json_t *value);

/* Set NAME to COUNT as RESULTS show it, which may be per run.  */
void annot_json_set_count (json_t *object, const char *name,
                           const struct annot_results *results,
                           long double count);

/* Set "file" and "line".  */
void annot_json_set_position (json_t *object,
                              const struct annot_position *position);

/* An object that says which statement SITE is.  */
json_t *annot_json_statement (const struct annot_site *site);

/* The parts of the first that are about data, in data.c.  */

/* Give the OBJECT of the site ROW its pattern, field, traversals and advice. */
void annot_json_set_habits (json_t *object, const struct annot_results *results,
                            const struct annot_row *row);

/* Give REPORT the first TOP objects and structs.  */
void annot_json_set_data (json_t *report, const struct annot_results *results,
                          size_t top);

#endif
