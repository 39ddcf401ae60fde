/* SPDX-License-Identifier: MIT */
#include "base/error.h"

#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool
annot_fail (struct annot_error *error, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  vsnprintf (error->message, sizeof error->message, format, args);
  va_end (args);

  for (char *p = error->message; *p; p++)
    if ((unsigned char)*p < ' ' || *p == '\177')
      *p = '?';
  error->system = 0;
  error->line = 0;
  return false;
}

/* The text for the errno CODE, or null.  strerror may load a message catalogue,
   and so allocate.  */
static const char *
meaning_of (int code)
{
#if __GLIBC_PREREQ(2, 32)
  return strerrordesc_np (code);
#else
  return strerror_l (code, newlocale (LC_ALL_MASK, "C", NULL));
#endif
}

bool
annot_fail_system (struct annot_error *error, const char *action)
{
  int code = errno;
  const char *meaning = meaning_of (code);
  annot_fail (error, "cannot %s: %s", action,
              meaning ? meaning : "unknown error");
  error->system = code;
  return false;
}

bool
annot_fail_memory (struct annot_error *error)
{
  annot_fail (error, "out of memory");
  error->system = ENOMEM;
  return false;
}
