/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A file written by hand gives attributes of any name and type to a function,
   a block and a statement.  */
/* { dg-additional-files "inputs/levels.annot" } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=insert -fplugin-arg-annot-file=levels.annot -fplugin-arg-annot-dump=dump" } */

int
first (int *p)
{
  return *p;
}

int
second (int *p)
{
  return *p;
}

/* { dg-final { scan-file dump {^function\tfirst\t.*\tcalls=17\tmatched$} } } */
/* { dg-final { scan-file dump {^block\tfirst\t1\t-\tvisits=40\t} } } */
/* { dg-final { scan-file dump {^statement\tfirst\t1\t.*\tdmr=2500 mine=-3 note=cold\t} } } */
/* { dg-final { scan-file dump {^statement\tfirst\t2\t.*\t-\treturn} } } */
/* { dg-final { scan-file dump {^function\tsecond\t.*\t-\tabsent$} } } */
/* { dg-final { scan-file dump {^statement\tsecond\t1\t[^\t]*\t-\t} } } */
