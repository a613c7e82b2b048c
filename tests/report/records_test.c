/* CSV and JSON, byte for byte. */
#include "fixture.h"
#include "report/quoting.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#define HEADER "cenario,centro,classe,metrica,valor,ic_inf,ic_sup,exato"

static Fixture *shop(void) {
    Fixture *fixture = fixture_new((Shape){"caixa", {"geral"}, 0, false});
    fixture_set(fixture, fixture->model.centres.items->row, ALGSIM_METRIC_MEAN_WAIT,
                (Estimate){2.0 / 3, 0.5, 1e20, NAN});
    fixture_set(fixture, fixture->model.network_row, ALGSIM_METRIC_MEAN_RESPONSE,
                (Estimate){NAN, NAN, NAN, 4});
    return fixture;
}

START_TEST(csv_has_totals_and_the_only_class) {
    Fixture *fixture = shop();
    ReportColumn columns[] = {{"valor", .sweep = 1},
                              {.name = "parametro_valor"},
                              {.name = "nome"},
                              {.name = "ok"},
                              {.name = "n"}};
    ReportValue values[] = {{true, ALGSIM_TYPE_REAL, {.real = -0.5}},
                            {true, ALGSIM_TYPE_REAL, {.real = INFINITY}},
                            {true, ALGSIM_TYPE_TEXT, {.pointer = "=1+1"}},
                            {true, ALGSIM_TYPE_LOGICAL, {.integer = 1}},
                            {0}};
    ReportOptions options = {.format = REPORT_CSV, .columns = columns, .column_count = 5};
    char *csv = printed(&options, &(Report){.results = &fixture->results, .values = values}, 1);
#define TAIL ",-0.5,infinito,'=1+1,verdadeiro,\n"
    ck_assert_str_eq(csv,
                     HEADER ",parametro_parametro_valor,parametro_valor,nome,ok,n\n"
                            "1,caixa,*,espera_media,0.6666666667,0.5,1e+20," TAIL
                            "1,caixa,geral,espera_media,0.6666666667,0.5,1e+20," TAIL
                            "1,*,*,resposta_media,,,,4" TAIL "1,*,geral,resposta_media,,,,4" TAIL);
    free(csv);
    fixture_free(fixture);
}
END_TEST

START_TEST(replications_share_their_report_number) {
    Fixture *fixture = fixture_new((Shape){"cpu", {"f"}, 0, true});
    fixture_set(fixture, fixture->model.centres.items->row, ALGSIM_METRIC_CUSTOMERS,
                (Estimate){12, NAN, NAN, NAN});
    Report reports[3];
    for (uint64_t i = 0; i < 3; i++)
        reports[i] = (Report){.results = &fixture->results, .replication = 1 + i % 2};
    ReportOptions options = {.format = REPORT_CSV, .algorithm = "a", .per_replication = true};
    char *csv = printed(&options, reports, 3);
    ck_assert_str_eq(
        csv, "cenario,replicacao,centro,classe,metrica,valor,ic_inf,ic_sup,exato\n"
             "1,1,cpu,*,clientes,12,,,\n1,2,cpu,*,clientes,12,,,\n2,1,cpu,*,clientes,12,,,\n");

    options.format = REPORT_JSON;
    char *text = printed(&options, reports, 3);
    json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    int first, second, third;
    ck_assert_int_eq(json_unpack(document, "{s:[{s:[{s:i},{s:i}!]},{s:[{s:i}!]}!]}", "cenarios",
                                 "resultados", "replicacao", &first, "replicacao", &second,
                                 "resultados", "replicacao", &third),
                     0);
    ck_assert(first == 1 && second == 2 && third == 1);
    json_decref(document);
    free(text);
    free(csv);
    fixture_free(fixture);
}
END_TEST

/* As after Ctrl-C. */
START_TEST(json_is_whole_after_any_number_of_reports) {
    Fixture *fixture = shop();
    ReportColumn column = {"nome", .sweep = 1};
    ReportValue value = {true, ALGSIM_TYPE_TEXT, {.pointer = "\"a\\\n\xff"}};
    Report report = {.results = &fixture->results, .values = &value};
    ReportOptions options = {
        .format = REPORT_JSON, .algorithm = "ação", .columns = &column, .column_count = 1};
    char *text = printed(&options, (Report[]){report, report, report}, (size_t)_i);
    json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, NULL), *scenarios;
    int format;
    const char *algorithm, *name;
    ck_assert_int_eq(json_unpack(document, "{s:i,s:s,s:o!}", "formato", &format, "algoritmo",
                                 &algorithm, "cenarios", &scenarios),
                     0);
    ck_assert_int_eq(format, 1);
    ck_assert_str_eq(algorithm, "ação");
    ck_assert_uint_eq(json_array_size(scenarios), (size_t)_i);
    for (size_t i = 0; i < (size_t)_i; i++) {
        int seed;
        double wait;
        ck_assert_int_eq(json_unpack(json_array_get(scenarios, i), "{s:{s:s!},s:i,s:[{s:F,s:n}]!}",
                                     "parametros", "nome", &name, "semente", &seed, "resultados",
                                     "valor", &wait, "exato"),
                         0);
        ck_assert_str_eq(name, "\"a\\\n\uFFFD");
        ck_assert(seed == 7 && wait == 0.6666666667);
    }
    json_decref(document);
    free(text);
    fixture_free(fixture);
}
END_TEST

START_TEST(csv_of_no_reports_is_its_header) {
    char *csv = printed(&(ReportOptions){.format = REPORT_CSV}, NULL, 0);
    ck_assert_str_eq(csv, HEADER "\n");
    free(csv);
}
END_TEST

static const char *const cells[][2] = {{"disco[2]", "disco[2]"},
                                       {"a,b", "\"a,b\""},
                                       {"diz \"oi\"", "\"diz \"\"oi\"\"\""},
                                       {"a\nb", "\"a\nb\""},
                                       {"+55", "'+55"},
                                       {"-x", "'-x"},
                                       {"@SOMA(1)", "'@SOMA(1)"},
                                       {" =A1", "\"' =A1\""},
                                       {"\t=A1", "\"'\t=A1\""},
                                       {"", ""}};

START_TEST(cells_stay_text) {
    Arena arena = {0};
    ck_assert_str_eq(quote_csv(&arena, cells[_i][0]), cells[_i][1]);
    arena_free(&arena);
}
END_TEST

TCase *records_tests(void) {
    TCase *tests = tcase_create("records");
    tcase_add_test(tests, csv_has_totals_and_the_only_class);
    tcase_add_test(tests, replications_share_their_report_number);
    tcase_add_loop_test(tests, json_is_whole_after_any_number_of_reports, 0, 4);
    tcase_add_test(tests, csv_of_no_reports_is_its_header);
    tcase_add_loop_test(tests, cells_stay_text, 0, (int)COUNT_OF(cells));
    return tests;
}
