/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Maps of the pages that a loop has read, and so can read again.

   A map is a word that holds the number of its first page, and then a bit for
   each page from there on.  It starts as zeroes, and the first load to use it
   decides which pages it covers.  Its memory is in scratch.h.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_PAGES_H
#define ANNOT_OPTIMIZE_PREFETCH_PAGES_H

#include "optimize/prefetch/draft.h"
#include "optimize/prefetch/scratch.h"

namespace annot::prefetch
{

/* No target has smaller pages.  */
const HOST_WIDE_INT page_bytes = 4096;

class page_map
{
public:
  /* Add to CODE what records the page of WITNESS whenever PLACE runs.  If ARRAY
     is not null, most witnesses are at that address or above.  */
  page_map (draft *code, const scratch &memory, gimple *place, tree witness,
            tree array);

  /* Whether the page of WANTED is on record.  */
  tree has (tree wanted) const;

  scratch
  memory () const
  {
    return m_memory;
  }

private:
  struct bit
  {
    tree word, shift;
  };

  tree op (tree_code code, tree a, tree b) const;
  tree page_number (tree where) const;
  tree pages_covered () const;
  tree index_of (tree where) const;
  bit bit_at (tree index) const;

  draft &m_code;
  scratch m_memory;
  tree m_first_page;
};

} // namespace annot::prefetch

#endif
