/* SPDX-License-Identifier: MIT */
#include "core/parse.h"

#include <inttypes.h>
#include <string.h>

#include "core/header.h"
#include "core/token.h"

#define FINGERPRINT_DIGITS 16

static bool
is_digits (const char *text)
{
  return *text && !text[strspn (text, "0123456789")];
}

bool
annot_parse_count (const char *token, const char *what, uint64_t limit,
                   uint64_t *count, struct annot_error *error)
{
  const char *end = annot_scan_count (token, count);
  if (end && !*end && *count <= limit)
    return true;
  if (is_digits (token))
    return annot_fail (error, "%s '%.80s' is above the limit of %" PRIu64, what,
                       token, limit);
  return annot_fail (error, "%s '%.80s' is not a whole number", what, token);
}

bool
annot_parse_text (struct annot_token *token, struct annot_error *error)
{
  if (memchr (token->text, '%', token->length))
    token->length = annot_unescape (token->text);
  return token->length <= ANNOT_MAX_TEXT_BYTES
         || annot_fail (error, "'%.40s...' is longer than the limit of %d MiB",
                        token->text, ANNOT_MAX_TEXT_BYTES >> 20);
}

static inline bool
parse_integer (const char *token, struct annot_attr *attr,
               struct annot_error *error)
{
  bool minus = *token == '-';
  const char *digits = token + (minus || *token == '+');
  const char *end = annot_scan_count (digits, &attr->value.count);
  if (!end || *end || (minus && attr->value.count > (uint64_t)INT64_MAX + 1))
    return annot_fail (error, "value '%.80s' %s", token,
                       is_digits (digits) ? "does not fit in 64 bits"
                                          : "is not an integer");
  attr->type = ANNOT_TYPE_INTEGER;
  attr->negative = minus && attr->value.count != 0;
  return true;
}

static inline bool
parse_value (const char *type, struct annot_token *token,
             struct annot_attr *attr, struct annot_error *error)
{
  switch (type[1] ? '\0' : type[0])
    {
    case 'i':
      return parse_integer (token->text, attr, error);

    case 'f':
      attr->type = ANNOT_TYPE_REAL;
      return annot_parse_real (token->text, &attr->value.real)
             || annot_fail (error, "value '%.80s' is not a real number",
                            token->text);

    case 's':
    case 'l':
      attr->type = *type == 's' ? ANNOT_TYPE_STRING : ANNOT_TYPE_LABEL;
      attr->value.text = token->text;
      return annot_parse_text (token, error);

    default:
      return annot_fail (error, "type '%.80s' is not one of i, f, s and l",
                         type);
    }
}

/* Parse the tokens from TOKEN up to END as a count and that many values.  */
static bool
parse_list (struct annot_token *token, const struct annot_token *end,
            struct annot_attr *attr, struct annot_arena *arena,
            struct annot_error *error)
{
  uint64_t count;
  if (!annot_parse_count (token++->text, "number of values", ANNOT_MAX_VALUES,
                          &count, error))
    return false;
  struct annot_list *list = annot_list_new (count, arena);
  if (!list)
    return annot_fail_memory (error);

  size_t i = 0;
  for (; i < count && token < end; i++)
    if (strcmp (token->text, ANNOT_NULL_TOKEN) == 0)
      token++;
    else if (end - token < 2)
      break;
    else if (parse_value (token[0].text, &token[1], &list->values[i], error))
      token += 2;
    else
      return false;
  if (i < count || token < end)
    return annot_fail (error,
                       "the line counts %" PRIu64 " values, but has %s; in "
                       "version 3, each is 'TYPE VALUE' or 'NULL'",
                       count, i < count ? "fewer" : "more");

  if (count == 1 && list->values[0].type != ANNOT_TYPE_NULL)
    annot_attr_set_value (attr, &list->values[0]);
  else
    {
      attr->type = ANNOT_TYPE_LIST;
      attr->value.list = list;
    }
  return true;
}

/* Parse the COUNT tokens that follow an attribute's name.  */
static inline bool
parse_fields (struct annot_token *fields, size_t count,
              const struct annot_line_context *context, struct annot_attr *attr,
              struct annot_error *error)
{
  if (count == 1 && !context->is_version_3)
    return parse_integer (fields[0].text, attr, error);
  if (count == 1 || (fields[0].text[0] >= '0' && fields[0].text[0] <= '9'))
    return parse_list (fields, fields + count, attr, context->arena, error);
  if (count == 2)
    return parse_value (fields[0].text, &fields[1], attr, error);
  return annot_fail (error, "too many fields; a blank in a name or a string is "
                            "written %%20");
}

/* Everything downstream relies on known attributes having their types.  */
static bool
check_value (const struct annot_attr *attr, struct annot_error *error)
{
  const struct annot_key_info *info = &annot_keys[attr->key];
  if (info->role == ANNOT_ROLE_BARE)
    return true;
  if (info->role == ANNOT_ROLE_TEXT && !annot_attr_is_text (attr))
    return annot_fail (error, "'%s%.80s' must be a string, of type s",
                       info->name, attr->suffix);
  if (info->role != ANNOT_ROLE_TEXT
      && (attr->type != ANNOT_TYPE_INTEGER || attr->negative))
    return annot_fail (error, "'%s%.80s' must be an integer of 0 or more",
                       info->name, attr->suffix);

  if (attr->key == ANNOT_KEY_FORMAT && attr->value.count > ANNOT_FORMAT)
    return annot_fail (error,
                       "the file has format %" PRIu64 ", but this annot reads "
                       "only up to format %d; use a newer annot",
                       attr->value.count, ANNOT_FORMAT);
  if (attr->key == ANNOT_KEY_FINGERPRINT
      && (strspn (attr->value.text, "0123456789abcdef") != FINGERPRINT_DIGITS
          || attr->value.text[FINGERPRINT_DIGITS]))
    return annot_fail (
        error, "fingerprint '%.80s' is not %d lower-case hexadecimal digits",
        attr->value.text, FINGERPRINT_DIGITS);
  return true;
}

bool
annot_parse_attr (const struct annot_lines *lines,
                  struct annot_line_context *context, struct annot_attr *attr,
                  struct annot_error *error)
{
  enum annot_level level = context->level;
  struct annot_token *tokens = lines->tokens;
  bool has_id = level != ANNOT_LEVEL_FN || is_digits (tokens[0].text);
  if (lines->n_tokens < has_id + 2U)
    return annot_fail (error, "too few fields; expected 'ID NAME INTEGER' or "
                              "'ID NAME TYPE VALUE'");

  uint64_t id = 0;
  struct annot_token *name = &tokens[has_id];
  if ((level != ANNOT_LEVEL_FN
       && !annot_parse_count (tokens[0].text, "id", UINT32_MAX, &id, error))
      || !annot_parse_text (name, error))
    return false;

  enum annot_scope scope = context->in_header && level == ANNOT_LEVEL_FN
                               ? ANNOT_IN_HEADER
                               : 1 << level;
  enum annot_key key
      = annot_key_cached (&context->keys, name->text, name->length, scope);
  *attr = (struct annot_attr){ .id = (uint32_t)id,
                               .level = level,
                               .key = key,
                               .suffix = name->text + annot_keys[key].length };
  return parse_fields (name + 1, lines->n_tokens - has_id - 1, context, attr,
                       error)
         && check_value (attr, error);
}
