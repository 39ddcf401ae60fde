/* SPDX-License-Identifier: MIT */
/* Interception in a dynamic program.

   Exporting wrappers would work only if libprof came before the C library,
   which it does not when it is opened at run time.  So it writes their
   addresses over what the dynamic linker has bound, in every object but its
   own, and over the symbols from which that will bind whatever comes later.  */

#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dynamic/wrappers.h"
#include "linkage.h"
#include "segments.h"

struct object
{
  const struct dl_phdr_info *info;
  uintptr_t relro_start, relro_end; /* Whole pages that are read-only.  */
  const Elf64_Dyn *dynamic;
  Elf64_Sym *symbols;
  const char *names;
};

/* The value of OBJECT's dynamic entry TAG, or zero.  */
static uint64_t
value_of (const struct object *object, int64_t tag)
{
  for (const Elf64_Dyn *entry = object->dynamic; entry->d_tag != DT_NULL;
       entry++)
    if (entry->d_tag == tag)
      return entry->d_un.d_val;
  return 0;
}

/* The same for an address, which the dynamic linker may have relocated.  */
static void *
address_of (const struct object *object, int64_t tag)
{
  uintptr_t address = value_of (object, tag), base = object->info->dlpi_addr;
  return (void *)(address && address < base ? address + base : address);
}

static uintptr_t
page_of (uintptr_t address)
{
  return address & -(uintptr_t)getpagesize ();
}

/* Store VALUE in the WORD of OBJECT, even if that is read-only.  */
static void
overwrite (const struct object *object, uintptr_t *word, uintptr_t value)
{
  uintptr_t page = page_of ((uintptr_t)word);
  unsigned flags = annot_segment_at (object->info, (uintptr_t)word)->p_flags;
  int protection = PROT_READ | (flags & PF_X ? PROT_EXEC : 0);
  if (flags & PF_W && (page < object->relro_start || page >= object->relro_end))
    *word = value;
  else if (mprotect ((void *)page, 1, protection | PROT_WRITE) == 0)
    {
      *word = value;
      mprotect ((void *)page, 1, protection);
    }
}

static const struct annot_wrapping *
wrapping_of (const char *name)
{
  for (const struct annot_wrapping *w = annot_wrappings; w->name; w++)
    if (*name == *w->name && strcmp (name, w->name) == 0)
      return w->real ? w : NULL;
  return NULL;
}

static void
rebind (const struct object *object, const Elf64_Rela *relocation)
{
  const Elf64_Sym *symbol = &object->symbols[ELF64_R_SYM (relocation->r_info)];
  if (symbol->st_shndx != SHN_UNDEF
      || ELF64_ST_TYPE (symbol->st_info) != STT_FUNC)
    return;
  const struct annot_wrapping *wrapping
      = wrapping_of (object->names + symbol->st_name);
  if (!wrapping)
    return;

  /* A pointer among the program's data may have changed since it was bound.  */
  uintptr_t *slot
      = (uintptr_t *)(object->info->dlpi_addr + relocation->r_offset);
  unsigned type = ELF64_R_TYPE (relocation->r_info);
  if (type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT
      || (type == R_X86_64_64 && *slot == (uintptr_t)wrapping->real))
    overwrite (object, slot, (uintptr_t)wrapping->wrapper);
}

/* Rebind the relocations at the dynamic entry TABLE, whose size is at SIZE,
   apart from the first SKIPPED.  */
static void
rebind_table (const struct object *object, int64_t table, int64_t size,
              size_t skipped)
{
  const Elf64_Rela *relocations = address_of (object, table);
  size_t count = value_of (object, size) / sizeof *relocations;
  for (size_t i = skipped; i < count; i++)
    rebind (object, &relocations[i]);
}

/* The start of the table at DT_GNU_HASH.  After the filter come the buckets,
   and then a word for each symbol, which is odd for the last in a bucket.  */
struct hash_table
{
  uint32_t buckets, first_symbol, filter_words, filter_shift;
  uint64_t filter[];
};

/* If OBJECT defines the real function of WRAPPING, make its symbol name the
   wrapper.  Other definitions are left alone: the real one may be an
   interposer, which is yet to look up the next.  */
static void
redefine (const struct object *object, const struct annot_wrapping *wrapping)
{
  const struct hash_table *table = address_of (object, DT_GNU_HASH);
  if (!table || !annot_segment_at (object->info, (uintptr_t)wrapping->real))
    return;

  uint32_t hash = 5381;
  for (const char *c = wrapping->name; *c; c++)
    hash = hash * 33 + *c;
  const uint32_t *buckets = (const void *)(table->filter + table->filter_words);
  const uint32_t *words = buckets + table->buckets;
  uintptr_t base = object->info->dlpi_addr;

  for (uint32_t i = buckets[hash % table->buckets]; i;
       i = words[i - table->first_symbol] & 1 ? 0 : i + 1)
    {
      Elf64_Sym *symbol = &object->symbols[i];
      if (symbol->st_shndx != SHN_UNDEF
          && ELF64_ST_TYPE (symbol->st_info) == STT_FUNC
          && strcmp (object->names + symbol->st_name, wrapping->name) == 0)
        overwrite (object, &symbol->st_value,
                   (uintptr_t)wrapping->wrapper - base);
    }
}

static int
intercept_in (struct dl_phdr_info *info, size_t size, void *unused)
{
  (void)size, (void)unused;
  struct object object = { .info = info };
  ANNOT_FOR_EACH_SEGMENT (segment, info)
  {
    uintptr_t start = info->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_DYNAMIC)
      object.dynamic = (const Elf64_Dyn *)start;
    if (segment->p_type == PT_GNU_RELRO)
      {
        object.relro_start = page_of (start);
        object.relro_end = page_of (start + segment->p_memsz);
      }
  }
  if (!object.dynamic || object.dynamic == _DYNAMIC)
    return 0;

  object.symbols = address_of (&object, DT_SYMTAB);
  object.names = address_of (&object, DT_STRTAB);
  rebind_table (&object, DT_JMPREL, DT_PLTRELSZ, 0);
  rebind_table (&object, DT_RELA, DT_RELASZ, value_of (&object, DT_RELACOUNT));
  for (const struct annot_wrapping *w = annot_wrappings; w->name; w++)
    redefine (&object, w);
  return 0;
}

void
annot_intercept (void)
{
  dl_iterate_phdr (intercept_in, NULL);
}
