#include "fixture.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("report");
    suite_add_tcase(suite, decimal_tests());
    suite_add_tcase(suite, records_tests());
    suite_add_tcase(suite, text_tests());
    suite_add_tcase(suite, trace_tests());
    return suite;
}
