/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A model reads no page that its function would not, whatever the limit.  */
/* { dg-do run } */
/* { dg-options "-O1 -fno-builtin -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */

#include <string.h>
#include <sys/mman.h>

volatile long sink;

int
main (void)
{
  char *page = mmap (0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect (page + 4096, 4096, PROT_NONE);
  memset (page, 'a', 4095);
  for (char *tail = page + 4096 - 20; tail < page + 4096; tail++)
    {
      sink = strlen (tail); /* { dg-annot-expect kind call reads 20 } */
      sink = (long)memchr (tail, 0, 1000); /* { dg-annot-expect kind call reads 20 } */
      sink = strncmp (tail, page, 1000); /* { dg-annot-expect kind call reads 40 } */
      sink = memcmp (tail, tail, page + 4096 - tail); /* { dg-annot-expect kind call reads 40 } */
      sink = (long)strstr (tail, page + 4096 - 30); /* { dg-annot-expect kind call reads 40 } */
    }
  return 0;
}
