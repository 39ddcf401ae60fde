/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The forms of `perf script' text, for binaries that are absent.  */

#include "perf/script/reader.h"

#include "format/header.h"
#include "profiles.h"

static struct annot_profile
import (const char *text)
{
  struct annot_recording *recording = annot_recording_new (&test_arena);
  struct annot_profile profile = { .arena = &test_arena };
  struct annot_error error;
  FILE *stream = fdopen (open_bytes (text, strlen (text)), "r");
  CU_ASSERT_TRUE_FATAL (annot_read_samples (recording, stream, &error));
  fclose (stream);
  CU_ASSERT_TRUE_FATAL (annot_recording_finish (recording, &profile, &error));
  return profile;
}

static uint64_t
count_of (struct annot_profile profile, const char *name, enum annot_key key)
{
  size_t i = annot_profile_seek (&profile, name);
  return annot_profile_is_named (&profile, i, name) ? annot_attrs_number (
             &profile.blocks[i]->attrs, ANNOT_LEVEL_OP, ANNOT_OP_OTHER, key)
                                                    : 0;
}

TEST (any_choice_of_fields_gives_the_sample)
{
  static const char *const forms[] = {
    "prog  12 [001] 5.000001:     100 cycles:u:      401080 f+0x2 (/no/p)\n",
    "tmux: server 12/13 5.000001: cpu-clock:  401080 f (/no/a (deleted))",
    "            prog cycles:            401080 f\n",
    "              dd    12            401080 f\n",
    "          401080 f\n  p.c:12\n",
    "\xef\xbb\xbf# header\r\n\r\nprog 1 cycles: 401080 f+0x2 (p) \r\n",
    "prog 12 5.000001: cycles: \n\t 1080 f+0x2 (/no/p)\n\t 2000 g (/no/p)\n\n",
    "# header\rprog 1 cycles: 401080 f\r",
    "\n\t            1080 f\n\t            2000 g\n\n",
  };
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    {
      struct annot_profile profile = import (forms[i]);
      /* A stack adds "g" and "(truncated)".  */
      CU_ASSERT_EQUAL (profile.n_blocks, strchr (forms[i], '\t') ? 3 : 1);
      CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_SAMPLES), 1);
    }
}

TEST (a_thread_may_have_any_name)
{
  static const char *const names[] = {
    "io: 3",         "#2",   "# x",           "v1.5: a:", "1234",
    "cafe",          "a 12", "gc[0]:1234567", "two\n",    "gc[0]:12345678",
    "PERF_RECORD_x", ""
  };
  static const struct
  {
    const char *text;
    uint64_t period;
  } fields[] = { { "  4242 [001]    10.000001:         30 cache-misses:", 30 },
                 { "  4242         30 cache-misses:", 30 },
                 { "  4242 cache-misses:", 1 },
                 { "  4242", 0 } };

  /* With no time or event, nothing marks where the oddest names end.  */
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    for (size_t j = 0; j < (strchr (names[i], '\n') || !*names[i] ? 3 : 4); j++)
      {
        char text[256];
        snprintf (text, sizeof text,
                  "%16s%s %16x f (/no/p)\n%s%s \n\t%16x f (/no/p)\n\n",
                  names[i], fields[j].text, 0x401080, names[i], fields[j].text,
                  0x1080);
        struct annot_profile profile = import (text);
        CU_ASSERT_EQUAL (profile.n_blocks, 2); /* With "(truncated)".  */
        CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_SAMPLES), 2);
        CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_LL_MISSES),
                         2 * fields[j].period);
      }
}

TEST (a_name_with_a_newline_starts_no_stack)
{
  struct annot_profile profile
      = import ("            two\n"
                "            401080 f\n"
                "             one            401080 f\n");
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_SAMPLES), 2);
}

TEST (a_demangled_name_is_kept_whole)
{
  struct annot_profile profile
      = import ("p 1 cycles: 401080 (anonymous namespace)::m<a, b>::f(int)\n");
  CU_ASSERT_EQUAL (count_of (profile, "(anonymous namespace)::m<a, b>::f(int)",
                             ANNOT_KEY_SAMPLES),
                   1);
}

TEST (other_events_add_their_periods_and_are_not_samples)
{
  struct annot_profile profile
      = import ("p 1 1.0: 900 cpu_core/cycles/u: 401080 f\n"
                "p 1 1.1: 500 instructions:u: 401080 f\n"
                "p 1 1.2: 30 L1-dcache-load-misses:uP: 401080 f\n"
                "p 1 1.3: 7 branch-misses: 401080 f\n");
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_SAMPLES), 1);
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_D1_MISSES), 30);
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_MISPREDICTS), 7);
  ASSERT_CONTAINS (unparse (&profile), "phase:0:cycles i 900\n");
  ASSERT_CONTAINS (unparse (&profile), "phase:0:instructions i 500\n");
}

TEST (a_load_that_hit_is_no_miss)
{
  struct annot_profile profile = import (
      "p 1 1.0: 10 mem-loads: 7000 142 |OP LOAD|LVL L1 hit|LCK No   5    "
      "        401080 f\n"
      "p 1 1.1: 10 mem-loads: 7040 242 |OP LOAD|LVL LFB/MAB hit|LCK No  9 "
      "          401080 f\n");
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_SAMPLES), 2);
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_D1_MISSES), 10);
}

/* The loop's branch at f+0x20 is taken twice, and then falls through to a call
   of g.  */
TEST (branch_records_give_counts_and_paths)
{
  struct annot_profile profile
      = import ("p cycles:     401080 gf+0x30/g+0x0/P/-/-/0/ "
                "f+0x20/f+0x10/M/-/-/0/ f+0x20/f+0x10/P/-/-/0/ "
                "main+0x5/f+0x0/P/-/-/0/\n");
  CU_ASSERT_EQUAL (count_of (profile, "g", ANNOT_KEY_SAMPLES), 1);
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_BRANCHES), 3);
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_TAKEN), 2);
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_MISPREDICTS), 1);
  CU_ASSERT_EQUAL (count_of (profile, "f", ANNOT_KEY_CALLS), 1);
  ASSERT_CONTAINS (unparse (&profile),
                   " path:main+0x5>f+0x20>f+0x20>f+0x30 i 1");
}

TEST (branches_on_a_wrong_path_change_nothing)
{
#define TAKEN " 0x1020/0x1010/M/-/-/0/COND/SPEC_CORRECT_PATH "
#define UNDONE " 0x1018/0x1080/P/-/-/0/COND/SPEC_WRONG_PATH "
  struct annot_profile plain
      = import ("p cycles: 401080 f" TAKEN TAKEN TAKEN TAKEN);
  struct annot_profile mixed = import (
      "p cycles: 401080 f" UNDONE TAKEN TAKEN UNDONE TAKEN TAKEN UNDONE);
  CU_ASSERT_EQUAL (count_of (mixed, "0x1020", ANNOT_KEY_MISPREDICTS), 4);
  CU_ASSERT_STRING_EQUAL (unparse (&mixed), unparse (&plain));
}

TEST (the_branches_before_a_miss_are_a_miss_path)
{
  struct annot_profile profile = import (
      "p 1 1.0: 5 cache-misses: 1040 (/no/p) 0x14(/no/p)/0x9(/no/p)/M/-/-/1/ "
      " 0x13/0x9/P/-/-/1/COND  0x12/0x9/P/-/-/1  0x11/0x9/P/-/-/1\n");
  CU_ASSERT_EQUAL (count_of (profile, "0x1040", ANNOT_KEY_LL_MISSES), 5);
  ASSERT_CONTAINS (unparse (&profile), " miss_path:0x11>0x12>0x13>0x14 i 1");
  CU_ASSERT_PTR_NULL (annot_header_find (&profile, ANNOT_KEY_PATH));
}

TEST (a_library_has_the_same_addresses_wherever_it_is_mapped)
{
  struct annot_profile profile = import (
      "p 1 PERF_RECORD_MMAP 1/1: [0x7f0000001000(0x1000) @ 0x1000]: x /no/l\n"
      "p 1 cycles: 7f0000001234 (/no/l)\n"
      "p 2 PERF_RECORD_MMAP 2/2: [0x7e0000001000(0x1000) @ 0x1000]: x /no/l\n"
      "p 2 cycles: 7e0000001234\n"
      "p 2 1.0: PERF_RECORD_LOST lost 4\n");
  CU_ASSERT_EQUAL (count_of (profile, "0x1234", ANNOT_KEY_SAMPLES), 2);
  CU_ASSERT_PTR_NOT_NULL (annot_header_find (&profile, ANNOT_KEY_INCOMPLETE));
}

TEST (slices_divide_the_time_equally)
{
  char text[100 * sizeof "p 1 99.0: cycles: 401080 early\n"];
  char *end = text;
  for (int i = 0; i < 100; i++)
    end += sprintf (end, "p 1 %d.0: cycles: 401080 %s\n", i < 70 ? 0 : 9,
                    i < 70 ? "early" : "late");
  struct annot_profile profile = import (text);
  ASSERT_CONTAINS (unparse (&profile), "phase:0:@early i 70\n");
  ASSERT_CONTAINS (unparse (&profile), "phase:1:@late i 30\n");
}
