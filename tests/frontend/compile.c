#include "ir/passes.h"
#include "lower/lower.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

void compile_text(Unit *unit, Language language, const char *text, size_t size) {
    *unit = (Unit){.language = language};
    unit_set_text(unit, "t.alg", text, size);
    scan(unit);
    parse(unit);
    check(unit);
}

void compile_body(Unit *unit, const char *body) {
    char *text = memory_printf("algoritmo t %s\nfimalgoritmo\n", body);
    compile_text(unit, LANGUAGE_PT, text, strlen(text));
    free(text);
}

const char *printed_diagnostics(Unit *unit) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    diagnostics_print(unit, out);
    fclose(out);
    const char *kept = arena_printf(&unit->arena, "%s", text);
    free(text);
    return kept;
}

void require_lowering(Unit *unit) {
    if (unit->error_count) return;
    ck_assert_ptr_nonnull(unit->program);
    IrModule *module = lower(unit);
    LIST_EACH (function, module->functions) {
        ir_analyse_flow(*function);
        const char *problem = ir_verify(*function, &unit->arena);
        if (problem) ck_abort_msg("%s in:\n%.1500s", problem, unit->source.text);
    }
}
