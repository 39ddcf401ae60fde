/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An unprobed library, opened after libprof has started.  */
#include "../../inputs/runtime.h"

void
finish (void)
{
  CHECK (signal (SIGTERM, SIG_IGN) == SIG_DFL);
  _exit (7);
}
