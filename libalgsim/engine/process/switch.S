/* Switching between stacks; stacks.h gives the C signatures. Each side is left by a jump rather than a
 * return, which the processor would always mispredict. */

.macro function name
    .globl \name
    .type \name, @function
    .p2align 4
\name:
.endm

.macro save_in place
    .irp register, rbp, rbx, r12, r13, r14, r15
    push %\register
    .endr
    mov %rsp, (\place)
.endm

.macro restore_and_leave
    .irp register, r15, r14, r13, r12, rbx, rbp, rcx
    pop %\register
    .endr
    jmp *%rcx
.endm

    .text

function stack_start /* (scheduler, top, body, sim, arguments) */
    .cfi_startproc
    .cfi_undefined rip /* a backtrace ends here */
    save_in %rdi
    lea -16(%rsi), %rsp
    mov %rdi, (%rsp)
    mov %rcx, %rdi
    mov %r8, %rsi
    call *%rdx
    mov (%rsp), %rdi
    mov (%rdi), %rsp
    xor %eax, %eax
    restore_and_leave
    .cfi_endproc

function stack_switch_real
function stack_switch /* (from, to, result) */
    save_in %rdi
    mov %rsi, %rsp
    mov %rdx, %rax
    movq %rdx, %xmm0
    restore_and_leave

    .section .note.GNU-stack, "", @progbits
