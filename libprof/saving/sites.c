/* SPDX-License-Identifier: MIT */
/* Adding a module's functions to a harvest.  Each function is tallied, and each
   of its sites goes to the profile's block for the inlined copy that has
   it.  */

#include "saving/sites.h"

#include <sys/param.h>

#include "base/sort.h"
#include "format/header.h"

/* A new block has its source and its fingerprint.  */
enum
{
  IDENTITY_ATTRIBUTES = 2
};

/* How often control passed MARK.  */
static uint64_t
passes_of (const struct annot_tally *tally, const struct annot_mark_entry *mark)
{
  if (mark->block == ANNOT_NO_INDEX)
    return tally->counts->of[ANNOT_COUNT_EXECUTIONS]
        .at[tally->function->first_run];
  const struct annot_block_tally *ran = &tally->blocks.at[mark->block];
  return mark->is_below ? ran->fall_throughs : ran->executions;
}

/* A number for the inlined copy of a function that SITE belongs to.  */
static uint64_t
copy_of (const struct annot_site_entry *site)
{
  return (uint64_t)site->caller << 32 | site->origin;
}

/* Sites of one inlined copy come together, in the order of their ops.  */
static int
compare_sites (const void *a, const void *b)
{
  const struct annot_site_entry *const *left = a, *const *right = b;
  int order = ANNOT_COMPARE (copy_of (*left), copy_of (*right));
  return order ? order : ANNOT_COMPARE ((*left)->op, (*right)->op);
}

/* Add to ATTRS the arrivals, zeros too, at the source blocks of COPY.  Copies
   come in the order of their marks.  */
static void
add_arrivals (struct annot_sites *sites, uint64_t copy,
              struct annot_attrs *attrs)
{
  const struct annot_function *f = sites->function;
  for (; sites->next_mark < f->entry->marks; sites->next_mark++)
    {
      const struct annot_mark_entry *mark = &f->marks[sites->next_mark];
      if (copy_of (&f->sites[mark->neighbour]) > copy)
        return;
      if (copy_of (&f->sites[mark->neighbour]) == copy)
        annot_attrs_add_number (attrs, ANNOT_LEVEL_CB, mark->source_block,
                                ANNOT_KEY_ARRIVALS,
                                passes_of (&sites->tally, mark));
    }
}

/* The block for the copy of ORIGIN that has the first DEPTH frames of SITES. */
static struct annot_block *
block_within (struct annot_sites *sites, uint32_t origin, size_t depth)
{
  const struct annot_function *f = sites->function;
  const struct annot_origin_entry *entry = &f->origins[origin];
  const struct annot_stack stack
      = { annot_follow (&entry->name), sites->frames.at, depth };
  struct annot_harvest *harvest = sites->harvest;
  const struct annot_file_entry *file = &f->files[entry->file];
  const char *name = annot_stack_name (&stack, &harvest->arena);
  struct annot_block *block
      = name ? annot_profile_block (
            &harvest->profile, name, annot_follow (&file->path),
            (uint64_t)entry->fingerprint_high << 32 | entry->fingerprint_low)
             : NULL;
  if (!block || block->attrs.count > IDENTITY_ATTRIBUTES)
    return block;
  annot_attrs_add_text (&block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_FILE,
                        annot_follow (&file->name));
  annot_attrs_add_number (&block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_LINE,
                          entry->line);
  if (entry->is_in_system_header)
    annot_attrs_add_number (&block->attrs, ANNOT_LEVEL_FN, 0,
                            ANNOT_KEY_SYSTEM_HEADER, 1);
  if (stack.depth == 0)
    annot_attrs_add_text (&block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_SHAPE,
                          annot_follow (&entry->shape));
  return block;
}

/* The block for the copy of ORIGIN that was inlined at the site CALLER, or for
   none the function's own statements.  */
static struct annot_block *
block_for (struct annot_sites *sites, uint32_t origin, uint32_t caller)
{
  const struct annot_function *f = sites->function;
  if (!ANNOT_RESERVE (sites->frames, f->entry->sites + 1))
    return NULL;
  size_t depth = 0;
  for (; caller != ANNOT_NO_INDEX; caller = f->sites[caller].caller)
    sites->frames.at[depth++] = (struct annot_frame){
      annot_follow (&f->origins[f->sites[caller].origin].name),
      f->sites[caller].op
    };
  if (f->entry->region)
    sites->frames.at[depth++]
        = (struct annot_frame){ annot_follow (&f->entry->region),
                                f->entry->region_op };

  /* The shape is kept once, in the block that has no frames.  */
  return depth && !block_within (sites, origin, 0)
             ? NULL
             : block_within (sites, origin, depth);
}

static void
add_position (const struct annot_sites *sites,
              const struct annot_site_entry *site, struct annot_attrs *attrs)
{
  const struct annot_function *f = sites->function;
  if (site->file != f->origins[site->origin].file)
    {
      annot_attrs_add_text (attrs, ANNOT_LEVEL_OP, site->op, ANNOT_KEY_SOURCE,
                            annot_follow (&f->files[site->file].path));
      annot_attrs_add_text (attrs, ANNOT_LEVEL_OP, site->op, ANNOT_KEY_FILE,
                            annot_follow (&f->files[site->file].name));
    }
  annot_attrs_add_number (attrs, ANNOT_LEVEL_OP, site->op, ANNOT_KEY_LINE,
                          site->line);
  annot_attrs_add_number (attrs, ANNOT_LEVEL_OP, site->op, ANNOT_KEY_COLUMN,
                          site->column);
}

struct annot_block *
annot_own_block (struct annot_sites *sites)
{
  return block_for (sites, 0, ANNOT_NO_INDEX);
}

struct annot_block *
annot_add_position (struct annot_sites *sites, uint32_t index)
{
  const struct annot_function *f = sites->function;
  const struct annot_site_entry *site = &f->sites[index];
  struct annot_block *block = block_for (sites, site->origin, site->caller);
  if (!block)
    return NULL;
  add_position (sites, site, &block->attrs);
  if (site->caller != ANNOT_NO_INDEX)
    annot_add_position (sites, site->caller);
  return block;
}

static void
add_site (const struct annot_sites *sites, const struct annot_site_entry *site,
          struct annot_attrs *attrs)
{
  add_position (sites, site, attrs);
  const uint64_t *counts
      = sites->tally.sites.at[site - sites->function->sites].counts;
  for (enum annot_key key = ANNOT_KEY_EXECUTIONS; key < ANNOT_N_KEYS; key++)
    if (counts[key])
      annot_attrs_add_number (attrs, ANNOT_LEVEL_OP, site->op, key,
                              counts[key]);
}

/* About how many attributes the COUNT sites at WANTED will come to.  Growing by
   steps would leave behind twice the memory that they need.  */
static size_t
attributes_of (const struct annot_sites *sites,
               const struct annot_site_entry **wanted, size_t count)
{
  /* A line, a column, and on average two bars or weights of blocks.  */
  size_t attributes = 4 * count;
  for (size_t i = 0; i < count; i++)
    {
      size_t site = wanted[i] - sites->function->sites;
      for (enum annot_key key = ANNOT_KEY_EXECUTIONS; key < ANNOT_N_KEYS; key++)
        attributes += sites->tally.sites.at[site].counts[key] != 0;
    }
  return attributes;
}

/* Add the COUNT sites at WANTED, which make up one copy of a function, to its
   block.  A source block weighs as much as its most visited statement.  */
static bool
add_copy (struct annot_sites *sites, const struct annot_site_entry **wanted,
          size_t count)
{
  const struct annot_function *f = sites->function;
  struct annot_block *block
      = block_for (sites, wanted[0]->origin, wanted[0]->caller);
  if (!block
      || !annot_attrs_reserve (&block->attrs,
                               attributes_of (sites, wanted, count)))
    return false;

  uint64_t weight = 0;
  for (size_t i = 0; i < count; i++)
    {
      const struct annot_site_entry *site = wanted[i];
      uint64_t visits = sites->tally.sites.at[site - f->sites].visits;
      weight = MAX (visits, weight);
      if (i + 1 < count && wanted[i + 1]->source_block == site->source_block)
        continue;
      if (weight && site->source_block)
        annot_attrs_add_number (&block->attrs, ANNOT_LEVEL_CB,
                                site->source_block, ANNOT_KEY_WEIGHT, weight);
      weight = 0;
    }
  add_arrivals (sites, copy_of (*wanted), &block->attrs);
  for (size_t i = 0; i < count; i++)
    {
      sites->block_of_site.at[wanted[i] - f->sites] = block;
      add_site (sites, wanted[i], &block->attrs);
    }
  return true;
}

/* List the sites that belong in the profile.  OWN stands in for the block of
   each until that is known.  */
static void
choose_sites (struct annot_sites *sites, struct annot_block *own)
{
  const struct annot_function *f = sites->function;
  struct annot_block **block_of = sites->block_of_site.at;
  memset (block_of, 0, f->entry->sites * sizeof (struct annot_block *));
  sites->wanted.count = 0;
  for (uint32_t i = 0; i < f->entry->sites; i++)
    if (sites->tally.sites.at[i].counts[ANNOT_KEY_EXECUTIONS])
      for (uint32_t s = i; s != ANNOT_NO_INDEX && !block_of[s];
           s = f->sites[s].caller)
        {
          block_of[s] = own;
          sites->wanted.at[sites->wanted.count++] = &f->sites[s];
        }
}

static bool
add_sites (struct annot_sites *sites, struct annot_block *own)
{
  choose_sites (sites, own);
  sites->next_mark = 0;
  const struct annot_site_entry **wanted = sites->wanted.at;
  size_t count = sites->wanted.count;
  if (!annot_sort (wanted, count, sizeof *wanted, compare_sites,
                   &sites->harvest->arena))
    return false;

  for (size_t first = 0, end = 0; first < count; first = end)
    {
      while (end < count && copy_of (wanted[end]) == copy_of (wanted[first]))
        end++;
      if (!add_copy (sites, wanted + first, end - first))
        return false;
    }
  return true;
}

static bool
add_function (struct annot_sites *sites)
{
  const struct annot_function *f = sites->function;
  uint32_t count = f->entry->sites;
  if (!ANNOT_RESERVE (sites->wanted, count)
      || !ANNOT_RESERVE (sites->block_of_site, count)
      || !annot_tally_function (&sites->tally, f))
    return false;

  struct annot_block *own = annot_own_block (sites);
  if (!own)
    return false;
  sites->harvest->has_counts = true;
  for (const struct annot_file_entry *file = f->files;
       file < f->files + f->entry->files; file++)
    annot_header_add_source (
        &sites->harvest->profile, annot_follow (&file->path),
        (uint64_t)file->digest_high << 32 | file->digest_low);
  annot_attrs_add_number (&own->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_ENTRIES,
                          sites->tally.entries);
  if (!add_sites (sites, own))
    return false;
  annot_heat_map_add_function (&sites->harvest->heat_map, &sites->tally);
  annot_add_histograms (sites);
  annot_add_data (sites);
  annot_tally_add_up (&sites->tally, sites->harvest->totals);
  annot_attrs_add_number (&own->attrs, ANNOT_LEVEL_OP, ANNOT_OP_OTHER,
                          ANNOT_KEY_INSTRUCTIONS,
                          sites->tally.padding_instructions);
  return true;
}

void
annot_harvest_module (struct annot_harvest *harvest,
                      const struct annot_module *module)
{
  struct annot_counts *counts = harvest->counts;
  char digest[ANNOT_NUMBER_BYTES];
  annot_format_digest (digest, module->digest);
  annot_header_add_build (&harvest->profile, module->name, digest);

  struct annot_sites sites = {
    .harvest = harvest,
    .tally = { .machine = harvest->machine, .counts = counts },
  };
  bool ok = true;
  for (size_t i = 0; ok && i < module->n_functions; i++)
    {
      sites.function = &module->functions[i];
      if (annot_function_ran (sites.function, counts))
        {
          ok = add_function (&sites);
          annot_counts_forget (counts, sites.function);
        }
      else
        ok = annot_own_block (&sites);
    }
  harvest->arena.exhausted |= !ok;

  annot_tally_release (&sites.tally);
  ANNOT_RELEASE (sites.wanted);
  ANNOT_RELEASE (sites.block_of_site);
  ANNOT_RELEASE (sites.frames);
}
