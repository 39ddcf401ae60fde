/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Five times: 1M of code with no branch, which leaves nothing else in the cache,
   and then three turns each of two functions that share a set.  */
#define ON_ITS_OWN_PAGE __attribute__ ((noipa, aligned (4096)))

static ON_ITS_OWN_PAGE void
straight (void)
{
  __asm__ volatile (".fill 1 << 20, 1, 0x90");
}

static ON_ITS_OWN_PAGE void
first (void)
{
}

static ON_ITS_OWN_PAGE void
second (void)
{
}

int
main (void)
{
  for (int round = 0; round < 5; round++)
    {
      straight ();
      for (int turn = 0; turn < 3; turn++)
        first (), second ();
    }
}
