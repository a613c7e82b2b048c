#include "core/transcript.h"

void transcript_init(Transcript *transcript) {
    *transcript = (Transcript){g_string_new(""), g_string_new(""), 0};
}

void transcript_clear(Transcript *transcript) {
    g_string_free(transcript->start, TRUE);
    g_string_free(transcript->end, TRUE);
}

void transcript_add(Transcript *transcript, const char *bytes, size_t size) {
    size_t first = MIN(size, TRANSCRIPT_PART - transcript->start->len);
    GString *end = transcript->end;
    g_string_append_len(transcript->start, bytes, (gssize)first);
    g_string_append_len(end, bytes + first, (gssize)(size - first));
    /* Trimming only at twice the size keeps the copying linear. */
    if (end->len > 2 * TRANSCRIPT_PART) g_string_erase(end, 0, (gssize)end->len - TRANSCRIPT_PART);
    transcript->size += size;
}

static char *break_long_lines(const char *text) {
    GString *broken = g_string_new("");
    int column = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        column = *at == '\n' ? 0 : column + 1;
        if (column > TRANSCRIPT_LONGEST_LINE) {
            g_string_append_c(broken, '\n');
            column = 1;
        }
        g_string_append_unichar(broken, g_utf8_get_char(at));
    }
    return g_string_free(broken, FALSE);
}

char *transcript_text(const Transcript *transcript) {
    const GString *start = transcript->start, *end = transcript->end;
    g_autoptr(GString) all = g_string_new_len(start->str, (gssize)start->len);
    size_t start_size = start->len, end_size = end->len;
    if (transcript->size > start_size + end_size) {
        /* Half of a number would pass for a number, so the cuts fall between lines. */
        const char *last = memrchr(start->str, '\n', start->len);
        const char *first = memchr(end->str, '\n', end->len);
        if (last) start_size = (size_t)(last - start->str) + 1;
        if (first) end_size -= (size_t)(first - end->str) + 1;
        g_autofree char *amount = g_format_size(transcript->size - start_size - end_size);
        g_string_truncate(all, start_size);
        g_string_append_printf(all, SAY("\n[… %s omitidos …]\n\n", "\n[… %s left out …]\n\n"),
                               amount);
    }
    g_string_append_len(all, end->str + end->len - end_size, (gssize)end_size);
    g_autofree char *valid = g_utf8_make_valid(all->str, (gssize)all->len);
    return break_long_lines(valid);
}
