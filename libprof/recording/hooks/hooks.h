/* SPDX-License-Identifier: MIT */
/* Hooks find the accesses that one address cannot describe, such as memcpy's.

   They run in the middle of the program's code, with its vector registers live.
   So this folder is compiled to use no vector register, and calls nothing in
   the C library.  A signal may interrupt a hook just as it may a probe.  */
#ifndef ANNOT_RECORDING_HOOKS_HOOKS_H
#define ANNOT_RECORDING_HOOKS_HOOKS_H

#include <stdatomic.h>
#include <stdbool.h>

#include "cpu.h"
#include "recording/area.h"

/* Bit N is set if the program has its own definition of the Nth function of
   abi/library.def.  That code is probed, so a model would count it twice.  */
extern atomic_uint_least64_t annot_replaced_functions;

/* Append an event for the BYTES at ADDRESS, at most a line's worth.  With
   ALWAYS, it is counted even if it hits.  */
void annot_record (uint64_t address, uint32_t access, uint64_t bytes,
                   bool always);

/* Append the note ID, as area.h describes, with its WORD.  Any code may call
   this, in a thread that has an area.  */
void annot_note (uint32_t id, uint64_t word);

/* Append the notes that say that ABOUT has seen VALUE.  */
void annot_note_value (union annot_value_note about, uint64_t value);

/* Append the notes for the BYTES at ADDRESS, which the C library has just given
   to a thread that has an area.  */
void annot_note_malloc (uintptr_t address, uint64_t bytes);

/* Bring the watch of AREA up to date, as it must be before a drain.  */
void annot_find_own_calls (struct annot_area *area);

void annot_hook (const struct annot_hook_frame *frame);
void annot_hook_library (const struct annot_hook_frame *frame);
void annot_hook_repeat (const struct annot_hook_frame *frame);
void annot_hook_allocator (const struct annot_hook_frame *frame);
void annot_hook_return (const struct annot_hook_frame *frame);
void annot_hook_lanes (const struct annot_hook_arguments *arguments);

#endif
