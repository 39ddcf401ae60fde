/* SPDX-License-Identifier: MIT */
/* How "gen_annotate control" talks to a process that has the option control.

   The process has a listener, which is a thread that waits for a signal.  The
   signal's value is a ticket: a random number, with a command in its low bits.
   When that is done, the listener takes the ticket into its name:

     annot:5e1f03a2+      command 2 has succeeded; "-" if it has failed

   So there is no socket or descriptor that a daemon might close, and the kernel
   decides who may send, as it does for kill.  */
#ifndef ANNOT_MACHINE_CONTROL_H
#define ANNOT_MACHINE_CONTROL_H

/* The C library keeps this signal for cancelling one thread, so a program never
   sends it to the whole process.  */
#define ANNOT_CONTROL_SIGNAL 32

/* In the order of enum __annot_command.  */
#define ANNOT_CONTROL_WORDS "start", "stop", "reset", "dump"
#define ANNOT_CONTROL_COMMANDS 4

/* For printf and scanf.  */
#define ANNOT_LISTENER_NAME "annot:%08x%c"
#define ANNOT_LISTENER_NAME_BYTES sizeof "annot:12345678+"
#define ANNOT_CONTROL_DONE '+'
#define ANNOT_CONTROL_FAILED '-'

#endif
