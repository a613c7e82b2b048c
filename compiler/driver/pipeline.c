#include "driver/pipeline.h"

#include "ir/passes.h"
#include "lower/lower.h"
#include "semantics/check.h"
#include "x86/x86.h"

#include <stdlib.h>
#include <string.h>

typedef struct FrontPass {
    const char *name;
    void (*run)(Unit *unit);
    void (*dump)(const Unit *unit, FILE *out);
} FrontPass;

/* All run even after errors, so that one compilation reports them all. */
static const FrontPass front_passes[] = {
    {"tokens", scan, dump_tokens},
    {"parse", parse, dump_ast},
    {"ast", check, dump_ast}, /* now with types */
    {"symbols", NULL, dump_symbols},
};

typedef enum When { ALWAYS, OPTIMISING, OPTIMISING_WITHOUT_DEBUG } When;

typedef struct IrPass {
    const char *name;
    When when;
    void (*on_module)(IrModule *module);
    void (*on_function)(IrFunction *function, Arena *scratch);
} IrPass;

/* Merging copies first leaves values in the variables' own temporaries. */
static void bound(IrFunction *function, Arena *scratch) {
    ir_remove_dead_code(function, scratch);
    ir_bound_induction(function, scratch);
}

static void simplify(IrFunction *function, Arena *scratch) {
    ir_remove_dead_code(function, scratch);
    ir_propagate(function, scratch);
}

/* What is computed from a promoted variable may now be invariant. */
static void promote(IrFunction *function, Arena *scratch) {
    if (!ir_promote(function, scratch)) return;
    ir_hoist(function, scratch);
    simplify(function, scratch);
}

static void sweep(IrFunction *function, Arena *scratch) {
    ir_forget_promises(function);
    ir_remove_dead_code(function, scratch);
}

static void analyse(IrFunction *function, Arena *scratch) {
    (void)scratch;
    ir_analyse_flow(function);
}

static const IrPass ir_passes[] = {
    {"lower", ALWAYS, NULL, analyse},
    {"bound", OPTIMISING, NULL, bound},
    {"fold", OPTIMISING, NULL, ir_propagate},
    {"dead", OPTIMISING, NULL, ir_remove_dead_code},
    /* These two would hide calls from a backtrace. */
    {"tail", OPTIMISING_WITHOUT_DEBUG, NULL, ir_loop_tail_calls},
    {"inline", OPTIMISING_WITHOUT_DEBUG, ir_inline, NULL},
    {"hoist", OPTIMISING, NULL, ir_hoist},
    {"refold", OPTIMISING, NULL, simplify},
    {"promote", OPTIMISING, NULL, promote},
    {"sweep", OPTIMISING, NULL, sweep},
    {"constants", OPTIMISING, NULL, ir_hold_constants},
    {"layout", OPTIMISING_WITHOUT_DEBUG, NULL, ir_lay_out},
    {"ir", ALWAYS, ir_drop_unused, NULL},
};

enum { FRONT_COUNT = COUNT_OF(front_passes), PASS_COUNT = FRONT_COUNT + COUNT_OF(ir_passes) };

static const char *pass_name(size_t number) {
    return number < FRONT_COUNT ? front_passes[number].name : ir_passes[number - FRONT_COUNT].name;
}

unsigned pipeline_dumps(const char *name) {
    for (size_t i = 0; i < PASS_COUNT; i++)
        if (strcmp(name, pass_name(i)) == 0) return 1U << i;
    return strcmp(name, "all") == 0 ? (1U << PASS_COUNT) - 1 : 0;
}

char *pipeline_names(void) {
    char *names = memory_printf("%s", pass_name(0));
    for (size_t i = 1; i < PASS_COUNT; i++) {
        char *longer = memory_printf("%s %s", names, pass_name(i));
        free(names);
        names = longer;
    }
    return names;
}

static bool begin_dump(const CompilerOptions *options, size_t number) {
    if (!(options->dumps >> number & 1)) return false;
    if (options->dumps != 1U << number) printf("=== %s ===\n", pass_name(number));
    return true;
}

static bool run_front_end(Unit *unit, const CompilerOptions *options) {
    for (size_t i = 0; i < FRONT_COUNT; i++) {
        const FrontPass *pass = &front_passes[i];
        if (pass->run) pass->run(unit);
        if ((pass->run == scan || unit->program) && begin_dump(options, i))
            pass->dump(unit, stdout);
    }
    bool passed = unit->error_count == 0;
    fflush(stdout);
    diagnostics_print(unit, stderr);
    return passed;
}

static void run_ir_pass(const IrPass *pass, IrModule *module, Language language) {
    Arena scratch = {0};
    if (pass->on_module) pass->on_module(module);
    LIST_EACH (function, module->functions) {
        if (pass->on_function) pass->on_function(*function, &scratch);
        const char *problem = ir_verify(*function, &scratch);
        if (problem) {
            DRIVER_ERROR(language, "falha interna do compilador em %s, após a etapa %s: %s",
                         "internal compiler fault in %s, after the pass %s: %s",
                         (*function)->symbol.label, pass->name, problem);
            abort();
        }
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

static bool applies(const IrPass *pass, const CompilerOptions *options) {
    return pass->when == ALWAYS ||
           (options->optimise && (pass->when == OPTIMISING || !options->debug));
}

bool pipeline_run(Unit *unit, const CompilerOptions *options, FILE *assembly) {
    if (!run_front_end(unit, options)) return false;
    if (!assembly && options->dumps >> FRONT_COUNT == 0) return true;
    IrModule *module = lower(unit);
    for (size_t i = 0; i < COUNT_OF(ir_passes); i++) {
        if (applies(&ir_passes[i], options)) run_ir_pass(&ir_passes[i], module, options->language);
        if (begin_dump(options, FRONT_COUNT + i)) ir_print_module(module, stdout);
    }
    X86Options x86 = {.use_registers = options->optimise,
                      .comment = options->goal == GOAL_ASSEMBLY,
                      .debug = options->debug};
    if (assembly) x86_write(module, &unit->source, x86, assembly);
    return true;
}
