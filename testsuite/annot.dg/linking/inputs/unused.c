/* SPDX-License-Identifier: GPL-3.0-or-later */
volatile int cell;

int
never_called (void)
{
  return cell;
}

int
main (void)
{
  for (int i = 0; i < 25; i++)
    (void) cell;
}
