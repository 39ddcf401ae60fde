/* SPDX-License-Identifier: MIT */
/* Notes: events of the data stream that are no accesses.  simulate/notes.c
   reads them.  */

#include "code.h"
#include "hooks/hooks.h"

void
annot_note (uint32_t id, uint64_t word)
{
  struct annot_area *area = annot_own_area ();
  annot_append (area,
                (struct annot_data_event){ word, id, area->cursors.control });
}

void
annot_hook_tree (const struct annot_hook_arguments *arguments)
{
  annot_note (ANNOT_NOTE_FIRST, arguments->operand);
  annot_note (ANNOT_NOTE_SECOND, arguments->indexes.wide[0]);
  annot_note (arguments->access, arguments->indexes.wide[1]);
}
