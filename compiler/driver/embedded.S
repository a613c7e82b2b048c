/* The object that every simulation is linked with (see local.mk). The compiler carries it inside
 * itself, so it works wherever it is put and has no files of its own to find. */
	.section .rodata
	.globl embedded_runtime, embedded_runtime_end
embedded_runtime:
	.incbin "compiler/driver/runtime.o"
embedded_runtime_end:

	.section .note.GNU-stack, "", @progbits
