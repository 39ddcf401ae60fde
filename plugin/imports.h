/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Checking that the compiler has all that the plugin takes from it.

   The Makefile makes the plugin's references to GCC's symbols weak.  Another
   release or target of GCC lacks some of them, and would otherwise refuse the
   plugin with a mangled name before it could say what to do.  But the dynamic
   linker leaves a missing weak symbol null, so the plugin has to do its check.
 */
#ifndef ANNOT_IMPORTS_H
#define ANNOT_IMPORTS_H

/* The name of a weak symbol of GCC's that is missing, or null.  */
const char *annot_missing_import (void);

#endif
