/* The frame of the HTML report: one file that needs no other, and runs no script. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "report/page.h"

void html_begin(Page *page, const char *title);
/* `svg` is a whole SVG file; `kind` is "diagram" or "plot". */
void html_figure(Page *page, const char *kind, const char *svg);
/* With its lines and spaces as they are. */
void html_text(Page *page, const char *text, size_t size);
void html_end(Page *page);

#endif
