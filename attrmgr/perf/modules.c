/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "perf/modules.h"

#include <stdlib.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "base/pattern.h"
#include "base/text.h"
#include "binary/unwinding.h"
#include "perf/places.h"

/* The kernel adds this to the name of a file that was removed as it ran.  */
#define DELETED " (deleted)"

/* Where a distribution installs libraries, and the sources of their debug
   packages.  */
#define SYSTEM_FOLDERS "/lib/*|/lib[36][24]/*|/usr/lib/*|/usr/lib[36][24]/*"
#define SYSTEM_SOURCES "/usr/src/debug/"

const char *
annot_file_name (const char *path, struct annot_sums *names)
{
  char *name = xstrdup (lbasename (path));
  size_t length = strlen (name), mark = strlen (DELETED);
  if (length > mark && strcmp (name + length - mark, DELETED) == 0)
    name[length - mark] = '\0';
  const char *kept = annot_sums_add (names, name, 0);
  free (name);
  return kept;
}

/* perf may pad a build id with zeros, or cut it short.  */
static bool
is_same_build (const char *a, const char *b)
{
  return a && b && strncmp (a, b, strnlen (a, strlen (b))) == 0;
}

static bool
is_other_build (const char *a, const char *b)
{
  return a && b && !is_same_build (a, b);
}

static struct annot_sampled_module *
given_of_build (const struct annot_places *places, const char *build)
{
  struct annot_sampled_module *each = places->modules;
  while (each
         && !(each->is_given && is_same_build (each->binary->build, build)))
    each = each->next;
  return each;
}

static bool
has_base_name (const char *recorded, const char *base)
{
  const char *rest = annot_after_prefix (lbasename (recorded), base);
  return rest && (!*rest || strcmp (rest, DELETED) == 0);
}

static struct annot_sampled_module *
given_namesake (const struct annot_places *places, const char *name)
{
  struct annot_sampled_module *each = places->modules;
  while (each
         && !(each->is_given && has_base_name (name, lbasename (each->name))))
    each = each->next;
  return each;
}

/* The build id and segments of the ELF file at PATH; zeros if there is none. */
static struct annot_binary
outline_of (const char *path, struct annot_arena *arena)
{
  struct annot_binary *binary = annot_binary_open (path, arena);
  if (binary)
    annot_binary_close (binary);
  return binary ? *binary : (struct annot_binary){ 0 };
}

/* Find the given file, if any, that is meant for the new MODULE.  */
static void
match_with_given (struct annot_places *places,
                  struct annot_sampled_module *module)
{
  struct annot_sampled_module *given = given_of_build (places, module->build);
  if (!given)
    given = given_namesake (places, module->name);

  /* Text seldom has build ids, but a stripped file may still be in place.  */
  struct annot_binary in_place = outline_of (module->name, places->names.arena);
  if (!given && !module->build)
    given = given_of_build (places, in_place.build);
  if (!given)
    return;

  /* A separate debug file does not say where the code is in the program.  */
  if (!given->binary->segments
      && is_same_build (given->binary->build, in_place.build))
    given->binary->segments = in_place.segments;

  /* Two programs can have one base name.  If the file in place is not the one
     that ran either, read the given one, so that the message is about that.  */
  bool is_wrong = is_other_build (module->build, given->binary->build);
  if (is_wrong && is_same_build (module->build, in_place.build))
    return;
  given->is_matched = true;
  if (is_wrong)
    module->path = given->name;
  else
    module->substitute = given;
}

/* The link to the module called NAME, or else the end of the list.  */
static struct annot_sampled_module **
find_link (struct annot_places *places, const char *name, bool is_given)
{
  struct annot_sampled_module **link = &places->modules;
  while (
      *link
      && ((*link)->is_given != is_given || strcmp ((*link)->name, name) != 0))
    link = &(*link)->next;
  return link;
}

static struct annot_sampled_module *
new_module (struct annot_places *places, const char *name)
{
  struct annot_sampled_module *module
      = ANNOT_NEW (places->names.arena, struct annot_sampled_module, 1);
  name = annot_sums_add (&places->names, name, 0);
  *module = (struct annot_sampled_module){ .name = name, .path = name };
  return module;
}

struct annot_sampled_module *
annot_module_named (struct annot_places *places, const char *name,
                    const char *build)
{
  struct annot_sampled_module **link = find_link (places, name, false);
  if (!*link)
    {
      *link = new_module (places, name);
      if (build && *build)
        (*link)->build = annot_sums_add (&places->names, build, 0);

      /* The given modules come first.  */
      if (places->modules->is_given)
        match_with_given (places, *link);
    }
  return (*link)->substitute ? (*link)->substitute : *link;
}

bool
annot_open_module (struct annot_places *places,
                   struct annot_sampled_module *module)
{
  if (!module->is_opened
      && (module->binary
          = annot_binary_open (module->path, places->names.arena)))
    {
      annot_index_symbols (module->binary, places->names.arena);
      module->binary->nameless = annot_find_nameless (
          module->binary, annot_file_name (module->name, &places->names),
          places->names.arena);
      module->debug = annot_debug_open (module->binary, &places->names);
      module->is_other_build
          = is_other_build (module->build, module->binary->build);
    }
  module->is_opened = true;
  return module->binary;
}

bool
annot_give_binary (struct annot_places *places, const char *path)
{
  struct annot_sampled_module **link = find_link (places, path, true);
  if (!*link)
    *link = new_module (places, path);
  (*link)->is_given = true;
  return annot_open_module (places, *link);
}

bool
annot_is_of_system (const struct annot_sampled_module *module,
                    const char *source)
{
  return module->binary->is_library
         && annot_chooses_name (SYSTEM_FOLDERS, module->name)
         && (!source || *source != '/'
             || annot_starts_with (source, SYSTEM_SOURCES)
             || access (source, F_OK) != 0);
}
