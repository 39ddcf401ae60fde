/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Two functions are compared by the signatures that their shapes share, in any
   order.  That is far cheaper than aligning each pair, and one commit may
   rename every function in a file.  */
#include "analysis/compare/renames.h"

#include "base/sort.h"

/* Unrelated accessors, such as "return cells[i]", are the same in up to five
   statements.  */
#define MIN_STATEMENTS 6

/* Of the statements beyond that minimum, one in this many may differ.  */
#define STATEMENTS_PER_DIFFERENCE 4

struct signature
{
  char bytes[ANNOT_SIGNATURE_BYTES];
};

/* A function with no counterpart.  */
struct candidate
{
  struct annot_revision *revision;
  const char *file_name;
  struct signature *signatures; /* Sorted.  */
  size_t count;

  /* The one of the other version that differs least, or null for a tie.  */
  const struct candidate *closest;
  size_t least_differences;
};

struct candidates
{
  struct candidate *items;
  size_t count;
};

ANNOT_COMPARATOR (compare_signatures, struct signature,
                  memcmp (a, b, sizeof *a));

static struct candidate
make_candidate (struct annot_revision *revision, struct annot_arena *arena)
{
  const char *shape = annot_block_text (revision->block, ANNOT_KEY_SHAPE) ?: "";
  char *bytes = annot_arena_copy (arena, shape), *end = bytes;
  for (; *shape; shape++)
    if (*shape != ANNOT_SHAPE_BLOCK_END)
      *end++ = *shape;

  struct candidate candidate
      = { .revision = revision,
          .file_name = basename (revision->block->source ?: ""),
          .signatures = (struct signature *)bytes,
          .count = (end - bytes) / sizeof (struct signature),
          .least_differences = SIZE_MAX };
  ANNOT_SORT (candidate.signatures, candidate.count, compare_signatures, arena);
  return candidate;
}

/* A library's templates are left out: another instance is not a new name.  */
static struct candidates
list_candidates (const struct annot_revisions *all)
{
  struct annot_arena *arena = all->profile->arena;
  struct candidates list = { 0 };
  for (struct annot_revision *each = all->begin; each < all->end; each++)
    if (!each->counterpart && annot_is_own_code (each))
      {
        struct candidate candidate = make_candidate (each, arena);
        if (candidate.count >= MIN_STATEMENTS)
          ANNOT_APPEND (arena, list.items, list.count, candidate);
      }
  return list;
}

/* The statements of the longer of A and B that the other lacks, or SIZE_MAX if
   those are too many.  None may differ if the file has changed too.  */
static size_t
count_differences (const struct candidate *a, const struct candidate *b)
{
  if (a->count < b->count)
    return count_differences (b, a);
  size_t allowed = strcmp (a->file_name, b->file_name) == 0
                       ? (a->count - MIN_STATEMENTS) / STATEMENTS_PER_DIFFERENCE
                       : 0;
  if (a->count - b->count > allowed)
    return SIZE_MAX;

  size_t differences = 0;
  for (size_t i = 0, j = 0; i < a->count && differences <= allowed;)
    {
      int order = j < b->count ? compare_signatures (&a->signatures[i],
                                                     &b->signatures[j])
                               : -1;
      differences += order < 0;
      i += order <= 0;
      j += order >= 0;
    }
  return differences <= allowed ? differences : SIZE_MAX;
}

static void
consider (struct candidate *candidate, const struct candidate *other,
          size_t differences)
{
  if (differences > candidate->least_differences)
    return;
  candidate->closest
      = differences < candidate->least_differences ? other : NULL;
  candidate->least_differences = differences;
}

bool
annot_pair_renamed (const struct annot_revisions *before,
                    const struct annot_revisions *after,
                    struct annot_error *error)
{
  struct candidates gone = list_candidates (before);
  struct candidates added = list_candidates (after);
  for (size_t i = 0; i < gone.count; i++)
    for (size_t j = 0; j < added.count; j++)
      {
        struct candidate *old = &gone.items[i], *new = &added.items[j];
        size_t differences = count_differences (old, new);
        consider (old, new, differences);
        consider (new, old, differences);
      }

  for (size_t i = 0; i < gone.count; i++)
    {
      const struct candidate *old = &gone.items[i], *heir = old->closest;
      if (heir && heir->closest == old
          && !annot_pair_revision (old->revision, heir->revision->symbol,
                                   heir->revision->block->source, after, error))
        return false;
    }
  return true;
}
