/* SPDX-License-Identifier: MIT */
/* What libprof's C code needs to know about x86-64.  The Makefile puts the
   processor's folder on the include path, so another processor supplies its own
   cpu.h, cpu-vectors.h, cpu-macros.inc, entry.S and start.S.  */
#ifndef ANNOT_CPU_H
#define ANNOT_CPU_H

#include <asm/prctl.h>
#include <elf.h>
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "abi/events.h"

/* Linux maps nothing here, between programs and libraries.  */
#define ANNOT_FREE_ADDRESS UINT64_C (0x650000000000)

/* The assembler pads code with no-ops of at most this length.  */
#define ANNOT_LONGEST_NOP_BYTES 11

/* How far a call moves the stack pointer.  */
#define ANNOT_CALL_BYTES 8

/* The relocations of an entry of the PLT, of the GOT, and of a pointer.  */
#define ANNOT_RELOCATION_PLT R_X86_64_JUMP_SLOT
#define ANNOT_RELOCATION_GOT R_X86_64_GLOB_DAT
#define ANNOT_RELOCATION_POINTER R_X86_64_64

/* In entry.S: the routines of an area and of the dummy area, for probes.  */
void annot_full_entry (void), annot_dummy_drain_entry (void);
void annot_hook_entry (void), annot_dummy_hook_entry (void);
void annot_turn_entry (void), annot_command_entry (void);

/* In entry.S, for C: annot_drain and annot_paint_at_once with all registers
   kept, and a call of FUNCTION on the stack that ends at TOP.  */
void annot_drain_entry (void);
struct annot_block_note;
void annot_paint_entry (const struct annot_block_note *block);
void annot_call_on_stack (void (*function) (void), char *top);

/* The program's registers, as annot_hook_entry has pushed them.  */
struct annot_hook_frame
{
  union /* %rdi, %rsi, %rdx, %rcx, %r8 and %r9.  */
  {
    uint64_t call_arguments[6];
    struct
    {
      uint64_t repeat_dest, repeat_source, rdx, repeat_count;
    };
  };
  union /* %rax.  */
  {
    uint64_t result, repeat_value;
  };
  uint64_t r10, r11, rbp, flags, rip;
  struct annot_hook_arguments arguments;
};

/* The area of the calling thread, which must have one.  */
static inline struct annot_area *
annot_own_area (void)
{
  struct annot_area *area;
  __asm__("mov %%gs:%c1, %0" : "=r"(area) : "i"(ANNOT_AT_SELF));
  return area;
}

/* Make the caller's probes write to AREA.  New threads inherit this.  */
static inline void
annot_set_own_area (struct annot_area *area)
{
  syscall (SYS_arch_prctl, ARCH_SET_GS, area);
}

/* The room for errno below the thread pointer.  With one page above, that is
   all the thread-local storage of a thread that the C library does not run.  */
static inline size_t
annot_errno_room (void)
{
  return ((char *)__builtin_thread_pointer () - (char *)&errno + 63) & -64;
}

/* Set up such STORAGE and return its thread pointer, which holds its own
   address.  */
static inline void *
annot_make_thread_pointer (char *storage)
{
  void **pointer = (void **)(storage + annot_errno_room ());
  return *pointer = pointer;
}

/* A flag of the kernel's sigaction, and the restorer that goes with it.  */
#define ANNOT_SA_RESTORER 0x04000000
void annot_signal_return (void);

#endif
