/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The table is stored as a program whose instructions change the current row
   and append it.  DWARF 2 to 5 differ only in the header.  */
#include "binary/line-table.h"

#include <dwarf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/sort.h"

struct annot_line_sequence
{
  struct annot_line_row *rows; /* The last only gives the end.  */
  size_t count;
};

/* Reading beyond END gives zeros.  */
struct cursor
{
  const unsigned char *next, *end;
  bool is_big_endian;
};

struct decoder
{
  const struct annot_binary *binary;
  struct annot_arena *arena;
  struct cursor code;

  /* From the header.  */
  unsigned step_bytes;
  int line_base;
  unsigned line_range, first_special;
  unsigned char n_operands[UCHAR_MAX + 1];

  struct annot_line_row row;
  struct annot_line_sequence sequence;
  struct annot_line_table table;
};

/* Move past the next BYTES of FROM, and return a cursor over them.  */
static struct cursor
take (struct cursor *from, uint64_t bytes)
{
  struct cursor part = *from;
  from->next += MIN (bytes, (uint64_t)(from->end - from->next));
  part.end = from->next;
  return part;
}

static unsigned char
read_byte (struct cursor *from)
{
  return from->next < from->end ? *from->next++ : 0;
}

static uint64_t
read_fixed (struct cursor *from, size_t bytes)
{
  uint64_t number = 0;
  for (size_t i = 0; i < MIN (bytes, sizeof number); i++)
    number = from->is_big_endian
                 ? number << CHAR_BIT | read_byte (from)
                 : number | (uint64_t)read_byte (from) << CHAR_BIT * i;
  return number;
}

static uint64_t
read_leb128 (struct cursor *from, bool is_signed)
{
  uint64_t number = 0;
  uint64_t weight = 1;
  unsigned char byte;
  do
    {
      byte = read_byte (from);
      number += (byte & 0x7f) * weight;
      weight <<= 7;
    }
  while (byte & 0x80);
  return is_signed && (byte & 0x40) ? number - weight : number;
}

/* All the tables of UNIT's file.  libdw has already uncompressed them.  */
static struct cursor
find_section (Dwarf_Die *unit)
{
  Elf *elf = dwarf_getelf (dwarf_cu_getdwarf (unit->cu));
  size_t names = 0;
  elf_getshdrstrndx (elf, &names);
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section));)
    {
      GElf_Shdr header;
      const char *name = gelf_getshdr (section, &header)
                             ? elf_strptr (elf, names, header.sh_name)
                             : NULL;
      if (!name
          || (strcmp (name, ".debug_line") != 0
              && strcmp (name, ".zdebug_line") != 0))
        continue;
      Elf_Data *data = elf_getdata (section, NULL);
      const unsigned char *bytes = data ? data->d_buf : NULL;
      if (bytes)
        return (struct cursor){ bytes, bytes + data->d_size,
                                elf_getident (elf, NULL)[EI_DATA]
                                    == ELFDATA2MSB };
    }
  return (struct cursor){ 0 };
}

/* Read the header of the table at the start of SECTION, apart from its files,
   and find its program.  */
static bool
read_header (struct decoder *decoder, struct cursor section)
{
  size_t offset_bytes = sizeof (uint32_t);
  uint64_t length = read_fixed (&section, offset_bytes);
  if (length == DWARF3_LENGTH_64_BIT)
    length = read_fixed (&section, offset_bytes = sizeof (uint64_t));
  struct cursor *table = &decoder->code;
  *table = take (&section, length);

  uint64_t version = read_fixed (table, 2);
  if (version >= 5)
    take (table, 2); /* The sizes of an address and of a segment.  */
  struct cursor header = take (table, read_fixed (table, offset_bytes));
  decoder->step_bytes = read_byte (&header);
  if (version >= 4)
    take (&header, 1); /* The operations in a VLIW instruction.  */
  take (&header, 1);   /* Whether rows start out as statements.  */
  unsigned char base = read_byte (&header);
  decoder->line_base = base > SCHAR_MAX ? base - UCHAR_MAX - 1 : base;
  decoder->line_range = read_byte (&header);
  decoder->first_special = read_byte (&header);
  for (unsigned opcode = 1; opcode < decoder->first_special; opcode++)
    decoder->n_operands[opcode] = read_byte (&header);
  return version >= 2 && version <= 5 && decoder->line_range > 0;
}

static void
start_sequence (struct decoder *decoder)
{
  decoder->row = (struct annot_line_row){ .file = 1, .line = 1 };
  decoder->sequence = (struct annot_line_sequence){ 0 };
}

/* Of several rows at one address, only the last has any code.  */
static void
append_row (struct decoder *decoder)
{
  struct annot_line_sequence *sequence = &decoder->sequence;
  struct annot_line_row *last
      = sequence->count ? &sequence->rows[sequence->count - 1] : NULL;
  bool is_at_last = last && last->address == decoder->row.address;
  decoder->row.first_line = is_at_last ? last->first_line : decoder->row.line;
  if (is_at_last)
    *last = decoder->row;
  else
    ANNOT_APPEND (decoder->arena, sequence->rows, sequence->count,
                  decoder->row);
}

static void
end_sequence (struct decoder *decoder)
{
  append_row (decoder);
  struct annot_line_table *table = &decoder->table;
  uint64_t start = decoder->sequence.rows[0].address;
  uint64_t end = decoder->row.address;
  if (annot_is_code (decoder->binary, start, end))
    ANNOT_APPEND (decoder->arena, table->sequences, table->n_sequences,
                  decoder->sequence);
  else if (start < decoder->binary->code_start)
    table->dropped_end = MAX (table->dropped_end, end);
  start_sequence (decoder);
}

static void
run_extended (struct decoder *decoder)
{
  struct cursor operands
      = take (&decoder->code, read_leb128 (&decoder->code, false));
  unsigned opcode = read_byte (&operands);
  if (opcode == DW_LNE_end_sequence)
    end_sequence (decoder);
  else if (opcode == DW_LNE_set_address)
    decoder->row.address
        = read_fixed (&operands, (size_t)(operands.end - operands.next));
}

/* How far the special OPCODE moves the address.  */
static uint64_t
special_advance (const struct decoder *decoder, unsigned opcode)
{
  uint64_t steps = (opcode - decoder->first_special) / decoder->line_range;
  return steps * decoder->step_bytes;
}

static void
run_special (struct decoder *decoder, unsigned opcode)
{
  decoder->row.address += special_advance (decoder, opcode);
  decoder->row.line
      += (unsigned)decoder->line_base
         + (opcode - decoder->first_special) % decoder->line_range;
  append_row (decoder);
}

static void
run_standard (struct decoder *decoder, unsigned opcode)
{
  struct cursor *code = &decoder->code;
  struct annot_line_row *row = &decoder->row;
  switch (opcode)
    {
    case DW_LNS_copy:
      append_row (decoder);
      break;
    case DW_LNS_advance_pc:
      row->address += read_leb128 (code, false) * decoder->step_bytes;
      break;
    case DW_LNS_const_add_pc:
      row->address += special_advance (decoder, UCHAR_MAX);
      break;
    case DW_LNS_fixed_advance_pc:
      row->address += read_fixed (code, 2);
      break;
    case DW_LNS_advance_line:
      row->line += (uint32_t)read_leb128 (code, true);
      break;
    case DW_LNS_set_file:
      row->file = (uint32_t)read_leb128 (code, false);
      break;
    case DW_LNS_set_column:
      row->column = (uint32_t)read_leb128 (code, false);
      break;
    default:
      for (unsigned i = 0; i < decoder->n_operands[opcode]; i++)
        read_leb128 (code, false);
    }
}

static uint64_t
end_of (const struct annot_line_sequence *sequence)
{
  return sequence->rows[sequence->count - 1].address;
}

ANNOT_COMPARATOR (compare_sequences, struct annot_line_sequence,
                  ANNOT_COMPARE (a->rows->address, b->rows->address));

/* A linker that folds identical functions leaves a sequence for each of them,
   at one address.  The first is kept, as is the first function.  */
static void
sort_sequences (struct annot_line_table *table, struct annot_arena *arena)
{
  struct annot_line_sequence *all = table->sequences;
  ANNOT_SORT (all, table->n_sequences, compare_sequences, arena);
  size_t kept = 0;
  for (size_t i = 0; i < table->n_sequences; i++)
    if (kept == 0 || all[i].rows->address >= end_of (&all[kept - 1]))
      all[kept++] = all[i];
  table->n_sequences = kept;
}

struct annot_line_table
annot_read_line_table (const struct annot_binary *binary, Dwarf_Die *unit,
                       struct annot_arena *arena)
{
  struct decoder decoder = { .binary = binary, .arena = arena };
  struct cursor section = find_section (unit);
  Dwarf_Attribute attribute;
  Dwarf_Word offset;
  if (!section.next
      || dwarf_formudata (dwarf_attr (unit, DW_AT_stmt_list, &attribute),
                          &offset)
             != 0)
    return decoder.table;
  take (&section, offset);
  if (!read_header (&decoder, section))
    return decoder.table;

  start_sequence (&decoder);
  while (decoder.code.next < decoder.code.end)
    {
      unsigned opcode = read_byte (&decoder.code);
      if (opcode == 0)
        run_extended (&decoder);
      else if (opcode < decoder.first_special)
        run_standard (&decoder, opcode);
      else
        run_special (&decoder, opcode);
    }
  sort_sequences (&decoder.table, arena);
  return decoder.table;
}

static int
compare_with_sequence (const void *address, const void *element)
{
  const uint64_t *wanted = address;
  const struct annot_line_sequence *sequence = element;
  return *wanted < sequence->rows->address ? -1 : *wanted >= end_of (sequence);
}

static int
compare_with_row (const void *address, const void *element)
{
  const uint64_t *wanted = address;
  const struct annot_line_row *row = element;
  return *wanted < row[0].address ? -1 : *wanted >= row[1].address;
}

const struct annot_line_row *
annot_line_row_at (const struct annot_line_table *table, uint64_t address)
{
  const struct annot_line_sequence *sequence
      = table->n_sequences
            ? bsearch (&address, table->sequences, table->n_sequences,
                       sizeof *sequence, compare_with_sequence)
            : NULL;
  return sequence ? bsearch (&address, sequence->rows, sequence->count - 1,
                             sizeof *sequence->rows, compare_with_row)
                  : NULL;
}
