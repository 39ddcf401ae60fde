/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a file declares its tests:

     TEST (a_cold_cache_misses)
     {
       CU_ASSERT_FALSE (annot_cache_touch (...));
     }

   The tests of one file form a suite, named after it.  There is no list to
   keep.  */
#ifndef ANNOT_UNIT_UNIT_H
#define ANNOT_UNIT_UNIT_H

#include <CUnit/CUnit.h>

void register_test (const char *file, const char *name, CU_TestFunc test);

#define TEST(name)                                                             \
  static void name (void);                                                     \
  __attribute__ ((constructor)) static void register_##name (void)             \
  {                                                                            \
    register_test (__FILE__, #name, name);                                     \
  }                                                                            \
  static void name (void)

#endif
