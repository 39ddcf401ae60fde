/* SPDX-License-Identifier: MIT */
#include "core/options.h"

#include <inttypes.h>
#include <string.h>

#include "core/number.h"

#define SEPARATORS ", \t\r\n"
#define KIB (1 << 10)
#define MIB (1 << 20)

/* The first is the default.  */
static const struct annot_machine presets[] = {
  { "cachegrind",
    { [ANNOT_ICACHE] = { 32 * KIB, 64, 8 },
      [ANNOT_DCACHE] = { 32 * KIB, 64, 8 },
      [ANNOT_LLCACHE] = { 8 * MIB, 64, 16 } } },
};

enum dimension
{
  SIZE,
  BLOCK_SIZE,
  ASSOC,
  N_DIMENSIONS
};

static const char *const cache_options[ANNOT_N_CACHES][N_DIMENSIONS] = {
  [ANNOT_ICACHE] = { "icache_size", "icache_block_size", "icache_assoc" },
  [ANNOT_DCACHE] = { "dcache_size", "dcache_block_size", "dcache_assoc" },
  [ANNOT_LLCACHE] = { "llcache_size", "llcache_block_size", "llcache_assoc" },
};

/* A piece of the text, which is not ours to cut up.  */
struct span
{
  const char *start;
  int length;
};

/* What the text asks for, before it is laid over the preset.  */
struct request
{
  const struct annot_machine *preset;
  bool filter;
  bool given[ANNOT_N_CACHES][N_DIMENSIONS];
  uint32_t values[ANNOT_N_CACHES][N_DIMENSIONS];
};

static uint32_t
measure (const struct annot_cache_geometry *cache, enum dimension dimension)
{
  return dimension == SIZE         ? cache->size_bytes
         : dimension == BLOCK_SIZE ? cache->line_bytes
                                   : cache->ways;
}

static bool
spells (struct span span, const char *word)
{
  return strncmp (span.start, word, (size_t)span.length) == 0
         && !word[span.length];
}

static bool
parse_preset (struct span value, struct request *request,
              struct annot_error *error)
{
  for (size_t i = 0; i < sizeof presets / sizeof *presets; i++)
    if (spells (value, presets[i].preset))
      {
        request->preset = &presets[i];
        return true;
      }
  return annot_fail (error, "unknown machine '%.*s'; use machine=%s",
                     value.length, value.start, presets[0].preset);
}

static bool
parse_switch (struct span name, struct span value, bool *on,
              struct annot_error *error)
{
  *on = spells (value, "yes");
  return *on || spells (value, "no")
         || annot_fail (error, "%.*s cannot be '%.*s'; use yes or no",
                        name.length, name.start, value.length, value.start);
}

static bool
parse_amount (const char *name, struct span value, uint32_t *amount,
              struct annot_error *error)
{
  uint64_t number = 0;
  uint64_t unit = 1;
  const char *end = annot_scan_count (value.start, &number);
  if (end && *end && strchr ("KkMm", *end))
    unit = strchr ("Kk", *end++) ? KIB : MIB;
  if (end != value.start + value.length
      || number > ANNOT_MAX_CACHE_BYTES / unit)
    return annot_fail (error,
                       "%s cannot be '%.*s'; use a whole number, such as 64, "
                       "32K or 8M, up to %dM",
                       name, value.length, value.start,
                       ANNOT_MAX_CACHE_BYTES / MIB);
  *amount = (uint32_t)(number * unit);
  return true;
}

static bool
parse_option (struct span option, struct request *request,
              struct annot_error *error)
{
  const char *equals = memchr (option.start, '=', (size_t)option.length);
  if (!equals)
    return annot_fail (error,
                       "option '%.*s' has no value; write NAME=VALUE, with no "
                       "blanks",
                       option.length, option.start);
  struct span name = { option.start, (int)(equals - option.start) };
  struct span value = { equals + 1, option.length - name.length - 1 };

  if (spells (name, "machine"))
    return parse_preset (value, request, error);
  if (spells (name, "filter"))
    return parse_switch (name, value, &request->filter, error);
  for (int id = 0; id < ANNOT_N_CACHES; id++)
    for (int dimension = 0; dimension < N_DIMENSIONS; dimension++)
      if (spells (name, cache_options[id][dimension]))
        {
          request->given[id][dimension] = true;
          return parse_amount (cache_options[id][dimension], value,
                               &request->values[id][dimension], error);
        }
  return annot_fail (error,
                     "unknown option '%.*s'; use machine, filter, or icache, "
                     "dcache or llcache followed by _size, _block_size or "
                     "_assoc",
                     name.length, name.start);
}

static uint32_t
requested (const struct request *request, enum annot_cache_id id,
           enum dimension dimension)
{
  return request->given[id][dimension]
             ? request->values[id][dimension]
             : measure (&request->preset->caches[id], dimension);
}

static bool
shape_cache (const struct request *request, enum annot_cache_id id,
             struct annot_cache_geometry *cache, struct annot_error *error)
{
  const char *const *names = cache_options[id];
  uint32_t size = requested (request, id, SIZE);
  uint32_t line = requested (request, id, BLOCK_SIZE);
  uint32_t ways = requested (request, id, ASSOC);

  if (line < ANNOT_MIN_BLOCK_BYTES || line > ANNOT_MAX_BLOCK_BYTES
      || (line & (line - 1)))
    return annot_fail (
        error, "%s cannot be %" PRIu32 "; use a power of two from %d to %d",
        names[BLOCK_SIZE], line, ANNOT_MIN_BLOCK_BYTES, ANNOT_MAX_BLOCK_BYTES);

  uint64_t unit = (uint64_t)line * (ways ? ways : 1);
  if (size == 0 || size % unit != 0)
    return annot_fail (
        error,
        "%s cannot be %" PRIu32 " with %s=%" PRIu32 " and %s=%" PRIu32
        "; use a positive multiple of %" PRIu64,
        names[SIZE], size, names[BLOCK_SIZE], line, names[ASSOC], ways, unit);

  *cache
      = (struct annot_cache_geometry){ size, line, ways ? ways : size / line };
  return true;
}

bool
annot_options_parse (struct annot_options *options, const char *text,
                     struct annot_error *error)
{
  *options = (struct annot_options){ .machine = presets[0], .filter = true };
  struct request request = { .preset = &presets[0], .filter = true };
  while (text && *(text += strspn (text, SEPARATORS)))
    {
      struct span option = { text, (int)strcspn (text, SEPARATORS) };
      if (!parse_option (option, &request, error))
        return false;
      text += option.length;
    }

  struct annot_machine machine = *request.preset;
  for (enum annot_cache_id id = 0; id < ANNOT_N_CACHES; id++)
    if (!shape_cache (&request, id, &machine.caches[id], error))
      return false;
  *options = (struct annot_options){ machine, request.filter };
  return true;
}

void
annot_machine_text (const struct annot_machine *machine,
                    char text[ANNOT_MACHINE_TEXT_BYTES])
{
  const struct annot_machine *preset = presets;
  while (strcmp (preset->preset, machine->preset) != 0)
    preset++;

  char *end = stpcpy (text, preset->preset);
  for (int id = 0; id < ANNOT_N_CACHES; id++)
    for (enum dimension dimension = 0; dimension < N_DIMENSIONS; dimension++)
      {
        uint32_t value = measure (&machine->caches[id], dimension);
        if (value == measure (&preset->caches[id], dimension))
          continue;
        end = stpcpy (stpcpy (end, ","), cache_options[id][dimension]);
        end = annot_format_count (stpcpy (end, "="), value);
      }
}
