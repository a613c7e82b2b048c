/* From a simulation's listing to fields, and from fields to its options. */
#include "core/parameters.h"
#include "suite.h"

static const struct {
    ParameterKind kind;
    const char *typed, *options; /* NULL where it is refused */
} fields[] = {{VALUE_REAL, "  ", ""},
              {VALUE_REAL, " -0.5 ", "-D|x=-0.5"},
              {VALUE_REAL, "1,2,4", "--sweep|x=1,2,4"},
              {VALUE_REAL, "1, 5", "--sweep|x=1, 5"},
              {VALUE_REAL, "0.5,1", "--sweep|x=0.5,1"},
              {VALUE_REAL, "0.1:0.9:0.1", "--sweep|x=0.1:0.9:0.1"},
              {VALUE_REAL, "0,5", NULL},
              {VALUE_REAL, "0,5, 0,7", NULL},
              {VALUE_REAL, "0,5,0,7", NULL},
              {VALUE_REAL, "1,1:2,9:0,1", NULL},
              {VALUE_WHOLE, "3,4", "--sweep|x=3,4"},
              {VALUE_LOGICAL, "verdadeiro,falso", "--sweep|x=verdadeiro,falso"},
              {VALUE_TEXT, " a, b: $(c) ", "-D|x= a, b: $(c) "}};

START_TEST(a_field_becomes_an_option) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    Parameter parameter = {"x", fields[_i].kind, ""};
    bool taken = parameter_add_option(&parameter, fields[_i].typed, builder, NULL);
    g_auto(GStrv) options = g_strv_builder_end(builder);
    g_autofree char *joined = taken ? g_strjoinv("|", options) : NULL;
    ck_assert_pstr_eq(joined, fields[_i].options);
}

static void expect_fields(const char *listing, const char *source, const char *expected) {
    g_autoptr(GPtrArray) parameters = parameters_read(listing, source);
    g_autoptr(GString) found = g_string_new("");
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *it = parameters->pdata[i];
        g_string_append_printf(found, "%s:%c=%s ", it->name, "rwlt"[it->kind], it -> standard);
    }
    ck_assert_str_eq(found->str, expected);
}

START_TEST(parameters_come_before_the_settings_that_they_do_not_hide) {
    expect_fields("ação\treal\t2 * 3\nsemente\tinteiro\t7\nnome\ttexto\t\"a\"\n", "",
                  "ação:r=2 * 3 semente:w=7 nome:t=\"a\" replicacoes:w= ");
}

START_TEST(one_queue_offers_its_own_settings) {
    expect_fields("", "// modelo x {\nrecurso modelo;", "replicacoes:w= semente:w= ");
    expect_fields("", "algoritmo a\n  MODELO s {\"M\", \"M\", 2};",
                  "tempo_entre_chegadas:r= tempo_de_servico:r= servidores:w= "
                  "tempo_de_simulacao:r= replicacoes:w= semente:w= ");
}

START_TEST(an_english_program_gets_its_own_words) {
    expect_fields("n\tinteger\t2\n", "// algoritmo\n/* a\n */ Algorithm a",
                  "n:w=2 replications:w= seed:w= ");
    expect_fields("", "algorithm a\n model m {\"M\", \"M\", 2};",
                  "interarrival_time:r= service_time:r= servers:w= simulation_time:r= "
                  "replications:w= seed:w= ");
    expect_fields("", "// algorithm\nalgoritmo algorithm", "replicacoes:w= semente:w= ");
    static const char csv[] = "scenario,station,class,metric,value\n1,*,*,throughput,1\n";
    g_autoptr(GBytes) bytes = g_bytes_new_static(csv, sizeof csv - 1);
    g_auto(GStrv) names = parameters_metrics(bytes);
    ck_assert_str_eq(names[0], "network.throughput");
}

START_TEST(metrics_are_named_as_in_a_program) {
    static const char csv[] = "cenario,centro,classe,metrica,valor\n"
                              "1,*,*,vazao,1\n1,*,idosos,vazao,1\n1,disco[2],*,utilizacao,1\n"
                              "1,caixa,idosos,espera_p90,\n11,*,*,vazao,1\n";
    g_autoptr(GBytes) bytes = g_bytes_new_static(csv, sizeof csv - 1);
    g_auto(GStrv) names = parameters_metrics(bytes);
    g_autofree char *joined = g_strjoinv(" ", names);
    ck_assert_str_eq(joined, "rede.vazao idosos.vazao disco[2].utilizacao caixa.idosos.espera_p90");
}

TCase *parameters_tests(void) {
    TCase *tests = tcase_create("parameters");
    tcase_add_loop_test(tests, a_field_becomes_an_option, 0, G_N_ELEMENTS(fields));
    tcase_add_test(tests, parameters_come_before_the_settings_that_they_do_not_hide);
    tcase_add_test(tests, one_queue_offers_its_own_settings);
    tcase_add_test(tests, metrics_are_named_as_in_a_program);
    tcase_add_test(tests, an_english_program_gets_its_own_words);
    return tests;
}
