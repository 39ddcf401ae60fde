/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What must hold of any profile, tried on seeded random ones.  */
#include <stdlib.h>
#include <unistd.h>

#include "analysis/results.h"
#include "core/merge.h"
#include "core/reader.h"
#include "profiles.h"

#define N_SEEDS 60
#define N_MUTATIONS 2000

static unsigned
pick (unsigned limit)
{
  return (unsigned)random () % limit;
}

/* Labels depend on nothing random, so that any two profiles agree on them.  */
static void
add_random_attr (struct annot_attrs *attrs)
{
  static const char *const names[]
      = { "x", "x y", "100%", "#", "\t\n\xff", "" };
  const char *name = names[pick (sizeof names / sizeof *names)];
  uint32_t id = pick (6);
  struct annot_attr other = { .id = id,
                              .level = ANNOT_LEVEL_CB + pick (2),
                              .key = ANNOT_KEY_OTHER,
                              .suffix = name };
  switch (pick (6))
    {
    case 0:
      annot_attrs_add_number (attrs, ANNOT_LEVEL_OP, id, ANNOT_KEY_LINE, id);
      annot_attrs_add_text (attrs, ANNOT_LEVEL_OP, id, ANNOT_KEY_FILE,
                            names[id]);
      break;
    case 1:
      annot_attrs_add_bar (attrs, id, ANNOT_KEY_CALLEE, name, pick (100));
      break;
    case 2:
      other.value.count = 1 + pick (1000);
      other.negative = pick (2);
      annot_attrs_add (attrs, &other);
      break;
    case 3:
      other.type = ANNOT_TYPE_REAL;
      other.value.real = (1 + pick (1000)) / 1024.0;
      annot_attrs_add (attrs, &other);
      break;
    default:
      annot_attrs_add_number (attrs, ANNOT_LEVEL_OP, id,
                              ANNOT_KEY_READS + pick (6),
                              (uint64_t)pick (1000) << pick (40));
    }
}

static struct annot_profile
random_profile (unsigned n_attrs)
{
  static const char *const names[] = { "f", "f<g:1", "g", "end", "a b" };
  struct annot_profile profile = { .arena = &test_arena };
  for (unsigned i = 0; i < n_attrs; i++)
    {
      const char *name = names[pick (sizeof names / sizeof *names)];
      const char *source = pick (2) ? "/a.c" : "/b dir/a.c";
      struct annot_block *block
          = annot_profile_block (&profile, name, source, pick (8));
      block->weight = 1 + pick (8) / 4.0;
      add_random_attr (&block->attrs);
    }
  struct annot_error error;
  CU_ASSERT_FATAL (annot_profile_settle (&profile, &error));
  return profile;
}

static bool
same_attr (const struct annot_attr *a, const struct annot_attr *b)
{
  if (annot_attr_compare (a, b) != 0 || a->type != b->type)
    return false;
  return annot_attr_is_text (a)
             ? strcmp (a->value.text, b->value.text) == 0
             : annot_attr_number (a) == annot_attr_number (b);
}

static bool
same_profile (const struct annot_profile *a, const struct annot_profile *b)
{
  for (size_t i = 0; i < a->n_blocks; i++)
    {
      const struct annot_block *ours = a->blocks[i];
      const struct annot_block *theirs = annot_profile_find (b, ours);
      if (!theirs || ours->weight != theirs->weight
          || ours->attrs.count != theirs->attrs.count)
        return false;
      for (size_t j = 0; j < ours->attrs.count; j++)
        if (!same_attr (&ours->attrs.items[j], &theirs->attrs.items[j]))
          return false;
    }
  return a->n_blocks == b->n_blocks;
}

static struct annot_profile
plus (struct annot_profile a, struct annot_profile b)
{
  struct annot_profile sum = { .arena = &test_arena };
  struct annot_error error;
  CU_ASSERT_FATAL (annot_merge (&sum, &a, &error)
                   && annot_merge (&sum, &b, &error));
  return sum;
}

static uint64_t
total_reads (struct annot_profile profile)
{
  struct annot_results results;
  struct annot_error error;
  CU_ASSERT_FATAL (
      annot_compute_results (&results, &profile, ANNOT_BY_SITE, &error));
  return results.totals.counts[ANNOT_KEY_READS];
}

/* The larger profiles span several of the reader's and writer's buffers.  */
TEST (reading_undoes_writing)
{
  for (unsigned seed = 1; seed <= N_SEEDS; seed++)
    {
      srandom (seed);
      struct annot_profile profile = random_profile (3 * seed * seed);
      const char *text = unparse (&profile);
      struct annot_profile copy = parse (text);
      CU_ASSERT (same_profile (&profile, &copy));
      CU_ASSERT_STRING_EQUAL (unparse (&copy), text);
    }
}

TEST (adding_loses_nothing_in_any_order)
{
  for (unsigned seed = 1; seed <= N_SEEDS; seed++)
    {
      srandom (seed);
      struct annot_profile a = random_profile (pick (400));
      struct annot_profile b = random_profile (pick (400));
      struct annot_profile c = random_profile (pick (400));
      struct annot_profile left = plus (plus (a, b), c);
      struct annot_profile right = plus (plus (c, b), a);
      CU_ASSERT_STRING_EQUAL (unparse (&left), unparse (&right));
      CU_ASSERT_EQUAL (total_reads (left),
                       total_reads (a) + total_reads (b) + total_reads (c));
    }
}

static void
put_chunk (void *chunk, size_t bytes __attribute__ ((unused)))
{
  free (chunk);
}

TEST (a_damaged_file_is_read_or_refused_at_a_line)
{
  srandom (1);
  struct annot_profile original = random_profile (12);
  const char *text = unparse (&original);
  unsigned length = (unsigned)strlen (text);
  char *damaged = annot_arena_copy (&test_arena, text);
  int n_refused = 0;
  for (int i = 0; i < N_MUTATIONS; i++)
    {
      static const char bytes[] = "09-%<: \n\rsfx\xef";
      stpcpy (damaged, text);
      damaged[pick (length)] = bytes[pick (sizeof bytes)];
      int fd = open_bytes (damaged, pick (4) ? length : pick (length));

      struct annot_arena arena = { .get_chunk = malloc };
      struct annot_profile profile = { .arena = &arena };
      struct annot_results results;
      struct annot_error error;
      bool read = annot_read_fd (&profile, fd, &error);
      CU_ASSERT (read ? annot_compute_results (&results, &profile,
                                               ANNOT_BY_LINE, &error)
                      : error.line > 0);
      n_refused += !read;
      annot_arena_release (&arena, put_chunk);
      close (fd);
    }
  CU_ASSERT (n_refused > N_MUTATIONS / 2 && n_refused < N_MUTATIONS);
}
