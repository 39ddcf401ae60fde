/* SPDX-License-Identifier: GPL-3.0-or-later */
#define _GNU_SOURCE
#include <string.h>

char text[64] __attribute__ ((aligned (64))) = "nine byte";

int
main (void)
{
  char *volatile place = text;
  return strlen (place) != 9 || memrchr (place, 'n', 9) != text + 2;
}
