/* SPDX-License-Identifier: MIT */
/* Where the profile goes, and saying so when it cannot.  */
#ifndef ANNOT_SAVING_DESTINATION_H
#define ANNOT_SAVING_DESTINATION_H

#include "format/profile.h"

/* Remember the working directory and ANNOT_FILE, which the program may change
   later, and choose the file.  On failure, warn.  */
bool annot_destination_start (void);

/* Choose again, since the name may hold the process id.  */
void annot_destination_after_fork (void);

/* Add PROFILE to the file, with all signals blocked, and return whether that
   worked.  Warn of the first failure.  */
bool annot_destination_write (struct annot_profile *profile);

/* Print a line on standard error, made of the strings up to a null.
   Signals must be blocked.  */
void annot_warn (const char *first, ...) __attribute__ ((sentinel));

#endif
