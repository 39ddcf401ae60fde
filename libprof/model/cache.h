/* SPDX-License-Identifier: MIT */
/* One cache level: set-associative, LRU, write-allocate.  It tracks which
   lines are present; timing and write-backs are not modelled.  A TLB is such a
   cache whose lines are pages.  The caller keeps other threads away.  */
#ifndef ANNOT_CACHE_H
#define ANNOT_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "machine/machine.h"

struct annot_cache
{
  /* SET_BYTES for each set, with its lines newest first.  The owner supplies
     it, zeroed.  See cache-step.h.  */
  char *storage;
  uint32_t sets, ways;
  uint32_t set_bytes;
  unsigned line_shift, set_shift;
  bool uses_vectors;
};

/* An access on its way down through the caches.  They look only at its
   ADDRESS and BYTES.  */
struct annot_request
{
  uint64_t address;
  uint32_t id;
  uint16_t position; /* Its control position: see recording/area.h.  */
  uint8_t bytes;
  bool is_fetch;
};

/* A cache that still needs its storage.  */
struct annot_cache
annot_cache_make (const struct annot_cache_geometry *geometry,
                  bool may_use_vectors);

/* Make each line of the BYTES at ADDRESS the newest in its set, and return
   whether any was missing: an access across two lines is at most one miss.  */
bool annot_cache_access (const struct annot_cache *cache, uint64_t address,
                         uint32_t bytes);

/* Access CACHE with each of the COUNT REQUESTS.  Copy those that miss to
   MISSES, which may be the same array, and return their number.  */
size_t annot_cache_pass (const struct annot_cache *cache,
                         const struct annot_request *requests, size_t count,
                         struct annot_request *misses);

#endif
