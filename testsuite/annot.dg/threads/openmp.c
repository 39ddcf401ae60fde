/* SPDX-License-Identifier: GPL-3.0-or-later */
/* OpenMP's threads are made by unprobed code, are used again and again, and are
   still waiting at exit.  */
/* { dg-do run } */
/* { dg-options "-O2 -fopenmp -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"

static volatile int squares[3000];

int
main (void)
{
  for (int round = 0; round < 5; round++)
#pragma omp parallel for num_threads (3) schedule (dynamic, 7)
    for (int i = 0; i < 3000; i++)
      squares[i] = 1; /* { dg-annot-expect kind store writes 15000 } */

#pragma omp parallel num_threads (4)
  {
    READ (100000); /* { dg-annot-expect reads 400000 } */
#pragma omp single
    for (int i = 0; i < 25; i++)
#pragma omp task
      READ (8); /* { dg-annot-expect reads 200 } */
  }
}
