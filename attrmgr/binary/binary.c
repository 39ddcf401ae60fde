/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "binary/binary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "base/sort.h"
#include "base/text.h"
#include "support/demangle.h"

/* Every probed object refers to this.  */
#define PROBED_SYMBOL "__annot_attach"

void
annot_add_range (struct annot_mapping **list, struct annot_mapping range,
                 struct annot_arena *arena)
{
  range.older = *list;
  *list = ANNOT_NEW (arena, struct annot_mapping, 1);
  **list = range;
}

static void
read_segments (struct annot_binary *binary, Elf *elf, struct annot_arena *arena)
{
  GElf_Phdr part;
  for (int i = 0; gelf_getphdr (elf, i, &part); i++)
    if (part.p_type == PT_LOAD && (part.p_flags & PF_X) && part.p_filesz)
      annot_add_range (&binary->segments,
                       (struct annot_mapping){ part.p_vaddr, part.p_filesz,
                                               part.p_offset, NULL },
                       arena);
}

/* A program may be position-independent too, but says so.  */
static bool
says_it_is_program (Elf_Data *dynamic)
{
  GElf_Dyn entry;
  for (int i = 0; dynamic && gelf_getdyn (dynamic, i, &entry); i++)
    if (entry.d_tag == DT_FLAGS_1 && (entry.d_un.d_val & DF_1_PIE))
      return true;
  return false;
}

static void
read_sections (struct annot_binary *binary, Elf *elf, struct annot_arena *arena)
{
  binary->code_start = UINT64_MAX;
  binary->is_stripped = true;
  size_t names = 0;
  elf_getshdrstrndx (elf, &names);
  GElf_Shdr header;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section));)
    if (gelf_getshdr (section, &header))
      {
        const char *name = elf_strptr (elf, names, header.sh_name) ?: "";
        binary->is_stripped &= header.sh_type != SHT_SYMTAB;
        if (header.sh_type == SHT_DYNAMIC)
          binary->is_library
              = !binary->is_fixed
                && !says_it_is_program (elf_getdata (section, NULL));
        if (strcmp (name, ".eh_frame") == 0)
          {
            binary->eh_frame = elf_getdata (section, NULL);
            binary->eh_frame_address = header.sh_addr;
          }
        if (!(header.sh_flags & SHF_EXECINSTR))
          continue;
        if (annot_starts_with (name, ".plt"))
          annot_add_range (&binary->stubs,
                           (struct annot_mapping){ header.sh_addr,
                                                   header.sh_size,
                                                   header.sh_offset, NULL },
                           arena);
        binary->code_start = MIN (binary->code_start, header.sh_addr);
        binary->code_end
            = MAX (binary->code_end, header.sh_addr + header.sh_size);
      }
}

static const char *
read_build (Dwfl_Module *module, struct annot_arena *arena)
{
  const unsigned char *bytes;
  GElf_Addr ignored;
  int length = dwfl_module_build_id (module, &bytes, &ignored);
  if (length <= 0)
    return NULL;
  char *digits = ANNOT_NEW (arena, char, 2 * (size_t)length + 1);
  for (size_t i = 0; i < (size_t)length; i++)
    snprintf (digits + 2 * i, sizeof "ff", "%02x", bytes[i]);
  return digits;
}

ANNOT_COMPARATOR (compare_starts, struct annot_function_symbol,
                  ANNOT_COMPARE (a->start, b->start));

ANNOT_COMPARATOR (compare_names, struct annot_function_symbol,
                  strcmp (a->name, b->name));

static void
append (struct annot_function_symbols *list,
        struct annot_function_symbol symbol, struct annot_arena *arena)
{
  ANNOT_APPEND (arena, list->items, list->count, symbol);
}

/* Each unit's static functions follow a symbol with the name of its source.  */
struct annot_symbol_table
annot_read_symbols (const struct annot_binary *binary,
                    struct annot_arena *arena)
{
  struct annot_symbol_table table = { 0 };
  const char *unit = "";
  int count = dwfl_module_getsymtab (binary->module);
  for (int i = 0; i < count; i++)
    {
      GElf_Sym entry;
      GElf_Addr start;
      const char *name = dwfl_module_getsym_info (binary->module, i, &entry,
                                                  &start, NULL, NULL, NULL);
      if (!name)
        continue;
      table.is_probed |= strcmp (name, PROBED_SYMBOL) == 0;
      bool is_static = GELF_ST_BIND (entry.st_info) == STB_LOCAL;
      struct annot_function_symbol symbol
          = { name, start, entry.st_size, is_static ? unit : "" };
      if (GELF_ST_TYPE (entry.st_info) == STT_FILE)
        {
          symbol.name = unit = basename (name);
          append (&table.units, symbol, arena);
        }
      else if (GELF_ST_TYPE (entry.st_info) == STT_FUNC
               && entry.st_shndx != SHN_UNDEF)
        append (&table.functions, symbol, arena);
    }
  return table;
}

void
annot_sort_by_name (struct annot_function_symbols symbols,
                    struct annot_arena *arena)
{
  ANNOT_SORT (symbols.items, symbols.count, compare_names, arena);
}

void
annot_index_symbols (struct annot_binary *binary, struct annot_arena *arena)
{
  struct annot_function_symbols all
      = annot_read_symbols (binary, arena).functions;
  for (size_t i = 0; i < all.count; i++)
    {
      struct annot_function_symbol symbol = all.items[i];
      if (!symbol.bytes)
        continue;
      append (&binary->by_address, symbol, arena);
      append (&binary->by_name, symbol, arena);
      if ((symbol.name = annot_demangle_name (symbol.name, arena)))
        append (&binary->by_name, symbol, arena);
    }
  ANNOT_SORT (binary->by_address.items, binary->by_address.count,
              compare_starts, arena);
  annot_sort_by_name (binary->by_name, arena);
}

/* With neither a build id nor a link to check it by, libdw would take any file
   called PROGRAM.debug, such as that of an earlier build.  */
static int
find_debug_file (Dwfl_Module *module, void **data, const char *name,
                 Dwarf_Addr base, const char *path, const char *link,
                 GElf_Word checksum, char **found)
{
  const unsigned char *id;
  GElf_Addr id_address;
  if (!link && dwfl_module_build_id (module, &id, &id_address) <= 0)
    return -1;
  return dwfl_standard_find_debuginfo (module, data, name, base, path, link,
                                       checksum, found);
}

struct annot_binary *
annot_binary_open (const char *path, struct annot_arena *arena)
{
  static const Dwfl_Callbacks callbacks
      = { .find_debuginfo = find_debug_file,
          .section_address = dwfl_offline_section_address };
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;

  /* libdw would ask these servers for what it cannot find.  */
  unsetenv ("DEBUGINFOD_URLS");
  struct annot_binary *binary = ANNOT_NEW (arena, struct annot_binary, 1);
  *binary = (struct annot_binary){ .session = dwfl_begin (&callbacks) };
  binary->module = dwfl_report_elf (binary->session, path, path, -1, 0, true);
  dwfl_report_end (binary->session, NULL, NULL);

  GElf_Addr bias;
  Elf *elf = dwfl_module_getelf (binary->module, &bias);
  GElf_Ehdr header;
  if (!elf || !gelf_getehdr (elf, &header)
      || (header.e_type != ET_EXEC && header.e_type != ET_DYN))
    {
      annot_binary_close (binary);
      return NULL;
    }
  binary->elf = elf;
  binary->is_x86_64 = header.e_machine == EM_X86_64;
  binary->is_fixed = header.e_type == ET_EXEC;
  read_segments (binary, elf, arena);
  read_sections (binary, elf, arena);
  binary->build = read_build (binary->module, arena);
  return binary;
}

void
annot_binary_close (struct annot_binary *binary)
{
  dwfl_end (binary->session);
}

const struct annot_mapping *
annot_mapping_at (const struct annot_mapping *mappings, uint64_t address)
{
  while (mappings && address - mappings->start >= mappings->bytes)
    mappings = mappings->older;
  return mappings;
}

bool
annot_binary_address (const struct annot_binary *binary, uint64_t file_offset,
                      uint64_t *address)
{
  for (const struct annot_mapping *segment = binary->segments; segment;
       segment = segment->older)
    if (file_offset - segment->file_offset < segment->bytes)
      {
        *address = segment->start + (file_offset - segment->file_offset);
        return true;
      }
  return false;
}

/* Equal if they overlap.  */
ANNOT_COMPARATOR (compare_extents, struct annot_function_symbol,
                  a->start < b->start ? -(b->start - a->start >= a->bytes)
                                      : a->start - b->start >= b->bytes);

static const struct annot_function_symbol *
find_within (struct annot_function_symbols all, uint64_t start, uint64_t bytes)
{
  const struct annot_function_symbol wanted
      = { .start = start, .bytes = bytes };
  const struct annot_function_symbol *found
      = all.count ? bsearch (&wanted, all.items, all.count, sizeof *found,
                             compare_extents)
                  : NULL;

  /* Of aliases, always the same one.  */
  while (found && found > all.items && found[-1].start == found->start)
    found--;
  return found;
}

const struct annot_function_symbol *
annot_symbol_within (const struct annot_binary *binary, uint64_t start,
                     uint64_t bytes)
{
  return find_within (binary->by_address, start, bytes);
}

const struct annot_function_symbol *
annot_function_at (const struct annot_binary *binary, uint64_t address)
{
  return annot_symbol_at (binary, address)
             ?: find_within (binary->nameless, address, 1);
}

struct annot_function_symbols
annot_symbols_named (struct annot_function_symbols all, const char *name)
{
  const struct annot_function_symbol wanted = { .name = name };
  struct annot_function_symbols found
      = { .items = all.count ? bsearch (&wanted, all.items, all.count,
                                        sizeof wanted, compare_names)
                             : NULL };
  if (!found.items)
    return found;
  while (found.items > all.items
         && compare_names (found.items - 1, &wanted) == 0)
    found.items--;
  while (found.items + found.count < all.items + all.count
         && compare_names (found.items + found.count, &wanted) == 0)
    found.count++;
  return found;
}
