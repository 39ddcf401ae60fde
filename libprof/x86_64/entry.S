/* SPDX-License-Identifier: MIT */
/* The ways from a probe into libprof.  A probe may stand between any two
   instructions, so these keep the registers that C would not.  abi/events.h
   says how each is called.  */

#include "abi/events.h"

/* The x87, SSE, AVX and AVX-512 state, and the room that xsave takes for
   it.  Its header must be clear beforehand.  */
#define VECTOR_STATE 0xe7
#define VECTOR_STATE_BYTES 2688
#define XSAVE_HEADER 512
#define CPUID_OSXSAVE (1 << 27)

/* The C code that follows must not be the first to overflow the stack, since
   it blocks the signal.  It needs less than this.  */
#define C_STACK_BYTES 768

/* What SAVE_INTEGERS pushes.  */
#define SAVED_BYTES (11 * 8)

/* From the DWARF standard.  */
#define DW_CFA_val_expression 0x16
#define DW_REG_RIP 16
#define DW_OP_deref 0x06
#define DW_OP_const1u 0x08
#define DW_OP_dup 0x12
#define DW_OP_minus 0x1c
#define DW_OP_plus 0x22
#define DW_OP_plus_uconst 0x23
#define DW_OP_shl 0x24
#define DW_OP_shra 0x26
#define DW_OP_deref_size 0x94

.macro FUNCTION name, visibility=hidden
	.p2align 5
	.globl \name
	.ifc \visibility, hidden
	.hidden \name
	.endif
	.type \name, @function
\name:
	.cfi_startproc
.endm

.macro END name
	.cfi_endproc
	.size \name, . - \name
.endm

.macro OPEN_FRAME
	push %rbp
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbp, 0
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
.endm

.macro CLOSE_FRAME
	leave
	.cfi_def_cfa %rsp, 8
	.cfi_restore %rbp
	ret
.endm

/* Start a routine that probes call through the area, and tell unwinders that
   the caller has moved the stack down by FRAME.  */
.macro CALLED_BELOW frame
	.cfi_def_cfa_offset \frame + 8
	.cfi_offset %rip, -(\frame + 8)
	endbr64
.endm

/* The same for a caller that is a stub.  It has no unwind table, so pass over
   it.  We return to a jump, whose target is in the probed function:

     R = *(CFA - FRAME - 8);  RA = R + 5 + the signed four bytes at R + 1  */
.macro CALLED_BY_STUB frame
	.cfi_def_cfa_offset \frame + 8
	.cfi_escape DW_CFA_val_expression, DW_REG_RIP, 18
	.cfi_escape DW_OP_const1u, \frame + 8, DW_OP_minus, DW_OP_deref, DW_OP_dup
	.cfi_escape DW_OP_plus_uconst, 1, DW_OP_deref_size, 4
	.cfi_escape DW_OP_const1u, 32, DW_OP_shl, DW_OP_const1u, 32, DW_OP_shra
	.cfi_escape DW_OP_plus, DW_OP_plus_uconst, 5
	endbr64
.endm

/* The registers of ACCESS and SPAN go in their own red zone.  The program is
   about to make the access, so the host may as well start on it.  */
.macro START_ACCESS frame
	CALLED_BY_STUB \frame
	mov %rax, -8(%rsp)
	mov %rcx, -16(%rsp)
	mov 16(%rsp), %rax
	prefetcht0 (%rax)
	mov %gs:ANNOT_AT_DATA_CURSOR, %rcx
	mov %rax, %gs:ANNOT_AT_DATA_END(%rcx)
	shr $ANNOT_FILTER_LINE_SHIFT, %rax
.endm

/* As in hooks/record.c, for the line whose number is in %rax.  Clobbers that
   and %rcx.  */
.macro MAKE_NEWEST
	mov %rdx, -24(%rsp)
	mov %gs:ANNOT_AT_SET_MASK, %ecx
	and %eax, %ecx
	movzbl %gs:ANNOT_AT_NEWEST(%rcx), %edx
	movq $ANNOT_NO_FILTER_LINE, %gs:ANNOT_AT_FILTER(, %rdx, 8)
	mov %al, %gs:ANNOT_AT_NEWEST(%rcx)
	movzbl %al, %ecx
	or %gs:ANNOT_AT_SPOILER, %rax
	mov %rax, %gs:ANNOT_AT_FILTER(, %rcx, 8)
	mov -24(%rsp), %rdx
.endm

/* Complete the event, which has MARKS, and return.  */
.macro FINISH_ACCESS frame, marks
	mov %gs:ANNOT_AT_DATA_CURSOR, %rcx
	mov 8(%rsp), %eax
	mov %eax, %gs:ANNOT_AT_DATA_END + 8(%rcx)
	mov %gs:ANNOT_AT_CONTROL_CURSOR, %eax
	lea \marks(%rax, %rax), %eax
	mov %eax, %gs:ANNOT_AT_DATA_END + 12(%rcx)
	add $ANNOT_DATA_EVENT_BYTES, %rcx
	mov %rcx, %gs:ANNOT_AT_DATA_CURSOR
	mov -8(%rsp), %rax
	mov -16(%rsp), %rcx
	jns 9f
	ret $\frame
9:	call annot_drain_entry
	ret $\frame
.endm

/* Push the flags and the registers that a C function may change, in the
   layout of struct annot_hook_frame, and point %rbp at them.  */
.macro SAVE_INTEGERS
	pushfq
	.cfi_adjust_cfa_offset 8
	push %rbp
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbp, 0
	.irp reg, r11, r10, rax, r9, r8, rcx, rdx, rsi, rdi
	push %\reg
	.cfi_adjust_cfa_offset 8
	.endr
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
	and $-16, %rsp
.endm

.macro RESTORE_INTEGERS
	mov %rbp, %rsp
	.cfi_def_cfa_register %rsp
	.irp reg, rdi, rsi, rdx, rcx, r8, r9, rax, r10, r11, rbp
	pop %\reg
	.cfi_adjust_cfa_offset -8
	.endr
	.cfi_restore %rbp
	/* Only the arithmetic flags have changed, and popfq is slow.  */
	push %rax
	.cfi_adjust_cfa_offset 8
	mov 9(%rsp), %al
	shl $4, %al
	add $0x80, %al
	mov 8(%rsp), %ah
	sahf
	pop %rax
	lea 8(%rsp), %rsp
	.cfi_adjust_cfa_offset -16
.endm

/* Call FUNCTION with the argument in %rdi, keeping every register.  */
.macro CALL_KEEPING_ALL function
	SAVE_INTEGERS
	lea \function(%rip), %rsi
	call call_keeping_vectors
	RESTORE_INTEGERS
	ret
.endm

	.text

FUNCTION annot_access_entry
	START_ACCESS ANNOT_ACCESS_FRAME
	MAKE_NEWEST
	FINISH_ACCESS ANNOT_ACCESS_FRAME, ANNOT_FIRST_LINE
END annot_access_entry

FUNCTION annot_span_entry
	START_ACCESS ANNOT_SPAN_FRAME
	MAKE_NEWEST
	mov 16(%rsp), %rcx
	mov 24(%rsp), %rax
	add %rcx, %rax
	xor %rax, %rcx
	shr $ANNOT_FILTER_LINE_SHIFT, %rcx
	jnz 1f
	FINISH_ACCESS ANNOT_SPAN_FRAME, ANNOT_FIRST_LINE
1:	shr $ANNOT_FILTER_LINE_SHIFT, %rax
	MAKE_NEWEST
	FINISH_ACCESS ANNOT_SPAN_FRAME, ANNOT_FIRST_LINE+ANNOT_SECOND_LINE
END annot_span_entry

/* PREFETCH, on a machine that ignores prefetches.  */
FUNCTION annot_ignore_entry
	CALLED_BY_STUB ANNOT_ACCESS_FRAME
	ret $ANNOT_ACCESS_FRAME
END annot_ignore_entry

FUNCTION annot_full_entry
	CALLED_BY_STUB ANNOT_RED_ZONE_BYTES
	call annot_drain_entry
	ret $ANNOT_RED_ZONE_BYTES
END annot_full_entry

/* While there are light ticks, the caller is only a frame that was probed when
   it called the function in which the window closed.  */
FUNCTION annot_turn_entry
	CALLED_BY_STUB ANNOT_RED_ZONE_BYTES
	cmpq $0, %gs:ANNOT_AT_LIGHT_TICKS
	jg 1f
	call annot_turn_keeping_all
1:	ret $ANNOT_RED_ZONE_BYTES
END annot_turn_entry

FUNCTION annot_turn_keeping_all
	CALL_KEEPING_ALL annot_turn
END annot_turn_keeping_all

FUNCTION annot_drain_entry
	CALL_KEEPING_ALL annot_drain
END annot_drain_entry

FUNCTION __annot_attach, default
	endbr64
	CALL_KEEPING_ALL annot_attach
END __annot_attach

FUNCTION annot_save_entry
	CALL_KEEPING_ALL annot_save
END annot_save_entry

FUNCTION annot_alone_entry
	CALL_KEEPING_ALL annot_be_alone
END annot_alone_entry

/* Hooks leave the vector registers alone, which makes this much cheaper.  */
FUNCTION annot_hook_entry
	CALLED_BELOW ANNOT_HOOK_FRAME
	SAVE_INTEGERS
	mov %rbp, %rdi
	call annot_hook
	RESTORE_INTEGERS
	ret $ANNOT_HOOK_FRAME
END annot_hook_entry

/* Call the function in %rsi, keeping the x87 and vector registers.  */
FUNCTION call_keeping_vectors
	OPEN_FRAME
	sub $VECTOR_STATE_BYTES, %rsp
	and $-64, %rsp
	testb $0, -C_STACK_BYTES(%rsp)

	mov cpu_features(%rip), %ecx
	test %ecx, %ecx
	jnz 1f
	mov %rbx, %r8
	mov $1, %eax
	cpuid
	mov %r8, %rbx
	or $1, %ecx
	mov %ecx, cpu_features(%rip)
1:	test $CPUID_OSXSAVE, %ecx
	jz 2f

	xor %edx, %edx
	.irp word, 0, 1, 2, 3, 4, 5, 6, 7
	mov %rdx, XSAVE_HEADER + 8 * \word(%rsp)
	.endr
	mov $VECTOR_STATE, %eax
	xsave64 (%rsp)
	call *%rsi
	xor %edx, %edx
	mov $VECTOR_STATE, %eax
	xrstor64 (%rsp)
	jmp 3f

2:	fxsave64 (%rsp)
	call *%rsi
	fxrstor64 (%rsp)

3:	CLOSE_FRAME
END call_keeping_vectors

/* Call the function in %rdi on the stack whose top is in %rsi.  */
FUNCTION annot_call_on_stack
	OPEN_FRAME
	mov %rsi, %rsp
	call *%rdi
	CLOSE_FRAME
END annot_call_on_stack

	.bss
	.p2align 2
/* What cpuid said, or zero.  Threads that race store the same value.  */
cpu_features:
	.zero 4

	.section .note.GNU-stack, "", @progbits
