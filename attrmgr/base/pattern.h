/* SPDX-License-Identifier: MIT */
/* Choosing names by patterns.  libprof cannot use fnmatch, which may allocate.
 */
#ifndef ANNOT_BASE_PATTERN_H
#define ANNOT_BASE_PATTERN_H

#include <stdbool.h>

/* Whether PATTERNS choose NAME.  They are shell patterns between bars, with
   "*", "?", "[...]" and "\", and work on bytes.  One that starts with "!"
   leaves names out.  If there are no others, every other name is chosen, and so
   null or empty PATTERNS choose all.  */
bool annot_chooses_name (const char *patterns, const char *name);

#endif
