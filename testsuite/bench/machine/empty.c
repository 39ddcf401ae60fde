/* SPDX-License-Identifier: GPL-3.0-or-later */
/* All that this costs is starting and ending.  */

int
main (void)
{
  return 0;
}
