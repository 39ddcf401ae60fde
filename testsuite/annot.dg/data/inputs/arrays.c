/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sixteen scans in step, which is more than D1 has ways.  */
#define COUNT 4096

volatile int rows[16][COUNT + PADDING];

int
main (void)
{
  int sum = 0;
  for (int round = 0; round < 4; round++)
    for (int i = 0; i < COUNT; i++)
      sum += rows[0][i] + rows[1][i] + rows[2][i] + rows[3][i] + rows[4][i]
             + rows[5][i] + rows[6][i] + rows[7][i] + rows[8][i] + rows[9][i]
             + rows[10][i] + rows[11][i] + rows[12][i] + rows[13][i]
             + rows[14][i] + rows[15][i];
  return sum;
}
