/* The network's diagram: results in, a graph in Graphviz's dot language out. */
#ifndef REPORT_DIAGRAM_H
#define REPORT_DIAGRAM_H

#include "report/page.h"
#include "stats/results.h"

/* Graphviz takes far more than linear time, so larger graphs are only written as .dot. */
enum { DIAGRAM_MOST_ARROWS = 600 };

/* Writes to the page's stream, and returns the count of edges or of boxes, whichever is larger. */
size_t diagram_write(Page *page, const Results *results);

#endif
