/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One of the functions that the option allocators= lists.  */
#ifndef ANNOT_IDS_NAMED_ALLOCATOR_H
#define ANNOT_IDS_NAMED_ALLOCATOR_H

struct annot_named_allocator
{
  const char *name;
  unsigned positions[2]; /* Of the factors of its size, from 1; or 0.  */
  const struct annot_named_allocator *next;
};

#endif
