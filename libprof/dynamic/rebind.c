/* SPDX-License-Identifier: MIT */
/* Interception in a dynamic program.

   Exporting wrappers would work only if libprof came before the C library,
   which it does not when it is opened at run time.  So it writes their
   addresses over what the dynamic linker has bound, in every object but its
   own.  An unprobed library that is opened later is left as it is.  */

#include <link.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dynamic/wrappers.h"
#include "linkage.h"

struct object
{
  ElfW (Addr) base;
  ElfW (Addr) relro_start, relro_end; /* Whole pages that are read-only.  */
  const ElfW (Dyn) * dynamic;
};

/* The value of OBJECT's dynamic entry TAG, or zero.  */
static ElfW (Xword) value_of (const struct object *object, ElfW (Sxword) tag)
{
  for (const ElfW (Dyn) *entry = object->dynamic; entry->d_tag != DT_NULL;
       entry++)
    if (entry->d_tag == tag)
      return entry->d_un.d_val;
  return 0;
}

/* The same for an address, which the dynamic linker may have relocated.  */
static ElfW (Addr) address_of (const struct object *object, ElfW (Sxword) tag)
{
  ElfW (Addr) address = value_of (object, tag);
  return address < object->base ? address + object->base : address;
}

static void
bind (const struct object *object, ElfW (Addr) slot, annot_wrapper *wrapper)
{
  void *relro = (void *)object->relro_start;
  size_t bytes = object->relro_end - object->relro_start;
  bool is_protected = slot - object->relro_start < bytes;
  annot_wrapper **bound = (annot_wrapper **)slot;
  if (*bound == wrapper
      || (is_protected && mprotect (relro, bytes, PROT_READ | PROT_WRITE) != 0))
    return;
  *bound = wrapper;
  if (is_protected)
    mprotect (relro, bytes, PROT_READ);
}

/* Rebind the relocations at the dynamic entry TABLE, whose size is at SIZE,
   apart from the first SKIPPED.  */
static void
rebind (const struct object *object, ElfW (Sxword) table, ElfW (Sxword) size,
        size_t skipped)
{
  const ElfW (Rela) *relocations
      = (const ElfW (Rela) *)address_of (object, table);
  const ElfW (Sym) *symbols
      = (const ElfW (Sym) *)address_of (object, DT_SYMTAB);
  const char *names = (const char *)address_of (object, DT_STRTAB);
  size_t count = value_of (object, size) / sizeof *relocations;

  for (size_t i = skipped; i < count; i++)
    {
      unsigned type = ELF64_R_TYPE (relocations[i].r_info);
      const ElfW (Sym) *symbol = &symbols[ELF64_R_SYM (relocations[i].r_info)];
      if ((type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT)
          || symbol->st_shndx != SHN_UNDEF
          || ELF64_ST_TYPE (symbol->st_info) != STT_FUNC)
        continue;
      annot_wrapper *wrapper = annot_wrapper_of (names + symbol->st_name);
      if (wrapper)
        bind (object, object->base + relocations[i].r_offset, wrapper);
    }
}

static int
rebind_object (struct dl_phdr_info *info, size_t size, void *unused)
{
  (void)size, (void)unused;
  ElfW (Addr) page_mask = -(ElfW (Addr))getpagesize ();
  struct object object = { .base = info->dlpi_addr };
  for (const ElfW (Phdr) *segment = info->dlpi_phdr;
       segment < info->dlpi_phdr + info->dlpi_phnum; segment++)
    {
      ElfW (Addr) start = object.base + segment->p_vaddr;
      if (segment->p_type == PT_DYNAMIC)
        object.dynamic = (const ElfW (Dyn) *)start;
      if (segment->p_type == PT_GNU_RELRO)
        {
          object.relro_start = start & page_mask;
          object.relro_end = (start + segment->p_memsz) & page_mask;
        }
    }

  if (object.dynamic && object.dynamic != _DYNAMIC)
    {
      rebind (&object, DT_JMPREL, DT_PLTRELSZ, 0);
      rebind (&object, DT_RELA, DT_RELASZ, value_of (&object, DT_RELACOUNT));
    }
  return 0;
}

void
annot_intercept (void)
{
  dl_iterate_phdr (rebind_object, NULL);
}
