#include "window/analysis.h"

CursorAnalysis *analysis_new(const GtkTextIter *place) {
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(gtk_text_iter_get_buffer(place), &start, &end);
    g_autofree char *text = gtk_text_iter_get_slice(&start, &end);
    const char *cursor = g_utf8_offset_to_pointer(text, gtk_text_iter_get_offset(place));

    CursorAnalysis *analysis = g_rc_box_new0(CursorAnalysis);
    Unit *unit = &analysis->unit;
    unit->language = language_from_environment();
    unit_set_text(unit, "", text, strlen(text));
    /* Counted from the end, since the unit drops a byte-order mark. */
    analysis->offset = (uint32_t)(unit->source.size - MIN(strlen(cursor), unit->source.size));
    analysis->outline = outline_read(unit, analysis->offset);
    return analysis;
}

static void clear(void *analysis) { unit_free(&((CursorAnalysis *)analysis)->unit); }

void analysis_release(CursorAnalysis *analysis) { g_rc_box_release_full(analysis, clear); }
