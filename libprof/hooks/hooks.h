/* SPDX-License-Identifier: MIT */
/* Hooks find the accesses that depend on more than one address.

   They run in the middle of the program's code with its vector registers
   live.  So this folder is compiled to use none, and calls nothing in the C
   library.  A hook that is interrupted is like a probe that is.  */
#ifndef ANNOT_HOOKS_H
#define ANNOT_HOOKS_H

#include <stdbool.h>

#include "area.h"

/* The stack, as annot_hook_entry leaves it.  */
struct annot_hook_frame
{
  uint64_t rdi, rsi, rdx, rcx, r8, r9, rax, r10, r11, rbp, flags;
  uint64_t return_address;
  struct annot_hook_arguments arguments;
};

/* Take the BYTES at ADDRESS, at most a line's worth, to the data cache.  If
   they miss, or ALWAYS, append a data event.  */
void annot_record (uint64_t address, uint32_t access, uint64_t bytes,
                   bool always);

void annot_hook (const struct annot_hook_frame *frame);
void annot_hook_library (const struct annot_hook_frame *frame);
void annot_hook_repeat (const struct annot_hook_frame *frame);
void annot_hook_lanes (const struct annot_hook_arguments *arguments);

#endif
