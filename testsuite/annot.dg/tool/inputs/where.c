/* Prints where its stack, data and heap are.  */
#include <stdio.h>
#include <stdlib.h>

int global;

int
main (void)
{
  int local;
  printf ("%p %p %p\n", (void *) &local, (void *) &global, malloc (1));
}
