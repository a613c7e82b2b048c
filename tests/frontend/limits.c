/* Programs at the stated limits, and long ones that have none. */
#include "suite.h"

#include <stdlib.h>
#include <string.h>

typedef struct Shape {
    const char *before, *opening, *middle, *closing, *after;
} Shape;

static void compile_shape(Unit *unit, const Shape *shape, int count) {
    char *body;
    size_t size;
    FILE *out = open_memstream(&body, &size);
    fprintf(out, "inteiro x, v[1]; logico b; %s", shape->before);
    for (int i = 0; i < count; i++) fputs(shape->opening, out);
    fputs(shape->middle, out);
    for (int i = 0; i < count; i++) fputs(shape->closing, out);
    fputs(shape->after, out);
    fclose(out);
    compile_body(unit, body);
    free(body);
}

static const Shape nested[] = {{"x <- ", "(", "x", ")", ";"},
                               {"x <- ", "(1 + 2 * ", "x", ")", ";"},
                               {"x <- ", "- ", "x", "", ";"},
                               {"b <- ", "nao ", "b", "", ";"},
                               {"x <- ", "x ^ ", "x", "", ";"},
                               {"x <- ", "abs(", "x", ")", ";"},
                               {"x <- ", "v[", "x", "]", ";"},
                               {"", "se b entao ", "", "fimse ", ""},
                               {"", "para i de 1 ate 2 faca ", "", "fimpara ", ""},
                               {"", "procedimento p() ", "x <- 1;", "fimprocedimento ", ""}};

START_TEST(nesting_stops_at_its_limit) {
    Unit unit;
    compile_shape(&unit, &nested[_i], MAX_NESTING);
    ck_assert_msg(!unit.error_count, "%s", printed_diagnostics(&unit));
    require_lowering(&unit);
    unit_free(&unit);
    const int too_deep[] = {MAX_NESTING + 1, 100 * MAX_NESTING};
    for (size_t i = 0; i < COUNT_OF(too_deep); i++) {
        compile_shape(&unit, &nested[_i], too_deep[i]);
        ck_assert_uint_eq(unit.error_count, 1);
        ck_assert_ptr_nonnull(strstr(printed_diagnostics(&unit), "limite de 1000"));
        unit_free(&unit);
    }
}
END_TEST

static const Shape flat[] = {
    {"x <- ", "x * 2 - ", "x", "", ";"},      {"x <- ", "x * 2.0 mod ", "x", "", ";"},
    {"b <- ", "b e x > 1 ou ", "b", "", ";"}, {"se b entao ", "senao se b entao ", "", "", "fimse"},
    {"real w[] <- [", "x, ", "x", "", "];"},  {"escreva(", "x, ", "x", "", ");"}};

START_TEST(length_is_not_nesting) {
    Unit unit;
    compile_shape(&unit, &flat[_i], 50000);
    ck_assert_msg(!unit.error_count, "%s", printed_diagnostics(&unit));
    require_lowering(&unit);
    unit_free(&unit);
}
END_TEST

START_TEST(the_source_stops_at_its_limit) {
    const char program[] = "algoritmo t fimalgoritmo";
    char *text = memory_resize(NULL, MAX_SOURCE_BYTES + 1, 1);
    memset(text, ' ', MAX_SOURCE_BYTES + 1);
    memcpy(text, program, sizeof program - 1);
    for (size_t over = 0; over <= 1; over++) {
        Unit unit;
        compile_text(&unit, LANGUAGE_PT, text, MAX_SOURCE_BYTES + over);
        ck_assert_uint_eq(unit.error_count, over);
        ck_assert_uint_eq(strstr(printed_diagnostics(&unit), "16 MiB") != NULL, over);
        unit_free(&unit);
    }
    free(text);
}
END_TEST

START_TEST(a_flood_of_errors_is_counted_but_not_printed) {
    Unit unit;
    compile_shape(&unit, &(Shape){"", "x <- b;\n", "", "", ""}, 5 * MAX_DIAGNOSTICS);
    ck_assert_ptr_nonnull(strstr(printed_diagnostics(&unit), "5000 erros ao todo"));
    unit_free(&unit);
}
END_TEST

void add_limit_tests(TCase *tests) {
    tcase_add_loop_test(tests, nesting_stops_at_its_limit, 0, COUNT_OF(nested));
    tcase_add_loop_test(tests, length_is_not_nesting, 0, COUNT_OF(flat));
    tcase_add_test(tests, the_source_stops_at_its_limit);
    tcase_add_test(tests, a_flood_of_errors_is_counted_but_not_printed);
}
