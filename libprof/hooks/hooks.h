/* SPDX-License-Identifier: MIT */
/* Hooks find the accesses that depend on more than one address.

   They run in the middle of the program's code with its vector registers
   live.  So this folder is compiled to use none, and calls nothing in the C
   library.  A hook that is interrupted is like a probe that is.  */
#ifndef ANNOT_HOOKS_H
#define ANNOT_HOOKS_H

#include "area.h"

/* The stack, as annot_hook_entry leaves it.  */
struct annot_hook_frame
{
  uint64_t rdi, rsi, rdx, rcx, r8, r9, rax, r10, r11, rbp, flags;
  uint64_t return_address;
  struct annot_hook_arguments arguments;
};

/* Append a data event and update the filter.  BYTES is at most a line of the
   filter's.  In x86_64/entry.S.  */
void annot_record (uint64_t address, uint32_t access, uint64_t bytes);

void annot_hook (const struct annot_hook_frame *frame);
void annot_hook_library (const struct annot_hook_frame *frame);
void annot_hook_repeat (const struct annot_hook_frame *frame);
void annot_hook_lanes (const struct annot_hook_arguments *arguments);

#endif
