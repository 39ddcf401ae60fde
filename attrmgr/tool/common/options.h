/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading a subcommand's options from a table.  */
#ifndef ANNOT_TOOL_COMMON_OPTIONS_H
#define ANNOT_TOOL_COMMON_OPTIONS_H

#include <getopt.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* From now on, usage errors point to the subcommand NAME, which is empty for
   gen_annotate itself, and --help prints HELP.  */
void start_command (const char *name, const char *help);

/* A row in a table of options.  A row with no name or letter ends the table. */
struct command_option
{
  const char *name; /* For --NAME, or null.  */
  char letter;      /* For -LETTER, or 0.  */
  int code; /* Unless 0, read_options returns this, and the value is optarg.  */

  /* Where the value goes.  An option with only a FLAG takes no value.  */
  bool *flag; /* Set if the option is given.  */
  const char **text;
  const char **patterns; /* Each is added to the earlier ones, after a bar.  */
  uint64_t *number;
  size_t *limit;    /* A number, but 0 is stored as SIZE_MAX.  */
  unsigned *choice; /* An index into WORDS, which ends in a null.  */
  const char *const *words;
  const char *implied; /* The value if none is given, or null if one must be. */

  /* In the last row: null, or a table with more options.  */
  const struct command_option *more;
};

/* The code of an argument that is no option, if ORDER is "-".  */
#define OPERAND_CODE 1

/* Store OPTIONS from ARGV until one has a code, and return that code; return 0
   at the end, with optind at the first operand.  Exit after --help or a
   mistake.  ORDER is "", "+" or "-", as at the start of getopt's letters.  */
int read_options (int argc, char **argv, const char *order,
                  const struct command_option *options);

/* Complain of the command line, point to --help and exit.  */
_Noreturn void usage_error (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));

/* Return STATUS once standard output is written, or exit if that fails.  */
int flush_output (int status);

#endif
