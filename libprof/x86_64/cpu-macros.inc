/* SPDX-License-Identifier: MIT */
/* Macros for libprof's assembly: defining a routine, and telling a debugger how
   to unwind from one that a probe has called.  */

/* From the DWARF standard.  */
#define DW_CFA_advance_loc2 0x03
#define DW_CFA_def_cfa 0x0c
#define DW_CFA_def_cfa_offset 0x0e
#define DW_CFA_val_expression 0x16
#define DW_EH_PE_pcrel_sdata4 0x1b
#define DW_REG_RSP 7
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

/* Within ANNOT_STUB_ROUTINE, the offset of the CFA from %rsp; else zero.  */
	.set .Lannot_cfa_offset, 0

.macro ANNOT_FUNCTION name, visibility
	.p2align 5
	.globl \name
	.ifc \visibility, hidden
	.hidden \name
	.endif
	.type \name, @function
\name:
.endm

.macro ANNOT_ROUTINE name, visibility=hidden
	ANNOT_FUNCTION \name, \visibility
	.cfi_startproc
.endm

/* In a routine whose caller has moved the stack down by FRAME.  */
#define CALLED_BELOW(frame) \
	.cfi_def_cfa_offset (frame) + 8; \
	.cfi_offset %rip, -((frame) + 8)

/* The part of their unwind tables that the stubs' routines share.  */
.macro ANNOT_COMMON_UNWIND_ENTRY
	.p2align 3
.Lannot_cie:
	.long .Lannot_cie_end - . - 4, 0
	.byte 1
	.string "zR"
	.uleb128 1
	.sleb128 -8
	.byte DW_REG_RIP, 1, DW_EH_PE_pcrel_sdata4
	.byte DW_CFA_def_cfa, DW_REG_RSP, 8
	.p2align 3
.Lannot_cie_end:
.endm

/* A routine whose caller is a stub, and has moved the stack down by FRAME.  The
   stub has no unwind table, so pass over it.  We return to a jump, whose target
   is in the probed function:

     R = *(CFA - FRAME - 8);  RA = R + 5 + the signed four bytes at R + 1

   An assembler that makes SFrame tables warns of .cfi_escape, which it cannot
   translate.  So this table is written out, and takes no .cfi directive.  */
.macro ANNOT_STUB_ROUTINE name, frame
	ANNOT_FUNCTION \name, hidden
.Lannot_start_\name:
	.set .Lannot_last_rule, .Lannot_start_\name
	.set .Lannot_cfa_offset, \frame + 8
	.pushsection .eh_frame, "a", @progbits
	.ifndef .Lannot_cie
	ANNOT_COMMON_UNWIND_ENTRY
	.endif
	.long .Lannot_fde_end_\name - . - 4
	.long . - .Lannot_cie
	.long .Lannot_start_\name - .
	.long .Lannot_end_\name - .Lannot_start_\name
	.byte 0, DW_CFA_def_cfa_offset
	.uleb128 .Lannot_cfa_offset
	.byte DW_CFA_val_expression, DW_REG_RIP, 18
	.byte DW_OP_const1u, \frame + 8, DW_OP_minus, DW_OP_deref
	.byte DW_OP_dup, DW_OP_plus_uconst, 1, DW_OP_deref_size, 4
	.byte DW_OP_const1u, 32, DW_OP_shl, DW_OP_const1u, 32, DW_OP_shra
	.byte DW_OP_plus, DW_OP_plus_uconst, 5
	.popsection
.endm

/* .cfi_adjust_cfa_offset, for a routine of either kind.  */
.macro ANNOT_STACK_GREW bytes
	.if .Lannot_cfa_offset
.Lannot_rule\@:
	.set .Lannot_cfa_offset, .Lannot_cfa_offset + \bytes
	.pushsection .eh_frame
	.byte DW_CFA_advance_loc2
	.short .Lannot_rule\@ - .Lannot_last_rule
	.byte DW_CFA_def_cfa_offset
	.uleb128 .Lannot_cfa_offset
	.popsection
	.set .Lannot_last_rule, .Lannot_rule\@
	.else
	.cfi_adjust_cfa_offset \bytes
	.endif
.endm

.macro ANNOT_END name
	.if .Lannot_cfa_offset
.Lannot_end_\name:
	.pushsection .eh_frame
	.p2align 3
.Lannot_fde_end_\name:
	.popsection
	.set .Lannot_cfa_offset, 0
	.else
	.cfi_endproc
	.endif
	.size \name, . - \name
.endm

/* Define NAME, which calls ENTRY and jumps to FUNCTION.  The jump goes through
   the PLT, since the address of FUNCTION may lead back to NAME.  */
.macro ANNOT_CALL_THEN_JUMP name, entry, function
ANNOT_ROUTINE \name
	endbr64
	call \entry
	jmp \function@PLT
ANNOT_END \name
.endm
