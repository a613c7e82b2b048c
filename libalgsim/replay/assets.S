/* The style and the script of the animation's page, each as one C string. */
	.section .rodata
	.globl animation_style, animation_script
animation_style:
	.incbin "replay/page/style.css"
	.byte 0
animation_script:
	.incbin "replay/page/history.js"
	.incbin "replay/page/layout.js"
	.incbin "replay/page/scene.js"
	.incbin "replay/page/player.js"
	.byte 0

	.section .note.GNU-stack, "", @progbits
