/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The words of a line of `perf script'.  */
#ifndef ANNOT_PERF_WORDS_H
#define ANNOT_PERF_WORDS_H

#include <stdbool.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

struct word
{
  const char *start, *end;
  size_t width; /* With the blanks before it.  */
};

/* The word at or after TEXT, which is empty at the end.  */
static inline struct word
word_at (const char *text)
{
  const char *start = text + strspn (text, BLANKS);
  const char *end = start + strcspn (start, BLANKS);
  return (struct word){ start, end, (size_t)(end - text) };
}

static inline bool
is_made_of (struct word word, const char *characters)
{
  return *word.start
         && word.start + strspn (word.start, characters) == word.end;
}

#endif
