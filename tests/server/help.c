/* The table of hover help and the language's words match one another. */
#include "../unit/unit.h"
#include "base/arena.h"
#include "server/vocabulary.h"

#include <string.h>

static bool is_sentence(const char *text) { return *text && text[strlen(text) - 1] == '.'; }

START_TEST(every_word_has_help_in_both_languages) {
    Arena arena = {0};
    const char *lacking = "";
    EACH_WORD (word) {
        const Help *help = word_help(word);
        if (!help || !is_sentence(help->portuguese) || !is_sentence(help->english) ||
            strcmp(help->portuguese, help->english) == 0)
            lacking = arena_printf(&arena, "%s %s", lacking, word->key);
    }
    ck_assert_msg(!*lacking, "compiler/server/help.c lacks:%.2000s", lacking);
    arena_free(&arena);
}
END_TEST

START_TEST(all_help_is_of_some_word) {
    Arena arena = {0};
    const char *unused = "";
    for (const Help *help = help_table; help < help_table + help_table_size; help++) {
        bool used = false;
        EACH_WORD (word) used |= word_help(word) == help;
        if (!used) unused = arena_printf(&arena, "%s %s", unused, help->key);
    }
    ck_assert_msg(!*unused, "no word has this help:%.2000s", unused);
    arena_free(&arena);
}
END_TEST

Suite *unit_suite(void) {
    TCase *tests = tcase_create("help");
    tcase_add_test(tests, every_word_has_help_in_both_languages);
    tcase_add_test(tests, all_help_is_of_some_word);
    Suite *suite = suite_create("server");
    suite_add_tcase(suite, tests);
    return suite;
}
