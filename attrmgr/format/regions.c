/* SPDX-License-Identifier: MIT */
#include "format/regions.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"

#define PREFIX "_omp_fn."

/* So that one more than the number still fits.  */
#define MAX_DIGITS 9

/* Read the name of a region at *TEXT, and move past it.  Return its number, or
   0 if there is no such name.  */
static unsigned
read_name (const char **text)
{
  const char *digits = annot_after_prefix (*text, PREFIX);
  size_t count = digits ? strspn (digits, "0123456789") : 0;
  if (count == 0 || count > MAX_DIGITS)
    return 0;
  unsigned number = 0;
  for (size_t i = 0; i < count; i++)
    number = 10 * number + (unsigned)(digits[i] - '0');
  *text = digits + count;
  return number + 1;
}

struct annot_region_name
annot_region_in_symbol (const char *symbol)
{
  struct annot_region_name name = { .number = 0 };
  const char *dot = strstr (symbol, "." PREFIX);
  if (!dot)
    return name;
  const char *end = dot + 1;
  name.number = read_name (&end);
  if (name.number)
    {
      memcpy (name.text, dot + 1, (size_t)(end - dot - 1));
      name.function_bytes = (size_t)(dot - symbol);
    }
  return name;
}

struct annot_region
annot_region_of_frame (const struct annot_frame *frame)
{
  const char *end = frame->function;
  unsigned number = read_name (&end);
  return number && !*end ? (struct annot_region){ number, frame->op }
                         : (struct annot_region){ 0 };
}

/* The region whose frame starts at SEPARATOR, which may be null, and ends the
   name of a block.  */
static struct annot_region
region_at (const char *separator)
{
  const char *end = separator ? separator + 1 : "";
  unsigned number = read_name (&end);
  uint64_t lines;
  return number && *end == ':' && annot_is_count (end + 1, &lines)
                 && lines <= UINT32_MAX
             ? (struct annot_region){ number, (uint32_t)lines }
             : (struct annot_region){ 0 };
}

struct annot_region
annot_region_of_block (const struct annot_block *block)
{
  return region_at (strchr (block->name, ANNOT_STACK_SEPARATOR));
}

/* Where the frame of a region starts in the name of BLOCK, or null.  */
static const char *
find_frame (const struct annot_block *block)
{
  const char *separator = strrchr (block->name, ANNOT_STACK_SEPARATOR);
  return region_at (separator).number ? separator : NULL;
}

/* A region takes part in the same runs as its function.  */
static bool
add_joined (struct annot_profile *joined, struct annot_block block,
            struct annot_error *error)
{
  const char *frame = find_frame (&block);
  if (frame)
    block.name = annot_arena_copy_part (joined->arena, block.name,
                                        (size_t)(frame - block.name));
  if (!block.name)
    return annot_fail_memory (error);
  const struct annot_block *earlier = annot_profile_find (joined, &block);
  if (earlier)
    block.weight
        = block.weight > earlier->weight ? block.weight - earlier->weight : 0;
  return annot_profile_add (joined, &block, error);
}

bool
annot_join_regions (struct annot_profile *profile, struct annot_error *error)
{
  bool has_regions = false;
  for (size_t i = 0; i < profile->n_blocks && !has_regions; i++)
    has_regions = find_frame (profile->blocks[i]);
  if (!has_regions)
    return true;

  struct annot_profile joined
      = { .arena = profile->arena, .header = profile->header };
  for (size_t i = 0; i < profile->n_blocks; i++)
    if (!add_joined (&joined, *profile->blocks[i], error))
      return false;
  *profile = joined;
  return annot_profile_settle (profile, error);
}
