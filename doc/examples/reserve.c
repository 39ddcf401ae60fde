/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each record's fields are gathered in an array that starts empty and grows.
   -DFOLLOW uses one array for all records.  -DNEAR_MISS has records so long
   that doubling the array is next to nothing beside filling it.  */

#include <stdio.h>
#include <stdlib.h>

#ifdef NEAR_MISS
#define FIELDS 20000
#else
#define FIELDS 20
#endif

struct array
{
  int *at;
  size_t count, capacity;
};

static void
append (struct array *array, int value)
{
  if (array->count == array->capacity)
    {
      array->capacity = array->capacity ? 2 * array->capacity : 1;
      array->at = realloc (array->at, array->capacity * sizeof *array->at);
      if (!array->at)
        abort ();
    }
  array->at[array->count++] = value;
}

int
main (int argc, char **argv)
{
  long records = (argc > 1 ? atol (argv[1]) : 100) * 200000 / FIELDS, sum = 0;
  struct array fields = { 0 };
  for (long record = 0; record < records; record++)
    {
      for (int i = 0; i < FIELDS; i++)
        append (&fields, (int)record + i);
      sum += fields.at[record % FIELDS];
#ifdef FOLLOW
      fields.count = 0;
#else
      free (fields.at);
      fields = (struct array){ 0 };
#endif
    }
  free (fields.at);
  printf ("%ld\n", sum);
}
