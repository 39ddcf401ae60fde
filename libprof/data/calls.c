/* SPDX-License-Identifier: MIT */
/* The calls that heap blocks are named after.  */

#include "data/objects.h"

uint32_t
annot_own_site (const struct annot_function *f, uint32_t site)
{
  while (site != ANNOT_NO_INDEX
         && f->origins[f->sites[site].origin].allocates_for_caller)
    site = f->sites[site].caller;
  return site;
}

void
annot_add_calls (struct annot_objects *objects,
                 const struct annot_module *module,
                 const struct annot_run_role *roles)
{
  for (const struct annot_function *f = module->functions;
       f < module->functions + module->n_functions; f++)
    for (uint32_t run = f->first_run;
         run < f->first_run + f->entry->runs && run < ANNOT_MAX_CALLING_RUNS;
         run++)
      if (roles[run].call)
        {
          uint32_t site
              = f->instructions[roles[run].call - f->first_instruction].site;
          objects->calls[run] = (struct annot_run_call){
            roles[run].call, annot_own_site (f, site) != ANNOT_NO_INDEX
          };
        }
}
