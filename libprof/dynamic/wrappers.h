/* SPDX-License-Identifier: MIT */
/* What a dynamic program calls in place of some functions of the C library.  */
#ifndef ANNOT_WRAPPERS_H
#define ANNOT_WRAPPERS_H

/* A function of any type.  */
typedef void annot_wrapper (void);

/* The wrapper of the function NAME, or null.  */
annot_wrapper *annot_wrapper_of (const char *name);

#endif
