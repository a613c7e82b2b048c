/* What makes the module a program: `configure`, the AlgSimProgram, and C's main. */
#include "lower/model.h"

IrValue model_words(Lowering *lowering, const char *name, const IrValue *words, size_t count) {
    if (!count) return ir_int(0);
    IrData *data = ir_data(lowering->module, name);
    for (size_t i = 0; i < count; i++) ir_data_add(lowering->module, data, words[i]);
    return ir_symbol(&data->symbol);
}

static void define(Lowering *lowering, const ModelPlan *plan, AlgSimSetting id) {
    const ModelDeclaration *setting = plan->settings[id];
    if (!setting) return;
    lowering->code.line = setting->span.line;
    if (id == ALGSIM_SETTING_WARMUP && plan->automatic_warmup) {
        SIM_CALL_AT(lowering, CALL_define_automatic_warmup);
    } else if (id == ALGSIM_SETTING_UNIT) {
        /* Not released: the results keep the label. */
        IrValue unit = lower_expression(lowering, setting->value.expr);
        SIM_CALL(lowering, CALL_define_unit, lower_text_characters(lowering, unit));
    } else {
        IrValue value = lower_as_real(lowering, setting->value.expr);
        SIM_CALL_AT(lowering, CALL_define, ir_int(id), value);
    }
}

/* The library also asks for the seed before the program starts, so a seed that is not known brings
 * the parameters along. */
static IrValue configure_function(Lowering *lowering, const Program *program) {
    const ModelPlan *plan = program->model;
    if (!plan->by_kind[MODEL_SETTING].count) return ir_int(0);
    IrFunction *configure =
        ir_function(lowering->module, "configure", IR_CALLBACK, IR_VOID, program->name.span.line);
    lower_begin(lowering, configure, NULL);
    for (size_t i = 0; i < plan->values_before_seed; i++)
        lower_statement(lowering, program->main->body->statements.items[i]);
    define(lowering, plan, ALGSIM_SETTING_SEED);
    define(lowering, plan, ALGSIM_SETTING_UNIT); /* as early, for the times in data files */
    for (AlgSimSetting id = 0; id < ALGSIM_SETTING_MEAN_INTERVAL; id++)
        if (id != ALGSIM_SETTING_SEED && id != ALGSIM_SETTING_UNIT) define(lowering, plan, id);
    lower_end(lowering, ir_nothing());
    return ir_symbol(&configure->symbol);
}

static IrValue parameter_table(Lowering *lowering, const ModelPlan *plan) {
    static const AlgSimType types[] = {[TYPE_INTEGER] = ALGSIM_TYPE_INTEGER,
                                       [TYPE_REAL] = ALGSIM_TYPE_REAL,
                                       [TYPE_LOGICAL] = ALGSIM_TYPE_LOGICAL,
                                       [TYPE_TEXT] = ALGSIM_TYPE_TEXT};
    Unit *unit = lowering->unit;
    LIST(IrValue) words = {0};
    LIST_EACH (each, plan->parameters) {
        const Stmt *stmt = *each;
        const char *written = source_text(&unit->source, &unit->arena, stmt->value->span);
        ARENA_PUSH(&unit->arena, words, model_string(lowering, stmt->symbol->name->text));
        ARENA_PUSH(&unit->arena, words, model_string(lowering, written));
        ARENA_PUSH(&unit->arena, words,
                   ir_int(types[stmt->symbol->type.kind] +
                          (stmt->symbol->type.rank ? ALGSIM_ARRAY_OF : 0)));
    }
    return model_words(lowering, "parameters", words.items, words.count);
}

static IrValue owner_table(Lowering *lowering) {
    LIST(IrValue) words = {0};
    LIST_EACH (owner, lowering->owners) {
        ARENA_PUSH(&lowering->unit->arena, words, ir_int(owner->offset));
        ARENA_PUSH(&lowering->unit->arena, words, ir_int(owner->kind));
    }
    return model_words(lowering, "owners", words.items, words.count);
}

static IrValue site_keys(Lowering *lowering, const ModelPlan *plan) {
    LIST(IrValue) words = {0};
    LIST_EACH (key, plan->site_keys)
        ARENA_PUSH(&lowering->unit->arena, words, ir_int((int64_t)*key));
    return model_words(lowering, "site_keys", words.items, words.count);
}

static int64_t overridable_settings(const SingleQueue *queue) {
    if (!queue) return 0;
    return (queue->declaration->value.follows ? 0 : 1 << ALGSIM_SETTING_SERVERS) |
           1 << ALGSIM_SETTING_CAPACITY | 1 << ALGSIM_SETTING_POPULATION |
           (queue->arrivals.mean ? 1 << ALGSIM_SETTING_MEAN_INTERVAL : 0) |
           (queue->service.mean ? 1 << ALGSIM_SETTING_MEAN_SERVICE : 0);
}

#define FIELD(name) fields[offsetof(AlgSimProgram, name) / WORD]

static IrValue descriptor(Lowering *lowering, IrFunction *main_program) {
    const SourceFile *source = &lowering->unit->source;
    const Program *program = lowering->unit->program;
    const ModelPlan *plan = program->model;
    IrValue fields[sizeof(AlgSimProgram) / WORD];
    for (size_t i = 0; i < COUNT_OF(fields); i++) fields[i] = ir_int(0);
    FIELD(name) = model_string(lowering, program->name.name->text);
    FIELD(file) = model_string(lowering, source->path);
    FIELD(main) = ir_symbol(&main_program->symbol);
    FIELD(configure) = configure_function(lowering, program);
    FIELD(describe) = model_describe_function(lowering);
    if (plan->flags & ALGSIM_USES_PROCESSES)
        FIELD(releases) = model_releases(lowering, plan->releases);
    FIELD(flags) =
        ir_int(plan->flags | (has_english_words(lowering->unit->language) ? ALGSIM_IN_ENGLISH : 0));
    /* Only now has every variable been given its place. */
    FIELD(variables_size) = ir_int((int64_t)lowering->variables_size);
    FIELD(owners) = owner_table(lowering);
    FIELD(owner_count) = ir_int((int64_t)lowering->owners.count);
    FIELD(parameters) = parameter_table(lowering, plan);
    FIELD(parameter_count) = ir_int((int64_t)plan->parameters.count);
    FIELD(overridable) = ir_int(overridable_settings(plan->queue));
    FIELD(site_keys) = site_keys(lowering, plan);
    FIELD(fingerprint) = ir_int((int64_t)text_hash(source->text, source->size));
    return model_words(lowering, "program", fields, COUNT_OF(fields));
}

void lower_model_program(Lowering *lowering, IrFunction *main_program) {
    IrValue arguments[] = {descriptor(lowering, main_program), ir_nothing(), ir_nothing()};
    IrFunction *entry =
        ir_function(lowering->module, "main", IR_EXPORTED, IR_INT, main_program->line);
    arguments[1] = ir_parameter(entry, IR_INT, "argc");
    arguments[2] = ir_parameter(entry, IR_INT, "argv");
    IrBuilder code = ir_begin(entry);
    ir_return(&code,
              runtime_call(&code, lowering->module, CALL_main, arguments, COUNT_OF(arguments)));
}
