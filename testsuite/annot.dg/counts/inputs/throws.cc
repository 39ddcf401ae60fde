/* SPDX-License-Identifier: GPL-3.0-or-later */
volatile int sink;

struct shape
{
  virtual int
  sides (int)
  {
    return 0;
  }
};

struct square : shape
{
  int
  sides (int i) override
  {
    if (i % 4 == 0)
      throw i;
    return 4;
  }
};

shape plain;
square box;
shape *volatile shapes[] = { &box, &plain };

int
main ()
{
  for (int i = 0; i < 100; i++)
    try
      {
        sink = shapes[i == 99]->sides (i);
        sink = 7001;
      }
    catch (int)
      {
        sink = 7002;
      }
  __builtin_printf ("%d\n", sink);
}
