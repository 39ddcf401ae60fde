/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The hash behind a function's fingerprint.  */

#include "ids/fingerprint.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t
annot_fingerprint (const char *text, size_t length)
{
  uint64_t hash = XXH3_64bits (text, length);
  return hash != 0 ? hash : 1;
}
