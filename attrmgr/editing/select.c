/* SPDX-License-Identifier: MIT */
#include "editing/select.h"

#include <string.h>

#include "format/header.h"
#include "format/token.h"

static const char separators[] = ", \t\r\n";

struct annot_pattern
{
  const struct annot_pattern *next;
  const char *text;
  size_t length;
  bool is_prefix;
};

static bool
add_pattern (struct annot_pattern **patterns, char *word,
             struct annot_arena *arena, struct annot_error *error)
{
  char *star = strchr (word, '*');
  if (star && star[1])
    return annot_fail (error, "in '%.200s', '*' may only end a name", word);
  if (star)
    *star = '\0';

  struct annot_pattern *pattern = ANNOT_NEW (arena, struct annot_pattern, 1);
  if (!pattern)
    return annot_fail_memory (error);
  *pattern = (struct annot_pattern){ *patterns, word, annot_unescape (word),
                                     star != NULL };
  *patterns = pattern;
  return true;
}

bool
annot_selection_add (struct annot_selection *selection, enum annot_level level,
                     const char *list, struct annot_arena *arena,
                     struct annot_error *error)
{
  char *rest = annot_arena_copy (arena, list);
  if (!rest)
    return annot_fail_memory (error);
  for (char *word; (word = strsep (&rest, separators));)
    if (*word && !add_pattern (&selection->patterns[level], word, arena, error))
      return false;
  return true;
}

/* Whether PATTERN matches the name of KEY followed by SUFFIX.  */
static bool
matches (const struct annot_pattern *pattern, enum annot_key key,
         const char *suffix)
{
  const struct annot_key_info *info = &annot_keys[key];
  if (pattern->length < info->length)
    return pattern->is_prefix
           && memcmp (pattern->text, info->name, pattern->length) == 0;
  size_t rest = pattern->length - info->length;
  return memcmp (pattern->text, info->name, info->length) == 0
         && strncmp (pattern->text + info->length, suffix,
                     rest + !pattern->is_prefix)
                == 0;
}

bool
annot_selection_lists (const struct annot_selection *selection,
                       const struct annot_attr *attr)
{
  for (const struct annot_pattern *pattern = selection->patterns[attr->level];
       pattern; pattern = pattern->next)
    if (matches (pattern, attr->key, attr->suffix))
      return true;
  return false;
}

static bool
keeps (const struct annot_selection *selection, enum annot_select_mode mode,
       const struct annot_attr *attr)
{
  return annot_selection_lists (selection, attr) == (mode == ANNOT_EXTRACT);
}

/* Remove from ATTRS what MODE does not keep, except for those of the function's
   own whose key is in the set SPARED.  */
static void
filter (struct annot_attrs *attrs, const struct annot_selection *selection,
        enum annot_select_mode mode, annot_key_set spared)
{
  size_t kept = 0;
  for (size_t i = 0; i < attrs->count; i++)
    {
      const struct annot_attr *attr = &attrs->items[i];
      if ((attr->level == ANNOT_LEVEL_FN
           && (spared & ANNOT_KEY_BIT (attr->key)))
          || keeps (selection, mode, attr))
        attrs->items[kept++] = *attr;
    }
  attrs->count = kept;
}

void
annot_select_attrs (struct annot_attrs *attrs,
                    const struct annot_selection *selection,
                    enum annot_select_mode mode)
{
  filter (attrs, selection, mode, 0);
}

/* The set of keys that the function's list names in full.  */
static annot_key_set
keys_spelled_out (const struct annot_selection *selection)
{
  annot_key_set keys = 0;
  for (const struct annot_pattern *pattern
       = selection->patterns[ANNOT_LEVEL_FN];
       pattern; pattern = pattern->next)
    if (!pattern->is_prefix)
      keys |= ANNOT_KEY_BIT (
          annot_key_named (pattern->text, pattern->length, ANNOT_IN_FN, 0));
  return keys;
}

static annot_key_set
op_keys_kept (const struct annot_selection *selection,
              enum annot_select_mode mode)
{
  annot_key_set keys = 0;
  struct annot_attr attr = { .level = ANNOT_LEVEL_OP, .suffix = "" };
  for (; attr.key < ANNOT_N_KEYS; attr.key++)
    if (keeps (selection, mode, &attr))
      keys |= ANNOT_KEY_BIT (attr.key);
  return keys;
}

/* Identify PROFILE's blocks anew, adding up those that are now alike.  */
static bool
regroup (struct annot_profile *profile, struct annot_error *error)
{
  struct annot_profile old = *profile;
  *profile = (struct annot_profile){ .arena = old.arena, .header = old.header };
  for (size_t i = 0; i < old.n_blocks; i++)
    {
      annot_block_identify (old.blocks[i]);
      if (!annot_profile_add (profile, old.blocks[i], error))
        return false;
    }
  return true;
}

bool
annot_select (struct annot_profile *profile,
              const struct annot_selection *selection,
              enum annot_select_mode mode, struct annot_error *error)
{
  const annot_key_set identity = ANNOT_KEY_BIT (ANNOT_KEY_SOURCE)
                                 | ANNOT_KEY_BIT (ANNOT_KEY_FINGERPRINT);
  annot_key_set spared = identity;
  if (mode == ANNOT_STRIP)
    spared &= ~keys_spelled_out (selection);

  for (size_t i = 0; i < profile->n_blocks; i++)
    filter (&profile->blocks[i]->attrs, selection, mode, spared);
  if (mode == ANNOT_EXTRACT)
    profile->contexts = NULL;
  annot_header_restrict (profile, op_keys_kept (selection, mode));
  return (spared == identity || regroup (profile, error))
         && annot_profile_settle (profile, error);
}
