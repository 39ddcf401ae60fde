/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "binary/calls.h"

#include <endian.h>
#include <string.h>

enum
{
  CALL = 0xe8,
  JUMP = 0xe9,
  SHORT_JUMP = 0xeb,
  SHORT_JUMP_BYTES = 2
};

/* The BYTES of code at ADDRESS, or null.  */
static const uint8_t *
code_at (const struct annot_binary *binary, uint64_t address, uint64_t bytes)
{
  const struct annot_mapping *segment
      = annot_mapping_at (binary->segments, address);
  size_t size;
  const char *file = elf_rawfile (binary->elf, &size);
  if (!binary->is_x86_64 || !segment || !file)
    return NULL;
  uint64_t offset = segment->file_offset + (address - segment->start);
  return offset < size && bytes <= size - offset
             ? (const uint8_t *)file + offset
             : NULL;
}

/* Where the call or long jump CODE, which is at ADDRESS, leads; or 0.  */
static uint64_t
target_of (const struct annot_binary *binary, const uint8_t *code,
           uint64_t address)
{
  uint32_t distance;
  memcpy (&distance, code + 1, sizeof distance);
  uint64_t target = address + ANNOT_DIRECT_CALL_BYTES
                    + (uint64_t)(int32_t)le32toh (distance);
  if (annot_mapping_at (binary->stubs, target))
    return ANNOT_OTHER_MODULE;
  const struct annot_function_symbol *function
      = annot_function_at (binary, target);
  return function && function->start == target ? target : 0;
}

uint64_t
annot_target_of_call (const struct annot_binary *binary, uint64_t address)
{
  const uint8_t *code = code_at (binary, address, ANNOT_DIRECT_CALL_BYTES);
  return code && *code == CALL ? target_of (binary, code, address) : 0;
}

size_t
annot_count_transfers (const struct annot_binary *binary,
                       const struct annot_function_symbol *function,
                       uint64_t target, bool with_calls, uint64_t *address)
{
  const uint8_t *code = code_at (binary, function->start, function->bytes);
  size_t count = 0;
  for (uint64_t i = 0; code && i + SHORT_JUMP_BYTES <= function->bytes; i++)
    {
      uint64_t here = function->start + i;
      bool is_long = (code[i] == JUMP || (with_calls && code[i] == CALL))
                     && i + ANNOT_DIRECT_CALL_BYTES <= function->bytes;
      if (is_long
              ? target_of (binary, code + i, here) == target
              : code[i] == SHORT_JUMP
                    && here + SHORT_JUMP_BYTES + (uint64_t)(int8_t)code[i + 1]
                           == target)
        {
          *address = here;
          count++;
        }
    }
  return count;
}
