/* SPDX-License-Identifier: MIT */
/* What connects a program or shared library to libprof.

   A plugin cannot add to the link line, so it copies this code into every
   object that it probes, and the linker keeps one copy.  If libprof was not
   linked in, the constructor opens it; the plugin supplies .Lannot_runtime,
   its path.  Nothing here uses the PLT or the usual sections, so the
   program's own code and data stay where they would be.  */

#include <asm/prctl.h>
#include <asm/unistd.h>
#include <features.h>

#include "abi/events.h"

#define RTLD_NOW 2
#define PROT_READ_WRITE 3
#define MAP_PRIVATE_ANONYMOUS_NORESERVE 0x4022

/* The word at %fs is a user's address, so this byte of it is always zero.  */
#define ZERO_FROM_FS 7

/* Before glibc 2.34, dlopen and dlsym are in a library that the program may
   lack.  The C library then has private forms of them.  */
#define MAY_LACK_DLSYM (!__GLIBC_PREREQ (2, 34))

#define SECTION(name, flags, type) .section name, flags, type, __annot_enter, comdat

	.weak __annot_attach, __annot_detach, dlsym, __libc_single_threaded
	.weak __start_annot_strings, __stop_annot_strings
	.hidden __start_annot_strings, __stop_annot_strings
	.globl __annot_enter, __annot_ready
	.weak __annot_order
	.hidden __annot_enter, __annot_ready, __annot_order

	SECTION (annot_state, "awG", @progbits)
	.p2align 3
/* The byte this far from %fs is set if the module is registered and the thread
   has an area.  A thread-local variable here would force all of the module's
   into the static block, where dlopen has room for only a few.  */
	.type __annot_ready, @object
__annot_ready:
	.quad ZERO_FROM_FS
.Lannot_opened_attach:
	.zero 8
.Lannot_opened_detach:
	.zero 8
.Lannot_all_threads_sink:
	.zero 1

/* A reference to __start_annot_tables would make --gc-sections keep all tables,
   and so all functions.  But linkers keep sections that they do not know in the
   order in which they first meet them, so the tables can be bracketed.

   Every object names all three sections outside the group.  The copy of the
   group that the linker keeps need not be in the first object that it lays out,
   since those from -flto are read last and laid out in their sources' place.  */
	.section annot_table_start, "aR", @progbits
.Lannot_before_tables:
	.section annot_tables, "aoR", @progbits, .Lannot_before_tables
.Lannot_among_tables:
	.section annot_tables_end, "aR", @progbits

	SECTION (annot_table_start, "aG", @progbits)
	.p2align 2
	.long 0
.Lannot_tables:
	SECTION (annot_tables_end, "aG", @progbits)
	.p2align 2
.Lannot_tables_end:
	.long 0

	SECTION (annot_module, "aG", @progbits)
	.p2align 2
.Lannot_module:
	.long ANNOT_ABI_VERSION
	.long __annot_ready - .
	.long .Lannot_tables - .
	.long .Lannot_tables_end - .
	.long __start_annot_strings - .
	.long __stop_annot_strings - .
	.long .Lannot_among_tables - .
.Lannot_soname:
	.string "libprof.so"
.Lannot_dlopen_name:
	.string "dlopen"
.Lannot_attach_name:
	.string "__annot_attach"
.Lannot_detach_name:
	.string "__annot_detach"
.Lannot_complaint:
	.ascii "annot: warning: no profile, since libprof.so cannot be opened; "
	.ascii "link with the flags from 'gen_annotate flags probe'\n"
.Lannot_complaint_end:

	SECTION (.init_array.00000, "awG", @init_array)
	.p2align 3
	.quad .Lannot_construct
	SECTION (.fini_array.00000, "awG", @fini_array)
	.p2align 3
	.quad .Lannot_destroy

	SECTION (annot_start, "axG", @progbits)

#include "x86_64/append.inc"

/* A function calls this on entry while it is not ready.  It is called as DRAIN
   is, and keeps every register but the flags.  */
	.type __annot_enter, @function
__annot_enter:
	push %rax
	push %rdi
	mov __annot_attach@GOTPCREL(%rip), %rax
	or .Lannot_opened_attach(%rip), %rax
	jz .Lannot_no_runtime
	lea .Lannot_module(%rip), %rdi
	call *%rax
.Lannot_leave:
	pop %rdi
	pop %rax
	ret $ANNOT_RED_ZONE_BYTES
.Lannot_no_runtime:
	cmpb $0, .Lannot_all_threads_sink(%rip)
	jne .Lannot_leave
	call .Lannot_make_sink
	jmp .Lannot_leave
	.size __annot_enter, . - __annot_enter

/* For <annot.h>.  Its caller need not have been probed.  */
	.type __annot_order, @function
__annot_order:
	endbr64
	mov __annot_ready(%rip), %rax
	cmpb $0, %fs:(%rax)
	jne .Lannot_give_command
	sub $ANNOT_RED_ZONE_BYTES, %rsp
	call __annot_enter
.Lannot_give_command:
	mov %gs:ANNOT_AT_COMMAND, %rax
	test %rax, %rax
	jz .Lannot_nobody_listens
	jmp *%rax
.Lannot_nobody_listens:
	ret
	.size __annot_order, . - __annot_order

/* Probed code may run before libprof is open, as a program's own malloc does
   inside dlopen.  Unless the thread has an area, give it one that forgets
   every event.  Clobbers %rax and %rdi.  */
.Lannot_make_sink:
	.irp reg, rcx, rdx, rsi, r8, r9, r10, r11
	push %\reg
	.endr
	push $0
	mov $ARCH_GET_GS, %edi
	mov %rsp, %rsi
	mov $__NR_arch_prctl, %eax
	syscall
	pop %rdi
	test %rdi, %rdi
	jnz .Lannot_sink_made

	mov $ANNOT_AREA_BYTES, %esi
	mov $PROT_READ_WRITE, %edx
	mov $MAP_PRIVATE_ANONYMOUS_NORESERVE, %r10d
	mov $-1, %r8
	xor %r9d, %r9d
	mov $__NR_mmap, %eax
	syscall
	mov %rax, %rsi
	movl $ANNOT_AT_CONTROL, ANNOT_AT_CONTROL_CURSOR(%rsi)
	movl $ANNOT_AT_DATA, ANNOT_AT_DATA_CURSOR(%rsi)
	movl $ANNOT_FIRST_FRAME, ANNOT_AT_FRAME_CURSOR(%rsi)
	lea .Lannot_sink_drain(%rip), %rax
	mov %rax, ANNOT_AT_DRAIN(%rsi)
	lea .Lannot_sink_hook(%rip), %rax
	mov %rax, ANNOT_AT_HOOK(%rsi)
	btsq $62, ANNOT_AT_LIGHT_TICKS(%rsi)
	mov $ARCH_SET_GS, %edi
	mov $__NR_arch_prctl, %eax
	syscall
.Lannot_sink_made:
	.irp reg, r11, r10, r9, r8, rsi, rdx, rcx
	pop %\reg
	.endr
	ret

.Lannot_sink_hook:
	endbr64
	ret $ANNOT_HOOK_FRAME
.Lannot_sink_drain:
	endbr64
	movl $ANNOT_AT_CONTROL, %gs:ANNOT_AT_CONTROL_CURSOR
	movl $ANNOT_AT_DATA, %gs:ANNOT_AT_DATA_CURSOR
	ret $ANNOT_RED_ZONE_BYTES

/* The module's first constructor.  */
.Lannot_construct:
	endbr64
	push %rbx
	cmpq $0, __annot_attach@GOTPCREL(%rip)
	jne .Lannot_constructed
	cmpq $0, dlsym@GOTPCREL(%rip)
#if MAY_LACK_DLSYM
	.weak __libc_dlopen_mode, __libc_dlsym, _dl_open_hook
	jne .Lannot_has_dlsym
	mov __libc_dlopen_mode@GOTPCREL(%rip), %rax
	/* Only the shared C library exports this.  */
	cmpq $0, _dl_open_hook@GOTPCREL(%rip)
	jne .Lannot_has_dlopen
#endif
	je .Lannot_give_up
.Lannot_has_dlsym:
	/* A reference to dlopen would make the linker warn in a static link.  */
	xor %edi, %edi
	lea .Lannot_dlopen_name(%rip), %rsi
	call *dlsym@GOTPCREL(%rip)
.Lannot_has_dlopen:
	mov %rax, %rbx
	test %rax, %rax
	jz .Lannot_give_up
	/* By name first, so that all modules share one copy.  */
	.irp name, soname, runtime
	lea .Lannot_\name(%rip), %rdi
	mov $RTLD_NOW, %esi
	call *%rbx
	test %rax, %rax
	jnz .Lannot_opened
	.endr
	jmp .Lannot_give_up
.Lannot_opened:
	mov %rax, %rbx
	.irp name, detach, attach
	mov %rbx, %rdi
	lea .Lannot_\name\()_name(%rip), %rsi
	mov dlsym@GOTPCREL(%rip), %rax
#if MAY_LACK_DLSYM
	test %rax, %rax
	cmovz __libc_dlsym@GOTPCREL(%rip), %rax
#endif
	call *%rax
	mov %rax, .Lannot_opened_\name(%rip)
	.endr
	test %rax, %rax
	jnz .Lannot_constructed
.Lannot_give_up:
	mov $2, %edi
	lea .Lannot_complaint(%rip), %rsi
	mov $.Lannot_complaint_end - .Lannot_complaint, %edx
	mov $__NR_write, %eax
	syscall
	/* If this is the only thread, all others will inherit its sink.  */
	call .Lannot_make_sink
	mov __libc_single_threaded@GOTPCREL(%rip), %rax
	test %rax, %rax
	jz .Lannot_alone
	cmpb $0, (%rax)
	je .Lannot_constructed
.Lannot_alone:
	movb $1, .Lannot_all_threads_sink(%rip)
.Lannot_constructed:
	pop %rbx
	sub $ANNOT_RED_ZONE_BYTES, %rsp
	call __annot_enter
	ret

/* The module's last destructor.  */
.Lannot_destroy:
	endbr64
	lea .Lannot_module(%rip), %rdi
	mov __annot_detach@GOTPCREL(%rip), %rax
	or .Lannot_opened_detach(%rip), %rax
	jz .Lannot_destroyed
	jmp *%rax
.Lannot_destroyed:
	ret
