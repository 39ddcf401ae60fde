/* SPDX-License-Identifier: MIT */
/* Wrappers that call an entry of libprof's and jump to a function, whatever its
   arguments.  Some take any number, which C cannot pass on.  The jump goes through
   the PLT since the function's address may lead back to the wrapper.  */

.macro PRECEDE function, entry
	.weak \function
	.globl annot_preceding_\function
	.hidden annot_preceding_\function
	.type annot_preceding_\function, @function
annot_preceding_\function:
	.cfi_startproc
	endbr64
	call annot_\entry\()_entry
	jmp \function@PLT
	.cfi_endproc
.endm

	.text
#define ANNOT_PRECEDE(function, entry) PRECEDE function, entry
#define ANNOT_WRAP(function, wrapper)
#include "dynamic/wrapped.def"

	.section .note.GNU-stack, "", @progbits
