/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the -fplugin-arg-annot-* options ask for.  */
#ifndef ANNOT_ARGUMENTS_H
#define ANNOT_ARGUMENTS_H

#ifdef __cplusplus
extern "C"
{
#endif

#include "core/error.h"

  /* Start from all zeros.  The strings are the caller's.  */
  struct annot_arguments
  {
    bool probe;
    bool insert;
    bool optimize_given;
    const char *file; /* The annotations to insert, or null.  */
    const char *dump; /* Null for none, "-" for standard error.  */
  };

  /* Add NAME=VALUE to ARGUMENTS.  VALUE is null if there was no "=".  */
  bool annot_arguments_add (struct annot_arguments *arguments, const char *name,
                            const char *value, struct annot_error *error);

  /* Check that ARGUMENTS, now complete, make sense together.  */
  bool annot_arguments_check (const struct annot_arguments *arguments,
                              struct annot_error *error);

#ifdef __cplusplus
}
#endif

#endif
