/* SPDX-License-Identifier: MIT */
#include "base/pattern.h"

#include <stddef.h>

static bool
is_end (const char *pattern)
{
  return !*pattern || *pattern == '|';
}

/* Take one byte, which may be escaped, from *PATTERN.  */
static unsigned char
take_byte (const char **pattern)
{
  *pattern += **pattern == '\\' && (*pattern)[1];
  return *(*pattern)++;
}

/* SET follows a bracket.  Set *FITS to whether it has BYTE, and return its end,
   or null if it is never closed.  */
static const char *
pass_set (const char *set, unsigned char byte, bool *fits)
{
  bool is_negated = *set == '!' || *set == '^', has_byte = false;
  const char *first = set += is_negated;
  while (*set && (*set != ']' || set == first))
    {
      unsigned char low = take_byte (&set), high = low;
      if (*set == '-' && set[1] && set[1] != ']')
        {
          set++;
          high = take_byte (&set);
        }
      has_byte |= low <= byte && byte <= high;
    }
  *fits = has_byte != is_negated;
  return *set ? set + 1 : NULL;
}

/* Move *PATTERN past what stands for one byte, and say whether BYTE fits.  */
static bool
take_element (const char **pattern, unsigned char byte)
{
  bool fits;
  const char *end
      = **pattern == '[' ? pass_set (*pattern + 1, byte, &fits) : NULL;
  if (end)
    {
      *pattern = end;
      return fits;
    }
  bool is_any = **pattern == '?';
  return take_byte (pattern) == byte || is_any;
}

/* Only the latest star ever has to take more.  */
static bool
matches (const char *pattern, const char *name)
{
  const char *after_star = NULL, *after_taken = NULL;
  while (*name || *pattern == '*')
    if (*pattern == '*')
      {
        after_star = ++pattern;
        after_taken = name;
      }
    else if (!is_end (pattern) && take_element (&pattern, *name))
      name++;
    else if (after_star)
      {
        pattern = after_star;
        name = ++after_taken;
      }
    else
      return false;
  return is_end (pattern);
}

bool
annot_chooses_name (const char *patterns, const char *name)
{
  bool names_some = false, is_named = false;
  for (const char *each = patterns; each && *each; each += *each == '|')
    {
      if (*each != '!')
        {
          names_some = true;
          is_named |= matches (each, name);
        }
      else if (matches (++each, name))
        return false;
      while (!is_end (each))
        take_element (&each, 0);
    }
  return is_named || !names_some;
}
