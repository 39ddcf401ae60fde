/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Blocks and statements count from 1, and a statement that the optimisers
   delete is listed all the same.  */
/* { dg-options "-O2 -fplugin-arg-annot-dump=dump" } */

int
positive_part (int *p)
{
  int unused = p[1];
  if (*p > 0)
    return *p;
  return 0;
}

/* { dg-final { scan-file dump {^function\tpositive_part\t[0-9a-f]{16}\t/.+/numbering.c:7:1\t-\tabsent$} } } */
/* { dg-final { scan-file dump {^statement\tpositive_part\t1\t.*:9:7\t-\tunused = } } } */
/* { dg-final { scan-file dump {^statement\tpositive_part\t3\t.*:10:6\t-\tif \(_1 > 0\)\nblock\tpositive_part\t2\t} } } */
/* { dg-final { scan-file-times dump {^block\t} 4 } } */
