/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The numbers that the optimisations decide by.  Each pass lists its own in a
   .def file, with the reason for each, as

     THRESHOLD (name, default, least, most)

   Users write the name with hyphens: -fplugin-arg-annot-param-the-name=3.  */
#ifndef ANNOT_OPTIMIZE_THRESHOLDS_H
#define ANNOT_OPTIMIZE_THRESHOLDS_H

#include <stdint.h>

#include "core/error.h"

struct annot_thresholds
{
#define THRESHOLD(name, usual, least, most) uint32_t name;
#include "optimize/thresholds.def"
#undef THRESHOLD
};

extern const struct annot_thresholds annot_default_thresholds;

bool annot_threshold_set (struct annot_thresholds *thresholds, const char *name,
                          const char *value, struct annot_error *error);

#endif
