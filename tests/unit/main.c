#include "unit.h"

#include <stdlib.h>

int main(void) {
    /* No test is timed: Check's default of 4 s would fail a correct one on a busy machine. */
    setenv("CK_DEFAULT_TIMEOUT", "600", 0);
    SRunner *runner = srunner_create(unit_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
