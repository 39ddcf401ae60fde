/* SPDX-License-Identifier: MIT */
/* The routines that append to the streams.  They are part of start.S, since a
   call within a module is shorter and quicker than one through the area.  All
   clobber the flags.  */

#include "cpu-macros.inc"

/* Call ROUTINE as a stub would, and go to BACK.  */
.macro ANNOT_CALL_AS_STUB routine, back
	lea -ANNOT_RED_ZONE_BYTES(%rsp), %rsp
	ANNOT_STACK_GREW ANNOT_RED_ZONE_BYTES
	call \routine
	ANNOT_STACK_GREW -ANNOT_RED_ZONE_BYTES
	{disp32} jmp \back
.endm

/* Announce the run whose id %r11 points to, and see that the control stream has
   room.  If it HAS_FRAME, first append a frame event with FLAG.  Clobbers %r10
   and %r11.  */
.macro ANNOT_ANNOUNCE flag=0, has_frame=1
	mov (%r11), %r11d
	mov %gs:ANNOT_AT_CONTROL_CURSOR, %r10d
	mov %r11d, %gs:(%r10)
.if \has_frame
.if \flag
	add $\flag, %r10d
.endif
	mov %gs:ANNOT_AT_FRAME_CURSOR, %r11d
	mov %r10d, %gs:(, %r11, ANNOT_FRAME_EVENT_BYTES)
	mov %esp, %gs:4(, %r11, ANNOT_FRAME_EVENT_BYTES)
	inc %r11w
	mov %r11d, %gs:ANNOT_AT_FRAME_CURSOR
.endif
	add $ANNOT_CONTROL_EVENT_BYTES - \flag, %r10d
	mov %r10d, %gs:ANNOT_AT_CONTROL_CURSOR
	test $ANNOT_CONTROL_FULL, %r10d
	jnz .Lannot_control_is_full
	ret
.endm

ANNOT_ROUTINE __annot_announce
	ANNOT_ANNOUNCE has_frame=0
ANNOT_END __annot_announce

/* The call may have been of an allocator.  The hook pops what is pushed.  */
ANNOT_ROUTINE __annot_announce_return
	cmpb $0, %gs:ANNOT_AT_AWAITED
	jne .Lannot_block_is_awaited
.Lannot_returned:
	ANNOT_ANNOUNCE
.Lannot_block_is_awaited:
	sub $ANNOT_HOOK_FRAME - 24, %rsp
	push $0
	push $0
	push $ANNOT_RETURN_HOOK
	call *%gs:ANNOT_AT_HOOK
	jmp .Lannot_returned
ANNOT_END __annot_announce_return

/* The second way in is for a thread that is known to have an area.  */
ANNOT_ROUTINE __annot_announce_entry
	mov __annot_ready(%rip), %r10
	cmpb $0, %fs:(%r10)
	je .Lannot_not_ready
	.globl __annot_announce_ready_entry
	.hidden __annot_announce_ready_entry
__annot_announce_ready_entry:
.Lannot_ready:
	ANNOT_ANNOUNCE flag=ANNOT_ENTERS
.Lannot_announced:
	ret
.Lannot_control_is_full:
	ANNOT_CALL_AS_STUB *%gs:ANNOT_AT_DRAIN, .Lannot_announced
.Lannot_not_ready:
	ANNOT_CALL_AS_STUB __annot_enter, .Lannot_ready
ANNOT_END __annot_announce_entry

/* The routines below append a data event and update the filter.  A stub pushes
   the address and then the access's id, and the routine pops that whole FRAME.
   It saves registers in its own red zone.  The program is about to make the
   access, so the host may as well start on it.  */
.macro ANNOT_START_ACCESS
	mov %rax, -8(%rsp)
	mov %rcx, -16(%rsp)
	mov %rdx, -24(%rsp)
	mov 16(%rsp), %rax
	prefetcht0 (%rax)
	mov %gs:ANNOT_AT_DATA_CURSOR, %ecx
	mov %rax, %gs:(%rcx)
.endm

/* As in recording/hooks/hooks.c, for the address in %rax.  Clobbers all three.  */
.macro ANNOT_MAKE_NEWEST
	shr $ANNOT_FILTER_LINE_SHIFT, %rax
	mov %gs:ANNOT_AT_SET_MASK, %ecx
	and %eax, %ecx
	mov %gs:ANNOT_AT_NEWEST(, %rcx, 4), %edx
	movq $ANNOT_NO_FILTER_LINE, %gs:ANNOT_AT_FILTER(, %rdx, 8)
	movzbl %al, %edx
	mov %edx, %gs:ANNOT_AT_NEWEST(, %rcx, 4)
	or %gs:ANNOT_AT_FILTER_OFF, %rax
	mov %rax, %gs:ANNOT_AT_FILTER(, %rdx, 8)
.endm

/* Complete the event, which has FLAGS, and return.  */
.macro ANNOT_FINISH_ACCESS frame, flags
	mov %gs:ANNOT_AT_DATA_CURSOR, %ecx
	mov 8(%rsp), %eax
	mov %gs:ANNOT_AT_CONTROL_CURSOR, %edx
	lea \flags(%rdx, %rdx), %edx
	mov %eax, %gs:8(%rcx)
	mov %edx, %gs:12(%rcx)
	add $ANNOT_DATA_EVENT_BYTES, %ecx
	mov %ecx, %gs:ANNOT_AT_DATA_CURSOR
	test $ANNOT_DATA_FULL, %ecx
	mov -8(%rsp), %rax
	mov -16(%rsp), %rcx
	mov -24(%rsp), %rdx
	jnz .Lannot_data_is_full\@
.Lannot_finished\@:
	ret $\frame
.Lannot_data_is_full\@:
	ANNOT_CALL_AS_STUB *%gs:ANNOT_AT_DRAIN, .Lannot_finished\@
.endm

/* The stub has moved the stack down by SKIP before it pushes anything.  */
.macro ANNOT_ACCESS_ROUTINES skip
ANNOT_STUB_ROUTINE __annot_access_\skip, \skip+16
.Lannot_access_\skip:
	ANNOT_START_ACCESS
	ANNOT_MAKE_NEWEST
	ANNOT_FINISH_ACCESS \skip+16, ANNOT_FIRST_LINE
ANNOT_END __annot_access_\skip

ANNOT_STUB_ROUTINE __annot_prefetch_\skip, \skip+16
	cmpb $0, %gs:ANNOT_AT_HEEDS_PREFETCHES
	jne .Lannot_access_\skip
	ret $\skip + 16
ANNOT_END __annot_prefetch_\skip

/* This may touch two lines, and first takes the offset of the last byte.  */
ANNOT_STUB_ROUTINE __annot_span_\skip, \skip+24
	ANNOT_START_ACCESS
	ANNOT_MAKE_NEWEST
	mov 16(%rsp), %rcx
	mov 24(%rsp), %rax
	add %rcx, %rax
	xor %rax, %rcx
	shr $ANNOT_FILTER_LINE_SHIFT, %rcx
	jnz .Lannot_second_line_\skip
	ANNOT_FINISH_ACCESS \skip+24, ANNOT_FIRST_LINE
.Lannot_second_line_\skip:
	ANNOT_MAKE_NEWEST
	ANNOT_FINISH_ACCESS \skip+24, ANNOT_FIRST_LINE+ANNOT_SECOND_LINE
ANNOT_END __annot_span_\skip
.endm

ANNOT_ACCESS_ROUTINES 0
ANNOT_ACCESS_ROUTINES ANNOT_RED_ZONE_BYTES

/* Filter the write of a return address by a call that is about to be made,
   which goes where ours has gone.  The registers are as for announcing, with
   the access's id.  */
ANNOT_ROUTINE __annot_filter_call
	mov %rsp, %r10
	shr $ANNOT_FILTER_LINE_SHIFT, %r10
	movzbl %r10b, %r10d
	mov %gs:ANNOT_AT_FILTER(, %r10, 8), %r10
	shl $ANNOT_FILTER_LINE_SHIFT, %r10
	xor %rsp, %r10
	shr $ANNOT_FILTER_LINE_SHIFT, %r10
	jnz .Lannot_call_is_new
.Lannot_call_is_filtered:
	ret
.Lannot_call_is_new:
	push %rsp
	.cfi_adjust_cfa_offset 8
	push (%r11)
	.cfi_adjust_cfa_offset 8
	call __annot_access_0
	.cfi_adjust_cfa_offset -16
	{disp32} jmp .Lannot_call_is_filtered
ANNOT_END __annot_filter_call
