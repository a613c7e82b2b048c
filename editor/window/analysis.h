/* The language server's reading of a buffer, for completion and hover help. */
#ifndef WINDOW_ANALYSIS_H
#define WINDOW_ANALYSIS_H

#include "server/assist.h"

#include <gtksourceview/gtksource.h>

typedef struct CursorAnalysis {
    Unit unit;
    const Outline *outline;
    uint32_t offset; /* of the cursor */
} CursorAnalysis;

/* Of the text as it is now, with the cursor at this place. It is a GRcBox. */
CursorAnalysis *analysis_new(const GtkTextIter *place);
void analysis_release(CursorAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CursorAnalysis, analysis_release)

#endif
