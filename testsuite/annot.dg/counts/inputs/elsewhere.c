/* SPDX-License-Identifier: GPL-3.0-or-later */
static int
next (int n)
{
  return n + 1;
}

int (*choose_elsewhere (void)) (int) { return next; }
