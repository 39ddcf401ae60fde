/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A sample is one line.  With a call stack, that line has no address, and the
   frames follow on lines of their own, up to an empty one.  */
#include "perf/script/reader.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "perf/script/fields.h"
#include "perf/script/words.h"
#include "support/text-file.h"

#define NAME_RECORD "PERF_RECORD_COMM"

struct reader
{
  struct annot_recording *recording;
  struct annot_text_file text;

  /* The sample whose frames are being read, if FIRST_LINE is not 0.  */
  struct annot_sample sample;
  uint64_t first_line;
  bool is_padded;   /* Its first line starts with a blank.  */
  bool may_be_name; /* Its first line is no longer than the name of a thread. */
  struct annot_arena strings;

  /* The start of a record of a thread's name, if a newline has cut that.  */
  char *cut_record;
};

/* The branches that remain are those that the program took, in a row.  */
static void
drop_wrong_paths (struct annot_sample *sample)
{
  size_t kept = 0;
  for (size_t i = 0; i < sample->n_branches; i++)
    if (!sample->branches[i].is_wrong_path)
      sample->branches[kept++] = sample->branches[i];
  sample->n_branches = kept;
}

static bool
is_empty (const struct annot_sample *sample)
{
  return !sample->n_frames && !sample->n_branches && sample->seconds < 0;
}

static bool
finish_sample (struct reader *reader, struct annot_error *error)
{
  struct annot_sample *sample = &reader->sample;
  if (!reader->first_line)
    return true;
  if (is_empty (sample))
    {
      annot_fail (error, "this is no sample; give perf.data, or what 'perf "
                         "script' prints with the field 'ip'");
      error->line = reader->first_line;
      return false;
    }
  drop_wrong_paths (sample);
  annot_recording_add (reader->recording, sample);
  annot_arena_clear (&reader->strings);
  reader->first_line = 0;
  return true;
}

static void
start_sample (struct reader *reader, const struct annot_heading *heading)
{
  struct annot_sample *sample = &reader->sample;
  sample->task = heading->task;
  sample->thread_name
      = heading->name_length ? annot_arena_copy_part (
            &reader->strings, heading->name, heading->name_length)
                             : NULL;
  sample->event = annot_arena_copy_part (&reader->strings, heading->event,
                                         heading->event_length);
  sample->period = heading->period;
  sample->seconds = heading->seconds;
  sample->missed_d1 = sample->has_stack = false;
  sample->n_frames = sample->n_branches = 0;
  reader->first_line = reader->text.number;
  reader->is_padded = *reader->text.line == ' ';
  reader->may_be_name = strlen (reader->text.line) < PADDED_WIDTH;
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

/* Whether the current line is the heading of a sample with a call stack.  perf
   does not pad the thread's name there, so the line may start with anything. */
static bool
starts_stack (struct reader *reader)
{
  return *reader->text.line != '\t' && annot_tab_follows (&reader->text);
}

static bool
read_sample_line (struct reader *reader, const char *line,
                  struct annot_error *error)
{
  struct annot_heading heading = annot_parse_heading (line);
  bool has_heading = heading.rest != line;
  if (!has_heading && annot_is_source_line (line))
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
  if ((has_heading || !is_indented) && starts_stack (reader))
    has_location = false;
  if (has_location)
    {
      if (is_in_stack && location.kind != ANNOT_IN_FILE)
        location.kind = ANNOT_IN_STACK;
      add_frame (sample, &location);
      sample->has_stack = is_in_stack;
    }
  bool is_whole = sample->n_branches || (has_location && !is_in_stack);
  return !is_whole || finish_sample (reader, error);
}

/* RECORD is "PERF_RECORD_COMM: NAME:PROCESS/THREAD", or the start of that.  */
static void
read_name (struct reader *reader, const char *record)
{
  const char *name = strchr (record, ':'), *ids = strrchr (record, ':');
  if (!name)
    return;
  name += name[1] ? strlen (": ") : 1;
  reader->cut_record = NULL;
  if (ids >= name && strchr (ids, '/')
      && !ids[1 + strspn (ids + 1, DIGITS "/-")])
    annot_task_named (
        &reader->recording->tasks, annot_parse_task (ids + 1),
        annot_arena_copy_part (&reader->strings, name, (size_t)(ids - name)),
        annot_starts_with (record, NAME_RECORD " exec"));
  else if (strlen (name) < ANNOT_THREAD_NAME_BYTES)
    reader->cut_record
        = annot_format_text (&reader->strings, "%.*s: %s\n",
                             (int)strcspn (record, ":"), record, name);
}

/* RECORD tells of something other than a sample.  */
static void
read_record (struct reader *reader, const char *record)
{
  struct annot_recording *recording = reader->recording;
  struct annot_mapping mapping;
  const char *build, *rest, *parent;
  const char *module
      = annot_parse_mapping (record, &mapping, &build, &reader->strings);
  if (module)
    {
      annot_add_range (
          &annot_module_named (&recording->places, module, build)->mappings,
          mapping, recording->arena);
      annot_task_mapped (&recording->tasks,
                         annot_parse_task (word_at (record).end), module);
    }
  else if ((rest = annot_after_prefix (record, "PERF_RECORD_LOST lost ")))
    recording->n_lost += strtoull (rest, NULL, 10);
  else if (annot_starts_with (record, NAME_RECORD))
    read_name (reader, record);
  else if ((rest = annot_after_prefix (record, "PERF_RECORD_FORK("))
           && (parent = strchr (rest, '(')))
    annot_task_made (&recording->tasks, annot_parse_task (rest),
                     annot_parse_task (parent + 1));
}

/* A thread can be called "#1", so a sample's heading may start with "#" too. */
static bool
is_comment (struct reader *reader, const char *line)
{
  if (*line != '#' || starts_stack (reader))
    return false;
  struct annot_heading heading = annot_parse_heading (line);
  return heading.seconds < 0 || *heading.rest;
}

static bool
read_line (struct reader *reader, struct annot_error *error)
{
  char *line = reader->text.line;
  annot_trim (line);
  if (reader->cut_record)
    {
      read_name (reader, annot_arena_join (&reader->strings, reader->cut_record,
                                           line, 0));
      return true;
    }

  /* A newline in a thread's name puts the name on a line of its own.  The rest
     of the sample follows, with a heading or else with its address.  */
  if (reader->first_line && reader->may_be_name && is_empty (&reader->sample)
      && (annot_parse_heading (line).rest != line
          || (*line == ' ' && reader->is_padded)))
    reader->first_line = 0;

  const char *record = annot_find_record (line);
  if (*line && !record && !is_comment (reader, line))
    return read_sample_line (reader, line, error);
  if (!finish_sample (reader, error))
    return false;
  if (record)
    read_record (reader, record);
  return true;
}

bool
annot_read_samples (struct annot_recording *recording, FILE *stream,
                    struct annot_error *error)
{
  struct reader reader = { .recording = recording,
                           .text.stream = stream,
                           .strings.parent = recording->arena };
  bool is_sound = annot_read_line (&reader.text, error);
  while (is_sound && reader.text.line)
    is_sound
        = read_line (&reader, error) && annot_read_line (&reader.text, error);
  annot_text_file_release (&reader.text);
  return is_sound && finish_sample (&reader, error);
}
