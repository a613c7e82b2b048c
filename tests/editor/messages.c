/* What the programs write: their messages become problems, and their output stays bounded. */
#include "core/problems.h"
#include "core/transcript.h"
#include "suite.h"

static void expect(const Problem *problem, Problem expected, const char *message) {
    ck_assert_int_eq(problem->gravity, expected.gravity);
    ck_assert_int_eq(problem->line, expected.line);
    ck_assert_int_eq(problem->column, expected.column);
    ck_assert_int_eq(problem->width, expected.width);
    ck_assert_str_eq(problem->message->str, message);
}

START_TEST(diagnostics_give_place_width_and_gravity) {
    g_autoptr(GPtrArray) problems =
        problems_read("programa.alg:7:17: erro semântico: falta 'caixs'\n"
                      "    7 |   rota ação -> caixs; // | ^~\n"
                      "      |                ^~~~~\n"
                      "programa.alg:2:10: note: there is a 'caixa'\n"
                      "programa.alg:123456:1: warning: unused\n"
                      "123456 | x\n"
                      "       | ^\n");
    ck_assert_uint_eq(problems->len, 3);
    expect(problems->pdata[0], (Problem){GRAVITY_ERROR, 7, 17, 5, NULL},
           "erro semântico: falta 'caixs'");
    expect(problems->pdata[1], (Problem){GRAVITY_NOTE, 2, 10, 0, NULL}, "note: there is a 'caixa'");
    expect(problems->pdata[2], (Problem){GRAVITY_WARNING, 123456, 1, 1, NULL}, "warning: unused");
}

START_TEST(errors_of_a_run_lose_the_private_names) {
    g_autoptr(GPtrArray) problems = problems_read("aviso: sobrecarga\n"
                                                  "programa.alg:9: erro: impasse\n"
                                                  "  um espera\n"
                                                  "/a b/run/programa: erro: valor ruim\n"
                                                  "Veja /a b/run/programa --help.\n");
    ck_assert_uint_eq(problems->len, 3);
    expect(problems->pdata[0], (Problem){.gravity = GRAVITY_WARNING}, "aviso: sobrecarga");
    expect(problems->pdata[1], (Problem){.line = 9}, "erro: impasse\n  um espera");
    expect(problems->pdata[2], (Problem){0}, "erro: valor ruim");
}

START_TEST(warnings_never_hide_the_final_error) {
    g_autoptr(GString) errors = g_string_new("");
    for (int i = 0; i < 3 * MOST_PROBLEMS; i++) g_string_append(errors, "aviso: sobrecarga\n");
    g_string_append(errors, "programa.alg:3: erro: fim\n");
    g_autoptr(GPtrArray) problems = problems_read(errors->str);
    ck_assert_uint_eq(problems->len, MOST_PROBLEMS + 1);
    expect(problems->pdata[MOST_PROBLEMS], (Problem){.line = 3}, "erro: fim");
}

static char *transcribe(const GString *output) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Transcript transcript;
    transcript_init(&transcript);
    for (size_t at = 0, size; at < output->len; at += size) {
        size = (size_t)g_rand_int_range(random, 1, 70000);
        transcript_add(&transcript, output->str + at, MIN(size, output->len - at));
    }
    char *text = transcript_text(&transcript);
    transcript_clear(&transcript);
    return text;
}

static GString *numbered_lines(int count) {
    GString *lines = g_string_new("");
    for (int i = 1; i <= count; i++) g_string_append_printf(lines, "nº %07d\n", i);
    return lines;
}

START_TEST(output_within_the_limit_is_whole) {
    g_autoptr(GString) output = numbered_lines(80000);
    g_autofree char *text = transcribe(output);
    ck_assert(g_str_equal(text, output->str));
}

START_TEST(a_flood_keeps_whole_lines_of_its_start_and_end) {
    g_autoptr(GString) output = numbered_lines(500000);
    g_autofree char *text = transcribe(output);
    ck_assert_uint_lt(strlen(text), 4 * TRANSCRIPT_PART);
    char *gap = strstr(text, "\n\n[… "), *end = strstr(text, " …]\n\nnº ");
    ck_assert(gap && end);
    gap[1] = '\0';
    ck_assert(g_str_has_prefix(output->str, text));
    ck_assert(g_str_has_suffix(output->str, strstr(end, "nº")));
}

START_TEST(any_bytes_become_short_lines_of_text) {
    g_autoptr(GString) output = g_string_new_len("\xFF\0", 2);
    for (int i = 0; i < 3 * TRANSCRIPT_LONGEST_LINE - 2; i++) g_string_append(output, "ç");
    g_autofree char *text = transcribe(output);
    ck_assert(g_utf8_validate(text, -1, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    ck_assert_uint_eq(g_strv_length(lines), 3);
    for (char **line = lines; *line; line++)
        ck_assert_int_eq(g_utf8_strlen(*line, -1), TRANSCRIPT_LONGEST_LINE);
}

TCase *messages_tests(void) {
    TCase *tests = tcase_create("messages");
    tcase_add_test(tests, diagnostics_give_place_width_and_gravity);
    tcase_add_test(tests, errors_of_a_run_lose_the_private_names);
    tcase_add_test(tests, warnings_never_hide_the_final_error);
    tcase_add_test(tests, output_within_the_limit_is_whole);
    tcase_add_test(tests, a_flood_keeps_whole_lines_of_its_start_and_end);
    tcase_add_test(tests, any_bytes_become_short_lines_of_text);
    return tests;
}
