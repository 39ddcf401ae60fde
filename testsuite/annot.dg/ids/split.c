/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC splits the loop off as helper.part.0 and then inlines both halves.  The
   call between them is not in the source, so it is not in the stack.  */
/* { dg-options "-O2 -fdump-ipa-inline=inlined -fplugin-arg-annot-dump=dump" } */

void emit (int);

static inline int
helper (int *p, int n)
{
  if (n == 0)
    return 0;
  for (int i = 0; i < n; i++)
    {
      emit (p[i]);
      emit (i);
      emit (n);
    }
  return 1;
}

int
never (int *p)
{
  return helper (p, 0);
}

int
user (int *p, int n)
{
  return helper (p, n);
}

/* { dg-final { scan-file inlined {helper.part.0.* is inline copy in user} } } */
/* { dg-final { scan-file dump {^copy\thelper<user:1\t\d+\t.*\temit } } } */
/* { dg-final { scan-file-not dump {part} } } */
