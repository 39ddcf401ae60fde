/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "support/cksum.h"

#include <string.h>

#include <libiberty/libiberty.h>

uint32_t
annot_cksum (const char *text)
{
  size_t length = strlen (text);
  uint32_t sum = xcrc32 ((const unsigned char *)text, (int)length, 0);
  for (; length; length >>= 8)
    sum = xcrc32 (&(unsigned char){ length & 0xff }, 1, sum);
  return ~sum;
}
