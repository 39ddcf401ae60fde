/* SPDX-License-Identifier: MIT */
/* Adding one function's counts to a harvest, site by site.  sites.c adds the
   plain counts, and then calls the functions here.  */
#ifndef ANNOT_SAVING_SITES_H
#define ANNOT_SAVING_SITES_H

#include "format/stack.h"
#include "saving/harvest.h"
#include "saving/tally.h"

/* The function that is being added.  The arrays serve one after another.  */
struct annot_sites
{
  struct annot_harvest *harvest;
  const struct annot_function *function;
  struct annot_tally tally;
  /* The block of the profile that has each site, or null if none has.  */
  ANNOT_ARRAY (struct annot_block *) block_of_site;

  /* For sites.c.  A site is wanted if it ran, or is the inlined call that led
     to one that did.  */
  ANNOT_ARRAY (const struct annot_site_entry *) wanted;
  ANNOT_ARRAY (struct annot_frame) frames;
  uint32_t next_mark;
};

/* These return null if memory runs out.  The first gives the block of the
   function itself.  The second gives that of SITE, and adds the position of
   that even if it has not run.  */
struct annot_block *annot_own_block (struct annot_sites *sites);
struct annot_block *annot_add_position (struct annot_sites *sites,
                                        uint32_t site);

/* histograms.c: add whom the sites call, how far apart their misses are,
   which instructions take those misses, and their divisors and sizes.  */
void annot_add_histograms (const struct annot_sites *sites);

/* Add COUNT to the bar NAME in the histogram KEY of SITE.  Do nothing if NAME
   is null or SITE is not in the profile.  */
void annot_add_bar (const struct annot_sites *sites, uint32_t site,
                    enum annot_key key, const char *name, uint64_t count);

/* data.c: add which data the sites use, and the traversals that they start.  */
void annot_add_data (const struct annot_sites *sites);

/* object-names.c: the name of OWNER, as format/data-names.h describes, in the
   scratch space of the harvest's arena.  Null if memory runs out.  */
const char *annot_object_name (struct annot_harvest *harvest,
                               annot_owner owner);

#endif
