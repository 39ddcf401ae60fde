/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The checksum of POSIX, by which the Makefile, the tool and the plugin agree
   on the name of a compiler's build.  */
#ifndef ANNOT_SUPPORT_CKSUM_H
#define ANNOT_SUPPORT_CKSUM_H

#include <stdint.h>

/* The first number that `printf %s TEXT | cksum' prints.  */
uint32_t annot_cksum (const char *text);

#endif
