/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Setting thresholds by name.  */

#include "optimize/thresholds.h"

#include <string.h>

#include "core/number.h"

const struct annot_thresholds annot_default_thresholds = {
#define THRESHOLD(name, usual, least, most) .name = (usual),
#include "optimize/thresholds.def"
#undef THRESHOLD
};

struct threshold
{
  const char *name;
  uint32_t *value;
  uint32_t least, most;
};

/* Whether users spell IDENTIFIER as the LENGTH bytes at NAME.  */
static bool
is_spelled (const char *identifier, const char *name, int length)
{
  for (int i = 0; i < length; i++)
    if (identifier[i] != (name[i] == '-' ? '_' : name[i]))
      return false;
  return identifier[length] == '\0';
}

bool
annot_threshold_set (struct annot_thresholds *thresholds, const char *setting,
                     int length, struct annot_error *error)
{
  const struct threshold table[] = {
#define THRESHOLD(name, usual, least, most)                                    \
  { #name, &thresholds->name, least, most },
#include "optimize/thresholds.def"
#undef THRESHOLD
    { 0 }
  };

  const char *equals = memchr (setting, '=', length);
  int name_length = equals ? (int)(equals - setting) : length;
  const struct threshold *found = table;
  while (found->name && !is_spelled (found->name, setting, name_length))
    found++;
  if (!found->name)
    return annot_fail (error,
                       "unknown threshold '%.*s'; the manual lists them with "
                       "each optimization",
                       name_length, setting);

  uint64_t value;
  if (!equals || annot_scan_count (equals + 1, &value) != setting + length
      || value < found->least || value > found->most)
    return annot_fail (error, "'%.*s' needs a value from %u to %u after '='",
                       name_length, setting, found->least, found->most);
  *found->value = value;
  return true;
}
