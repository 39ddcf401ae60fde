/* SPDX-License-Identifier: GPL-3.0-or-later */
/* mode=probe: make the compiled program report its accesses and branches to
   libprof.  */
#ifndef ANNOT_PROBE_H
#define ANNOT_PROBE_H

namespace annot
{

/* Add the passes that probe every function of the unit, or with SAMPLE a copy
   of each.  On a target that annot cannot probe, compiling the unit is an
   error.  */
void register_probe_passes (bool sample);

} // namespace annot

#endif
