/* SPDX-License-Identifier: MIT */
/* The reader of annotation files, which trusts nothing in them.  */
#ifndef ANNOT_CORE_READER_H
#define ANNOT_CORE_READER_H

#include "core/profile.h"

/* A longer line is refused.  */
#define ANNOT_MAX_LINE_BYTES (16 << 20)

/* Read FD to its end into the empty PROFILE, and settle that.  A block that
   occurs twice is added up, so files may be concatenated.  After a failure
   PROFILE is fit only to be discarded.  */
bool annot_read_fd (struct annot_profile *profile, int fd,
                    struct annot_error *error);

/* Likewise for the file at PATH.  */
bool annot_read_file (struct annot_profile *profile, const char *path,
                      struct annot_error *error);

#endif
