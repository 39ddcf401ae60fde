/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The fields before the addresses, and the lines that tell of mappings.  */
#include "perf/script/fields.h"

#include <stdlib.h>

#include "perf/script/words.h"

/* perf pads a period to this, and a process less.  */
#define PERIOD_WIDTH 10

static bool
is_label (struct word word)
{
  return *word.start && word.end[-1] == ':';
}

static bool
is_time (struct word word)
{
  return is_label (word) && is_made_of (word, DIGITS ".:")
         && word.start[strspn (word.start, DIGITS)] == '.';
}

/* Whether WORD of LINE may be a part of the thread's name.  That comes first,
   and can hold any 15 characters.  */
static bool
may_be_name (struct word word, const char *line)
{
  return word.end - line <= PADDED_WIDTH;
}

/* Whether only a thread's name of blanks is before WORD of LINE.  WORD is then
   the process, although it seems to be padded like a period or an address.  */
static bool
follows_blank_name (struct word word, const char *line)
{
  return word.start - line > PADDED_WIDTH
         && word.width == (size_t)(word.end - line);
}

/* Whether WORD is past the heading of LINE, if there is one.  */
static bool
ends_heading (struct word word, const char *line)
{
  return !*word.start
         || (!may_be_name (word, line) && !follows_blank_name (word, line)
             && is_padded_address (word));
}

/* The word of LINE, from FROM on, that HAS_FORM; else an empty one.  A thread's
   name can have the form too, so it counts only if no later word does.  */
static struct word
find_field (const char *line, const char *from, bool (*has_form) (struct word))
{
  struct word found = word_at ("");
  for (struct word word = word_at (from); !ends_heading (word, line);
       word = word_at (word.end))
    if (has_form (word))
      {
        found = word;
        if (!may_be_name (word, line))
          break;
      }
  return found;
}

/* The number just before EVENT, unless it is the process or the thread's name;
   else an empty word.  FROM is the end of the time, or else LINE.  */
static struct word
find_period (const char *line, const char *from, struct word event)
{
  bool is_past_process = from != line;
  struct word period = word_at ("");
  for (struct word word = word_at (from); word.start < event.start;
       word = word_at (word.end))
    {
      bool is_padded = word.width >= PERIOD_WIDTH
                       && word.end - line != PADDED_WIDTH
                       && !follows_blank_name (word, line);
      period = is_made_of (word, DIGITS) && (is_past_process || is_padded)
                   ? word
                   : word_at ("");
      is_past_process
          |= is_made_of (word, DIGITS "/") && !may_be_name (word, line);
    }
  return period;
}

/* The last word of LINE before END, which is empty if there is none.  */
static struct word
word_before (const char *line, const char *end)
{
  while (end > line && strchr (BLANKS, end[-1]))
    end--;
  const char *start = end;
  while (start > line && !strchr (BLANKS, start[-1]))
    start--;
  return (struct word){ start, end, (size_t)(end - start) };
}

struct annot_task_id
annot_parse_task (const char *text)
{
  char *end;
  uint32_t first = (uint32_t)strtol (text, &end, 10);
  return *end == '/' || (*end == ':' && end[1] != ' ')
             ? (struct annot_task_id){ first,
                                       (uint32_t)strtol (end + 1, NULL, 10) }
             : (struct annot_task_id){ .thread = first };
}

/* Before END, LINE may have the thread's name, its ids and its CPU.  */
static void
find_task (struct annot_heading *heading, const char *line, const char *end)
{
  struct word word = word_before (line, end);
  if (word.width && *word.start == '[' && is_made_of (word, DIGITS "[]"))
    word = word_before (line, word.start);
  if (word.width && is_made_of (word, DIGITS "/-"))
    {
      heading->task = annot_parse_task (word.start);
      word = word_before (line, word.start);
    }
  heading->name = word.width ? word_at (line).start : word.end;
  heading->name_length = (size_t)(word.end - heading->name);
}

struct annot_heading
annot_parse_heading (const char *line)
{
  struct annot_heading heading
      = { .event = "", .period = 1, .seconds = -1, .rest = line };
  struct word time = find_field (line, line, is_time);
  if (*time.start)
    {
      heading.seconds = strtod (time.start, NULL);
      heading.rest = time.end;
    }

  struct word event = find_field (line, heading.rest, is_label);
  struct word period = word_at ("");
  if (*event.start)
    {
      period = find_period (line, heading.rest, event);
      heading.period = *period.start ? strtoull (period.start, NULL, 10) : 1;
      heading.event = event.start;
      heading.event_length = (size_t)(event.end - 1 - event.start);
      heading.rest = event.end;
    }
  find_task (&heading, line,
             *time.start     ? time.start
             : *period.start ? period.start
             : *event.start  ? event.start
                             : line);
  return heading;
}

static bool
is_record (struct word word)
{
  return annot_starts_with (word.start, "PERF_RECORD_");
}

const char *
annot_find_record (const char *line)
{
  struct word word = find_field (line, line, is_record);
  if (!*word.start)
    return NULL;
  bool is_name
      = may_be_name (word, line) && word.end - word.start < PADDED_WIDTH;
  return is_name ? NULL : word.start;
}

bool
annot_is_source_line (const char *line)
{
  struct word word = word_at (line);
  const char *separator = strpbrk (line, ":[");
  if (word.start != line + 2 || !separator || separator >= word.end)
    return false;
  while (!ends_heading (word, line))
    word = word_at (word.end);
  return !*word.start;
}

const char *
annot_parse_mapping (const char *line, struct annot_mapping *mapping,
                     const char **build, struct annot_arena *arena)
{
  const char *range = strstr (line, ": [0x");
  const char *rest = range ? strstr (range, "]: ") : NULL;
  if (!rest)
    return NULL;

  const char *bracket = memchr (range, '<', (size_t)(rest - range));
  char *digits = bracket ? annot_arena_copy (arena, bracket + 1) : NULL;
  *build = strsep (&digits, ">");

  char *end;
  mapping->start = strtoull (range + strlen (": ["), &end, 16);
  mapping->bytes = strtoull (end + strspn (end, "("), &end, 16);
  mapping->file_offset = strtoull (end + strspn (end, ") @"), NULL, 16);
  struct word access = word_at (rest + strlen ("]:"));
  const char *file = word_at (access.end).start;
  bool is_code
      = memchr (access.start, 'x', (size_t)(access.end - access.start));
  return is_code && file[0] == '/' && file[1] != '/' ? file : NULL;
}
