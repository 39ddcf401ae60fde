/* SPDX-License-Identifier: MIT */
/* Naming the owners of addresses, and saying how much each has allocated.  */

#include "saving/sites.h"

#include "format/data-names.h"
#include "format/header.h"
#include "base/number.h"

/* A static local's symbol ends in a number, and an imported one's in a version.
 */
static const char *
name_global (const char *symbol, struct annot_arena *arena)
{
  size_t length = *symbol ? 1 + strcspn (symbol + 1, ".@") : 0;
  char *name = annot_arena_scratch (arena, sizeof ANNOT_OBJECT_GLOBAL + length);
  if (name)
    *(char *)mempcpy (stpcpy (name, ANNOT_OBJECT_GLOBAL), symbol, length)
        = '\0';
  return name;
}

static const char *
name_block (const struct annot_function *f, uint32_t site,
            struct annot_arena *arena)
{
  if (annot_own_site (f, site) != ANNOT_NO_INDEX)
    site = annot_own_site (f, site);
  const char *symbol = annot_follow (&f->origins[f->sites[site].origin].name);
  size_t bytes = sizeof ANNOT_OBJECT_HEAP + strlen (symbol);
  for (uint32_t s = site; s != ANNOT_NO_INDEX; s = f->sites[s].caller)
    bytes += strlen (annot_follow (&f->files[f->sites[s].file].name))
             + ANNOT_NUMBER_BYTES;
  char *name = annot_arena_scratch (arena, bytes);
  if (!name)
    return NULL;

  char *end = stpcpy (stpcpy (name, ANNOT_OBJECT_HEAP), symbol);
  for (uint32_t s = site; s != ANNOT_NO_INDEX; s = f->sites[s].caller)
    {
      end = stpcpy (end, s == site ? "@" : "<");
      end = stpcpy (end, annot_follow (&f->files[f->sites[s].file].name));
      end = annot_format_count (stpcpy (end, ":"), f->sites[s].line);
      end = annot_format_count (stpcpy (end, ":"), f->sites[s].column);
    }
  return name;
}

const char *
annot_object_name (struct annot_harvest *harvest, annot_owner owner)
{
  struct annot_arena *arena = &harvest->arena;
  if (!owner)
    return ANNOT_OBJECT_OTHER;
  if (owner == ANNOT_STACK_OWNER)
    return ANNOT_OBJECT_STACK;
  if (owner >= ANNOT_FIRST_GLOBAL_OWNER)
    return name_global (
        harvest->objects->globals.at[owner - ANNOT_FIRST_GLOBAL_OWNER], arena);
  const struct annot_function *f
      = annot_function_of_instruction (harvest->modules, owner);
  return name_block (f, f->instructions[owner - f->first_instruction].site,
                     arena);
}

void
annot_harvest_blocks (struct annot_harvest *harvest, const annot_bag *blocks)
{
  for (const struct annot_bag_item *item = blocks->at;
       item < blocks->at + blocks->count; item++)
    {
      const char *name = annot_object_name (harvest, item->key.share.id);
      if (name)
        annot_header_add_count (&harvest->profile,
                                item->key.share.counter == ANNOT_SHARE_BLOCKS
                                    ? ANNOT_KEY_BLOCKS
                                    : ANNOT_KEY_BLOCK_BYTES,
                                name, item->count);
    }
}
