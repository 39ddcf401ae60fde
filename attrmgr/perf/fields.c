/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The fields before the addresses, and the lines that tell of mappings.  */
#include "perf/fields.h"

#include <stdlib.h>

#include "perf/words.h"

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

struct annot_heading
annot_parse_heading (const char *line)
{
  struct annot_heading heading
      = { .event = "", .period = 1, .seconds = -1, .rest = line };
  struct word word = word_at (line);
  while (*word.start && !is_time (word))
    word = word_at (word.end);
  if (*word.start)
    {
      heading.seconds = strtod (word.start, NULL);
      heading.rest = word.end;
    }

  /* A number before the event is its period, unless it is the process.  */
  bool is_past_process = heading.rest != line;
  uint64_t period = 1;
  for (word = word_at (heading.rest); *word.start && !is_label (word);
       word = word_at (word.end))
    {
      bool is_period = is_made_of (word, DIGITS)
                       && (is_past_process || word.width >= PERIOD_WIDTH);
      period = is_period ? strtoull (word.start, NULL, 10) : 1;
      is_past_process |= is_made_of (word, DIGITS "/");
    }
  if (*word.start)
    heading = (struct annot_heading){ word.start,
                                      (size_t)(word.end - 1 - word.start),
                                      period, heading.seconds, word.end };
  return heading;
}

const char *
annot_parse_mapping (const char *line, struct annot_mapping *mapping)
{
  const char *range = strstr (line, ": [0x");
  const char *rest = range ? strstr (range, "]: ") : NULL;
  if (!rest)
    return NULL;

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
