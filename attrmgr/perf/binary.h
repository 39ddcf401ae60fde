/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A program or library that was sampled: its code, symbols and build.  Its
   addresses are those that the linker gave it.  */
#ifndef ANNOT_PERF_BINARY_H
#define ANNOT_PERF_BINARY_H

#include <elfutils/libdwfl.h>

#include "core/arena.h"
#include "perf/sample.h"

struct annot_function_symbol
{
  const char *name;
  uint64_t start, bytes;
};

struct annot_function_symbols
{
  struct annot_function_symbol *items;
  size_t count;
};

struct annot_binary
{
  Dwfl *session;
  Dwfl_Module *module;
  const char *build;              /* Its build id in hexadecimal, or null.  */
  bool is_fixed;                  /* It always runs at its own addresses.  */
  struct annot_mapping *segments; /* The executable ones.  */

  /* BY_NAME has those of C++ a second time, as perf demangles them.  */
  struct annot_function_symbols by_address, by_name;
};

/* The ELF file at PATH, in ARENA, or null if there is none.  Its symbols and
   debug information may be in a separate file, but never on a server.  */
struct annot_binary *annot_binary_open (const char *path,
                                        struct annot_arena *arena);

void annot_binary_close (struct annot_binary *binary);

/* The newest of MAPPINGS that holds ADDRESS, or null.  */
const struct annot_mapping *
annot_mapping_at (const struct annot_mapping *mappings, uint64_t address);

/* Set *ADDRESS to that of the code at FILE_OFFSET, if there is any.  */
bool annot_binary_address (const struct annot_binary *binary,
                           uint64_t file_offset, uint64_t *address);

/* The function that holds ADDRESS, or null.  */
const struct annot_function_symbol *
annot_symbol_at (const struct annot_binary *binary, uint64_t address);

struct annot_function_symbols
annot_symbols_named (const struct annot_binary *binary, const char *name);

#endif
