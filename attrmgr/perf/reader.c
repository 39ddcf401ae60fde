/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A sample is one line.  With a call stack, that line has no address, and the
   frames follow on lines of their own, up to an empty one.  */
#include "perf/reader.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "core/source-digest.h"
#include "perf/fields.h"
#include "perf/words.h"

struct reader
{
  struct annot_recording *recording;
  uint64_t line;

  /* The sample whose frames are being read, if FIRST_LINE is not 0.  */
  struct annot_sample sample;
  uint64_t first_line;
  struct annot_arena strings;
};

static bool
finish_sample (struct reader *reader, struct annot_error *error)
{
  const struct annot_sample *sample = &reader->sample;
  if (!reader->first_line)
    return true;
  if (!sample->n_frames && !sample->n_branches && sample->seconds < 0)
    {
      annot_fail (error, "this is no sample; give perf.data, or what 'perf "
                         "script' prints with the field 'ip'");
      error->line = reader->first_line;
      return false;
    }
  annot_recording_add (reader->recording, sample);
  annot_arena_clear (&reader->strings);
  reader->first_line = 0;
  return true;
}

static void
start_sample (struct reader *reader, const struct annot_heading *heading)
{
  char *event = ANNOT_NEW (&reader->strings, char, heading->event_length + 1);
  *(char *)mempcpy (event, heading->event, heading->event_length) = '\0';

  struct annot_sample *sample = &reader->sample;
  sample->event = event;
  sample->period = heading->period;
  sample->seconds = heading->seconds;
  sample->missed_d1 = false;
  sample->n_frames = sample->n_branches = 0;
  reader->first_line = reader->line;
}

/* perf repeats an address for each function that was inlined there.  */
static void
add_frame (struct annot_sample *sample, const struct annot_location *frame)
{
  size_t i = sample->n_frames;
  if (i > 0 && sample->frames[i - 1].is_inlined
      && sample->frames[i - 1].address == frame->address)
    i--;
  if (i == ARRAY_SIZE (sample->frames))
    return;
  sample->frames[i] = *frame;
  sample->n_frames = i + 1;
}

/* What the field "srcline" adds, such as "  sort.c:12".  */
static bool
is_source_line (const char *line)
{
  struct word first = word_at (line);
  return first.start == line + 2 && strpbrk (line, ":[") != NULL
         && strpbrk (line, ":[") < first.end;
}

static bool
read_sample_line (struct reader *reader, const char *line,
                  struct annot_error *error)
{
  struct annot_heading heading = annot_parse_heading (line);
  bool has_heading = heading.rest != line;
  if (!has_heading && is_source_line (line))
    return true;

  bool is_indented = strchr (BLANKS, *line);
  if ((has_heading || !is_indented) && !finish_sample (reader, error))
    return false;
  bool is_in_stack = reader->first_line || (!has_heading && *line == '\t');
  if (!reader->first_line)
    start_sample (reader, &heading);

  struct annot_sample *sample = &reader->sample;
  struct annot_location location;
  bool has_location = annot_parse_addresses (heading.rest, &location, sample,
                                             &reader->strings);
  if (has_location)
    {
      location.is_in_file |= is_in_stack;
      add_frame (sample, &location);
    }
  bool is_whole = sample->n_branches || (has_location && !is_in_stack);
  return !is_whole || finish_sample (reader, error);
}

/* RECORD tells of something other than a sample.  */
static void
read_record (struct annot_recording *recording, const char *record)
{
  static const char lost[] = "PERF_RECORD_LOST lost ";
  struct annot_mapping mapping;
  const char *module = annot_parse_mapping (record, &mapping);
  if (module)
    annot_add_mapping (annot_module_named (&recording->places, module), mapping,
                       recording->arena);
  else if (strncmp (record, lost, strlen (lost)) == 0)
    recording->n_lost += strtoull (record + strlen (lost), NULL, 10);
}

static bool
read_line (struct reader *reader, char *line, struct annot_error *error)
{
  if (strncmp (line, ANNOT_BYTE_ORDER_MARK, strlen (ANNOT_BYTE_ORDER_MARK))
      == 0)
    line += strlen (ANNOT_BYTE_ORDER_MARK);
  for (char *end = strchr (line, '\0'); end > line && strchr (BLANKS, end[-1]);)
    *--end = '\0';

  const char *record = strstr (line, "PERF_RECORD_");
  if (*line && *line != '#' && !record)
    return read_sample_line (reader, line, error);
  if (!finish_sample (reader, error))
    return false;
  if (record)
    read_record (reader->recording, record);
  return true;
}

/* TEXT has LENGTH bytes, and is several lines if they end in bare returns.  */
static bool
read_lines (struct reader *reader, char *text, size_t length,
            struct annot_error *error)
{
  bool has_null = strlen (text) != length;
  do
    {
      reader->line++;
      if (has_null)
        {
          annot_fail (error, "this is neither perf.data nor text in UTF-8");
          error->line = reader->line;
          return false;
        }
      if (!read_line (reader, strsep (&text, "\r\n"), error))
        return false;
    }
  while (text && text[strspn (text, "\r\n")]);
  return true;
}

bool
annot_read_samples (struct annot_recording *recording, FILE *stream,
                    struct annot_error *error)
{
  struct reader reader
      = { .recording = recording, .strings.parent = recording->arena };
  char *text = NULL;
  size_t capacity = 0;
  bool is_sound = true;
  for (ssize_t length;
       is_sound && (length = getline (&text, &capacity, stream)) >= 0;)
    is_sound = read_lines (&reader, text, (size_t)length, error);
  free (text);
  if (is_sound && ferror (stream))
    return annot_fail_system (error, "read");
  return is_sound && finish_sample (&reader, error);
}
