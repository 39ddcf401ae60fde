/* SPDX-License-Identifier: MIT */
#include "format/contexts.h"

#include <string.h>

#include "base/sort.h"

/* With their rests and strays, these take about 4 MB.  */
#define SAVED_CONTEXTS 8192

/* So a few runs that differ can be added up exactly.  */
#define MAX_MERGED_CONTEXTS (2 * SAVED_CONTEXTS)

/* Of 100,000 tags, two are equal in one file out of 50,000.  */
#define TAG_DIGITS 12

#define SEPARATOR ','

static const char hex_digits[] = "0123456789abcdef";

/* FNV-1a.  Files hold its results, so it may never change.  */
static uint64_t
hash_text (uint64_t hash, const char *text)
{
  const char *byte = text ? text : "";
  do
    hash = (hash ^ (unsigned char)*byte) * UINT64_C (0x100000001b3);
  while (*byte++);
  return hash;
}

#define EMPTY_HASH UINT64_C (0xcbf29ce484222325)

static annot_tag
tag_of (uint64_t hash)
{
  const int bits = 4 * TAG_DIGITS;
  annot_tag tag = (hash ^ hash >> bits) % (UINT64_C (1) << bits);
  return tag < ANNOT_FIRST_CONTEXT ? ANNOT_FIRST_CONTEXT : tag;
}

annot_tag
annot_block_tag (const struct annot_block *block)
{
  return tag_of (
      hash_text (hash_text (hash_text (EMPTY_HASH, block->name), block->source),
                 block->fingerprint));
}

/* Write TAG and then AFTER, and return their end.  */
static char *
put_tag (char *out, annot_tag tag, char after)
{
  for (int digit = tag < ANNOT_FIRST_CONTEXT ? 1 : TAG_DIGITS; digit--;)
    *out++ = hex_digits[tag >> 4 * digit & 15];
  *out++ = after;
  return out;
}

/* Read a tag that AFTER follows, and move *TEXT past both.  */
static bool
take_tag (const char **text, annot_tag *tag, char after)
{
  size_t length = strspn (*text, hex_digits);
  if (!length || length > TAG_DIGITS || (*text)[length] != after)
    return false;
  for (*tag = 0; length--; ++*text)
    *tag = *tag << 4 | (**text <= '9' ? **text - '0' : **text - 'a' + 10);
  ++*text;
  return true;
}

/* The block of PROFILE, which is created if need be; or null.  */
static struct annot_block *
block_of (struct annot_profile *profile)
{
  if (!profile->contexts
      && (profile->contexts
          = ANNOT_NEW (profile->arena, struct annot_block, 1)))
    *profile->contexts = (struct annot_block){ .name = ANNOT_CONTEXTS_NAME,
                                               .attrs.arena = profile->arena };
  return profile->contexts;
}

bool
annot_contexts_merge (struct annot_profile *profile,
                      const struct annot_block *from, struct annot_error *error)
{
  return block_of (profile) ? annot_block_add (profile->contexts, from, error)
                            : annot_fail_memory (error);
}

void
annot_prune_for_file (struct annot_context_tree *tree)
{
  annot_prune_contexts (tree, SAVED_CONTEXTS);
}

static void
add_text (struct annot_attrs *attrs, enum annot_key key, annot_tag tag,
          const char *text)
{
  char name[TAG_DIGITS + 1];
  put_tag (name, tag, '\0');
  annot_attrs_add (attrs, &(struct annot_attr){ .key = key,
                                                .type = ANNOT_TYPE_STRING,
                                                .suffix = name,
                                                .value.text = text });
}

void
annot_label_contexts (struct annot_profile *profile,
                      struct annot_named_contexts *contexts,
                      const struct annot_labels *labels)
{
  annot_tag tags[ANNOT_MAX_LABELS + 1] = { 0 };
  for (size_t i = ANNOT_FIRST_CONTEXT; i < contexts->tree->count; i++)
    {
      uint32_t thread = contexts->tree->contexts[i].key.thread;
      if (thread && !tags[thread] && block_of (profile))
        {
          const char *label = labels->texts[thread - 1];
          tags[thread] = tag_of (hash_text (EMPTY_HASH, label));
          add_text (&profile->contexts->attrs, ANNOT_KEY_THREAD, tags[thread],
                    label);
        }
      contexts->names[i].thread = tags[thread];
    }
}

static annot_tag
add_context (struct annot_attrs *attrs, annot_tag parent,
             struct annot_context_names names)
{
  char value[4 * (TAG_DIGITS + 1) + ANNOT_NUMBER_BYTES];
  char *out = put_tag (value, names.function, SEPARATOR);
  out = put_tag (out, parent, SEPARATOR);
  out = annot_format_count (put_tag (out, names.call_block, SEPARATOR),
                            names.call_op);
  if (names.thread)
    {
      *out++ = SEPARATOR;
      put_tag (out, names.thread, '\0');
    }

  annot_tag context = tag_of (hash_text (EMPTY_HASH, value));
  add_text (attrs, ANNOT_KEY_CONTEXT, context, value);
  return context;
}

static void
add_count (struct annot_attrs *attrs, annot_tag context, enum annot_key event,
           uint64_t count)
{
  char name[TAG_DIGITS + 1 + annot_keys[event].length + 1];
  stpcpy (put_tag (name, context, ':'), annot_keys[event].name);
  annot_attrs_add (attrs, &(struct annot_attr){ .key = ANNOT_KEY_IN_CONTEXT,
                                                .suffix = name,
                                                .value.count = count });
}

void
annot_add_contexts (struct annot_profile *profile,
                    const struct annot_named_contexts *contexts)
{
  const struct annot_context_tree *tree = contexts->tree;
  annot_tag *tags = ANNOT_NEW (profile->arena, annot_tag, tree->count);
  if (tree->count == ANNOT_FIRST_CONTEXT || !tags || !block_of (profile))
    return;

  struct annot_attrs *attrs = &profile->contexts->attrs;
  for (size_t i = 0; i < ANNOT_FIRST_CONTEXT; i++)
    tags[i] = i;
  for (size_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    {
      const struct annot_tree_context *context = &tree->contexts[i];
      tags[i]
          = add_context (attrs, tags[context->key.parent], contexts->names[i]);
      for (size_t c = 0; c < contexts->n_events; c++)
        if (context->counts[c])
          add_count (attrs, tags[i], contexts->events[c], context->counts[c]);
    }
}

/* A context as a file has it.  */
struct entry
{
  annot_tag tag, parent;
  struct annot_context_names names;

  struct annot_context_key key;
  uint32_t index;      /* In the tree; 0 until it is there.  */
  struct entry *child; /* One that waits for it to be there.  */
};

struct reading
{
  struct annot_arena *arena;
  struct annot_named_contexts *contexts;
  struct entry *entries; /* By tag.  */
  size_t count;
  bool keeps_threads; /* Apart, and not added together.  */
};

static bool
parse_entry (const struct annot_attr *attr, struct entry *entry)
{
  const char *name = attr->suffix, *text = attr->value.text;
  uint64_t op = 0;
  *entry = (struct entry){ 0 };
  bool ok = strlen (name) == TAG_DIGITS && take_tag (&name, &entry->tag, '\0')
            && take_tag (&text, &entry->names.function, SEPARATOR)
            && take_tag (&text, &entry->parent, SEPARATOR)
            && take_tag (&text, &entry->names.call_block, SEPARATOR)
            && (text = annot_scan_count (text, &op)) && op <= UINT32_MAX;
  entry->names.call_op = op;
  return ok
         && (!*text
             || (*text++ == SEPARATOR
                 && take_tag (&text, &entry->names.thread, '\0')));
}

static struct entry *
find_entry (const struct reading *reading, annot_tag tag)
{
  size_t low = 0;
  for (size_t high = reading->count; low < high;)
    {
      size_t middle = (low + high) / 2;
      if (reading->entries[middle].tag < tag)
        low = middle + 1;
      else
        high = middle;
    }
  return low < reading->count && reading->entries[low].tag == tag
             ? &reading->entries[low]
             : NULL;
}

ANNOT_COMPARATOR (by_function, struct entry *,
                  ANNOT_COMPARE ((*a)->names.function, (*b)->names.function));

ANNOT_COMPARATOR (by_call, struct entry *,
                  ANNOT_COMPARE ((*a)->names.call_block, (*b)->names.call_block)
                      ?: ANNOT_COMPARE ((*a)->names.call_op,
                                        (*b)->names.call_op));

ANNOT_COMPARATOR (by_thread, struct entry *,
                  ANNOT_COMPARE ((*a)->names.thread, (*b)->names.thread));

/* Number each function, call and thread after the first entry that has it,
 * from 1.  */
static bool
number_names (const struct reading *reading)
{
  struct entry **sorted
      = ANNOT_NEW (reading->arena, struct entry *, reading->count);
  if (!sorted)
    return false;
  for (size_t i = 0; i < reading->count; i++)
    sorted[i] = &reading->entries[i];

  ANNOT_SORT (sorted, reading->count, by_function, reading->arena);
  for (size_t i = 0; i < reading->count; i++)
    if (sorted[i]->names.function)
      sorted[i]->key.function = i && !by_function (&sorted[i - 1], &sorted[i])
                                    ? sorted[i - 1]->key.function
                                    : sorted[i] - reading->entries + 1;
  ANNOT_SORT (sorted, reading->count, by_call, reading->arena);
  for (size_t i = 0; i < reading->count; i++)
    if (sorted[i]->names.call_block)
      sorted[i]->key.call = i && !by_call (&sorted[i - 1], &sorted[i])
                                ? sorted[i - 1]->key.call
                                : sorted[i] - reading->entries + 1;
  if (reading->keeps_threads)
    ANNOT_SORT (sorted, reading->count, by_thread, reading->arena);
  for (size_t i = 0; i < reading->count && reading->keeps_threads; i++)
    sorted[i]->key.thread = i && !by_thread (&sorted[i - 1], &sorted[i])
                                ? sorted[i - 1]->key.thread
                                : sorted[i] - reading->entries + 1;
  return !reading->arena->exhausted;
}

/* Put ENTRY in the tree, after any ancestors that are not there yet.  A cycle
   is cut where it closes.  */
static void
plant (const struct reading *reading, struct entry *entry)
{
  struct entry *parent, *last = entry;
  while ((parent = find_entry (reading, entry->parent)) && !parent->index
         && !parent->child && parent != last)
    {
      parent->child = entry;
      entry = parent;
    }
  uint32_t index = parent                                ? parent->index
                   : entry->parent < ANNOT_FIRST_CONTEXT ? entry->parent
                                                         : ANNOT_ROOT_CONTEXT;
  for (; entry; entry = entry->child)
    {
      entry->key.parent = index;
      index = entry->index
          = annot_enter_context (reading->contexts->tree, entry->key);
    }
}

static void
read_count (const struct reading *reading, const struct annot_attr *attr)
{
  const char *name = attr->suffix;
  annot_tag tag;
  const struct entry *entry
      = take_tag (&name, &tag, ':') ? find_entry (reading, tag) : NULL;
  enum annot_key event = annot_key_named (name, strlen (name), ANNOT_IN_OP,
                                          ANNOT_KEY_INSTRUCTIONS);
  if (!entry || annot_keys[event].role != ANNOT_ROLE_EVENT)
    return;

  struct annot_named_contexts *contexts = reading->contexts;
  size_t c = 0;
  while (c < contexts->n_events && contexts->events[c] != event)
    c++;
  if (c == ANNOT_CONTEXT_COUNTERS)
    return;
  contexts->n_events += c == contexts->n_events;
  contexts->events[c] = event;
  contexts->tree->contexts[entry->index].counts[c] += attr->value.count;
}

/* An empty tree with room for COUNT contexts, or null.  */
static struct annot_context_tree *
new_tree (struct annot_arena *arena, size_t count)
{
  struct annot_context_tree *tree
      = ANNOT_NEW (arena, struct annot_context_tree, 1);
  if (!tree)
    return NULL;
  count += ANNOT_FIRST_CONTEXT;
  *tree = (struct annot_context_tree){ .capacity = count,
                                       .chain_capacity = 2 * count };
  tree->contexts = ANNOT_NEW (arena, struct annot_tree_context, count);
  tree->chains = ANNOT_NEW (arena, uint32_t, 2 * count);
  return !arena->exhausted && annot_context_tree_start (tree) ? tree : NULL;
}

/* Fill the tree, and leave it room for TIMES as many contexts.  */
static bool
read_tree (struct reading *reading, const struct annot_profile *profile,
           size_t times)
{
  const struct annot_attrs none = { 0 };
  const struct annot_attrs *attrs
      = profile->contexts ? &profile->contexts->attrs : &none;
  size_t first_count
      = annot_attrs_seek (attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_IN_CONTEXT);
  reading->entries = ANNOT_NEW (reading->arena, struct entry, first_count);
  *reading->contexts
      = (struct annot_named_contexts){ .tree = new_tree (reading->arena,
                                                         times * first_count) };
  if (!reading->entries || !reading->contexts->tree)
    return false;

  for (size_t i = 0; i < attrs->count && i < first_count; i++)
    reading->count
        += attrs->items[i].key == ANNOT_KEY_CONTEXT
           && parse_entry (&attrs->items[i], &reading->entries[reading->count]);
  if (!number_names (reading))
    return false;
  for (size_t i = 0; i < reading->count; i++)
    if (!reading->entries[i].index)
      plant (reading, &reading->entries[i]);
  for (size_t i = first_count;
       i < attrs->count && attrs->items[i].key == ANNOT_KEY_IN_CONTEXT; i++)
    read_count (reading, &attrs->items[i]);
  return true;
}

static bool
name_contexts (const struct reading *reading)
{
  const struct annot_context_tree *tree = reading->contexts->tree;
  struct annot_context_names *names = reading->contexts->names
      = ANNOT_NEW (reading->arena, struct annot_context_names, tree->count);
  for (size_t i = 0; names && i < tree->count; i++)
    {
      struct annot_context_key key = tree->contexts[i].key;
      names[i] = key.call ? reading->entries[key.call - 1].names
                          : (struct annot_context_names){ 0 };
      names[i].function
          = key.function ? reading->entries[key.function - 1].names.function
                         : 0;
      names[i].thread
          = key.thread ? reading->entries[key.thread - 1].names.thread : 0;
    }
  return names;
}

bool
annot_read_contexts (const struct annot_profile *profile,
                     struct annot_named_contexts *contexts)
{
  struct reading reading = { .arena = profile->arena, .contexts = contexts };
  return read_tree (&reading, profile, 1) && name_contexts (&reading);
}

const struct annot_attr *
annot_saved_labels (const struct annot_profile *profile, size_t *count)
{
  *count = 0;
  if (!profile->contexts)
    return NULL;
  const struct annot_attrs *attrs = &profile->contexts->attrs;
  size_t first = annot_attrs_seek (attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_THREAD);
  *count = annot_attrs_seek (attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_THREAD + 1)
           - first;
  return *count ? &attrs->items[first] : NULL;
}

static bool
is_selected (const struct annot_attrs *attrs, const struct annot_attr *context,
             const struct annot_thread_filter *selection)
{
  struct entry entry;
  if (!parse_entry (context, &entry))
    return false;
  char name[TAG_DIGITS + 1];
  put_tag (name, entry.names.thread, '\0');
  const struct annot_attr *label = annot_attrs_find_like (
      attrs, &(struct annot_attr){ .key = ANNOT_KEY_THREAD, .suffix = name });
  return label && annot_selects_label (selection, label->value.text);
}

/* A context with no value is passed over in reading, and so are its counts.  */
void
annot_select_contexts (struct annot_profile *profile,
                       const struct annot_thread_filter *selection)
{
  struct annot_attrs *attrs
      = profile->contexts ? &profile->contexts->attrs : NULL;
  for (size_t i = 0; attrs && i < attrs->count; i++)
    if (attrs->items[i].key == ANNOT_KEY_CONTEXT
        && !is_selected (attrs, &attrs->items[i], selection))
      attrs->items[i].value.text = "";
}

static size_t
count_contexts (const struct annot_context_tree *tree)
{
  size_t count = 0;
  for (size_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    count += tree->contexts[i].key.function
             && !annot_is_among_strays (tree, &tree->contexts[i]);
  return count;
}

void
annot_bound_saved_contexts (struct annot_profile *profile)
{
  /* Pruning may give each context a stray, and that a rest.  */
  const size_t growth = 3;
  struct annot_named_contexts contexts;
  struct reading reading = { .arena = profile->arena,
                             .contexts = &contexts,
                             .keeps_threads = true };
  if (!profile->contexts
      || annot_attrs_seek (&profile->contexts->attrs, ANNOT_LEVEL_FN, 0,
                           ANNOT_KEY_IN_CONTEXT)
             <= MAX_MERGED_CONTEXTS
      || !read_tree (&reading, profile, growth)
      || count_contexts (contexts.tree) <= MAX_MERGED_CONTEXTS)
    return;
  annot_prune_for_file (contexts.tree);
  if (!name_contexts (&reading))
    return;
  size_t n_labels;
  const struct annot_attr *labels = annot_saved_labels (profile, &n_labels);
  profile->contexts = NULL;
  annot_add_contexts (profile, &contexts);
  for (size_t i = 0; i < n_labels && profile->contexts; i++)
    annot_attrs_add (&profile->contexts->attrs, &labels[i]);
}
