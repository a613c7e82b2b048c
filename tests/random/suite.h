#ifndef TESTS_RANDOM_SUITE_H
#define TESTS_RANDOM_SUITE_H

#include "../unit/unit.h"

TCase *bulk_tests(void);
TCase *shape_tests(void);
TCase *draw_tests(void);

#endif
