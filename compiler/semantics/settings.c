/* `defina NAME value`, and whether the run has an end. */
#include "semantics/checker.h"

#include <math.h>

bool is_setting(const Name *name) {
    return find_word(&(Guess){.wanted = name}, setting_words, ALGSIM_SETTING_COUNT) >= 0;
}

static int identify(Checker *c, const ModelDeclaration *setting) {
    Identifier name = setting->name;
    Guess meant = {.wanted = name.name};
    int id = find_word(&meant, setting_words, ALGSIM_SETTING_COUNT);
    if (id < 0) {
        ERROR(c, name.span, "não existe o ajuste '%s'", "there is no setting '%s'",
              name.name->text);
        if (explain_name(c, IN_SETTING, name.name))
            meant.best = NULL;
        else if (!diagnostic_suggest(c->unit, &meant))
            FIX(c, "; para um nome seu, use 'constante %s = ...;'",
                "; for a name of your own, use 'constante %s = ...;'", name.name->text);
        for (int other = 0; other < ALGSIM_SETTING_COUNT; other++)
            c->maybe_meant[other] |= !meant.best || meant.best == setting_words[other];
    } else if (id >= ALGSIM_SETTING_SERVERS) {
        ERROR(
            c, name.span,
            "'%s' não se define assim, e sim num centro ou em modelo m {\"M\", \"M\", servidores, "
            "capacidade, populacao};",
            "'%s' is not set this way, but in a centre or in modelo m {\"M\", \"M\", servidores, "
            "capacidade, populacao};",
            name.name->text);
    } else if (c->plan->settings[id]) {
        report_repeated(c, name.span, setting_words[id], c->plan->settings[id]->name.span);
    } else {
        return id;
    }
    return -1;
}

static void check_setting(Checker *c, AlgSimSetting id, Formula *value) {
    if (id == ALGSIM_SETTING_WARMUP && is_special(c, value->expr, WORD_AUTOMATIC)) {
        c->plan->automatic_warmup = true;
        return;
    }
    set_subject(c, "defina", setting_words[id]);
    check_formula(c, value, ROLE_SETTING, id == ALGSIM_SETTING_UNIT ? TYPE_TEXT : TYPE_REAL);
    if (setting_may_be_thousands((int)id) && refuse_thousands(c, value->expr))
        value->expr = invalid(new_number(c, 0, value->expr->span));
    if (known_number(c, value->expr) &&
        !OBEYS(c, value->expr->span, rule_setting, id, number_of(value->expr)))
        invalid(value->expr);
}

void check_settings(Checker *c) {
    ModelDeclaration **settings = c->plan->settings;
    LIST_EACH (setting, c->plan->by_kind[MODEL_SETTING]) {
        int id = identify(c, *setting);
        if (id < 0) continue;
        settings[id] = *setting;
        if (id < ALGSIM_SETTING_MEAN_INTERVAL)
            check_setting(c, (AlgSimSetting)id, &(*setting)->value);
    }
    const ModelDeclaration *warmup = settings[ALGSIM_SETTING_WARMUP];
    const ModelDeclaration *horizon = settings[ALGSIM_SETTING_HORIZON];
    if (warmup && horizon && warmup->value.expr->known && horizon->value.expr->known)
        OBEYS(c, warmup->value.expr->span, rule_window, number_of(warmup->value.expr),
              number_of(horizon->value.expr));
}

/* Where a value is not known, the library decides. */
bool source_may_end(ModelDeclaration *source) {
    bool ends = false;
    LIST_EACH (each, source->properties) {
        const Formula *value = &(*each)->value;
        const Expr *expr = value->expr;
        if (source->kind == MODEL_SOURCE && value->function &&
            value->function->facts->effects & DOES(TRACE))
            source->reads_trace = true;
        switch ((*each)->id) {
        case ALGSIM_PROPERTY_END:
        case ALGSIM_PROPERTY_LIMIT: ends |= !expr->known || number_of(expr) < INFINITY; break;
        case ALGSIM_PROPERTY_RATE:
        case ALGSIM_PROPERTY_SIZE: ends |= !expr->known || number_of(expr) <= 0; break;
        case ALGSIM_PROPERTY_INTERVAL:
            ends |= is_invalid(expr) || (*each)->gives_instants ||
                    (expr->known && number_of(expr) == INFINITY);
            break;
        default: break;
        }
    }
    return ends || source->reads_trace || source->damaged || !source->properties.count;
}

bool lacks_setting(const Checker *c, AlgSimSetting id) {
    return !c->plan->settings[id] && !c->maybe_meant[id] && !c->program->damaged;
}

void check_run_ends(Checker *c) {
    const ModelPlan *plan = c->plan;
    const ModelDeclaration *endless = NULL;
    LIST_EACH (source, plan->named)
        if ((*source)->symbol->kind == SYMBOL_SOURCE && !source_may_end(*source) && !endless)
            endless = *source;
    if (plan->queue) {
        const ModelDeclaration *arrivals = plan->queue->arrivals.setting;
        plan->queue->declaration->reads_trace =
            arrivals && arrivals->value.function->facts->effects & DOES(TRACE);
        if (!plan->queue->declaration->reads_trace) endless = plan->queue->declaration;
    }
    if (!endless || !c->simulation || plan->closes || !lacks_setting(c, ALGSIM_SETTING_HORIZON) ||
        !lacks_setting(c, ALGSIM_SETTING_CUSTOMERS))
        return;
    ERROR(
        c, c->simulation->span,
        "a simulação não tem fim: falta 'defina tempo_de_simulacao' ou 'defina total_de_clientes'",
        "the simulation has no end: 'defina tempo_de_simulacao' or 'defina total_de_clientes' is "
        "missing");
    NOTE(c, endless->name.span, "sem tempo_de_simulacao, as chegadas de '%s' nunca acabam",
         "without tempo_de_simulacao, the arrivals of '%s' never end", endless->name.name->text);
}
