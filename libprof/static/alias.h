/* SPDX-License-Identifier: MIT */
/* Giving a replacement for one of the C library's functions its public name. */
#ifndef ANNOT_STATIC_ALIAS_H
#define ANNOT_STATIC_ALIAS_H

/* Make NAME, which the program may define for itself, another for TARGET.  */
#define ANNOT_ALSO_CALLED(target, name)                                        \
  extern __typeof (name) name                                                  \
      __attribute__ ((weak, alias (#target), visibility ("default")))

#endif
