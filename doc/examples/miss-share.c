/* SPDX-License-Identifier: MIT */
/* An analysis of your own, with libattrmgr.

     cc miss-share.c -I PREFIX/include -L PREFIX/lib -lattrmgr -o miss-share
     ./miss-share prog.annot shares.annot

   Prints each statement's share of the first-level misses, and stores it as
   the attribute miss_percent, which mode=insert will give to that statement. */
#include <attrmgr.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool
counts_misses (const struct annot_file_attr *attr)
{
  return attr->level == ANNOT_FILE_OP && strcmp (attr->name, "d1_misses") == 0;
}

static double
total_misses (struct annot_file *file)
{
  double total = 0;
  struct annot_block *block;
  struct annot_file_attr attr;
  for (size_t b = 0; (block = annot_file_block (file, b)); b++)
    for (size_t i = 0; annot_block_attr (block, i, &attr); i++)
      if (counts_misses (&attr))
        total += (double)attr.value.count;
  return total;
}

static bool
add_share (struct annot_file *file, struct annot_block *block, uint32_t op,
           double percent)
{
  printf ("%5.1f%%  %s, line %" PRIu64 "\n", percent, annot_block_name (block),
          annot_block_get (block, ANNOT_FILE_OP, op, "line").count);
  struct annot_file_attr share = {
    ANNOT_FILE_OP, op, "miss_percent", { ANNOT_FILE_REAL, .real = percent }
  };
  return annot_file_set (file, block, &share);
}

static bool
add_shares (struct annot_file *file)
{
  double total = total_misses (file);
  struct annot_block *block;
  struct annot_file_attr attr;
  for (size_t b = 0; (block = annot_file_block (file, b)); b++)
    for (size_t i = 0; annot_block_attr (block, i, &attr); i++)
      if (counts_misses (&attr) && attr.value.count > 0
          && !add_share (file, block, attr.id,
                         100 * (double)attr.value.count / total))
        return false;
  return true;
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    {
      fputs ("usage: miss-share IN OUT\n", stderr);
      return EXIT_FAILURE;
    }

  struct annot_file *file = annot_file_new ();
  bool ok = file && annot_file_read (file, argv[1]) && add_shares (file)
            && annot_file_write (file, argv[2]);
  if (!ok)
    fprintf (stderr, "%s\n", file ? annot_file_error (file) : "out of memory");
  annot_file_free (file);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
