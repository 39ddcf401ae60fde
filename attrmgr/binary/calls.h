/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The direct calls and jumps in a binary for x86-64; for another processor none
   are found.  The code is not disassembled.  Bytes count as such an instruction
   if they lead to the very start of a function or into the PLT, which others
   hardly ever do by chance.  */
#ifndef ANNOT_BINARY_CALLS_H
#define ANNOT_BINARY_CALLS_H

#include "binary/binary.h"

#define ANNOT_DIRECT_CALL_BYTES 5

/* The target of whatever goes through the PLT.  */
#define ANNOT_OTHER_MODULE UINT64_MAX

/* The target of the direct call that starts at ADDRESS, or 0.  */
uint64_t annot_target_of_call (const struct annot_binary *binary,
                               uint64_t address);

/* Count the jumps from FUNCTION to TARGET, and the calls too if WITH_CALLS.
   Set *ADDRESS to one of them.  */
size_t annot_count_transfers (const struct annot_binary *binary,
                              const struct annot_function_symbol *function,
                              uint64_t target, bool with_calls,
                              uint64_t *address);

#endif
