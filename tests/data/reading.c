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
#include <time.h>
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
    ("n;servico\n1;2,5\n2;1250,25\n3;4\n;\nMédia;418,92\nMáx.;1250,25\nMínimo;2,5\nMediana;4\n"
     "Desvio padrão;719,95\nContagem;3\nAssimetria;1,7\nAlgo mais;8\n"),
    "n,servico\na,2.5\nb,1250.25\nc,4\nMAX,1250.25\nStd. Dev.,720\nCount,3 rows\nP90,1001\n",
    "n,servico\n1,2.5\n2,1250.25\n3,4\nMedian,4\nFonte: caixa\n",
    "n,servico\n1,2.5\n2,1250.25\n3,4\nN,3\n",
    "n,servico\n1,2.5\n2,1250.25\n3,4\n\nMínimo,99\n",
    "n,servico\n1,2.5\n2,1250.25\nMáximo,1250.25\nMínimo,2.5\n3,4\nTempo máximo (min),1250.25\n",
    "servico;n\n2,5;1\n1250,25;2\n4;3\n1256,75;Total\n418,92;Média\n",
    "n;servico\n1;2,5\n2;1250,25\n3;4\n;1250,25;Máximo\n",
    "servico,nome\n2.5,Ana\n1250.25,Rui\n4,Eva\n418.92,Média\n",
    "loja,tipo,servico\nA,x,2.5\nA,y,1250.25\nB,x,4\nLojas,Total,1256.75\n",
    "servico,nivel\n2.5,alta\n1250.25,baixa\n4,média\n",
    "n,servico,nivel\n1,2.5,alta\n2,1250.25,máxima\n3,4,mediana\n",
    "cliente,servico\nMax,2.5\nMax Weber,1250.25\nMax,4\n",
    "setor,servico\nCasa,2.5\nP1,1250.25\nModa,4\nTotal,1256.75\n",
    "nivel,servico\nmáxima,2.5\nmínima,1250.25\nmáxima,4\nMédia,418.92\n",
    "# o \"servico\", em \"min\nservico\n2.5\n# servico, \"x\r\n1250.25\n  #9\n4\n#",
    "Serviço\n\n#;servico\n#1;2,5\n#2;1250,25\n#3;4\n",
    "Data,03/04/2024\n\nn,servico,2024\na,2.5,1\nb,1250.25,2\nc,4,3\n",
    "#,servico\n1,2.5\n2,1250.25\n#7,9\n3,4\n",
    "senha,servico\n#1,2.5\n# 7,9\n#2,\"1,250.25\"\n#3,4\n",
    "x,servico\n#N/A,2.5\n#DIV/0!,1250.25\n1,4\n2\n3\n",
    "  n   servico\n  1     2.5\n  2 1250.25\n\n  3       4\nDesvio padrão 720",
    "# n servico\n1 2,5\n2 1250,25\n3 4\n",
    "Loja 2\nnome do cliente   servico\nAna Maria   2.5\nRui  1250.25\nZé  4\n",
    "\"a b\" servico\n\"c d\" 2.5\n2024-03-04 08:00 1250.25\n8:00 PM 4\n",
    "Loja,março\nservico,2023,2024\n2.5,1,1\n1250.25,2,2\n4,3,3\n",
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
    {"1,25\n1,50\n", "there is no header above the data, which start in row 1"},
    {"Loja\ncaixa;2\nloja;3\n", "no header above the data, which start in row 2"},
    {"a,b\nservico,2\nloja,4\n", "the header has 'a', 'b'"},
    {"servico\n1\n2\n3\n4\n5\n15\n", "row 7, column 1 ('servico'): the last value, 15, is the sum"},
    {"n;servico\n1;1,1\n2;2,1\n3;3,1\n4;4,1\n5;5,1\n;15,6\n", "is the sum"},
    {"servico\n2\n4\nMédia\n3\n", "'Média' is not a number"},
    {"n,servico\na,1\nb,4\nMáximo,9\n", "looks like a summary"},
    {"n,servico\nmédia,n/d\nmédia,9\nalta,4\nmédia,1\nalta,2\n", "'n/d' is not a number"},
    {"servico,n\n1,1\n4,2\n9,Máximo\n", "looks like a summary"},
    {"n servico\n1 2\n3\n4 5\n", "row 3: the columns are separated by spaces"},
    {"servico\n2\n#N/D\n3\n", "'#N/D' is not a number"},
    {"servico\n2:30\n", "(hh:mm) or (mm:ss)"},
    {"servico\n0:02:30\n4\n", "'4' is not a time like '0:02:30'"},
    {"servico\n4\n0:02:30\n", "'0:02:30' is not a number"},
    {"servico\n0:61:00\n", "not a number"},
    {"servico\n03/04/2024\n04/04/2024\n", "(dd/mm) or (mm/dd)"},
    {"servico\n13/04/2024\n04/13/2024\n", "row 3"},
    {"servico\n2023-02-28\n2023-02-29\n", "does not exist"},
    {"servico\n28/02\n01/03\n", "without the year"},
    {"servico\nnan\n", "not a number"},
    {"servico\n0x10\n", "not a number"},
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

typedef struct Example {
    const char *file, *name;
    double values[6];
    size_t count;
} Example;

static const Example by_any_name[] = {
    {"    1.000    2.500\n    2.000    0.500\n", "#2", {2.5, 0.5}, 2},
    {"1,25\n1,50\n", "#1", {1.25, 1.5}, 2},
    {"a,b\n1,25\n1,50\n", "#2", {25, 50}, 2},
    {"1,5;2,5\n3,5;4\n", "#2", {2.5, 4}, 2},
    {"1,5 2,5\n3,5 4,5\n", "#2", {2.5, 4.5}, 2},
    {"1, 2.5\n2, 4\n", "#2", {2.5, 4}, 2},
    {"1 250\n2 300\n", "#2", {250, 300}, 2},
    {"tempo\n1 250\n2 300\n", "#1", {1250, 2300}, 2},
    {"Caixa 1,3\nCaixa 2,4\n", "#2", {3, 4}, 2},
    {"Loja 2\n\nnome    tempo total\nAna Maria   3\nRui   4\n", "#2", {3, 4}, 2},
    {"#1,#2\n5,6\n7.5,8\n", "#2", {6, 8}, 2},
    {"2023,2024\n5,7\n6,8\n", "2024", {7, 8}, 2},
    {"1;2\n5;7\n6;8\n", "2", {7, 8}, 2},
    {"hora;2023;2024\n1;7;9\n2;8;9\n", "2023", {7, 8}, 2},
    {"# medidas\n1.5 2 3\n4 5\n", "", {1.5, 2, 3, 4, 5}, 5},
    {"120 130 140\n150 160\n", "", {120, 130, 140, 150, 160}, 5},
    {"Tempos\n1,5\n2\n", "", {1.5, 2}, 2},
    {"2 4 5\n7 9\n3\n", "", {2, 4, 5, 7, 9, 3}, 6},
    {"2\n4\n7\n13 Total\n", "", {2, 4, 7}, 3},
    {"x;nivel\n2;média\n2;média\n5;média\n", "#1", {2, 2, 5}, 3},
    {"2 4\n7\n", "", {2, 4, 7}, 3},
    {"1;2\n3;4\n5\n", "#1", {1, 3, 5}, 3},
    {"1,2,3,4", "", {1, 2, 3, 4}, 4},
    {"x\n1\n2\n3\n4\n5\n15\nTotal\n", "x", {1, 2, 3, 4, 5, 15}, 6},
    {"n,x\n1,1\n2,2\n3,3\n4,4\n5,5\n6,15\n", "x", {1, 2, 3, 4, 5, 15}, 6},
    {"x\n0\n0\n1\n0\n0\n1\n", "x", {0, 0, 1, 0, 0, 1}, 6},
    {"x\n00:02:30\n0\n26:00:00\n0:00:01,5\n2:30.0\n", "x", {2.5, 0, 1560, 0.025, 2.5}, 5},
    {"x\n90 s\n2min30s\n1h30\n\"1 day, 0:01:00\"\n1,5 h\n", "x", {1.5, 2.5, 90, 1441, 90}, 5},
    {"x\n12:15 AM\n12:15:00 PM\n1:00 p.m.\n", "x", {15, 735, 780}, 3},
    {"Duração (mm:ss)\n2:30\n1:00:00\n", "duracao", {2.5, 60}, 2},
    {"x (hh:mm)\n2:30\n", "x", {150}, 1},
    {"Chegada\n08:01\n08:30\n", "chegada", {481, 510}, 2},
    {"n;x\n1;0:01:00\n2;0:03:00\nTotal;0:04:00\nContagem;2\n", "x", {1, 3}, 2},
    {"x\n2024-02-28T23:00:00\n2024-03-01 00:30\n", "x", {1380, 2910}, 2},
    {"x\n2024-03-10T01:30:00-05:00\n2024-03-10T03:30:00-0400\n2024-03-10T08:00Z\n",
     "x",
     {90, 150, 180},
     3},
    {"x\n03/04/2024 08:00\n03/04/2024 09:00\n", "x", {480, 540}, 2},
    {"x;y\n03/04/24 8:00;13/04/24\n04/04/24 8:00;\n", "x", {480, 1920}, 2},
    {"x;y\n03/04/24 8:00;04/13/24\n04/04/24 8:00;\n", "x", {480, 31 * 1440 + 480}, 2},
    {"x (dd/mm/aaaa)\n03.04.2024\n04.04.2024\n", "x", {0, 1440}, 2},
    {"x\n4-Mar-24\n5 de março de 2024\nMarch 6, 2024 1:00 AM\n", "x", {0, 1440, 2940}, 3},
    {"x\n20240313T0800Z\n20240314T053030-0300\n", "x", {480, 1950.5}, 2},
    {"x\n13/03/2024 às 08:00\n\"March 14, 2024 at 1:00 AM\"\n", "x", {480, 1500}, 2},
    {"x\nPT2M30S\nPT1H\nPT1.5S\n", "x", {2.5, 60, 0.025}, 3},
    {"inicio;fim\n2024-12-31 23:58;2025-01-01 00:03\n", "fim", {1443}, 1},
};

START_TEST(numbers_bare_files_and_times) {
    const Example *example = &by_any_name[_i];
    write_file(example->file, strlen(example->file));
    ck_assert_msg(context_try(&sim, read_column, (void *)example->name), "%s", sim.failure);
    assert_values(example->values, example->count);
}
END_TEST

static const struct {
    const char *file, *name, *message;
} refused_names[] = {
    {"1,25\n1,50\n", "1", "no header"},
    {"1,25\n1,50\n", "25", "no header"},
    {"a;b\n1;2\n3;4\n5;6\n", "3", "the header has 'a', 'b'"},
    {"a;b\n1;2\n3;4\n", "1", "the header has 'a', 'b'"},
    {"caixa;2\nloja;3\n", "caixa", "no header"},
    {"1,25\n1,50\n", "#2", "the comma was read as a decimal mark"},
    {"1;2\n", "#0", "the columns go from 1 to 2"},
    {"1;n/d\n2;3\n3;4\n", "#2", "row 1, column 2: 'n/d'"},
    {"Ana;n/d\nRui;3\nEva;4\n", "#2", "row 1: 'n/d' is not a number"},
    {"NaN\n3\n4\n", "", "row 1: 'NaN' is not a number"},
    {"120 130\n140\n150 160\n", "", "may group thousands"},
    {"1 2 3\n4 x 6\n", "", "row 2: 'x'"},
    {"a;b\n1;2\n", "", "choose one of 'a', 'b'"},
    {"a;b\n", "#1", "no numbers"},
    {"inicio;fim\n03/04/24 23:58;04/04/24 0:03\n", "inicio", "ambiguous"},
};

START_TEST(data_are_never_a_header) {
    write_file(refused_names[_i].file, strlen(refused_names[_i].file));
    ck_assert(!context_try(&sim, read_column, (void *)refused_names[_i].name));
    ck_assert_msg(strstr(sim.failure, refused_names[_i].message), "%s", sim.failure);
}
END_TEST

static DataClock model_clock;
static DataClock clock_of(AlgSim *context) {
    (void)context;
    return model_clock;
}

static void read_instants(AlgSim *context, void *name) {
    column = data_instants(context, path, name, 7);
}

static const Example instants[] = {
    {"t\n8\n0\n14\n", "t", {0, 8, 14}, 3},
    {"t\n08:06\n08:01\n9:00\n", "t", {1, 6, 60}, 3},
    {"t\n90 s\n4000 s\n", "t", {1.5, 4000.0 / 60}, 2},
    {"t\n23:58\n00:03\n23:59\n01:00\n", "t", {58, 59, 63, 120}, 4},
    {"t\n21:00\n07:00\n15:00\n09:00\n", "t", {0, 120, 480, 840}, 4},
    {"t\n08:00\n10:00\n12:00\n08:30\n13:00\n", "t", {0, 30, 120, 240, 300}, 5},
    {"nome;t\nAna;23:00\nRui;00:10\nMax;00:30\nEva;01:00\n", "t", {0, 70, 90, 120}, 4},
    {"t\n2024-03-05 08:00\n2024-03-04 09:30\n", "t", {30, 1380}, 2},
    {"dia;n;t\n13/03/24;1;8:30\n;2;9:00\n14/03/24;3;8:10\nTotal\n", "t", {30, 60, 1450}, 3},
    {"dia;t\n1;8:30\n10;8:00\n", "t", {30, 9 * 1440}, 2},
    {"dia;t\nseg;8:30\nseg;8:00\n", "t", {0, 30}, 2},
    {"nascimento;n;t\n13/03/80;1;8:30\n14/03/90;2;9:00\n", "t", {30, 60}, 2},
};

START_TEST(instants_are_sorted_and_count_from_a_whole_hour) {
    write_file(instants[_i].file, strlen(instants[_i].file));
    ck_assert_msg(context_try(&sim, read_instants, "t"), "%s", sim.failure);
    assert_values(instants[_i].values, instants[_i].count);
}
END_TEST

static const char *const refused_instants[][2] = {
    {"t\n45364.33403\n45364.54317\n", "a date stored as a number"},
    {"t\n1710316860\n", "a date stored as a number"},
    {"t\n2\n-1\n", "row 3, column 1 ('t'): '-1' comes before time 0"},
    {"t\n8:00\n12:00\n16:00\n8:30\n13:00\n17:00\n", "row 5, column 1 ('t'): the times start again"},
    {"t\n7:00\n22:00\n7:10\n12:00\n17:00\n8:00\n9:00\n15:00\n", "start again"},
    {"t\n12:30\n45:10\n", "(mm:ss)"},
    {"dia;t\nseg;8:30\nter;8:00\n", "column 1 must have only dates"},
};

START_TEST(doubtful_instants_get_their_cause) {
    write_file(refused_instants[_i][0], strlen(refused_instants[_i][0]));
    ck_assert(!context_try(&sim, read_instants, "t"));
    ck_assert_msg(strstr(sim.failure, refused_instants[_i][1]), "%s", sim.failure);
}
END_TEST

START_TEST(the_clock_gives_the_unit_and_time_zero) {
    ck_assert(reads("servico\n08:00:30\n08:30:00\n"));
    data_store_set_clock(sim.data, clock_of);
    model_clock = (DataClock){"Segundos", 7.5};
    ck_assert(context_try(&sim, read_instants, "servico"));
    assert_values((double[]){1830, 3600}, 2);
    model_clock = (DataClock){"h", NAN};
    ck_assert(context_try(&sim, read_instants, "servico"));
    assert_values((double[]){1.0 / 120, 0.5}, 2);
    ck_assert_double_eq(column->start_hour, 8);
    model_clock.start_hour = 9;
    ck_assert(!context_try(&sim, read_instants, "servico"));
    ck_assert(strstr(sim.failure, "row 2") && strstr(sim.failure, "hora_inicial"));
    model_clock.unit = "ciclos";
    ck_assert(!context_try(&sim, read_column, "servico"));
    ck_assert(strstr(sim.failure, "\"ciclos\""));
}
END_TEST

/* The C library writes the timestamps, in any order and with ties, and each row has its number. */
START_TEST(rows_of_a_log_are_sorted_whole) {
    static const char *const formats[] = {"%FT%TZ", "%d/%m/%Y %T", "%m/%d/%y %I:%M:%S %p",
                                          "%d %b %Y %T"};
    static const char *const gaps[] = {",", ";", "\t", "   "};
    enum { ROWS = 300, MIDNIGHT = 1703980800 /* 2023-12-31 */ };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, (unsigned long)_i + 1);
    const char *gap = gaps[_i / 4];
    char text[ROWS * 48], *end = text + sprintf(text, "t%sn\n", gap);
    time_t seconds[ROWS];
    for (int i = 0; i < ROWS; i++) {
        seconds[i] = i == 100 ? 0 : 20011 * (time_t)gsl_rng_uniform_int(random, 400);
        struct tm parts;
        end +=
            strftime(end, 32, formats[_i % 4], gmtime_r(&(time_t){MIDNIGHT + seconds[i]}, &parts));
        end += sprintf(end, "%s%d\n", gap, i);
    }
    gsl_rng_free(random);
    write_file(text, strlen(text));
    ck_assert_msg(context_try(&sim, read_instants, "t"), "%s", sim.failure);
    const double *rows = data_in_order_of(&sim, data_column(&sim, path, "n", 0), column, 0)->values;
    ck_assert_uint_eq(column->count, ROWS);
    const double *times = column->values;
    for (int i = 0; i < ROWS; i++) {
        ck_assert_double_eq(times[i], (double)seconds[(int)rows[i]] / 60);
        ck_assert(!i || times[i - 1] < times[i] ||
                  (times[i - 1] == times[i] && rows[i - 1] < rows[i]));
    }
}
END_TEST

/* A bare file with rows of any lengths gives all its numbers or a message, and never only some. */
START_TEST(no_number_of_a_bare_file_is_lost) {
    static const char *const gaps[] = {" ", "   ", ";", "\t", ", "};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < 2000; i++) {
        char text[400], *end = stpcpy(text, i % 7 ? "" : "Tempos\n");
        double values[20];
        size_t count = 2 + gsl_rng_uniform_int(random, COUNT_OF(values) - 1);
        size_t width = 1 + gsl_rng_uniform_int(random, 5);
        for (size_t k = 0; k < count; k++) {
            values[k] = (double)gsl_rng_uniform_int(random, 60) + (i % 2 ? 100.5 : 1);
            bool ends_row = i % 3 ? (k + 1) % width == 0 : !gsl_rng_uniform_int(random, 3);
            end += sprintf(end, "%g%s", values[k], ends_row || k + 1 == count ? "\n" : gaps[i % 5]);
        }
        write_file(text, strlen(text));
        if (!context_try(&sim, read_column, ""))
            ck_assert_msg(strstr(sim.failure, "is the sum"), "%s%s", text, sim.failure);
        else {
            ck_assert_msg(column->count == count, "%s", text);
            assert_values(values, count);
        }
    }
    gsl_rng_free(random);
}
END_TEST

/* Quotes send every row through the CSV parser, which the unquoted rows then must agree with. */
START_TEST(quotes_change_no_cell) {
    static const char *const cells[] = {"", "1", "a b", " 2", "3 ", "é", "aé", "x\u00a0", "!"};
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (unsigned long seed = 1; seed <= 300; seed++) {
        DataTable tables[2] = {0};
        for (int quoted = 0; quoted < 2; quoted++) {
            gsl_rng_set(random, seed);
            char text[400], *end = stpcpy(text, "a;b;c\n1;2;3\n");
            for (int i = 0; i < 24; i++)
                end += sprintf(end, quoted ? "\"%s\"%s" : "%s%s",
                               cells[gsl_rng_uniform_int(random, COUNT_OF(cells))],
                               i % 3 < 2 && gsl_rng_uniform_int(random, 6) ? ";" : ends[seed % 3]);
            write_file(text, strlen(text));
            TableQuery query = {
                .file = path, .names = (const char *[]){"a"}, .name_count = 1, .most_rows = 99};
            table_read(&sim, &query, &tables[quoted]);
        }
        ck_assert_uint_eq(tables[0].rows.count, tables[1].rows.count);
        for (size_t row = 0; row < tables[0].rows.count; row++) {
            ck_assert_uint_eq(tables[0].rows.items[row], tables[1].rows.items[row]);
            for (size_t k = 0; k < 3; k++)
                ck_assert_str_eq(table_cell(&tables[0], row, k), table_cell(&tables[1], row, k));
        }
        table_free(&tables[0]);
        table_free(&tables[1]);
    }
    gsl_rng_free(random);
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

static DataTable table;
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
    ck_assert_uint_eq(table.columns.items[1].name, NAME_NONE);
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
    static const char *const pieces[] = {
        "servico", "1", "234", ",",    ".",     ";",      "\t", "\n",  "\n",    "\r",  "\"",
        " ",       "e", "-",   "\xc3", "Total", "\ufeff", "#",  ":30", "03/04", "Max", "h"};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < 6000; i++) {
        char text[200] = "", *end = stpcpy(text, i % 2 ? "servico\n" : "");
        for (int k = 0; k < i % 23; k++)
            end = stpcpy(end, pieces[gsl_rng_uniform_int(random, COUNT_OF(pieces))]);
        static const char *const names[] = {"servico", "#1", "servico", "#2", ""};
        write_file(text, strlen(text));
        if (context_try(&sim, i % 3 ? read_column : read_instants, (void *)names[i % 5]))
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
    tcase_add_loop_test(tests, numbers_bare_files_and_times, 0, COUNT_OF(by_any_name));
    tcase_add_loop_test(tests, data_are_never_a_header, 0, COUNT_OF(refused_names));
    tcase_add_loop_test(tests, instants_are_sorted_and_count_from_a_whole_hour, 0,
                        COUNT_OF(instants));
    tcase_add_loop_test(tests, doubtful_instants_get_their_cause, 0, COUNT_OF(refused_instants));
    tcase_add_test(tests, the_clock_gives_the_unit_and_time_zero);
    tcase_add_loop_test(tests, rows_of_a_log_are_sorted_whole, 0, 16);
    tcase_add_test(tests, no_number_of_a_bare_file_is_lost);
    tcase_add_test(tests, quotes_change_no_cell);
    tcase_add_test(tests, utf16_is_refused);
    tcase_add_test(tests, a_column_is_summarised_and_read_once);
    tcase_add_test(tests, a_table_keeps_text_and_has_a_limit);
    tcase_add_test(tests, numbers_round_as_strtod_does);
    tcase_add_test(tests, random_bytes_give_values_or_a_message);
    suite_add_tcase(suite, tests);
    return suite;
}
