/* SPDX-License-Identifier: MIT */
/* Adding the counts so far to the file.  Counts that have been saved are
   cleared, so a process may save any number of times and is still one run.  */
#ifndef ANNOT_SAVING_SAVE_H
#define ANNOT_SAVING_SAVE_H

#include <stdbool.h>

/* Any thread may call this, even from a signal handler.  */
void annot_save (void);

/* Save, then call LAST with ARGUMENT before any other thread can save.  Every
   way of ending the process saves first, so no other thread can end it
   meanwhile.  */
void annot_save_and_then (void (*last) (int), int argument);

/* Have later saves record that the process died of the signal NUMBER.  */
void annot_save_note_death (int number);

/* Note that death for SIGABRT, and save.  */
void annot_save_before_abort (void);

/* False if the last save could not write.  The next then tries again.  */
bool annot_is_all_saved (void);

/* The calling process has begun to profile, as a run or, after a fork, as part
   of its parent's.  No other thread may be saving.  */
void annot_save_start (bool is_new_run);

#endif
