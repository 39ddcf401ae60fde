/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The line table of one unit of DWARF, for the code that is in the binary.

   A table is a series of sequences, one for each section of code.  When the
   linker drops a section, its sequence stays, and now starts at address 0.  A
   long one then covers the addresses of other functions.  libdw sorts the rows
   of all sequences together, after which the dropped ones cannot be told apart,
   so the table is decoded here.  */
#ifndef ANNOT_BINARY_LINE_TABLE_H
#define ANNOT_BINARY_LINE_TABLE_H

#include "binary/binary.h"

/* The code from ADDRESS up to that of the next row.  */
struct annot_line_row
{
  uint64_t address;
  uint32_t file; /* An index into the unit's files.  */
  uint32_t line, column;
  uint32_t
      first_line; /* Of all the rows at ADDRESS, even those with no code.  */
};

struct annot_line_sequence;

struct annot_line_table
{
  struct annot_line_sequence *sequences; /* By address.  */
  size_t n_sequences;
  uint64_t dropped_end; /* No dropped sequence reaches beyond this address.  */
};

/* The table of UNIT in BINARY, in ARENA.  A damaged one gives the sequences
   that are whole.  */
struct annot_line_table
annot_read_line_table (const struct annot_binary *binary, Dwarf_Die *unit,
                       struct annot_arena *arena);

/* The row that holds ADDRESS, or null.  Another row always follows it.  */
const struct annot_line_row *
annot_line_row_at (const struct annot_line_table *table, uint64_t address);

#endif
