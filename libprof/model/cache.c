/* SPDX-License-Identifier: MIT */
/* Setting up a cache.  What runs for each access is in the header.  */

#include "model/cache.h"

size_t
annot_cache_bytes (const struct annot_cache_geometry *geometry)
{
  return geometry->size_bytes / geometry->line_bytes * sizeof (uint64_t);
}

struct annot_cache
annot_cache_make (const struct annot_cache_geometry *geometry,
                  uint64_t *storage)
{
  return (struct annot_cache){
    .lines = storage,
    .sets = geometry->size_bytes / geometry->line_bytes / geometry->ways,
    .ways = geometry->ways,
    .line_shift = __builtin_ctz (geometry->line_bytes),
  };
}
