#ifndef TESTS_EDITOR_SUITE_H
#define TESTS_EDITOR_SUITE_H

#include "../unit/unit.h"

TCase *files_tests(void);
TCase *messages_tests(void);
TCase *parameters_tests(void);

#endif
