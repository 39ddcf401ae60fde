/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An inlined copy gets the attributes of the longest matching stack, else the
   sum over all copies.  */
/* { dg-additional-files "inputs/copies.annot" } */
/* { dg-options "-O2 -fno-ipa-icf -fplugin-arg-annot-mode=insert -fplugin-arg-annot-file=copies.annot -fplugin-arg-annot-dump=dump" } */

static inline int helper (int *p) { return *p; }
static inline int middle (int *p) { return helper (p); }

int hot (int *p) { return middle (p); }
int cold (int *p) { return middle (p); }
int new_outer (int *p) { return middle (p); }
int new_inner (int *p) { return helper (p); }

/* { dg-final { scan-file dump {^copy\thelper<middle:1<hot:1\t1\t.*\texecutions=100\t} } } */
/* { dg-final { scan-file dump {^copy\thelper<middle:1<cold:1\t1\t.*\texecutions=20\t} } } */
/* { dg-final { scan-file dump {^copy\thelper<middle:1<new_outer:1\t1\t.*\texecutions=120\t} } } */
/* { dg-final { scan-file dump {^copy\thelper<new_inner:1\t1\t.*\texecutions=123\t} } } */
/* { dg-final { scan-file dump {^statement\thelper\t1\t.*\texecutions=123\t} } } */
