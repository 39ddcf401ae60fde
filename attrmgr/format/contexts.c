/* SPDX-License-Identifier: MIT */
#include "format/contexts.h"

#include <string.h>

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
  return tag > ANNOT_STRAYS_TAG ? tag : ANNOT_STRAYS_TAG + 1;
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
  for (int digit = tag > ANNOT_STRAYS_TAG ? TAG_DIGITS : 1; digit--;)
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

static void
add (struct annot_profile *profile, struct annot_attr attr)
{
  if (block_of (profile))
    annot_attrs_add (&profile->contexts->attrs, &attr);
}

annot_tag
annot_add_context (struct annot_profile *profile,
                   struct annot_context_link link)
{
  char value[3 * (TAG_DIGITS + 1) + ANNOT_NUMBER_BYTES], name[TAG_DIGITS + 1];
  char *out = put_tag (value, link.function, SEPARATOR);
  out = put_tag (out, link.parent, SEPARATOR);
  annot_format_count (put_tag (out, link.call_block, SEPARATOR), link.call_op);

  annot_tag context = tag_of (hash_text (EMPTY_HASH, value));
  put_tag (name, context, '\0');
  add (profile, (struct annot_attr){ .key = ANNOT_KEY_CONTEXT,
                                     .type = ANNOT_TYPE_STRING,
                                     .suffix = name,
                                     .value.text = value });
  return context;
}

void
annot_count_in_context (struct annot_profile *profile, annot_tag context,
                        enum annot_key event, uint64_t count)
{
  char name[TAG_DIGITS + 1 + annot_keys[event].length + 1];
  stpcpy (put_tag (name, context, ':'), annot_keys[event].name);
  if (count)
    add (profile, (struct annot_attr){ .key = ANNOT_KEY_IN_CONTEXT,
                                       .suffix = name,
                                       .value.count = count });
}

bool
annot_contexts_merge (struct annot_profile *profile,
                      const struct annot_block *from, struct annot_error *error)
{
  return block_of (profile) ? annot_block_add (profile->contexts, from, error)
                            : annot_fail_memory (error);
}

bool
annot_parse_context (const struct annot_attr *attr, annot_tag *context,
                     struct annot_context_link *link)
{
  if (attr->key != ANNOT_KEY_CONTEXT)
    return false;
  const char *name = attr->suffix, *text = attr->value.text;
  uint64_t op = 0;
  bool ok = take_tag (&name, context, '\0') && *context > ANNOT_STRAYS_TAG
            && take_tag (&text, &link->function, SEPARATOR)
            && take_tag (&text, &link->parent, SEPARATOR)
            && take_tag (&text, &link->call_block, SEPARATOR)
            && annot_is_count (text, &op) && op <= UINT32_MAX;
  link->call_op = op;
  return ok;
}

bool
annot_parse_context_count (const struct annot_attr *attr, annot_tag *context,
                           enum annot_key *event)
{
  const char *name = attr->suffix;
  if (attr->key != ANNOT_KEY_IN_CONTEXT || !take_tag (&name, context, ':'))
    return false;
  *event = annot_key_named (name, strlen (name), ANNOT_IN_OP,
                            ANNOT_KEY_INSTRUCTIONS);
  return annot_keys[*event].role == ANNOT_ROLE_EVENT;
}
