/* The language server's reading of a buffer, for completion and hover help. */
#ifndef WINDOW_ANALYSIS_H
#define WINDOW_ANALYSIS_H

#include "server/assist.h"

#include <gtksourceview/gtksource.h>

typedef struct Analysis {
    Unit unit;
    const Outline *outline;
    uint32_t offset; /* of the cursor */
} Analysis;

/* Of the text as it is now, with the cursor at this place. It is a GRcBox. */
Analysis *analysis_new(const GtkTextIter *place);
void analysis_release(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_release)

#endif
