/* SPDX-License-Identifier: MIT */
/* Wrappers that save the profile and jump to a function, whatever arguments it
   takes.  Some take any number, which C cannot pass on.  The jump goes through
   the PLT since the function's address may lead back to the wrapper.  */

.macro SAVE_BEFORE function
	.weak \function
	.globl annot_saving_\function
	.hidden annot_saving_\function
	.type annot_saving_\function, @function
annot_saving_\function:
	.cfi_startproc
	endbr64
	call annot_save_entry
	jmp \function@PLT
	.cfi_endproc
.endm

	.text
#define ANNOT_SAVE_BEFORE(function) SAVE_BEFORE function
#define ANNOT_WRAP(function, wrapper)
#include "dynamic/wrapped.def"

	.section .note.GNU-stack, "", @progbits
