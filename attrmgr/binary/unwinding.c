/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "binary/unwinding.h"

#include <dwarf.h>
#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/sort.h"
#include "support/memory.h"

#define FORMAT_MASK 0x0f
#define X86_64_STACK_POINTER 7

/* The bytes of a pointer that has ENCODING, or 0 if that is not fixed.  */
static size_t
bytes_of (uint8_t encoding)
{
  switch (encoding & FORMAT_MASK & ~DW_EH_PE_signed)
    {
    case DW_EH_PE_udata4:
      return sizeof (uint32_t);
    case DW_EH_PE_absptr:
    case DW_EH_PE_udata8:
      return sizeof (uint64_t);
    default:
      return 0;
    }
}

static uint64_t
read_pointer (const uint8_t *bytes, uint8_t encoding)
{
  uint64_t number = 0;
  memcpy (&number, bytes, bytes_of (encoding));
  number = le64toh (number);
  return (encoding & FORMAT_MASK) == DW_EH_PE_sdata4 ? (uint64_t)(int32_t)number
                                                     : number;
}

/* How the entries that share CIE give their addresses.  */
static uint8_t
address_encoding (const Dwarf_CIE *cie)
{
  size_t at = 0;
  for (const char *letter = cie->augmentation;
       *letter && at < cie->augmentation_data_size; letter++)
    if (*letter == 'R')
      return cie->augmentation_data[at];
    else if (*letter == 'P')
      at += 1 + bytes_of (cie->augmentation_data[at]);
    else if (*letter == 'L')
      at++;
  return DW_EH_PE_absptr;
}

struct table
{
  const unsigned char *ident;
  Elf_Data *data;
  uint64_t address;
};

/* The code that FDE describes, which has no bytes if it cannot be read.  */
static struct annot_function_symbol
range_of (const struct table *table, const Dwarf_FDE *fde)
{
  struct annot_function_symbol range = { .unit = "" };
  Dwarf_CFI_Entry common;
  if (dwarf_next_cfi (table->ident, table->data, true, fde->CIE_pointer,
                      &(Dwarf_Off){ 0 }, &common)
          != 0
      || !dwarf_cfi_cie_p (&common))
    return range;
  uint8_t encoding = address_encoding (&common.cie);
  size_t bytes = bytes_of (encoding);
  if ((size_t)(fde->end - fde->start) < 2 * bytes)
    return range;
  range.start = read_pointer (fde->start, encoding);
  if ((encoding & ~FORMAT_MASK) == DW_EH_PE_pcrel)
    range.start += table->address
                   + (uint64_t)(fde->start - (uint8_t *)table->data->d_buf);
  range.bytes = read_pointer (fde->start + bytes, encoding);
  return range;
}

ANNOT_COMPARATOR (by_start, struct annot_function_symbol,
                  ANNOT_COMPARE (a->start, b->start));

struct annot_function_symbols
annot_find_nameless (const struct annot_binary *binary, const char *file,
                     struct annot_arena *arena)
{
  struct annot_function_symbols found = { 0 };
  struct table table = { (unsigned char *)elf_getident (binary->elf, NULL),
                         binary->eh_frame, binary->eh_frame_address };
  if (!table.data || !table.data->d_buf || !table.ident
      || table.ident[EI_CLASS] != ELFCLASS64
      || table.ident[EI_DATA] != ELFDATA2LSB)
    return found;

  Dwarf_CFI_Entry entry;
  for (Dwarf_Off at = 0, next;
       dwarf_next_cfi (table.ident, table.data, true, at, &next, &entry) == 0;
       at = next)
    {
      if (dwarf_cfi_cie_p (&entry))
        continue;
      struct annot_function_symbol range = range_of (&table, &entry.fde);
      if (!annot_is_code (binary, range.start, range.start + range.bytes)
          || annot_symbol_at (binary, range.start))
        continue;
      range.name
          = annot_mapping_at (binary->stubs, range.start)
                ? annot_format_text (arena, "%s+plt", file)
                : annot_format_text (arena, "%s+%#" PRIx64, file, range.start);
      ANNOT_APPEND (arena, found.items, found.count, range);
    }
  ANNOT_SORT (found.items, found.count, by_start, arena);
  return found;
}

static enum annot_frame_kind
kind_of (const struct annot_binary *binary, Dwarf_Frame *frame)
{
  bool is_signal = false;
  int return_column = dwarf_frame_info (frame, NULL, NULL, &is_signal);
  if (is_signal)
    return ANNOT_SIGNAL_FRAME;

  Dwarf_Op room[3], *ops;
  size_t n_ops;
  if (dwarf_frame_register (frame, return_column, room, &ops, &n_ops) == 0
      && n_ops == 0 && ops)
    return ANNOT_OUTERMOST_FRAME;
  return binary->is_x86_64 && dwarf_frame_cfa (frame, &ops, &n_ops) == 0
                 && n_ops == 1 && ops->atom == DW_OP_bregx
                 && ops->number == X86_64_STACK_POINTER
             ? ANNOT_UNLINKED_FRAME
             : ANNOT_PLAIN_FRAME;
}

enum annot_frame_kind
annot_frame_kind_at (const struct annot_binary *binary, uint64_t address)
{
  Dwarf_Addr bias;
  Dwarf_CFI *table = dwfl_module_eh_cfi (binary->module, &bias);
  Dwarf_Frame *frame;
  if (!table || dwarf_cfi_addrframe (table, address - bias, &frame) != 0)
    return ANNOT_PLAIN_FRAME;
  enum annot_frame_kind kind = kind_of (binary, frame);
  free (frame);
  return kind;
}
