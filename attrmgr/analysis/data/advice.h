/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a programmer could do about a costly site.  */
#ifndef ANNOT_ANALYSIS_DATA_ADVICE_H
#define ANNOT_ANALYSIS_DATA_ADVICE_H

#include "analysis/data/data.h"

#define ANNOT_MAX_ADVICE 9

struct annot_advice
{
  size_t count; /* Mostly 0.  */
  struct
  {
    const char *kind; /* One word, such as "pad".  */
    const char *text; /* A line or two, which may hold the user's names.  */
  } items[ANNOT_MAX_ADVICE];
};

/* ROW is one of the sites of RESULTS, in whose arena the texts live.  */
struct annot_advice annot_advice_of (const struct annot_results *results,
                                     const struct annot_data *data,
                                     const struct annot_row *row);

#endif
