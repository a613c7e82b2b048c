/* What ties the assembly to its source: comments for a reader, and line numbers for a debugger. */
#include "ir/passes.h"
#include "x86/emitter.h"

#include <string.h>
#include <utf8proc.h>

void annotate_file(Emitter *e) {
    for (int numbered = 0; numbered <= e->options.debug; numbered++) {
        fputs(numbered ? "\t.file 1 " : "\t.file ", e->out);
        ir_print_string(e->source->path, strlen(e->source->path), e->out);
        fputc('\n', e->out);
    }
    if (e->options.comment)
        fputs(
            "# %r15 holds the running simulation. A conditional jump to the end of a function is\n"
            "# a run-time check. The .cfi lines describe the frame to debuggers.\n",
            e->out);
}

void annotate_function(Emitter *e) {
    if (!e->options.comment) return;
    for (size_t i = 0; i < e->function->temporaries.count; i++) {
        IrTemporary temporary = e->function->temporaries.items[i];
        if (!temporary.name || !e->allocation.intervals[i].start) continue;
        fprintf(e->out, "\t# var %s: ", temporary.name);
        print_operand(e, operand_of(e, (IrValue){IR_TEMPORARY, temporary.type, .index = i}));
        fputc('\n', e->out);
    }
}

/* Only printable characters get through, so that a comment stays one. */
static void quote_line(Emitter *e, int line) {
    enum { LONGEST = 160 };
    Span span = source_line(e->source, line);
    const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)e->source->text;
    bool blank = true;
    fprintf(e->out, "# [%d] ", line);
    for (uint32_t at = span.start; at < span.end && at - span.start < LONGEST;) {
        utf8proc_int32_t c;
        utf8proc_ssize_t size = utf8proc_iterate(text + at, span.end - at, &c);
        blank = blank && (c == ' ' || c == '\t');
        if (size < 0 || utf8proc_category(c) == UTF8PROC_CATEGORY_CC) {
            if (!blank) fputc(' ', e->out);
        } else if (!blank) {
            fwrite(text + at, 1, (size_t)size, e->out);
        }
        at += size < 0 ? 1 : (uint32_t)size;
    }
    fputc('\n', e->out);
}

void annotate_line(Emitter *e, int line) {
    if (line == e->line) return;
    e->line = line;
    if (line <= 0 || (size_t)line > e->source->line_starts.count) return;
    if (e->options.comment) quote_line(e, line);
    if (e->options.debug) fprintf(e->out, "\t.loc 1 %d 0 is_stmt 1\n", line);
}
