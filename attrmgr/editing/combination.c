/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "editing/combination.h"

#include <inttypes.h>
#include <math.h>

#include "format/header.h"
#include "format/merge.h"

/* Averaging takes one input at a time, and rounds only once.

   The counts of a measured file stay exact sums, and its header gets the
   attribute "averaged", so that reports divide them by its runs.  Every other
   number, apart from labels, becomes its mean over the inputs that have it,
   weighted by their blocks.  In a file with no header, counts are averaged too.
 */

/* What a weight of zero counts as: nothing beside any other weight, but as
   much as another zero.  */
#define LEAST_WEIGHT 0x1p-200

/* Whether ATTR of PROFILE is added up even when it is averaged.  */
static bool
stays_a_sum (const struct annot_profile *profile, const struct annot_attr *attr)
{
  return profile->header && annot_keys[attr->key].role != ANNOT_ROLE_BARE;
}

static bool
start_mean (struct annot_attr *value, double weight, struct annot_arena *arena)
{
  struct annot_mean *mean = ANNOT_NEW (arena, struct annot_mean, 1);
  if (!mean)
    return false;
  *mean = (struct annot_mean){ annot_attr_number (value) * weight, weight,
                               value->type == ANNOT_TYPE_REAL };
  value->type = ANNOT_TYPE_MEAN;
  value->value.mean = mean;
  return true;
}

static bool
start_means (const struct annot_profile *profile, struct annot_block *block)
{
  double weight = block->weight > 0 ? block->weight : LEAST_WEIGHT;
  for (size_t i = 0; i < block->attrs.count; i++)
    {
      struct annot_attr *attr = &block->attrs.items[i];
      if (stays_a_sum (profile, attr)
          || annot_keys[attr->key].role == ANNOT_ROLE_NUMBER)
        continue;

      struct annot_list list = annot_attr_values (attr);
      for (size_t j = 0; j < list.count; j++)
        if (annot_attr_is_number (&list.values[j])
            && !start_mean (&list.values[j], weight, profile->arena))
          return false;
    }
  return true;
}

/* Turn the numbers of an input into means.  PROFILE, and whatever it is merged
   into, is then fit only for merging until finish_average.  */
static bool
start_average (struct annot_profile *profile, struct annot_error *error)
{
  for (size_t i = 0; i < profile->n_blocks; i++)
    if (!start_means (profile, profile->blocks[i]))
      return annot_fail_memory (error);
  return true;
}

/* Return whether the result is in range.  */
static bool
finish_mean (const struct annot_profile *profile,
             const struct annot_block *block, struct annot_attr *attr)
{
  const struct annot_mean *mean = attr->value.mean;
  bool is_sum = stays_a_sum (profile, attr);

  /* A count that an input leaves out was zero; anything else is unknown.  */
  double weight = annot_key_is_count (attr->key) && block->weight > 0
                      ? block->weight
                      : mean->weight;
  long double value = is_sum ? mean->sum : mean->sum / weight;
  attr->negative = false;
  if (mean->is_real)
    {
      attr->type = ANNOT_TYPE_REAL;
      attr->value.real = (double)value;
      return true;
    }

  /* A mean can stray out of range only by its last bit.  */
  long double whole = rintl (value);
  if (whole > UINT64_MAX)
    whole = UINT64_MAX;
  else if (whole < INT64_MIN)
    whole = INT64_MIN;
  attr->type = ANNOT_TYPE_INTEGER;
  attr->negative = whole < 0;
  attr->value.count = (uint64_t)fabsl (whole);
  return !is_sum || value <= UINT64_MAX;
}

static bool
finish_means (const struct annot_profile *profile, struct annot_block *block)
{
  block->attrs.unsettled = true;
  for (size_t i = 0; i < block->attrs.count; i++)
    {
      struct annot_list list = annot_attr_values (&block->attrs.items[i]);
      for (size_t j = 0; j < list.count; j++)
        if (list.values[j].type == ANNOT_TYPE_MEAN
            && !finish_mean (profile, block, &list.values[j]))
          return false;
    }
  return true;
}

/* Turn the means back into numbers.  Integers round half to even.  */
static bool
finish_average (struct annot_profile *profile, struct annot_error *error)
{
  for (size_t i = 0; i < profile->n_blocks; i++)
    if (!finish_means (profile, profile->blocks[i]))
      return annot_fail (error, "in '%.200s', a count overflows 64 bits",
                         profile->blocks[i]->name);
  if (profile->header)
    annot_attrs_add_number (&profile->header->attrs, ANNOT_LEVEL_FN, 0,
                            ANNOT_KEY_AVERAGED, 1);
  return annot_profile_settle (profile, error);
}

/* The bits of a double's significand.  */
#define PRECISION 53

/* The whole number nearest to COUNT * FACTOR, exactly on any host; or else
   something above 64 bits.  */
static unsigned __int128
multiply (uint64_t count, double factor)
{
  int exponent;
  uint64_t significand = (uint64_t)ldexp (frexp (factor, &exponent), PRECISION);
  unsigned __int128 product = (unsigned __int128)count * significand;
  int shift = PRECISION - exponent;
  if (shift <= 0)
    return product > UINT64_MAX ? product
                                : product << (shift < -64 ? 64 : -shift);
  if (shift >= 128)
    return 0;
  unsigned __int128 half = (unsigned __int128)1 << (shift - 1);
  return (product + half - 1 + (product >> shift & 1)) >> shift;
}

/* Return whether the result is in range.  */
static bool
scale_value (struct annot_attr *value, double factor)
{
  if (value->type == ANNOT_TYPE_REAL)
    return isfinite (value->value.real *= factor);
  if (value->type != ANNOT_TYPE_INTEGER)
    return true;

  unsigned __int128 product = multiply (value->value.count, factor);
  value->value.count = (uint64_t)product;
  value->negative &= product != 0;
  return product <= (value->negative ? (uint64_t)INT64_MAX + 1 : UINT64_MAX);
}

static bool
scale_attr (struct annot_attr *attr, double factor)
{
  struct annot_list list = annot_attr_values (attr);
  for (size_t i = 0; i < list.count; i++)
    if (!scale_value (&list.values[i], factor))
      return false;
  return true;
}

static bool
weigh_block (const struct annot_profile *profile, struct annot_block *block,
             double factor, bool to_average, struct annot_error *error)
{
  block->weight *= factor;
  if (!isfinite (block->weight))
    return annot_fail (error, "the weight of '%.200s' overflows", block->name);

  block->attrs.unsettled = true;
  for (size_t i = 0; i < block->attrs.count; i++)
    {
      struct annot_attr *attr = &block->attrs.items[i];
      if (annot_keys[attr->key].role == ANNOT_ROLE_NUMBER
          || (to_average && !stays_a_sum (profile, attr))
          || scale_attr (attr, factor))
        continue;
      annot_fail (
          error,
          "in '%.200s', '%s%.80s' of id %" PRIu32 " overflows when weighted",
          block->name, annot_keys[attr->key].name, attr->suffix, attr->id);
      error->line = block->line;
      return false;
    }
  return true;
}

/* Make the settled PROFILE what FACTOR copies of it would be once added, or if
   TO_AVERAGE, once averaged.  Integers round half to even.  FACTOR is above 0.
   Fails on overflow.  */
static bool
weigh (struct annot_profile *profile, double factor, bool to_average,
       struct annot_error *error)
{
  if (factor == 1)
    return true;
  for (size_t i = 0; i < profile->n_blocks; i++)
    if (!weigh_block (profile, profile->blocks[i], factor, to_average, error))
      return false;

  /* The numbers in these two are added either way.  */
  return (!profile->header
          || weigh_block (profile, profile->header, factor, false, error))
         && (!profile->contexts
             || weigh_block (profile, profile->contexts, factor, false, error))
         && annot_profile_settle (profile, error);
}

static bool
is_empty (const struct annot_profile *profile)
{
  return !profile->header && profile->n_blocks == 0;
}

/* The first input becomes the result, and others that need no preparation are
   added while they are read.  */
struct annot_profile
annot_combination_next (struct annot_combination *combination, double weight,
                        struct annot_arena *arena)
{
  struct annot_profile *result = &combination->result;
  annot_arena_clear (arena);
  if (is_empty (result))
    return (struct annot_profile){ .arena = result->arena };
  bool is_plain = weight == 1 && !combination->is_average;
  return (struct annot_profile){ .arena = arena,
                                 .sum = is_plain ? result : NULL };
}

bool
annot_combination_add (struct annot_combination *combination,
                       struct annot_profile *input, double weight,
                       struct annot_error *error)
{
  struct annot_profile *result = &combination->result;
  if (!weigh (input, weight, combination->is_average, error)
      || (combination->is_average && !start_average (input, error)))
    return false;
  if (input->arena != result->arena || !is_empty (result))
    return annot_merge_unsorted (result, input, error);
  *result = *input;
  return true;
}

bool
annot_combination_finish (struct annot_combination *combination,
                          struct annot_error *error)
{
  struct annot_profile *result = &combination->result;
  struct annot_attr *averaged = annot_header_find (result, ANNOT_KEY_AVERAGED);
  if (averaged)
    {
      annot_attrs_remove (&result->header->attrs, averaged);
      for (size_t i = 0; i < result->n_blocks; i++)
        result->blocks[i]->attrs.has_changed = true;
    }
  return combination->is_average ? finish_average (result, error)
                                 : annot_profile_settle (result, error);
}
