/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "library/file.h"
#include "profiles.h"

/* A path to TEXT, good until the next call.  */
static const char *
path_to (const char *text)
{
  static int fd = -1;
  static char path[40];
  if (fd >= 0)
    close (fd);
  fd = open_bytes (text, strlen (text));
  snprintf (path, sizeof path, "/proc/self/fd/%d", fd);
  return path;
}

static bool
set_op (struct annot_file *file, uint32_t op, const char *name,
        struct annot_file_value value)
{
  struct annot_file_attr attr = { ANNOT_FILE_OP, op, name, value };
  return annot_file_set (file, annot_file_find (file, "f"), &attr);
}

#define VALUE(...) ((struct annot_file_value){ __VA_ARGS__ })

TEST (every_attribute_can_be_copied_to_another_file)
{
  const char *text = "begin f 1 1 6 2.500000\n"
                     "0 note 1 s a%20b\n"
                     "2 pair 3 i 1 NULL f 0.500000\n"
                     "1 reads 1 i 18446744073709551615\n"
                     "1 calls:g 1 i 2\n"
                     "1 calls:h 1 i 3\n"
                     "1 low 1 i -9223372036854775808\n"
                     "1 target 1 l top\n"
                     "7 x 1 f -0.250000\n"
                     "end f\n";
  struct annot_file *from = annot_file_new ();
  struct annot_file *to = annot_file_new ();
  CU_ASSERT_FATAL (annot_file_read (from, path_to (text)));
  struct annot_block *old = annot_file_block (from, 0);
  CU_ASSERT_PTR_NULL (annot_file_block (from, 1));
  struct annot_block *copy = annot_file_add_block (to, annot_block_name (old),
                                                   annot_block_weight (old));
  struct annot_file_attr attr;
  for (size_t i = 8; i-- > 0;)
    CU_ASSERT (annot_block_attr (old, i, &attr)
               && annot_file_set (to, copy, &attr));
  CU_ASSERT_FALSE (annot_block_attr (old, 8, &attr));
  annot_file_free (from);
  CU_ASSERT (is_written_as (&to->profile, text));

  const struct annot_list *pair
      = annot_block_get (copy, ANNOT_FILE_CB, 2, "pair").list;
  CU_ASSERT_EQUAL (annot_list_length (pair), 3);
  CU_ASSERT_EQUAL (annot_list_value (pair, 1).type, ANNOT_FILE_NONE);
  CU_ASSERT_EQUAL (annot_list_value (pair, 2).real, 0.5);
  CU_ASSERT_EQUAL (annot_block_get (copy, ANNOT_FILE_OP, 1, "calls:h").count,
                   3);
  CU_ASSERT_EQUAL (annot_block_get (copy, ANNOT_FILE_OP, 1, "low").integer,
                   INT64_MIN);
  annot_file_free (to);
}

TEST (setting_replaces_removes_or_refuses)
{
  struct annot_file *file = annot_file_new ();
  annot_file_read (file, path_to ("begin f 0 0 2 1\n1 a 1\n1 b 2\nend f\n"));
  CU_ASSERT (set_op (file, 1, "a", VALUE (ANNOT_FILE_STRING, .text = "x")));
  CU_ASSERT (set_op (file, 1, "b", VALUE (.type = ANNOT_FILE_NONE)));

  CU_ASSERT_FALSE (set_op (file, 1, "c", VALUE (ANNOT_FILE_REAL, .real = NAN)));
  CU_ASSERT_FALSE (
      set_op (file, 1, "reads", VALUE (ANNOT_FILE_INTEGER, .integer = -1)));
  ASSERT_CONTAINS (annot_file_error (file), "'reads' must be an integer of 0");
  struct annot_file_attr source
      = { ANNOT_FILE_FN, 0, "source", { ANNOT_FILE_STRING, .text = "/a.c" } };
  CU_ASSERT_FALSE (annot_file_set (file, annot_file_find (file, "f"), &source));
  CU_ASSERT_PTR_NULL (annot_file_add_block (file, "g", -1));

  CU_ASSERT (is_written_as (&file->profile,
                            "begin f 0 0 1 1.000000\n1 a s x\nend f\n"));
  annot_file_free (file);
}

TEST (reading_adds_and_a_bad_file_changes_nothing)
{
  const char *path = path_to ("begin f 0 0 1 1\n1 n 2\nend f\n"
                              "begin g 0 0 1 1\n1 n 3\nend g\n");
  struct annot_file *file = annot_file_new ();
  CU_ASSERT (annot_file_read (file, path));
  CU_ASSERT (annot_file_read_functions (file, path,
                                        (const char *[]){ "g", "h", "g" }, 3));
  CU_ASSERT_FALSE (annot_file_read (
      file, path_to ("begin f 0 0 1 1\n1 n 2\nend f\nbegin g\n")));
  ASSERT_CONTAINS (annot_file_error (file), ":4: expected 'begin NAME");
  CU_ASSERT (is_written_as (&file->profile,
                            "begin f 0 0 1 1.000000\n1 n i 2\nend f\n"
                            "begin g 0 0 1 2.000000\n1 n i 6\nend g\n"));
  annot_file_free (file);
}
