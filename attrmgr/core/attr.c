/* SPDX-License-Identifier: MIT */
#include "core/attr.h"

#include <inttypes.h>
#include <math.h>

static __int128
integer_value (const struct annot_attr *attr)
{
  __int128 magnitude = attr->value.count;
  return attr->negative ? -magnitude : magnitude;
}

long double
annot_attr_number (const struct annot_attr *attr)
{
  if (attr->type == ANNOT_TYPE_REAL)
    return attr->value.real;
  long double magnitude = attr->value.count;
  return attr->negative ? -magnitude : magnitude;
}

const char *
annot_attr_value_text (const struct annot_attr *attr,
                       char buffer[ANNOT_NUMBER_BYTES])
{
  if (annot_attr_is_text (attr))
    return attr->value.text;
  if (attr->type == ANNOT_TYPE_REAL)
    annot_format_real (buffer, attr->value.real);
  else
    {
      buffer[0] = '-';
      annot_format_count (buffer + attr->negative, attr->value.count);
    }
  return buffer;
}

bool
annot_attr_own (struct annot_attr *attr, struct annot_arena *arena)
{
  attr->suffix = *attr->suffix ? annot_arena_copy (arena, attr->suffix) : "";
  if (annot_attr_is_text (attr))
    attr->value.text = annot_arena_copy (arena, attr->value.text);
  else if (attr->type == ANNOT_TYPE_MEAN)
    {
      struct annot_mean *mean = ANNOT_NEW (arena, struct annot_mean, 1);
      if (mean)
        *mean = *attr->value.mean;
      attr->value.mean = mean;
    }
  return !arena->exhausted;
}

static bool
fail_merge (const struct annot_attr *attr, const char *problem,
            struct annot_error *error)
{
  return annot_fail (error, "'%s%.80s' of id %" PRIu32 " %s",
                     annot_keys[attr->key].name, attr->suffix, attr->id,
                     problem);
}

static bool
add_integers (struct annot_attr *into, const struct annot_attr *from,
              struct annot_error *error)
{
  __int128 sum = integer_value (into) + integer_value (from);
  if (sum > UINT64_MAX || sum < INT64_MIN)
    return fail_merge (into, "overflows 64 bits when added", error);
  into->negative = sum < 0;
  into->value.count = (uint64_t)(sum < 0 ? -sum : sum);
  return true;
}

static bool
add_reals (struct annot_attr *into, const struct annot_attr *from,
           struct annot_error *error)
{
  double sum = (double)(annot_attr_number (into) + annot_attr_number (from));
  if (!isfinite (sum))
    return fail_merge (into, "overflows when added", error);
  into->type = ANNOT_TYPE_REAL;
  into->negative = false;
  into->value.real = sum;
  return true;
}

/* A plain number meets a mean only as an exact count, which is already a sum
   over its runs.  */
static void
add_to_mean (struct annot_mean *mean, const struct annot_attr *from)
{
  if (from->type != ANNOT_TYPE_MEAN)
    {
      mean->sum += annot_attr_number (from);
      return;
    }
  mean->sum += from->value.mean->sum;
  mean->weight += from->value.mean->weight;
  mean->is_real |= from->value.mean->is_real;
}

bool
annot_attr_merge (struct annot_attr *into, const struct annot_attr *from,
                  struct annot_arena *arena, struct annot_error *error)
{
  if (annot_keys[into->key].role == ANNOT_ROLE_NUMBER)
    return true;
  if (into->type == ANNOT_TYPE_INTEGER && from->type == ANNOT_TYPE_INTEGER)
    return add_integers (into, from, error);
  if (annot_attr_is_text (into) != annot_attr_is_text (from))
    return fail_merge (into, "is both a number and a string", error);
  if (annot_attr_is_text (into))
    return true;

  if (into->type == ANNOT_TYPE_MEAN)
    add_to_mean (into->value.mean, from);
  else if (from->type == ANNOT_TYPE_MEAN)
    {
      struct annot_attr mean = *from;
      if (!annot_attr_own (&mean, arena))
        return annot_fail_memory (error);
      add_to_mean (mean.value.mean, into);
      *into = mean;
    }
  else
    return add_reals (into, from, error);
  return true;
}
