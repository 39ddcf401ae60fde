/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/commands/addresses.h"

#include <unistd.h>

#include "binary/binary.h"
#include "tool/common/messages.h"

enum outcome
{
  FOUND,
  MISSING,
  AMBIGUOUS,
  TOO_SHORT, /* The offset is beyond the function's end.  */
  N_OUTCOMES
};

/* Of NAMESAKES, the one function that FILE can have defined, or null.  If FILE
   is no unit but a header, that may be any of them.  */
static const struct annot_function_symbol *
defined_in (const struct annot_symbol_table *symbols,
            struct annot_function_symbols namesakes, const char *file)
{
  if (namesakes.count == 1)
    return namesakes.items;
  size_t n_units = *file ? annot_symbols_named (symbols->units, file).count : 0;
  size_t n_static = 0;
  const struct annot_function_symbol *local = NULL;
  const struct annot_function_symbol *global = NULL;
  for (size_t i = 0; i < namesakes.count; i++)
    if (!*namesakes.items[i].unit)
      global = &namesakes.items[i];
    else if (strcmp (namesakes.items[i].unit, file) == 0)
      {
        local = &namesakes.items[i];
        n_static++;
      }

  if (n_static == 0)
    return n_units ? global : NULL;
  /* Another unit of the same name may be the one with the global function.  */
  return n_static == 1 && (n_units == 1 || !global) ? local : NULL;
}

/* Give PC its address, or say why not.  SOURCE, which may be null, is the file
   that defines its function, and tells static functions of one name apart.  */
static enum outcome
find_address (const struct annot_symbol_table *symbols, struct annot_pc *pc,
              const char *source)
{
  struct annot_function_symbols namesakes
      = annot_symbols_named (symbols->functions, pc->symbol);
  if (namesakes.count == 0)
    return MISSING;
  const struct annot_function_symbol *function
      = defined_in (symbols, namesakes, source ? basename (source) : "");
  if (!function)
    return AMBIGUOUS;
  if (pc->offset >= function->bytes)
    return TOO_SHORT;
  pc->address = function->start + pc->offset;
  return FOUND;
}

static struct annot_symbol_table
load_symbols (const char *path, struct annot_arena *arena)
{
  if (access (path, R_OK) != 0)
    fatal_system (path, "open");
  const struct annot_binary *binary = annot_binary_open (path, arena);
  if (!binary)
    fatal (path, "this is not an ELF program or shared library");
  if (binary->is_stripped)
    fatal (path,
           "there is no symbol table; name a copy that has not been stripped");
  struct annot_symbol_table symbols = annot_read_symbols (binary, arena);
  if (symbols.is_probed)
    fatal (path, "this program is probed; name one that was built the same way "
                 "without the probes");
  annot_sort_by_name (symbols.functions, arena);
  annot_sort_by_name (symbols.units, arena);
  return symbols;
}

/* The symbols that went wrong in one way.  */
struct trouble
{
  const char *costliest;
  bool has_others;
};

static void
find_site_addresses (const struct annot_symbol_table *symbols,
                     const struct annot_site *site,
                     struct trouble troubles[N_OUTCOMES])
{
  const char *source = site->copy->host ? site->copy->host->source : NULL;
  for (enum annot_side side = 0; side < ANNOT_N_SIDES; side++)
    for (size_t i = 0; i < site->pcs[side].count; i++)
      {
        struct annot_pc *pc = &site->pcs[side].items[i];
        struct trouble *trouble = &troubles[find_address (symbols, pc, source)];
        if (!trouble->costliest)
          trouble->costliest = pc->symbol;
        trouble->has_others |= strcmp (trouble->costliest, pc->symbol) != 0;
      }
}

void
find_addresses (struct annot_results *results, const char *path)
{
  static const char *const complaints[N_OUTCOMES] = {
    [MISSING] = "there is no symbol for",
    [AMBIGUOUS] = "several static functions could be",
    [TOO_SHORT] = "this is another build, with less code in",
  };
  struct annot_symbol_table symbols = load_symbols (path, results->arena);
  struct trouble troubles[N_OUTCOMES] = { 0 };
  for (size_t i = 0; i < results->sites.count; i++)
    find_site_addresses (&symbols, results->sites.rows[i]->site, troubles);
  for (int i = FOUND + 1; i < N_OUTCOMES; i++)
    if (troubles[i].costliest)
      warn_about (path, "%s '%.200s'%s; offsets stand in for addresses there",
                  complaints[i], troubles[i].costliest,
                  troubles[i].has_others ? ", among others" : "");
}
