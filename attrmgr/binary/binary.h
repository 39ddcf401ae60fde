/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A program or library that was sampled: its code, symbols and build.  Its
   addresses are those that the linker gave it.  */
#ifndef ANNOT_BINARY_BINARY_H
#define ANNOT_BINARY_BINARY_H

#include <elfutils/libdwfl.h>

#include "base/arena.h"

/* A part of a module that a process has mapped.  */
struct annot_mapping
{
  uint64_t start, bytes, file_offset;
  struct annot_mapping *older;
};

struct annot_function_symbol
{
  const char *name;
  uint64_t start, bytes;
  const char *unit; /* The source file of a static function; else empty.  */
};

struct annot_function_symbols
{
  struct annot_function_symbol *items;
  size_t count;
};

struct annot_symbol_table
{
  struct annot_function_symbols functions; /* In the order of the file.  */
  struct annot_function_symbols units; /* Only names: one for each object.  */
  bool is_probed;
};

struct annot_binary
{
  Dwfl *session;
  Dwfl_Module *module;
  Elf *elf;
  const char *build; /* Its build id in hexadecimal, or null.  */
  bool is_stripped, is_x86_64;
  bool is_library;
  bool is_fixed;                  /* It always runs at its own addresses.  */
  struct annot_mapping *segments; /* The executable ones.  */
  struct annot_mapping *stubs;    /* The sections of the PLT.  */
  uint64_t code_start, code_end;  /* Around all the executable sections.  */
  Elf_Data *eh_frame;             /* Or null.  */
  uint64_t eh_frame_address;

  /* Set by annot_index_symbols.  BY_NAME has C++ functions a second time, under
     the names that perf prints.  */
  struct annot_function_symbols by_address, by_name;
  struct annot_function_symbols nameless; /* See unwinding.h.  */
};

/* The program or shared library at PATH, in ARENA, or null if there is none.
   Its symbols and debug information may be in a separate file, but never on a
   server.  */
struct annot_binary *annot_binary_open (const char *path,
                                        struct annot_arena *arena);

/* Its build id and segments remain.  */
void annot_binary_close (struct annot_binary *binary);

/* The names in the result last until BINARY is closed.  */
struct annot_symbol_table annot_read_symbols (const struct annot_binary *binary,
                                              struct annot_arena *arena);

/* Prepare BINARY for the searches by address and by name below.  */
void annot_index_symbols (struct annot_binary *binary,
                          struct annot_arena *arena);

/* Whether the addresses from START to END lie among the code of BINARY.  Debug
   information also has ranges for code that the linker dropped.  Those start at
   0, 1 or -1, by the linker and the section.  */
static inline bool
annot_is_code (const struct annot_binary *binary, uint64_t start, uint64_t end)
{
  return binary->code_start <= start && start < end && end <= binary->code_end;
}

/* Make RANGE the newest of *LIST.  */
void annot_add_range (struct annot_mapping **list, struct annot_mapping range,
                      struct annot_arena *arena);

/* The newest of MAPPINGS that holds ADDRESS, or null.  */
const struct annot_mapping *
annot_mapping_at (const struct annot_mapping *mappings, uint64_t address);

/* Set *ADDRESS to that of the code at FILE_OFFSET, if there is any.  */
bool annot_binary_address (const struct annot_binary *binary,
                           uint64_t file_offset, uint64_t *address);

/* A function that has some of the BYTES from START on, or null.  */
const struct annot_function_symbol *
annot_symbol_within (const struct annot_binary *binary, uint64_t start,
                     uint64_t bytes);

/* The function that holds ADDRESS, or null.  */
static inline const struct annot_function_symbol *
annot_symbol_at (const struct annot_binary *binary, uint64_t address)
{
  return annot_symbol_within (binary, address, 1);
}

/* The same, or else one of the nameless.  */
const struct annot_function_symbol *
annot_function_at (const struct annot_binary *binary, uint64_t address);

void annot_sort_by_name (struct annot_function_symbols symbols,
                         struct annot_arena *arena);

/* The part of ALL, which is sorted by name, that is called NAME.  */
struct annot_function_symbols
annot_symbols_named (struct annot_function_symbols all, const char *name);

#endif
