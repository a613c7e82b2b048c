/* The parts of the editor that need no window. */
#include "suite.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("editor");
    suite_add_tcase(suite, files_tests());
    suite_add_tcase(suite, messages_tests());
    suite_add_tcase(suite, parameters_tests());
    return suite;
}
