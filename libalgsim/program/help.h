/* What a simulation says about itself. */
#ifndef PROGRAM_HELP_H
#define PROGRAM_HELP_H

#include "base/context.h"

void help_print(FILE *stream, const AlgSimProgram *program, const char *command, Language language);
void help_print_version(FILE *stream, const AlgSimProgram *program);
/* For other programs to read: the name, type and default of each, between tabs. */
void help_list_parameters(FILE *stream, const AlgSimProgram *program);

#endif
