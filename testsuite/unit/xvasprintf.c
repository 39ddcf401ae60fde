/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Formatting into a new string.  */

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "unit.h"

TEST (a_size_may_come_before_a_string)
{
  char *text = xasprintf ("%zu file%s", (size_t)3, "s");
  CU_ASSERT_STRING_EQUAL (text, "3 files");
  free (text);
}
