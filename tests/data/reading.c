/* Files as spreadsheets save them: each gives the clean file's values, or a message with its cause.
 */
#include "../unit/unit.h"
#include "data/cell.h"
#include "data/column.h"
#include "data/table.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static AlgSim sim;
static char path[64];
static int descriptor;
static const DataColumn *column;

static void set_up(void) {
    descriptor = memfd_create("data", 0);
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    sim = (AlgSim){.language = LANGUAGE_EN};
}

static void tear_down(void) {
    data_store_free(sim.data);
    free(sim.failure);
    close(descriptor);
}

static void write_file(const char *bytes, size_t size) {
    ck_assert_int_eq(ftruncate(descriptor, 0), 0);
    ck_assert_int_eq(pwrite(descriptor, bytes, size, 0), (ssize_t)size);
    data_store_free(sim.data);
    sim.data = data_store_new();
}

static void read_column(AlgSim *context, void *name) {
    column = data_column(context, path, name, 7);
}

static bool reads(const char *text) {
    write_file(text, strlen(text));
    return context_try(&sim, read_column, "servico");
}

static void assert_values(const double *values, size_t count) {
    ck_assert_uint_eq(column->count, count);
    for (size_t i = 0; i < count; i++) ck_assert_double_eq(column->values[i], values[i]);
}

static const char *const same_files[] = {
    "servico\n2.5\n1250.25\n4\n",
    "servico\n2,5\n1250,25\n4",
    "servico\r\n\"2,5\"\r\n\"1.250,25\"\r\n4\r\n",
    "\ufeff\"Serviço\"\r2.5\r1,250.25\r4.0\r",
    "n,servico\n1,2.5\n2,\"1,250.25\"\n3,4\n",
    "n;SERVIÇO \n1;2,5\n2;1.250,25\n3;4,00\n",
    "n\tservico\tnota\n\t2,5\ta, b\n2\t1\u00a0250,25\t\n3\t4\n",
    "n, servico,\n1, 2.5,\n2, 1.25025E+03,\n3, \" +4 \",\n",
    "n,servico\n1,2.5,\n2,1250.25,\n3,4,\n",
    "sep=;\nn;servico\n1;2,5\n2;1250,25\n3;4\n",
    "Loja 2, março;\n;\n\nn;servico\n1;2,5\n;\n  \n2;1250,25\n3;4\n;\n",
    "Serviço\n\nservico;n\n2,5;1\n1250,25;2\n4;3\n",
    "Serviço, loja \"A\", 2024\nservico\n2,5\n1250,25\n4\n",
    "Serviço,,\nano,2024,\nn,servico,x\n1,2.5\n2,1250.25\n3,4\n",
    "\"tempo; min\",servico\n\"a\nb\",2.5\n\"c\"\"\",1250.25\nd,4\n",
    "Servico,servico\n9,2.5\n9,1250.25\n9,4\n",
    "n,servico\n1,2.5\n2,1250.25\n3,4\n4,\n5\nFonte: caixa,\n",
    "n,servico\n1,2.5\n2,1250.25\nSubtotal,1252.75\n3,4\nTotal geral,1256.75\nMédia,418.9\n",
    "nivel,servico\nmédia,2.5\nalta,1250.25\nmédia,4\n",
    "regi\xe3o;servico\nS\xe3o Paulo;2,5\nb;1250,25\nc;4\n",
};

START_TEST(forms_of_one_file) {
    ck_assert_msg(reads(same_files[_i]), "%s", sim.failure);
    assert_values((double[]){2.5, 1250.25, 4}, 3);
}
END_TEST

static const struct {
    const char *file;
    double first;
} resolved[] = {
    {"servico\n1.234\n2,5\n", 1234},          {"servico\n1.234\n2.5\n", 1.234},
    {"servico\n1,234\n0,500\n", 1.234},       {"servico\n\"1,234\"\n2.5\n", 1234},
    {"servico\n1.234\n1.000.000\n", 1234},    {"servico\n1.234\n7\n", 1.234},
    {"n,servico\n1,1.234\n2,987\n", 1.234},   {"n;servico\n1;1,234\n2;2,500\n", 1.234},
    {"n;servico\n1.5;1.234\n2;987\n", 1.234}, {"servico\n\u22121,5e-1\n", -0.15},
};

START_TEST(other_cells_settle_an_ambiguous_one) {
    ck_assert_msg(reads(resolved[_i].file), "%s", sim.failure);
    ck_assert_double_eq(column->values[0], resolved[_i].first);
}
END_TEST

static const struct {
    const char *file, *message;
} refused[] = {
    {"", "empty"},
    {"servico\n", "no values"},
    {"Title\na;b\n1;2\n", "the header has 'a', 'b'"},
    {"n,servico\r\n\r\n1,2\r\n2,abc\r\n", "row 4, column 2 ('servico'): 'abc' is not a number"},
    {"n,servico\n1,2\n2,\n3,4\n", "row 3, column 2 ('servico'): the cell is empty"},
    {"n;servico\n1;1.234\n2;987\n", "write 1.2340 if it is decimal, or 1234"},
    {"n;servico\n1,5;1.234\n", "ambiguous"},
    {"n,servico\n1,\"1,234\"\n", "ambiguous"},
    {"servico\n987\n1.234\n", "row 3"},
    {"servico\n1.5\n2,5\n1.234\n", "ambiguous"},
    {"n,servico\n1,2,5\n", "row 2: there are more cells"},
    {"n,servico,nota\n1,2,5,\n2,3,\n", "row 2: there are more cells"},
    {"n,servico\n\"a,1\nb,2\n", "quote"},
    {"n,servico\n\"a\" b,1\n\"c\",2\n", "row 2: a quote"},
    {"servico,servico\n1,2\n", "columns 1 and 2"},
    {"servi\xe7o\n1\n", "UTF-8"},
    {"servico\n1\xa0"
     "250\n",
     "UTF-8"},
    {"servico\n1e999\n", "too large"},
    {"n,servico\na,1\nb,4\nTotal,9\n", "row 4, column 2 ('servico'): the row looks like a summary"},
    {"servico\nnan\n", "not a number"},
    {"servico\n0x10\n", "not a number"},
    {"servico\n00:02:30\n", "not a number"},
    {"servico\n12%\n", "not a number"},
    {"servico\n1.23.4\n", "not a number"},
    {"servico\n1 2\n", "not a number"},
    {"servico\n\x1b[2J\n", "'?[2J'"},
};

START_TEST(a_bad_file_gets_its_cause) {
    ck_assert(!reads(refused[_i].file));
    ck_assert_msg(strstr(sim.failure, refused[_i].message), "%s", sim.failure);
    ck_assert(strstr(sim.failure, path) && strstr(sim.failure, ":7:"));
}
END_TEST

START_TEST(utf16_is_refused) {
    write_file("\xff\xfes\0\n\0", 6);
    ck_assert(!context_try(&sim, read_column, "s"));
    ck_assert(strstr(sim.failure, "UTF-8"));
}
END_TEST

START_TEST(a_column_is_summarised_and_read_once) {
    ck_assert(reads("Title\nservico\n3\n\n1\n2\n"));
    ck_assert_double_eq(column->mean, 2);
    ck_assert_double_eq(column->mean_square, 14.0 / 3);
    ck_assert_double_eq(column->lowest, 1);
    ck_assert_uint_eq(column->lowest_row, 5);
    ck_assert_ptr_eq(data_column(&sim, path, "servico", 0), column);
}
END_TEST

static Table table;
static void read_table(AlgSim *context, void *query) { table_read(context, query, &table); }

START_TEST(a_table_keeps_text_and_has_a_limit) {
    const char *text = "Plano\n;Tempo de serviço;modo;\n;1,5;\"a;b\";\n;;c;\n";
    write_file(text, strlen(text));
    TableQuery query = {.file = path,
                        .names = (const char *[]){"n", "tempo_de_servico"},
                        .name_count = 2,
                        .most_rows = 2};
    ck_assert(context_try(&sim, read_table, &query));
    ck_assert_uint_eq(table.columns.count, 2);
    ck_assert_uint_eq(table.columns.items[0].name, 1);
    ck_assert_uint_eq(table.columns.items[1].name, TABLE_UNNAMED);
    ck_assert_str_eq(table_cell(&table, 0, 1), "a;b");
    double numbers[2];
    table_numbers(&sim, &table, 0, numbers);
    ck_assert(numbers[0] == 1.5 && isnan(numbers[1]));
    table_free(&table);

    query.most_rows = 1;
    ck_assert(!context_try(&sim, read_table, &query));
    ck_assert(strstr(sim.failure, "the limit is 1 rows"));
    table_free(&table);
}
END_TEST

START_TEST(numbers_round_as_strtod_does) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < 50000; i++) {
        char text[100];
        double value, drawn = gsl_rng_uniform(random) * pow(10, 60 * gsl_rng_uniform(random) - 30);
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*E", i % 19, drawn);
        if (!cell_number(text, DECIMAL_POINT, &value) || value != strtod(text, NULL))
            ck_abort_msg("%s", text);
    }
    gsl_rng_free(random);
}
END_TEST

START_TEST(random_bytes_give_values_or_a_message) {
    static const char *const pieces[] = {"servico", "1",  "234",  ",",     ".",     ";",
                                         "\t",      "\n", "\n",   "\r",    "\"",    " ",
                                         "e",       "-",  "\xc3", "Total", "\ufeff"};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < 3000; i++) {
        char text[200] = "", *end = stpcpy(text, i % 2 ? "servico\n" : "");
        for (int k = 0; k < i % 23; k++)
            end = stpcpy(end, pieces[gsl_rng_uniform_int(random, COUNT_OF(pieces))]);
        if (reads(text))
            ck_assert(column->count > 0 && isfinite(column->lowest));
        else
            ck_assert(strstr(sim.failure, path) && cell_is_utf8(sim.failure));
    }
    gsl_rng_free(random);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("data");
    TCase *tests = tcase_create("reading");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, forms_of_one_file, 0, COUNT_OF(same_files));
    tcase_add_loop_test(tests, other_cells_settle_an_ambiguous_one, 0, COUNT_OF(resolved));
    tcase_add_loop_test(tests, a_bad_file_gets_its_cause, 0, COUNT_OF(refused));
    tcase_add_test(tests, utf16_is_refused);
    tcase_add_test(tests, a_column_is_summarised_and_read_once);
    tcase_add_test(tests, a_table_keeps_text_and_has_a_limit);
    tcase_add_test(tests, numbers_round_as_strtod_does);
    tcase_add_test(tests, random_bytes_give_values_or_a_message);
    suite_add_tcase(suite, tests);
    return suite;
}
