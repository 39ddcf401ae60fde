/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The optimisations, by the names that users know them by.  */
#ifndef ANNOT_OPTIMIZE_KINDS_H
#define ANNOT_OPTIMIZE_KINDS_H

enum annot_pass
{
  ANNOT_PASS_COUNTS,
  ANNOT_PASS_INLINE,
  ANNOT_PASS_PREFETCH,
  ANNOT_PASS_BRANCHLESS,
  ANNOT_N_PASSES
};

static inline const char *
annot_pass_name (enum annot_pass pass)
{
  static const char *const names[ANNOT_N_PASSES]
      = { "counts", "inline", "prefetch", "branchless" };
  return names[pass];
}

#endif
