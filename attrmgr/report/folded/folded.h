/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The folded stacks that flame graph tools read: "main;f;g COUNT".  */
#ifndef ANNOT_REPORT_FOLDED_FOLDED_H
#define ANNOT_REPORT_FOLDED_FOLDED_H

#include "report/page.h"

void annot_report_folded (FILE *out, const struct annot_results *results,
                          const struct annot_view *view);

#endif
