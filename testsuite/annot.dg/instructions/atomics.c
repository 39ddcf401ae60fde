/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An instruction that reads and writes one place makes one read.  */
/* { dg-do run } */
/* { dg-options "-O2 -mcx16 -mtune=generic -fplugin-arg-annot-mode=probe" } */

long counter;
unsigned long flags;
__int128 pair;

int
main (void)
{
  long sum = 0, swaps = 0, set = 0;
  for (long i = 0; i < 10; i++)
    {
      long expected = i % 2 ? i + 1 : -1;
      sum += __atomic_fetch_add (&counter, 1, __ATOMIC_SEQ_CST); /* { dg-annot-expect reads 10 writes 0 } */
      swaps += __atomic_compare_exchange_n (&counter, &expected, i + 1, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); /* { dg-annot-expect reads 10 writes 0 } */
      sum += __atomic_load_n (&counter, __ATOMIC_ACQUIRE); /* { dg-annot-expect reads 10 writes 0 } */
      __atomic_store_n (&counter, 0, __ATOMIC_RELEASE); /* { dg-annot-expect reads 0 writes 10 } */
      __atomic_exchange_n (&counter, i + 1, __ATOMIC_SEQ_CST); /* { dg-annot-expect reads 10 writes 0 } */
      set += (__atomic_fetch_or (&flags, 4, __ATOMIC_SEQ_CST) & 4) != 0; /* { dg-annot-expect reads 10 writes 0 } */
      swaps += __sync_bool_compare_and_swap (&pair, i, i + 1); /* { dg-annot-expect reads 10 writes 0 } */
      /* This is a locked operation on the top of the stack.  */
      __atomic_thread_fence (__ATOMIC_SEQ_CST); /* { dg-annot-expect reads 10 writes 0 } */
    }
  return !(sum == 45 + 55 && swaps == 5 + 10 && set == 9);
}
