/* The scanner, and the agreement between words.h and the grammar's own lists. */
#include "suite.h"
#include "syntax/tokens.h"

#include <string.h>

#define AS_RESERVED(token, word, english) {T_##token, word, true},
#define AS_CONTEXTUAL(token, word, english) {T_##token, word, false},
static const struct {
    int kind;
    const char *word;
    bool reserved;
} words[] = {RESERVED_WORDS(AS_RESERVED) CONTEXTUAL_WORDS(AS_CONTEXTUAL) TYPE_WORDS(AS_CONTEXTUAL)};

static size_t errors_in(const char *format, const char *word) {
    Unit unit;
    char body[400];
    snprintf(body, sizeof body, format, word);
    compile_body(&unit, body);
    size_t errors = unit.error_count;
    unit_free(&unit);
    return errors;
}

START_TEST(the_grammar_spells_each_word_as_the_table_does) {
    for (size_t i = 0; i < COUNT_OF(words); i++)
        ck_assert_str_eq(token_spelling(words[i].kind), words[i].word);
    /* Words are the grammar's last tokens, so it has none that the tables lack. */
    ck_assert_str_eq(token_spelling(T_MISSING_END + (int)COUNT_OF(words)), "tarefa");
    ck_assert_str_eq(token_spelling(T_MISSING_END + (int)COUNT_OF(words) + 1), "NEGATION");
}
END_TEST

START_TEST(only_reserved_words_cannot_name_a_variable) {
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *word = words[i].word;
        ck_assert_msg((errors_in("inteiro %1$s; %1$s <- %1$s + 1; escreva(%1$s);", word) > 0) ==
                          words[i].reserved,
                      "%s", word);
        ck_assert_msg(errors_in("modelo %1$s {\"M\", \"M\", 1}; recurso %1$s filas %1$s {\"f\"};"
                                "defina disciplina %1$s 1 {FIFO}; defina tempo_de_servico 1;"
                                "defina tempo_entre_chegadas 2; defina tempo_de_simulacao 9;"
                                "simule %1$s;",
                                word) == 0,
                      "%s", word);
    }
}
END_TEST

static const Token *scanned(Unit *unit, const char *text) {
    *unit = (Unit){0};
    unit_set_text(unit, "t.alg", text, strlen(text));
    scan(unit);
    ck_assert_uint_eq(unit->error_count, 0);
    return unit->tokens.items;
}

START_TEST(words_ignore_case_and_accents_but_names_do_not) {
    Unit unit;
    const Token *tokens = scanned(&unit, "ENTÃO Faça ação ac\u0327a\u0303o acao Ação 队列 λ_2");
    ck_assert_int_eq(tokens[0].kind, T_THEN);
    ck_assert_int_eq(tokens[1].kind, T_DO);
    ck_assert_ptr_eq(tokens[2].name, tokens[3].name);
    ck_assert_ptr_ne(tokens[2].name, tokens[4].name);
    ck_assert_ptr_ne(tokens[2].name, tokens[5].name);
    ck_assert_str_eq(tokens[6].name->text, "队列");
    ck_assert_str_eq(tokens[7].name->text, "λ_2");
    unit_free(&unit);
}
END_TEST

START_TEST(literals_have_their_values) {
    Unit unit;
    const Token *tokens =
        scanned(&unit, "9223372036854775807 5.0 .5 5. 1e6 2.5E-1 \"a\\n\\t\\\"\\\\\" “slide” "
                       "\"um “dentro” de outro\" “misto\"");
    ck_assert_int_eq(tokens[0].value.integer, INT64_MAX);
    const double reals[] = {5, 0.5, 5, 1e6, 0.25};
    for (size_t i = 0; i < COUNT_OF(reals); i++)
        ck_assert_double_eq(tokens[1 + i].value.real, reals[i]);
    const char *texts[] = {"a\n\t\"\\", "slide", "um “dentro” de outro", "misto"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_str_eq(tokens[6 + i].value.text, texts[i]);
    unit_free(&unit);
}
END_TEST

START_TEST(every_line_end_counts_once) {
    Unit unit;
    const Token *tokens = scanned(
        &unit, "\xEF\xBB\xBFum\r\ndois // \xE7\xE3o\rtres\xC2\xA0/* \xFF\n */ senao\nse senao se");
    const int lines[] = {1, 2, 3, 4, 5, 5};
    for (size_t i = 0; i < COUNT_OF(lines); i++) ck_assert_int_eq(tokens[i].span.line, lines[i]);
    ck_assert_int_eq(tokens[3].kind, T_ELSE);
    ck_assert_int_eq(tokens[5].kind, T_ELSE_IF);
    unit_free(&unit);
}
END_TEST

START_TEST(other_encodings_get_one_error) {
#define BYTES(text)                                                                                \
    { text, sizeof text - 1 }
    static const struct {
        const char *text;
        size_t size;
    } files[] = {BYTES("algoritmo a\xE7\xE3o servi\xE7o fimalgoritmo"),
                 BYTES("algoritmo a escreva(\"n\xE3o\"); fimalgoritmo"),
                 BYTES("algoritmo a escreva(\"c\xE2mara\"); fimalgoritmo"),
                 BYTES("\xFF\xFEx\0y\0"),
                 BYTES("x\0y\0"),
                 BYTES("\0x\0y")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Unit unit;
        compile_text(&unit, LANGUAGE_PT, files[i].text, files[i].size);
        ck_assert_uint_eq(unit.error_count, 1);
        ck_assert_ptr_nonnull(strstr(printed_diagnostics(&unit), "salve-o como UTF-8"));
        unit_free(&unit);
    }
}
END_TEST

START_TEST(the_caret_counts_display_columns) {
    Unit unit;
    const char *text = "algoritmo t\n  texto ç队 <- \"\033\" + nada;\nfimalgoritmo";
    compile_text(&unit, LANGUAGE_EN, text, strlen(text));
    ck_assert_str_eq(printed_diagnostics(&unit),
                     "t.alg:2:21: semantic error: 'nada' was not declared\n"
                     "    2 |   texto ç队 <- \"?\" + nada;\n"
                     "      |                      ^~~~\n");
    unit_free(&unit);
}
END_TEST

void add_word_tests(TCase *tests) {
    tcase_add_test(tests, the_grammar_spells_each_word_as_the_table_does);
    tcase_add_test(tests, only_reserved_words_cannot_name_a_variable);
    tcase_add_test(tests, words_ignore_case_and_accents_but_names_do_not);
    tcase_add_test(tests, literals_have_their_values);
    tcase_add_test(tests, every_line_end_counts_once);
    tcase_add_test(tests, other_encodings_get_one_error);
    tcase_add_test(tests, the_caret_counts_display_columns);
}
