/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell make what else an object depends on.

   The list belongs to the preprocessor, which each front end reaches in its
   own way and lto1 not at all.  One annot.so serves them all, so these symbols
   are weak: null where the compiler lacks them.  */

#include "attach/depend.h"

#include "gcc-api.h"

#include "cpplib.h"

/* C and C++.  */
extern cpp_reader *parse_in __attribute__ ((weak));
void deps_add_dep (mkdeps *, const char *) __attribute__ ((weak));

/* Fortran.  */
bool gfc_cpp_makedep () __attribute__ ((weak));
void gfc_cpp_add_dep (const char *, bool system) __attribute__ ((weak));

namespace annot
{

void
add_dependency (const char *file)
{
  if (&parse_in)
    {
      if (mkdeps *dependencies = cpp_get_deps (parse_in))
        deps_add_dep (dependencies, file);
    }
  else if (gfc_cpp_makedep && gfc_cpp_makedep ())
    gfc_cpp_add_dep (file, false);
}

} // namespace annot
