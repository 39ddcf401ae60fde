/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/common/options.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

#include "base/number.h"
#include "base/text.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"

/* A subcommand has fewer than this, with --help.  */
#define MAX_OPTIONS 32

/* getopt_long returns this plus the index of a long option.  */
#define FIRST_LONG (UCHAR_MAX + 1)

static const char *command_name, *command_help;

void
start_command (const char *name, const char *help)
{
  command_name = name;
  command_help = help;
  optind = 0;
}

void
usage_error (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  char *text = xvasprintf (format, args);
  va_end (args);
  fatal (NULL, "%s; try 'gen_annotate %s%s--help'", text, command_name,
         *command_name ? " " : "");
}

int
flush_output (int status)
{
  if (fflush (stdout) != 0)
    fatal_system ("<stdout>", "write");
  return status;
}

/* Call getopt_long with OPTIONS and --help, and fill in ROWS, which gives the
   row for each of its results.  */
static int
get_option (int argc, char **argv, const char *order,
            const struct command_option *options,
            const struct command_option **rows)
{
  struct option names[MAX_OPTIONS] = { { "help", no_argument, NULL, 'h' } };
  char letters[2 * MAX_OPTIONS];
  char *end = stpcpy (stpcpy (letters, order), ":h");
  int count = 1;
  for (const struct command_option *row = options; row;
       row = row->name || row->letter ? row + 1 : row->more)
    {
      int value = row->implied                ? optional_argument
                  : row->flag && !row->number ? no_argument
                                              : required_argument;
      rows[FIRST_LONG + count] = rows[(int)row->letter] = row;
      if (row->name)
        names[count]
            = (struct option){ row->name, value, NULL, FIRST_LONG + count };
      count += row->name != NULL;
      if (row->letter)
        end += sprintf (end, value ? "%c:" : "%c", row->letter);
    }
  return getopt_long (argc, argv, letters, names, NULL);
}

static unsigned
parse_choice (const struct command_option *option, const char *value)
{
  const char *const *words = option->words;
  const char *list = words[0];
  for (unsigned i = 0; words[i]; i++)
    {
      if (strcmp (value, words[i]) == 0)
        return i;
      if (i > 0)
        list = lasting_text ("%s%s %s", list, words[i + 1] ? "," : " or",
                             words[i]);
    }
  usage_error ("--%s cannot be '%s'; use %s", option->name, value, list);
}

static void
store (const struct command_option *option, const char *value)
{
  uint64_t number = 0;
  if ((option->number || option->limit) && !annot_is_count (value, &number))
    usage_error ("--%s cannot be '%s'; use a number", option->name, value);
  if (option->flag)
    *option->flag = true;
  if (option->text)
    *option->text = value;
  if (option->patterns && !*value)
    usage_error ("--%s needs a name", option->name);
  if (option->patterns)
    *option->patterns = *option->patterns
                            ? lasting_text ("%s|%s", *option->patterns, value)
                            : value;
  if (option->number)
    *option->number = number;
  if (option->limit)
    *option->limit = number ? number : SIZE_MAX;
  if (option->choice)
    *option->choice = parse_choice (option, value);
}

int
read_options (int argc, char **argv, const char *order,
              const struct command_option *options)
{
  const struct command_option *rows[FIRST_LONG + MAX_OPTIONS];
  for (int found;
       (found = get_option (argc, argv, order, options, rows)) != -1;)
    {
      const char *word = argv[optind - 1];
      if (found == OPERAND_CODE)
        return found;
      if (found == 'h')
        {
          fputs (command_help, stdout);
          exit (flush_output (EXIT_SUCCESS));
        }
      if (found == ':')
        usage_error ("option '%s' needs a value", word);
      if (found == '?' && optopt && !annot_starts_with (word, "--"))
        usage_error ("unknown option '-%c'", optopt);
      if (found == '?')
        usage_error ("unknown option '%s'", word);

      const struct command_option *option = rows[found];
      store (option, optarg ?: option->implied);
      if (option->code)
        return option->code;
    }
  return 0;
}
