/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice on a container that keeps moving to a larger block.  Much of that work
   is in the C library, where it is not counted, so the call that does it may
   have no misses at all.  */
#include "analysis/data/rules.h"

#include <fnmatch.h>
#include <string.h>

#include "analysis/callers/contexts.h"
#include "base/text.h"

/* About what the C library takes for a malloc and a free of a small block.  */
#define REGROWTH_CYCLES 50

/* Less is not worth an edit, however short the run.  */
#define MIN_CYCLES 100000

/* Whether FUNCTION is how a container of the C++ library grows.  */
static bool
regrows (const char *function)
{
  return strstr (function, "::_M_")
         && fnmatch ("?(void "
                     ")std::*::_M_@(realloc_insert|realloc_append|mutate|"
                     "rehash|rehash_aux)[(<]*",
                     function, FNM_EXTMATCH)
                == 0;
}

static bool
is_inlined_regrowth (const struct annot_function_copy *copy)
{
  bool is_inlined = copy->caller && regrows (copy->function);
  for (const struct annot_caller *caller = copy->caller;
       caller && caller->outer; caller = caller->outer)
    is_inlined |= regrows (caller->function);
  return is_inlined;
}

static bool
reserves (const char *function)
{
  return fnmatch ("std::*::@(reserve|rehash)[(]*", function, FNM_EXTMATCH) == 0;
}

/* Whether COPY is making the room that the program has asked for.  */
static bool
is_reserving (const struct annot_function_copy *copy)
{
  bool found = reserves (copy->function);
  for (const struct annot_caller *caller = copy->caller; caller;
       caller = caller->outer)
    found |= reserves (caller->function);
  return found;
}

/* As xrealloc and luaM_realloc_ do, but not prealloc or a member function.  */
static bool
is_named_like_realloc (const char *function)
{
  return fnmatch ("*realloc?(array|ate)?([_(.]*)", function, FNM_EXTMATCH) == 0
         && !strstr (function, "prealloc") && !strstr (function, "::");
}

/* An allocator may use realloc for blocks that are new.  */
static bool
calls_to_regrow (const struct annot_site *site)
{
  const char *callee = site->n_callees == 1 ? site->callees->function : "";
  if (annot_starts_with (callee, "operator new"))
    return is_inlined_regrowth (site->copy);
  return regrows (callee)
         || (is_named_like_realloc (callee)
             && !strcasestr (site->copy->function, "alloc"));
}

const char *
annot_advise_reserving (const struct annot_case *subject)
{
  const struct annot_site *site = subject->row->site;
  if (!calls_to_regrow (site) || is_reserving (site->copy))
    return NULL;
  const struct annot_results *results = subject->results;
  long double calls = subject->row->counts[ANNOT_KEY_CALLS];
  long double cycles
      = calls * REGROWTH_CYCLES
        + annot_count_under (results->contexts, site, ANNOT_KEY_INSTRUCTIONS)
        + annot_count_under (results->contexts, site, ANNOT_KEY_STALL_CYCLES);
  if (cycles < MIN_CYCLES || !annot_is_costly (subject, cycles))
    return NULL;
  return annot_format_text (
      subject->arena,
      "reserve this container's room, or use it again: it is reallocated "
      "%.0Lf times, in calls that take about %.0Lf%% of the time",
      annot_shown_count (results, calls),
      100 * cycles
          / (annot_modelled_cycles (results) + calls * REGROWTH_CYCLES));
}
