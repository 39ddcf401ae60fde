/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Patterns, and the labels of threads.  */

#include "format/threads.h"

#include <stdio.h>

#include "base/pattern.h"
#include "unit.h"

TEST (patterns_choose_names)
{
  static const struct
  {
    const char *patterns, *name;
    bool is_chosen;
  } cases[] = {
    { "", "a", true },         { "a", "ab", false },
    { "ab", "a", false },      { "a*b*", "axbxb", true },
    { "*b", "abc", false },    { "x|a?", "ab", true },
    { "!a*", "ab", false },    { "!a*", "b", true },
    { "a*|!ab", "ab", false }, { "a*|!ab", "b", false },
    { "[a-c]", "b", true },    { "[!a-c]", "b", false },
    { "[]|]", "|", true },     { "a[", "a[", true },
    { "a\\|b", "a|b", true },  { "\\*", "a", false },
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    CU_ASSERT_EQUAL (annot_chooses_name (cases[i].patterns, cases[i].name),
                     cases[i].is_chosen);
}

TEST (the_labels_of_many_threads_are_bounded)
{
  static struct annot_labels labels;
  char name[ANNOT_THREAD_NAME_BYTES];
  uint32_t number = 0;
  for (int i = 0; i < 100; i++)
    {
      snprintf (name, sizeof name, "io-%d", i);
      number = annot_number_label (&labels, "db", name);
    }
  CU_ASSERT_EQUAL (number, 17);
  CU_ASSERT_STRING_EQUAL (labels.texts[16], "db/io-#");
  CU_ASSERT_EQUAL (annot_number_label (&labels, "db", "io-3"), 4);

  for (int i = 0; i < 1000; i++)
    {
      snprintf (name, sizeof name, "p%d", i);
      number = annot_number_label (&labels, name, "t");
    }
  CU_ASSERT_EQUAL (number, ANNOT_MAX_LABELS);
  CU_ASSERT_STRING_EQUAL (labels.texts[number - 1], "(others)/(others)");
}
