/* SPDX-License-Identifier: MIT */
/* The run-time options: one table, by which they are read and written.  */

#include "machine/options.h"

#include <inttypes.h>
#include <stddef.h>
#include <string.h>

#include "base/number.h"

#define HOST_CACHES "/sys/devices/system/cpu/cpu0/cache"
#define KIB (1 << 10)
#define MIB (1 << 20)

enum
{
  MAX_ENTRIES = 64 * KIB,
  MAX_CYCLES = MIB
};

struct option
{
  const char *name;
  size_t offset; /* Of its uint32_t in struct annot_options.  */
  uint32_t limit;
  const char *const *words; /* The names of its values, if they have any.  */
};

static const char *const no_yes[] = { "no", "yes", NULL };
static const char *const prefetchers[] = { "none", "stride", NULL };
static const char *const predictors[]
    = { "modern", "cachegrind", "counter", "static", "btc", NULL };

#define NUMBER(name, field, limit)                                             \
  {                                                                            \
    name, offsetof (struct annot_options, machine.field), limit, NULL          \
  }
#define CHOICE(name, field, words)                                             \
  {                                                                            \
    name, offsetof (struct annot_options, field), 0, words                     \
  }
#define CACHE(name, id)                                                        \
  NUMBER (name "_size", caches[id].size_bytes, ANNOT_MAX_CACHE_BYTES),         \
      NUMBER (name "_block_size", caches[id].line_bytes,                       \
              ANNOT_MAX_CACHE_BYTES),                                          \
      NUMBER (name "_assoc", caches[id].ways, ANNOT_MAX_CACHE_BYTES)
#define TABLE(name, field)                                                     \
  NUMBER (name "_size", field.entries, MAX_ENTRIES),                           \
      NUMBER (name "_assoc", field.ways, MAX_ENTRIES)

static const struct option all_options[] = {
  CACHE ("icache", ANNOT_ICACHE),
  CACHE ("dcache", ANNOT_DCACHE),
  CACHE ("l2", ANNOT_L2),
  CACHE ("llcache", ANNOT_LLCACHE),
  TABLE ("tlb", tlbs[0]),
  TABLE ("l2_tlb", tlbs[1]),
  CHOICE ("prefetcher", machine.prefetches, prefetchers),
  NUMBER ("prefetcher_max_stride", max_prefetch_stride_bytes, ANNOT_PAGE_BYTES),
  CHOICE ("BTB_model", machine.predictor.model, predictors),
  TABLE ("BTB", predictor.buffer),
  NUMBER ("BTB_block_size", predictor.block_bytes, ANNOT_MAX_BLOCK_BYTES),
  NUMBER ("BTB_history_size", predictor.history_bits, 64),
  NUMBER ("l2_latency", latencies.l2, MAX_CYCLES),
  NUMBER ("llcache_latency", latencies.llcache, MAX_CYCLES),
  NUMBER ("miss_penalty", latencies.memory, MAX_CYCLES),
  NUMBER ("l2_tlb_latency", latencies.l2_tlb, MAX_CYCLES),
  NUMBER ("page_walk_penalty", latencies.page_walk, MAX_CYCLES),
  NUMBER ("mispredict_penalty", latencies.mispredict, MAX_CYCLES),
  CHOICE ("profile_memory_accesses", machine.profiles_accesses, no_yes),
  CHOICE ("profile_branches", machine.profiles_branches, no_yes),
  CHOICE ("profile_predicates", machine.profiles_predicates, no_yes),
  CHOICE ("classify_misses", machine.classifies_misses, no_yes),
  CHOICE ("miss_curve", machine.draws_miss_curve, no_yes),
  CHOICE ("paths", machine.follows_paths, no_yes),
  CHOICE ("data", tracks_data, no_yes),
  CHOICE ("contexts", tracks_contexts, no_yes),
  CHOICE ("filter", filter, no_yes),
  CHOICE ("second_core", uses_second_core, no_yes),
  CHOICE ("sample", samples, no_yes),
  { "sample_after", offsetof (struct annot_options, sample_after), UINT32_MAX,
    NULL },
  CHOICE ("start", counts_from_start, no_yes),
  CHOICE ("control", takes_commands, no_yes),
};

#define FOR_EACH_OPTION(option)                                                \
  for (const struct option *option = all_options;                              \
       option < all_options + sizeof all_options / sizeof *all_options;        \
       option++)

static uint32_t *
field_of (struct annot_options *options, const struct option *option)
{
  return (uint32_t *)((char *)options + option->offset);
}

/* The name of the option that sets FIELD of OPTIONS.  */
static const char *
name_of (struct annot_options *options, const uint32_t *field)
{
  const struct option *option = all_options;
  while (field_of (options, option) != field)
    option++;
  return option->name;
}

/* A piece of the text, which is not ours to cut up.  */
struct span
{
  const char *start;
  int length;
};

static bool
spells (struct span span, const char *word)
{
  return strncmp (span.start, word, (size_t)span.length) == 0
         && !word[span.length];
}

/* Split off the next option of *TEXT.  False at the end.  VALUE has no start
   if there is no '='.  */
static bool
next_option (const char **text, struct span *name, struct span *value)
{
  const char *start = *text + strspn (*text, ANNOT_OPTION_SEPARATORS);
  *text = start + strcspn (start, ANNOT_OPTION_SEPARATORS);
  *name = (struct span){ start,
                         (int)strcspn (start, "=" ANNOT_OPTION_SEPARATORS) };
  const char *rest = start + name->length + 1;
  *value = rest <= *text ? (struct span){ rest, (int)(*text - rest) }
                         : (struct span){ 0 };
  return *start;
}

static bool
parse_word (const struct option *option, struct span value, uint32_t *field,
            struct annot_error *error)
{
  char choices[128], *end = choices;
  for (uint32_t i = 0; option->words[i]; i++)
    {
      if (spells (value, option->words[i]))
        {
          *field = i;
          return true;
        }
      end = stpcpy (end, i == 0 ? "" : option->words[i + 1] ? ", " : " or ");
      end = stpcpy (end, option->words[i]);
    }
  return annot_fail (error, "%s cannot be '%.*s'; use %s", option->name,
                     value.length, value.start, choices);
}

static bool
parse_amount (const struct option *option, struct span value, uint32_t *field,
              struct annot_error *error)
{
  uint64_t number = 0;
  uint64_t unit = 1;
  const char *end = annot_scan_count (value.start, &number);
  if (end && *end && strchr ("KkMm", *end))
    unit = strchr ("Kk", *end++) ? KIB : MIB;
  if (end != value.start + value.length || number > option->limit / unit)
    return annot_fail (error,
                       "%s cannot be '%.*s'; use a whole number, which may end "
                       "in K or M, up to %" PRIu32,
                       option->name, value.length, value.start, option->limit);
  *field = (uint32_t)(number * unit);
  return true;
}

static bool
parse_patterns (struct span name, struct span value,
                char field[ANNOT_PATTERNS_BYTES], struct annot_error *error)
{
  if (value.length >= ANNOT_PATTERNS_BYTES)
    return annot_fail (error, "%.*s cannot have over %d characters; use '*'",
                       name.length, name.start, ANNOT_PATTERNS_BYTES - 1);
  *(char *)mempcpy (field, value.start, (size_t)value.length) = '\0';
  return true;
}

static bool
parse_option (struct annot_options *options, struct span name,
              struct span value, struct annot_error *error)
{
  if (!value.start)
    return annot_fail (
        error, "option '%.*s' has no value; write NAME=VALUE, with no blanks",
        name.length, name.start);
  if (spells (name, "machine"))
    return true;
  if (spells (name, "program"))
    return parse_patterns (name, value, options->programs, error);
  if (spells (name, "thread"))
    return parse_patterns (name, value, options->threads, error);
  FOR_EACH_OPTION (option)
  if (spells (name, option->name))
    return (option->words ? parse_word : parse_amount) (
        option, value, field_of (options, option), error);
  return annot_fail (
      error, "unknown option '%.*s'; 'gen_annotate run --help' lists them",
      name.length, name.start);
}

/* Check that *SIZE is a whole number of sets, of *WAYS items of UNIT each, and
   spell out "fully associative".  */
static bool
check_sets (struct annot_options *options, const uint32_t *size, uint32_t *ways,
            uint32_t unit, bool is_optional, struct annot_error *error)
{
  uint64_t set = (uint64_t)unit * (*ways ? *ways : 1);
  if ((*size == 0 && !is_optional) || *size % set != 0)
    return annot_fail (error,
                       "%s cannot be %" PRIu32 " with %s=%" PRIu32
                       "; use a positive multiple of %" PRIu64,
                       name_of (options, size), *size, name_of (options, ways),
                       *ways, set);
  if (*ways == 0)
    *ways = *size ? *size / unit : 1;
  return true;
}

static bool
check_machine (struct annot_options *options, struct annot_error *error)
{
  struct annot_machine *machine = &options->machine;
  for (enum annot_cache_id id = 0; id < ANNOT_N_CACHES; id++)
    {
      struct annot_cache_geometry *cache = &machine->caches[id];
      if (!annot_is_line_size (cache->line_bytes))
        return annot_fail (
            error, "%s cannot be %" PRIu32 "; use a power of two from %d to %d",
            name_of (options, &cache->line_bytes), cache->line_bytes,
            ANNOT_MIN_BLOCK_BYTES, ANNOT_MAX_BLOCK_BYTES);
      if (!check_sets (options, &cache->size_bytes, &cache->ways,
                       cache->line_bytes, id >= ANNOT_L2, error))
        return false;
    }
  for (int level = 0; level < ANNOT_N_TLBS; level++)
    if (!check_sets (options, &machine->tlbs[level].entries,
                     &machine->tlbs[level].ways, 1, true, error))
      return false;

  struct annot_predictor_design *predictor = &machine->predictor;
  if (predictor->block_bytes & (predictor->block_bytes - 1))
    return annot_fail (
        error, "BTB_block_size cannot be %" PRIu32 "; use a power of two",
        predictor->block_bytes);
  return check_sets (options, &predictor->buffer.entries,
                     &predictor->buffer.ways, 1, false, error);
}

/* Start OPTIONS from the preset NAME.  */
static bool
choose_preset (struct annot_options *options, struct span name,
               struct annot_error *error)
{
  const struct annot_machine *preset
      = annot_machine_preset (name.start, name.length);
  if (!preset)
    return annot_fail (error, "unknown machine '%.*s'; use " ANNOT_PRESET_NAMES,
                       name.length, name.start);
  *options = (struct annot_options){ .machine = *preset,
                                     .filter = true,
                                     .uses_second_core = true,
                                     .samples = true,
                                     .sample_after = 11000000,
                                     .counts_from_start = true,
                                     .tracks_contexts = true };
  return true;
}

/* The usual sizes are no multiples of 12 ways.  Unless TEXT names the ways as
   well, give such a cache of OPTIONS the power of two below.  */
static void
fit_ways (struct annot_options *options, const char *text)
{
  for (enum annot_cache_id id = 0; id < ANNOT_N_CACHES; id++)
    {
      struct annot_cache_geometry *cache = &options->machine.caches[id];
      uint64_t set_bytes = (uint64_t)cache->line_bytes * cache->ways;
      if (set_bytes && cache->size_bytes % set_bytes != 0
          && !strstr (text, name_of (options, &cache->ways)))
        cache->ways = 1U << (31 - __builtin_clz (cache->ways));
    }
}

/* Lay the options in TEXT over OPTIONS, unless one is wrong.  */
static bool
override (struct annot_options *options, const char *text,
          struct annot_error *error)
{
  struct annot_options changed = *options;
  struct span name, value;
  for (const char *rest = text; next_option (&rest, &name, &value);)
    if (!parse_option (&changed, name, value, error))
      return false;
  fit_ways (&changed, text);
  if (!check_machine (&changed, error))
    return false;
  *options = changed;
  return true;
}

bool
annot_options_parse (struct annot_options *options, const char *text,
                     struct annot_error *error)
{
  text = text ? text : "";
  struct span name,
      value = { ANNOT_DEFAULT_PRESET, sizeof ANNOT_DEFAULT_PRESET - 1 };
  choose_preset (options, value, error);
  for (const char *rest = text; next_option (&rest, &name, &value);)
    if (spells (name, "machine") && value.start
        && !choose_preset (options, value, error))
      return false;

  if (strcmp (options->machine.preset, "host") == 0)
    annot_machine_read_caches (&options->machine, HOST_CACHES);
  return override (options, text, error);
}

bool
annot_options_check (const char *text, struct annot_error *error)
{
  struct annot_options unused = { 0 };
  struct span name, value;
  while (next_option (&text, &name, &value))
    if (!parse_option (&unused, name, value, error)
        || (spells (name, "machine") && !choose_preset (&unused, value, error)))
      return false;
  return true;
}

bool
annot_machine_parse (struct annot_machine *machine, const char *text,
                     struct annot_error *error)
{
  struct annot_options options;
  struct span preset = { text, (int)strcspn (text, ANNOT_OPTION_SEPARATORS) };
  if (!choose_preset (&options, preset, error)
      || !override (&options, text + preset.length, error))
    return false;
  *machine = options.machine;
  return true;
}

void
annot_machine_text (const struct annot_machine *machine,
                    char text[ANNOT_MACHINE_TEXT_BYTES])
{
  struct annot_options given = { .machine = *machine };
  struct annot_options preset
      = { .machine
          = *annot_machine_preset (machine->preset, strlen (machine->preset)) };

  char *end = stpcpy (text, machine->preset);
  FOR_EACH_OPTION (option)
  {
    uint32_t value = *field_of (&given, option);
    if (value == *field_of (&preset, option))
      continue;
    end = stpcpy (stpcpy (stpcpy (end, ","), option->name), "=");
    end = option->words ? stpcpy (end, option->words[value])
                        : annot_format_count (end, value);
  }
}
