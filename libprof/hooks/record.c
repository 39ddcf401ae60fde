/* SPDX-License-Identifier: MIT */
/* An access that got past the filter.  This is the general form; x86_64/entry.S
   has quicker ones for the usual data caches.  */

#include "hooks/hooks.h"
#include "model/cache.h"

/* Make LINE the newest of its set, and return whether it was missing.  */
static inline bool
touch (struct annot_area *area, uint64_t line)
{
  uint64_t *set = area->dcache + (line & area->set_mask) * area->ways;
  area->filter[(uint8_t)~set[0]] = ANNOT_NO_FILTER_LINE;
  area->filter[(uint8_t)line] = line;
  return annot_move_to_front (set, ~line, area->ways);
}

void
annot_record (uint64_t address, uint32_t access, uint64_t bytes, bool always)
{
  struct annot_area *area = annot_own_area ();
  unsigned verdict = ANNOT_FIRST_MISSED | ANNOT_SECOND_MISSED;
  if (area->dcache)
    {
      uint64_t first = address >> ANNOT_FILTER_LINE_SHIFT;
      uint64_t last = (address + bytes - 1) >> ANNOT_FILTER_LINE_SHIFT;
      verdict = touch (area, first) ? ANNOT_FIRST_MISSED : 0;
      if (last != first && touch (area, last))
        verdict |= ANNOT_SECOND_MISSED;
    }
  if (verdict || always)
    annot_append (area, (struct annot_data_event){
                            address, access, area->cursors.control + verdict });
}
