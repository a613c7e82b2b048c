/* The front end's tests, which compile in memory. */
#ifndef FRONTEND_SUITE_H
#define FRONTEND_SUITE_H

#include "../unit/unit.h"
#include "semantics/check.h"

/* Scans, parses and checks. Free the unit afterwards. */
void compile_text(Unit *unit, Language language, const char *text, size_t size);
/* The same, for statements that are put between algoritmo and fimalgoritmo on their first line. */
void compile_body(Unit *unit, const char *body);
/* What algsimc would print, kept in the unit's arena. */
const char *printed_diagnostics(Unit *unit);
/* Fails the test unless a program without errors gives valid IR. */
void require_lowering(Unit *unit);

void add_word_tests(TCase *tests);
void add_program_tests(TCase *tests);
void add_fact_tests(TCase *tests);
void add_limit_tests(TCase *tests);

#endif
