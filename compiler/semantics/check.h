/* The semantic checks. A tree that leaves unit->error_count at 0 is ready to be lowered. */
#ifndef SEMANTICS_CHECK_H
#define SEMANTICS_CHECK_H

#include "syntax/syntax.h"

/* Needs parse(). Run it even after syntax errors, so that one run reports them all. */
void check(Unit *unit);
/* Needs check(). */
void dump_symbols(const Unit *unit, FILE *out);

#endif
