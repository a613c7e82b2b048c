#include "suite.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("front end");
    TCase *tests = tcase_create("all");
    add_word_tests(tests);
    add_program_tests(tests);
    add_fact_tests(tests);
    add_limit_tests(tests);
    suite_add_tcase(suite, tests);
    return suite;
}
