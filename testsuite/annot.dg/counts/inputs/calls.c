/* SPDX-License-Identifier: GPL-3.0-or-later */
typedef int step (int);
step *choose_elsewhere (void);

static int
twice (int n)
{
  return 2 * n;
}

static int
negated (int n)
{
  return -n;
}

step *volatile steps[] = { twice, negated };

int
main (void)
{
  step *volatile foreign = choose_elsewhere ();
  int sum = 0;
  for (int i = 0; i < 1000; i++)
    {
      sum += steps[i % 10 == 0](i);
      sum += steps[i % 2](i);
      sum += foreign (i);
    }
  __builtin_printf ("%d\n", sum);
  return 0;
}
