/* Switching between stacks; stacks.h gives the C signatures, and process.c checks the offsets.
 *
 * The processor predicts returns from a stack of its own. It would be wrong after a switch, and a call
 * that never returns slows the calls after it. So whatever may switch is entered and left by jumps. */

#define SIM_STACK_LIMIT 8
#define PROCESS_TYPE 16
#define PROCESS_SAVED 24
#define TYPE_BODY 8

.macro function name
    .globl \name
    .type \name, @function
    .p2align 4
\name:
.endm

.macro jump_into target
    lea 9f(%rip), %r11
    push %r11
    jmp \target
    nop /* a debugger looks up the byte before a return address */
9:
.endm

    .text

function stack_return_real
function stack_return /* (result) */
    mov %rdi, %rax
    movq %rdi, %xmm0
    pop %rcx
    jmp *%rcx

function stack_call
    jump_into stack_switch
    ret

function stack_switch_real
function stack_switch /* (from, to, result, sim) */
    .irp register, rbp, rbx, r12, r13, r14, r15
    push %\register
    .endr
    pushq SIM_STACK_LIMIT(%rcx)
    mov %rsp, (%rdi)
    mov (%rsi), %rsp
    popq SIM_STACK_LIMIT(%rcx)
    mov %rdx, %rax
    movq %rdx, %xmm0
    /* In compiled programs %r15 is the AlgSim on both sides. Leaving it alone then lets the next
     * process's loads start before the processor knows which stack it is on. */
    pop %rcx
    cmp %rcx, %r15
    jne 2f
1:  .irp register, r14, r13, r12, rbx, rbp, rcx
    pop %\register
    .endr
    jmp *%rcx
2:  mov %rcx, %r15
    jmp 1b

function stack_entry /* resumed from an EntryFrame */
    .cfi_startproc
    .cfi_undefined rip /* a backtrace ends here */
    mov %r15, %rdi
    mov PROCESS_SAVED(%r14), %rsi
    mov PROCESS_TYPE(%r14), %rax
    jump_into *TYPE_BODY(%rax)
    mov %r15, %rdi
    mov %r14, %rsi
    jump_into process_end@PLT
    jmp stack_entry
    .cfi_endproc

    .section .note.GNU-stack, "", @progbits
