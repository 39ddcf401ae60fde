/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <stddef.h>

__attribute__ ((noipa)) size_t
strlen (const char *text)
{
  size_t length = 0;
  while (((volatile const char *)text)[length])
    length++;
  return length;
}
