/* SPDX-License-Identifier: GPL-3.0-or-later */
/* At -O0, walk has two conditional jumps and one call.  */
int cells[100];

int
leaf (int x)
{
  return x * 3;
}

int
walk (int count)
{
  int sum = 0;
  do
    if (cells[count] == 0)
      sum += leaf (count);
  while (--count);
  return sum;
}

int
main (void)
{
  return walk (10) == 0;
}
