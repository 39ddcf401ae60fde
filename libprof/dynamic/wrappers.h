/* SPDX-License-Identifier: MIT */
/* What a dynamic program calls in place of some functions of the C library.  */
#ifndef ANNOT_WRAPPERS_H
#define ANNOT_WRAPPERS_H

/* A function of any type.  */
typedef void annot_any_function (void);

struct annot_wrapping
{
  const char *name;
  annot_any_function *real; /* Null if this C library lacks it.  */
  annot_any_function *wrapper;
};

#define ANNOT_WRAPPING(function, wrapper)                                      \
  {                                                                            \
#function, (annot_any_function *)(function),                               \
        (annot_any_function *)(wrapper)                                        \
  }

/* The last of each has no name.  */
extern const struct annot_wrapping annot_wrappings[];
extern const struct annot_wrapping annot_allocator_wrappings[];
extern const struct annot_wrapping annot_fork_wrappings[];

#endif
