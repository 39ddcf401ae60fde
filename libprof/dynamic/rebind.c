/* SPDX-License-Identifier: MIT */
/* Interception in a dynamic program.

   Exporting wrappers would work only if libprof came before the C library,
   which it does not when it is opened at run time.  So it writes their
   addresses over what the dynamic linker has bound, in every object but its
   own, and over the symbols from which that will bind whatever comes later.

   The program may come between libprof and the C library too, with a mock of
   write, a strlen of its own or a variable called stat.  So libprof first
   binds its own calls straight to the library.  */

#include <gnu/libc-version.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/linkage.h"
#include "base/segments.h"
#include "cpu.h"
#include "dynamic/wrappers.h"

/* In a symbol's entry at DT_VERSYM: its version is not the default.  */
#define OLD_VERSION 0x8000

struct object
{
  struct dl_phdr_info info;
  uintptr_t relro_start, relro_end; /* Whole pages that are read-only.  */
  const Elf64_Dyn *dynamic;
  Elf64_Sym *symbols;
  const char *names;

  /* What it is to call instead.  It reaches allocators through its tables even
     if it defines them, as the C library does.  */
  const struct annot_wrapping *wrappings;
};

/* Only libprof's constructor touches these.  */
static struct object libc, libprof;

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

/* The address in OBJECT's dynamic entry TAG, which may have been relocated.  */
static void *
address_of (const struct object *object, int64_t tag)
{
  uintptr_t address = value_of (object, tag), base = object->info.dlpi_addr;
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
  unsigned flags = annot_segment_at (&object->info, (uintptr_t)word)->p_flags;
  int protection = PROT_READ | (flags & PF_X ? PROT_EXEC : 0);
  if (flags & PF_W && (page < object->relro_start || page >= object->relro_end))
    *word = value;
  else if (mprotect ((void *)page, 1, protection | PROT_WRITE) == 0)
    {
      *word = value;
      mprotect ((void *)page, 1, protection);
    }
}

static struct object
describe (const struct dl_phdr_info *info)
{
  struct object object = { .info = *info };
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
  if (object.dynamic)
    {
      object.symbols = address_of (&object, DT_SYMTAB);
      object.names = address_of (&object, DT_STRTAB);
    }
  return object;
}

/* strcmp may still be the program's.  */
static bool
are_same (const char *a, const char *b)
{
  for (; *a && *a == *b; a++)
    b++;
  return *a == *b;
}

/* The start of the table at DT_GNU_HASH.  After the filter come the buckets,
   and then a word for each symbol, which is odd for the last in a bucket.  */
struct hash_table
{
  uint32_t buckets, first_symbol, filter_words, filter_shift;
  uint64_t filter[];
};

/* The index of OBJECT's next definition of NAME after the one at PREVIOUS.
   Zero stands for none.  A name has one for each of its versions.  */
static uint32_t
next_definition (const struct object *object, const char *name,
                 uint32_t previous)
{
  const struct hash_table *table = address_of (object, DT_GNU_HASH);
  if (!table)
    return 0;

  uint32_t hash = 5381;
  for (const char *c = name; *c; c++)
    hash = hash * 33 + *c;
  const uint32_t *buckets = (const void *)(table->filter + table->filter_words);
  const uint32_t *words = buckets + table->buckets;

  for (uint32_t i = buckets[hash % table->buckets]; i;
       i = words[i - table->first_symbol] & 1 ? 0 : i + 1)
    if (i > previous && object->symbols[i].st_shndx != SHN_UNDEF
        && are_same (object->names + object->symbols[i].st_name, name))
      return i;
  return 0;
}

/* The address of OBJECT's function NAME, or zero.  */
static uintptr_t
look_up (const struct object *object, const char *name)
{
  const Elf64_Versym *versions = address_of (object, DT_VERSYM);
  uint32_t i = 0;
  do
    i = next_definition (object, name, i);
  while (i && versions[i] & OLD_VERSION);
  if (!i)
    return 0;

  const Elf64_Sym *symbol = &object->symbols[i];
  uintptr_t address = object->info.dlpi_addr + symbol->st_value;
  return ELF64_ST_TYPE (symbol->st_info) == STT_GNU_IFUNC
             ? ((uintptr_t (*) (void))address) ()
             : address;
}

static const struct annot_wrapping *
wrapping_of (const struct annot_wrapping *all, const char *name)
{
  for (const struct annot_wrapping *w = all; w->name; w++)
    if (are_same (name, w->name))
      return w->real ? w : NULL;
  return NULL;
}

/* What to do with a RELOCATION of OBJECT that has bound SLOT to the function
   NAME.  */
typedef void rebinder (const struct object *object,
                       const Elf64_Rela *relocation, uintptr_t *slot,
                       const char *name);

static void
bind_to_wrapper (const struct object *object, const Elf64_Rela *relocation,
                 uintptr_t *slot, const char *name)
{
  const struct annot_wrapping *wrapping = wrapping_of (object->wrappings, name);
  if (!wrapping)
    return;

  /* A pointer among the program's data may have changed since it was bound.  */
  unsigned type = ELF64_R_TYPE (relocation->r_info);
  if (type == ANNOT_RELOCATION_PLT || type == ANNOT_RELOCATION_GOT
      || (type == ANNOT_RELOCATION_POINTER
          && *slot == (uintptr_t)wrapping->real))
    overwrite (object, slot, (uintptr_t)wrapping->wrapper);
}

/* A wrapper must go on to whatever the program would have called, so those
   functions stay as they are.  */
static void
bind_to_libc (const struct object *object, const Elf64_Rela *relocation,
              uintptr_t *slot, const char *name)
{
  (void)relocation;
  if (wrapping_of (annot_wrappings, name)
      || wrapping_of (annot_allocator_wrappings, name)
      || wrapping_of (annot_fork_wrappings, name)
      || annot_segment_at (&libc.info, *slot))
    return;
  uintptr_t address = look_up (&libc, name);
  if (address)
    overwrite (object, slot, address);
}

/* Pass to REBIND the relocations at the dynamic entry TABLE, whose size is at
   SIZE, apart from the first SKIPPED.  */
static void
rebind_table (const struct object *object, int64_t table, int64_t size,
              size_t skipped, rebinder *rebind)
{
  const Elf64_Rela *relocations = address_of (object, table);
  size_t count = value_of (object, size) / sizeof *relocations;
  for (size_t i = skipped; i < count; i++)
    {
      const Elf64_Rela *r = &relocations[i];
      const Elf64_Sym *symbol = &object->symbols[ELF64_R_SYM (r->r_info)];
      if ((symbol->st_shndx == SHN_UNDEF
           || object->wrappings == annot_allocator_wrappings)
          && ELF64_ST_TYPE (symbol->st_info) == STT_FUNC)
        rebind (object, r, (uintptr_t *)(object->info.dlpi_addr + r->r_offset),
                object->names + symbol->st_name);
    }
}

static void
rebind_all (const struct object *object, rebinder *rebind)
{
  rebind_table (object, DT_JMPREL, DT_PLTRELSZ, 0, rebind);
  rebind_table (object, DT_RELA, DT_RELASZ, value_of (object, DT_RELACOUNT),
                rebind);
}

/* If OBJECT defines the real function of WRAPPING, make its symbol name the
   wrapper.  Other definitions are left alone: the real one may be an
   interposer, which is yet to look up the next.  */
static void
redefine (const struct object *object, const struct annot_wrapping *wrapping)
{
  if (!annot_segment_at (&object->info, (uintptr_t)wrapping->real))
    return;
  for (uint32_t i = 0; (i = next_definition (object, wrapping->name, i));)
    if (ELF64_ST_TYPE (object->symbols[i].st_info) == STT_FUNC)
      overwrite (object, &object->symbols[i].st_value,
                 (uintptr_t)wrapping->wrapper - object->info.dlpi_addr);
}

static int
recognize (struct dl_phdr_info *info, size_t size, void *unused)
{
  (void)size, (void)unused;
  if (annot_segment_at (info, (uintptr_t)gnu_get_libc_version ()))
    libc = describe (info);
  if (annot_segment_at (info, (uintptr_t)_DYNAMIC))
    libprof = describe (info);
  return 0;
}

static int
intercept_in (struct dl_phdr_info *info, size_t size, void *wrappings)
{
  (void)size;
  struct object object = describe (info);
  object.wrappings = wrappings;
  if (!object.symbols || object.dynamic == _DYNAMIC)
    return 0;

  rebind_all (&object, bind_to_wrapper);
  for (const struct annot_wrapping *w = wrappings; w->name; w++)
    redefine (&object, w);
  return 0;
}

void
annot_intercept (void)
{
  dl_iterate_phdr (recognize, NULL);
  rebind_all (&libprof, bind_to_libc);
  dl_iterate_phdr (intercept_in, (void *)annot_wrappings);
}

void
annot_intercept_allocators (void)
{
  static atomic_flag is_done;
  if (!atomic_flag_test_and_set (&is_done))
    dl_iterate_phdr (intercept_in, (void *)annot_allocator_wrappings);
}

void
annot_intercept_forks (void)
{
  dl_iterate_phdr (intercept_in, (void *)annot_fork_wrappings);
}
