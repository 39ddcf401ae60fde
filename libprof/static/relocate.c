/* SPDX-License-Identifier: MIT */
/* Starting a program that was linked with -static-pie.

   One set of flags serves every kind of link, so it names a run path for
   libprof.so.  The C library crashes if it finds one while it relocates a
   static program.  The same flags have the linker send that call here.  */

#include <elf.h>

/* From the linker.  Being hidden, it can be found before any relocation.  */
extern char __ehdr_start[] __attribute__ ((visibility ("hidden")));

#pragma GCC visibility push(default)
void __real__dl_relocate_static_pie (void);
void __wrap__dl_relocate_static_pie (void);
#pragma GCC visibility pop

/* There is no thread-local storage yet, where the stack's canary would be.  */
__attribute__ ((no_stack_protector)) void
__wrap__dl_relocate_static_pie (void)
{
  const Elf64_Ehdr *header = (const void *)__ehdr_start;
  const Elf64_Phdr *segments = (const void *)(__ehdr_start + header->e_phoff);
  for (int i = 0; i < header->e_phnum; i++)
    if (segments[i].p_type == PT_DYNAMIC)
      for (Elf64_Dyn *entry = (void *)(__ehdr_start + segments[i].p_vaddr);
           entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_RUNPATH || entry->d_tag == DT_RPATH)
          entry->d_tag = DT_CHECKSUM; /* Which nothing reads.  */
  __real__dl_relocate_static_pie ();
}
