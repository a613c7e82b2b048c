#include "suite.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("random");
    suite_add_tcase(suite, bulk_tests());
    suite_add_tcase(suite, shape_tests());
    suite_add_tcase(suite, draw_tests());
    return suite;
}
