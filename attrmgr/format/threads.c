/* SPDX-License-Identifier: MIT */
#include "format/threads.h"

#include <string.h>

#include "base/pattern.h"

#define SEPARATOR "/"
#define DIGITS "0123456789"
#define OTHERS "(others)"

/* The labels that a program may have before names lose their digits, and before
   they are lost altogether.  */
#define EXACT_NAMES 16
#define DISTINCT_NAMES 48

void
annot_make_label (char label[ANNOT_LABEL_BYTES], const char *program,
                  const char *thread)
{
  char *end = mempcpy (label, program,
                       strnlen (program, ANNOT_PROGRAM_NAME_BYTES - 1));
  *end++ = *SEPARATOR;
  end = mempcpy (end, thread, strnlen (thread, ANNOT_THREAD_NAME_BYTES - 1));
  *end = '\0';
}

const char *
annot_split_label (const char *label, char program[ANNOT_PROGRAM_NAME_BYTES])
{
  size_t length = strcspn (label, SEPARATOR);
  size_t kept = length < ANNOT_PROGRAM_NAME_BYTES
                    ? length
                    : ANNOT_PROGRAM_NAME_BYTES - 1;
  *(char *)mempcpy (program, label, kept) = '\0';
  return label + length + (label[length] != '\0');
}

bool
annot_selects_label (const struct annot_thread_filter *selection,
                     const char *label)
{
  char program[ANNOT_PROGRAM_NAME_BYTES];
  const char *thread = annot_split_label (label, program);
  return annot_chooses_name (selection->programs, program)
         && annot_chooses_name (selection->threads, thread);
}

/* The number of the label.  One that is new is added if its program has fewer
   than MOST, and LABELS fewer than ROOM; or else this returns 0.  */
static uint32_t
find_or_add (struct annot_labels *labels, const char *program,
             const char *thread, uint32_t most, uint32_t room)
{
  char label[ANNOT_LABEL_BYTES];
  annot_make_label (label, program, thread);
  size_t prefix = strcspn (label, SEPARATOR) + 1;
  uint32_t of_program = 0;
  for (uint32_t i = 0; i < labels->count; i++)
    if (strcmp (labels->texts[i], label) == 0)
      return i + 1;
    else if (strncmp (labels->texts[i], label, prefix) == 0)
      of_program++;
  if (of_program >= most || labels->count >= room)
    return 0;
  memcpy (labels->texts[labels->count], label, sizeof label);
  return ++labels->count;
}

uint32_t
annot_number_label (struct annot_labels *labels, const char *program,
                    const char *thread)
{
  char plain[ANNOT_THREAD_NAME_BYTES] = "";
  const char *rest = thread;
  for (size_t i = 0; *rest && i < sizeof plain - 1; i++)
    {
      size_t digits = strspn (rest, DIGITS);
      plain[i] = digits ? '#' : *rest;
      rest += digits ?: 1;
    }

  const uint32_t room = ANNOT_MAX_LABELS - 1;
  uint32_t number = find_or_add (labels, program, thread, EXACT_NAMES, room);
  if (!number)
    number = find_or_add (labels, program, plain, DISTINCT_NAMES, room);
  if (!number)
    number = find_or_add (labels, program, OTHERS, room, room);
  return number ?: find_or_add (labels, OTHERS, OTHERS, room, room + 1);
}
