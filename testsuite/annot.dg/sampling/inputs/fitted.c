/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Functions that fitted.exp gives samples, each at its first statement.  */

int cells[64];
void note (int);

int
callee (int n)
{
  cells[0] = n;
  return cells[n] * 3;
}

int
caller (int n)
{
  cells[1] = n;
  return callee (n) + 1;
}

int
unsampled (int n)
{
#define FOUR(x) note (x), note (x + 1), note (x + 2), note (x + 3)
  FOUR (n), FOUR (2 * n), FOUR (3 * n), FOUR (4 * n);
  return n;
}

int
scripted (int n)
{
  cells[2] = n;
  return unsampled (n) + 1;
}

void
interpret (const unsigned char *code)
{
  cells[3] = 0;
  static void *const handlers[] = { &&stop, &&first, &&second };
  goto *handlers[*code++];
first:
  cells[4]++;
  note (0);
  goto *handlers[*code++];
second:
  cells[5]--;
  note (0);
  goto *handlers[*code++];
stop:;
}
