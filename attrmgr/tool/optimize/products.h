/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A project's compiled files, and making its build remake them.

   No build system has a safe way to be told "compile everything again", and
   cleaning deletes more than we know how to bring back.  But make and ninja
   both remake a file that is older than its source.  So compiled files are
   backdated for the length of a build, and those that it turns out not to make
   get their times back.  Nothing is deleted, and no source is touched.

   Probed files never get their times back.  Whatever goes wrong, the next
   ordinary build replaces them.  */
#ifndef ANNOT_TOOL_OPTIMIZE_PRODUCTS_H
#define ANNOT_TOOL_OPTIMIZE_PRODUCTS_H

#include <time.h>

#include "tool/optimize/roots.h"

/* Assembly code, an object, an archive, a program, a library or libtool's name
   for one.  */
struct product
{
  char *path; /* Absolute.  */
  struct timespec modified;
  bool is_linked;
  bool is_backdated;
  bool was_offered; /* A build has had the chance to remake it.  */

  unsigned step; /* The one that made it, or 0 if none did.  */
  bool is_from_probing;
};

/* Zero it first.  */
struct products
{
  struct roots roots;

  struct product *items; /* By path.  */
  size_t count;

  /* The latest step: a command that may make products.  */
  unsigned step;
  struct timespec step_start;
  bool step_probes;
};

/* Call these two around each step.  One that REBUILDS gets backdated files.  */
void begin_step (struct products *products, bool rebuilds, bool probes);
void end_step (struct products *products);

/* Whether new roots have shown products that the build took to be up to date.
 */
bool may_have_missed_some (const struct products *products);

/* Backdate what is from probing, and return the programs and libraries that do
   have probes, as a text to be freed, or null for none.  */
char *retire_probed (struct products *products);

#endif
