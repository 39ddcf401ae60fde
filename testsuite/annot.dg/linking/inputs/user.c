/* SPDX-License-Identifier: GPL-3.0-or-later */
void work (int count);

static __attribute__ ((destructor)) void
finish (void)
{
  work (5);
}

int
main (void)
{
  work (40);
}
