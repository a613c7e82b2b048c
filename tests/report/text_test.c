/* What the text report says, and that nothing makes it wider than 80 columns. */
#include "fixture.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <wchar.h>

static void expect_in_order(const char *text, const char *const *phrases) {
    for (const char *rest = text; *phrases; phrases++) {
        rest = strstr(rest, *phrases);
        ck_assert_msg(rest, "no '%s' in its place in:\n%.3000s", *phrases, text);
        rest += strlen(*phrases);
    }
}

#define EXPECT_TEXT(fixture, language_, parts_, ...)                                               \
    do {                                                                                           \
        char *text = printed(&(ReportOptions){.language = (language_), .algorithm = "teste"},      \
                             &(Report){.results = &(fixture)->results, .parts = (parts_)}, 1);     \
        expect_in_order(text, (const char *[]){__VA_ARGS__, NULL});                                \
        free(text);                                                                                \
    } while (0)

START_TEST(one_queue_follows_the_monograph) {
    Fixture *fixture = fixture_new((Shape){"cpu", {"f"}, 0, true});
    size_t row = fixture->model.centres.items->row;
    fixture_set(fixture, row, ALGSIM_METRIC_MEAN_WAIT, (Estimate){1.83421, NAN, NAN, 5.0 / 3});
    fixture_set(fixture, row, ALGSIM_METRIC_CUSTOMERS, (Estimate){12, NAN, NAN, NAN});
    fixture->results.far_from_steady_state = true;
    EXPECT_TEXT(fixture, LANGUAGE_PT, REPORT_FIGURES, "M/M/2", "exponencial, média 5 min",
                "semente 7", "Tempo médio de espera ", " 1.834 ", " 1.667\n",
                "Probabilidade de espera", "Probabilidade de servidor ocioso",
                "Tempo médio de serviço", "Tempo médio entre chegadas",
                "Tempo médio de espera para os que esperam", "Tempo médio do cliente no sistema",
                "Número de clientes", " 12\n", "regime estacionário", "curta", "Sem intervalos",
                "-r 30", "Relógio simulado: 60 min", "Tempo de máquina");
    EXPECT_TEXT(fixture, LANGUAGE_EN, REPORT_FIGURES, "exponential, mean 5 min", "seed 7",
                "Mean waiting time", "steady state", "Simulated clock: 60 min");
    fixture_free(fixture);
}
END_TEST

START_TEST(states_give_the_time_itself) {
    Fixture *fixture = fixture_new((Shape){"cpu", {"f"}, 0, true});
    fixture_set(fixture, fixture->model.network_row, ALGSIM_METRIC_DURATION,
                (Estimate){60, NAN, NAN, NAN});
    fixture->results.centres->states.items =
        (Estimate[]){{0.25, NAN, NAN, NAN}, {0.75, NAN, NAN, NAN}};
    fixture->results.centres->states.count = 2;
    EXPECT_TEXT(fixture, LANGUAGE_PT, REPORT_STATES, "Estados de cpu", "15.00", "0.250000", "45.00",
                "0.7500");
    fixture_free(fixture);
}
END_TEST

START_TEST(a_long_array_is_shown_in_brief) {
    Fixture *fixture = fixture_new((Shape){"disco", {"a", "b"}, 1000, false});
    LIST_EACH (centre, fixture->model.centres)
        fixture_set(fixture, centre->row, ALGSIM_METRIC_UTILISATION,
                    (Estimate){centre->member == 700 ? 1
                               : centre->member == 3 ? 0
                                                     : 0.5,
                               NAN, NAN, NAN});
    fixture->results.centres[699] = (CentreResults){.load = 1.25, .overloaded = true};
    EXPECT_TEXT(fixture, LANGUAGE_PT, REPORT_FIGURES, "disco[1..1000]", "0.5000", "[700]", "[3]",
                "Gargalo: disco[700]", "sobrecarregado (carga 1.25", "--format csv");
    char *warning = report_warnings(&(ReportOptions){.language = LANGUAGE_EN},
                                    &(Report){.results = &fixture->results});
    expect_in_order(warning, (const char *[]){"warning: centre 'disco[700]' is overloaded", NULL});
    free(warning);
    fixture_free(fixture);
}
END_TEST

static const char *random_name(Arena *arena, uint64_t *state) {
    static const char *const pieces[] = {"a", "ção", "队列", "e\u0301", " ",
                                         "_", "\n",  "\t",   "\xff",    "%s"};
    const char *name = "n";
    for (uint64_t left = next_random(state) % (1U << next_random(state) % 8); left; left--)
        name = arena_printf(arena, "%s%s", name, pieces[next_random(state) % COUNT_OF(pieces)]);
    return name;
}

static double random_number(uint64_t *state) {
    if (next_random(state) % 6 == 0) return NAN;
    return ((double)(next_random(state) % 2001) - 1000) / 7 *
           pow(10, (double)(next_random(state) % 30) - 15);
}

/* The C library measures, so that the width does not rest on the code under test. */
static void expect_narrow(char *text) {
    for (char *rest, *line = strtok_r(text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        wchar_t wide[512];
        size_t length = mbstowcs(wide, line, COUNT_OF(wide));
        int width = length < COUNT_OF(wide) ? wcswidth(wide, length) : -1;
        if (width < 0 || width > 80) ck_abort_msg("%d columns: %s", width, line);
    }
}

static void fill_at_random(Fixture *fixture, uint64_t *state) {
    for (size_t row = 0; row < fixture->model.row_count; row++)
        for (AlgSimMetric metric = 0; metric < ALGSIM_METRIC_MEAN; metric++) {
            double value = random_number(state), margin = fabs(random_number(state));
            fixture_set(fixture, row, metric,
                        (Estimate){value, value - margin, value + margin, random_number(state)});
        }
    fixture->results.is_difference = next_random(state) % 2;
    fixture->results.centres->overloaded = next_random(state) % 2;
    fixture->results.intervals = next_random(state) % 4;
}

START_TEST(any_names_and_numbers_fit) {
    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    uint64_t state = 3;
    for (int round = 0; round < 200; round++) {
        Arena arena = {0};
        bool one_queue = round % 3 == 0;
        Fixture *fixture = fixture_new(
            (Shape){random_name(&arena, &state),
                    {random_name(&arena, &state), one_queue ? NULL : random_name(&arena, &state)},
                    one_queue ? 0 : (double)(next_random(&state) % 12),
                    one_queue});
        fill_at_random(fixture, &state);
        fixture->results.unit = random_name(&arena, &state);
        ReportColumn columns[] = {{random_name(&arena, &state), .sweep = 1},
                                  {random_name(&arena, &state), .sweep = round % 5 ? 2 : 0}};
        ReportValue values[] = {
            {true, ALGSIM_TYPE_TEXT, {.pointer = (char *)random_name(&arena, &state)}},
            {true, ALGSIM_TYPE_REAL, {.real = random_number(&state)}}};
        ReportOptions options = {.language = round % 2,
                                 .algorithm = random_name(&arena, &state),
                                 .columns = columns,
                                 .column_count = 2,
                                 .compact = round % 4 > 1};
        char *text =
            printed(&options, &(Report){.results = &fixture->results, .values = values}, 1);
        ck_assert_msg(!strstr(text, "nan"), "%.3000s", text);
        expect_narrow(text);
        free(text);
        fixture_free(fixture);
        arena_free(&arena);
    }
}
END_TEST

TCase *text_tests(void) {
    TCase *tests = tcase_create("text");
    tcase_add_test(tests, one_queue_follows_the_monograph);
    tcase_add_test(tests, states_give_the_time_itself);
    tcase_add_test(tests, a_long_array_is_shown_in_brief);
    tcase_add_test(tests, any_names_and_numbers_fit);
    return tests;
}
