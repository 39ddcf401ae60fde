/* SPDX-License-Identifier: MIT */
/* Running a probed signal handler.

   A signal may arrive after a probe has read a cursor and before it has
   stored the next.  That probe will go on as if the stream had stood still,
   so the handler's own events must leave no trace in it.  */
#ifndef ANNOT_HANDLERS_H
#define ANNOT_HANDLERS_H

#include "area.h"

/* The code that signal handlers return to.  The lock is held for writing.  */
void (*annot_signal_restorer (void)) (void);

/* Call HANDLER with the three arguments, then put the streams back as they
   were.  The handler may also leave by longjmp, or never.  */
void annot_run_handler (long number, long info, long context,
                        annot_handler *handler);

#endif
