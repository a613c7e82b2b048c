/* --plot, --diagram and --html: results in, files out, through gnuplot and Graphviz. */
#ifndef REPORT_PICTURES_H
#define REPORT_PICTURES_H

#include "report/report.h"

/* The files to write; NULL where not asked for. */
typedef struct PicturePaths {
    const char *plot, *diagram, *html;
} PicturePaths;

/* For before the run. Each returns NULL, or a cause (without "erro:") to be freed. */
char *pictures_check_names(const PicturePaths *paths, Language language);    /* wrong usage */
char *pictures_check_programs(const PicturePaths *paths, Language language); /* an error */

/* How many batches Results.timeline should have. It and Results.pooled are read only for the plot
 * and the page of a single scenario, and a panel whose sample is NULL is left out. */
enum { PICTURES_TIMELINE_BATCHES = 200 };

/* The paths and options must outlive it. With several scenarios, it draws a sweep. */
typedef struct Pictures Pictures;
Pictures *pictures_new(const PicturePaths *paths, const ReportOptions *options,
                       size_t scenario_count);
/* Takes what it needs from the last simulation of a scenario (from 0); a later call for the same
 * scenario replaces it. Threads may add different scenarios at once, in any order. Fails as
 * report_check_metric does. */
void pictures_add(AlgSim *sim, Pictures *pictures, size_t scenario, const Report *report);
/* Writes each file whole or not at all, from the scenarios that were added, or fails. `text` is
 * what escreva wrote, of which the page shows the first PICTURES_MOST_TEXT bytes. */
enum { PICTURES_MOST_TEXT = 100000 };
void pictures_write(AlgSim *sim, const Pictures *pictures, const char *text);
void pictures_free(Pictures *pictures);

#endif
