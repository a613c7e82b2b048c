/* From a unit's source to assembly, pass by pass. */
#ifndef DRIVER_PIPELINE_H
#define DRIVER_PIPELINE_H

#include "driver/options.h"
#include "support/unit.h"

#include <stdio.h>

/* Diagnostics go to standard error and dumps to standard output. `assembly` may be NULL. Returns
 * false if the program has errors. */
bool pipeline_run(Unit *unit, const CompilerOptions *options, FILE *assembly);

/* The bits of CompilerOptions.dumps for a pass, or for "all"; 0 for an unknown name. */
unsigned pipeline_dumps(const char *name);
/* To be freed. */
char *pipeline_names(void);

#endif
