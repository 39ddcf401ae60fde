/* SPDX-License-Identifier: MIT */
/* The ways from a probe into libprof.  A probe may stand between any two
   instructions, so these keep the registers that C would not.  abi/events.h
   says how each is called.  */

#include <asm/unistd.h>

#include "abi/events.h"
#include "cpu-macros.inc"

/* The x87, SSE, AVX and AVX-512 state, and the room that xsave takes for
   it.  Its header must be clear beforehand.  */
#define VECTOR_STATE 0xe7
#define VECTOR_STATE_BYTES 2688
#define XSAVE_HEADER 512
#define CPUID_OSXSAVE (1 << 27)

/* The C code that follows must not be the first to overflow the stack, since
   it blocks the signal.  It needs less than this.  */
#define C_STACK_BYTES 2560

/* What SAVE_INTEGERS pushes.  */
#define SAVED_BYTES (11 * 8)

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

ANNOT_STUB_ROUTINE annot_full_entry, ANNOT_RED_ZONE_BYTES
	endbr64
	call annot_drain_entry
	ret $ANNOT_RED_ZONE_BYTES
ANNOT_END annot_full_entry

/* While there are light ticks, the caller is only a frame that was probed when
   it called the function in which the window closed.  */
ANNOT_STUB_ROUTINE annot_turn_entry, ANNOT_RED_ZONE_BYTES
	endbr64
	cmpq $0, %gs:ANNOT_AT_LIGHT_TICKS
	jg 1f
	call annot_turn_keeping_all
1:	ret $ANNOT_RED_ZONE_BYTES
ANNOT_END annot_turn_entry

ANNOT_ROUTINE annot_turn_keeping_all
	CALL_KEEPING_ALL annot_turn
ANNOT_END annot_turn_keeping_all

ANNOT_ROUTINE annot_drain_entry
	CALL_KEEPING_ALL annot_drain
ANNOT_END annot_drain_entry

ANNOT_ROUTINE annot_paint_entry
	CALL_KEEPING_ALL annot_paint_at_once
ANNOT_END annot_paint_entry

ANNOT_ROUTINE __annot_attach, default
	endbr64
	CALL_KEEPING_ALL annot_attach
ANNOT_END __annot_attach

ANNOT_ROUTINE annot_save_entry
	CALL_KEEPING_ALL annot_save
ANNOT_END annot_save_entry

ANNOT_ROUTINE annot_abort_entry
	CALL_KEEPING_ALL annot_save_before_abort
ANNOT_END annot_abort_entry

ANNOT_ROUTINE annot_alone_entry
	CALL_KEEPING_ALL annot_be_alone
ANNOT_END annot_alone_entry

/* The program calls this as a C function, so no register needs saving.  */
ANNOT_ROUTINE annot_command_entry
	endbr64
	jmp annot_obey
ANNOT_END annot_command_entry

/* Hooks leave the vector registers alone, which makes this much cheaper.  */
ANNOT_ROUTINE annot_hook_entry
	CALLED_BELOW (ANNOT_HOOK_FRAME)
	endbr64
	SAVE_INTEGERS
	mov %rbp, %rdi
	call annot_hook
	RESTORE_INTEGERS
	ret $ANNOT_HOOK_FRAME
ANNOT_END annot_hook_entry

/* For the dummy area: forget the events, and do no hook's work.  */
ANNOT_STUB_ROUTINE annot_dummy_drain_entry, ANNOT_RED_ZONE_BYTES
	endbr64
	movl $ANNOT_DUMMY_CONTROL, %gs:ANNOT_AT_CONTROL_CURSOR
	movl $ANNOT_DUMMY_DATA, %gs:ANNOT_AT_DATA_CURSOR
	movl $ANNOT_DUMMY_FRAME, %gs:ANNOT_AT_FRAME_CURSOR
	ret $ANNOT_RED_ZONE_BYTES
ANNOT_END annot_dummy_drain_entry

ANNOT_ROUTINE annot_dummy_hook_entry
	CALLED_BELOW (ANNOT_HOOK_FRAME)
	endbr64
	ret $ANNOT_HOOK_FRAME
ANNOT_END annot_dummy_hook_entry

/* Call the function in %rsi, keeping the x87 and vector registers.  */
ANNOT_ROUTINE call_keeping_vectors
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
ANNOT_END call_keeping_vectors

/* Call the function in %rdi on the stack whose top is in %rsi.  */
ANNOT_ROUTINE annot_call_on_stack
	OPEN_FRAME
	mov %rsi, %rsp
	call *%rdi
	CLOSE_FRAME
ANNOT_END annot_call_on_stack

/* Where a signal handler returns to.  Unwinders know it by these instructions
   and by its having no unwind table, even for the byte before it.  gdb goes by
   the first name.  */
	nop
	.type __restore_rt, @function
	.globl annot_signal_return
	.hidden annot_signal_return
__restore_rt:
annot_signal_return:
	movq $__NR_rt_sigreturn, %rax
	syscall
	.size __restore_rt, . - __restore_rt

	.bss
	.p2align 2
/* What cpuid said, or zero.  Threads that race store the same value.  */
cpu_features:
	.zero 4

	.section .note.GNU-stack, "", @progbits
