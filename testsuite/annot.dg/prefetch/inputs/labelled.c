/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A function that cannot be copied.  */

int
labelled (const int *cell)
{
  asm volatile (".equiv only_once, 1");
  return *cell;
}
