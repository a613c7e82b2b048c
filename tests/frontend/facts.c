/* What the checker works out for lowering: where variables live, what is steady, and the flags. */
#include "algsim/program.h"
#include "semantics/plan.h"
#include "suite.h"

#include <string.h>

static void compile_valid(Unit *unit, const char *body) {
    compile_body(unit, body);
    ck_assert_msg(!unit->error_count, "%s", printed_diagnostics(unit));
}

static const Symbol *named(const Unit *unit, const char *name) {
    LIST_EACH (symbol, unit->program->symbols)
        if (strcmp((*symbol)->name->text, name) == 0) return *symbol;
    ck_abort_msg("no symbol %s", name);
    return NULL;
}

START_TEST(variables_live_no_farther_than_their_uses) {
    Unit unit;
    compile_valid(&unit, "inteiro own, early; p(own); inteiro late;"
                         "procedimento p(ref inteiro r) inteiro captured, private;"
                         "  procedimento q() captured <- early + late; fimprocedimento q();"
                         "fimprocedimento");
    ck_assert_int_eq(named(&unit, "own")->storage, STORAGE_LOCAL);
    ck_assert(named(&unit, "own")->address_taken);
    ck_assert_int_eq(named(&unit, "early")->storage, STORAGE_PROGRAM);
    ck_assert_int_eq(named(&unit, "captured")->storage, STORAGE_FRAME);
    ck_assert_int_eq(named(&unit, "private")->storage, STORAGE_LOCAL);
    ck_assert(named(&unit, "late")->needs_check);
    ck_assert(!named(&unit, "early")->needs_check);
    ck_assert(!named(&unit, "captured")->needs_check);
    unit_free(&unit);
}
END_TEST

START_TEST(aguarde_watches_through_calls_and_references) {
    Unit unit;
    compile_valid(&unit, "inteiro a, v[2], other;"
                         "funcao f(inteiro w[]): logico retorne w[1] > a; fimfuncao "
                         "procedimento add(ref inteiro r) r <- r + 1; fimprocedimento "
                         "processo p() aguarde(f(v)); add(a); add(v[1]); other <- 1; fimprocesso "
                         "simule;");
    const char *watched[] = {"a", "v", "w", "r"};
    for (size_t i = 0; i < COUNT_OF(watched); i++) ck_assert(named(&unit, watched[i])->watched);
    ck_assert(!named(&unit, "other")->watched);
    ck_assert(named(&unit, "f")->function->in_condition);
    unit_free(&unit);
}
END_TEST

static const struct {
    const char *centre;
    bool steady, per_member;
    int64_t flags;
} centres[] = {
    {"servico 2;", true, false, 0},
    {"servico exponencial(k * twice(m));", true, false, 0},
    {"servico uniforme(0, indice);", true, true, 0},
    {"servico discreta(v, [0.5, 0.5]);", true, false, 0},
    {"servico 1 + exponencial(1);", false, false, 0},
    {"servico exponencial(uniforme(1, 2));", false, false, 0},
    {"servico exponencial(1 + relogio());", false, false, 0},
    {"servico exponencial(1 + c[1].na_fila);", false, false, 0},
    {"servico exponencial(k); ao_sair { k <- k + 1; }", false, false, ALGSIM_MODEL_ASSIGNS},
    {"servico get(); ao_sair { bump(k); }", false, false, ALGSIM_MODEL_ASSIGNS},
    {"servico 1; ao_sair { inteiro n; bump(n); }", true, false, 0},
    {"servico 1; servidores inteiro_aleatorio(1, 3);", true, false, ALGSIM_MODEL_VARIES}};

START_TEST(a_value_is_steady_unless_the_run_can_change_it) {
    Unit unit;
    char body[600];
    snprintf(body, sizeof body,
             "parametro m = 1; inteiro k <- 1, v[2]; k <- 2; centro c[2] { %s }"
             "funcao twice(real x): real x <- 2 * x; retorne x; fimfuncao "
             "funcao get(): real retorne k; fimfuncao "
             "procedimento bump(ref inteiro r) r <- r + 1; fimprocedimento simule;",
             centres[_i].centre);
    compile_valid(&unit, body);
    const Formula *service = &named(&unit, "c")->declaration->properties.items[0]->value;
    ck_assert_int_eq(service->steady, centres[_i].steady);
    ck_assert_int_eq(service->per_member, centres[_i].per_member);
    ck_assert_int_eq(unit.program->model->flags, centres[_i].flags);
    unit_free(&unit);
}
END_TEST

START_TEST(constants_fold_as_they_would_run) {
    Unit unit;
    compile_valid(&unit, "constante a = -7 div 2 * 10 + -7 mod 2; constante b = -2 ^ 2 + 7 / 2;"
                         "constante c = 2 ^ 3 ^ 2; constante d = 1e3 mod 7 + arredonde(-2.5);"
                         "constante f = 9223372036854775807 + 1;");
    ck_assert_int_eq(named(&unit, "a")->value.integer, -31);
    ck_assert_double_eq(named(&unit, "b")->value.real, -0.5);
    ck_assert_int_eq(named(&unit, "c")->value.integer, 512);
    ck_assert_int_eq(named(&unit, "d")->value.integer, 3);
    ck_assert(!named(&unit, "f")->known);
    unit_free(&unit);
}
END_TEST

void add_fact_tests(TCase *tests) {
    tcase_add_test(tests, variables_live_no_farther_than_their_uses);
    tcase_add_test(tests, aguarde_watches_through_calls_and_references);
    tcase_add_loop_test(tests, a_value_is_steady_unless_the_run_can_change_it, 0,
                        COUNT_OF(centres));
    tcase_add_test(tests, constants_fold_as_they_would_run);
}
