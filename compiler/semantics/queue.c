/* The one-queue form: modelo, recurso, eventos, filas, defina disciplina and the two means. */
#include "semantics/checker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LETTER_G ALGSIM_DISTRIBUTION_COUNT
enum { MAX_LINES = 10000 };

static ModelDeclaration *only(const Checker *c, ModelKind kind) {
    return c->plan->by_kind[kind].count ? c->plan->by_kind[kind].items[0] : NULL;
}

void declare_queue(Checker *c) {
    for (ModelKind kind = MODEL_QUEUE; kind <= MODEL_DISCIPLINE; kind++)
        LIST_EACH (other, c->plan->by_kind[kind])
            if (*other != only(c, kind)) {
                report_repeated(c, (*other)->span, model_word(kind), only(c, kind)->span);
                (*other)->name.name->damaged = true;
            }
    ModelDeclaration *model = only(c, MODEL_QUEUE);
    const ModelDeclaration *resource = only(c, MODEL_RESOURCE);
    if (!model) {
        if (resource) resource->name.name->damaged = true;
        return;
    }
    SingleQueue *queue = c->plan->queue = NEW(c->arena, SingleQueue);
    queue->declaration = model;
    queue->centre_name = (resource ? resource : model)->name.name->text;
    /* Either name stands for the centre. */
    model->symbol = new_model_symbol(c, SYMBOL_CENTRE, model->name, model);
    model->symbol->number = QUEUE_CENTRE;
    if (resource && resource->name.name != model->name.name)
        new_model_symbol(c, SYMBOL_CENTRE, resource->name, model)->number = QUEUE_CENTRE;
}

/* NULL after an error. */
static const char *check_label(Checker *c, Expr *expr) {
    if (expr->kind == EXPR_NAME && !expr->name->symbol) {
        ERROR(c, expr->span, "faltam as aspas: \"%s\"", "the quotes are missing: \"%s\"",
              expr->name->text);
        return NULL;
    }
    Span span = expr->span;
    Context before = enter_model(c, ROLE_START, NULL);
    bool is_value = expr->kind != EXPR_SELECTOR;
    if (is_value) expr = check_as(c, expr, TYPE_TEXT);
    leave_model(c, before);
    if (expr->known && *expr->value.text) return expr->value.text;
    if (!is_invalid(expr) || !is_value)
        ERROR(c, span, "esperava um texto constante e não vazio",
              "expected a constant text that is not empty");
    return NULL;
}

static Name *intern(Checker *c, const char *text) {
    return name_intern(&c->unit->names, c->arena, text, strlen(text));
}

static void add_line(Checker *c, const char *text, Expr *share, Span span) {
    SingleQueue *queue = c->plan->queue;
    Name *name = intern(c, text);
    if (name->is_line || strcmp(text, "*") == 0)
        ERROR(c, span, "o nome \"%s\" já está em uso", "the name \"%s\" is already in use", text);
    name->is_line = true;
    /* A line's name is a label first of all, and yields to whatever else is called so. */
    if (!name->symbol)
        new_model_symbol(c, SYMBOL_LINE, (Identifier){name, span}, NULL)->number =
            QUEUE_FIRST_LINE + (int)queue->lines.count;
    ARENA_PUSH(c->arena, queue->lines, (QueueLine){text, share, span.line});
}

static void check_shares(Checker *c, const ModelDeclaration *lines) {
    LIST(double) shares = {0};
    size_t given = 0;
    Context before = enter_model(c, ROLE_START, NULL);
    LIST_EACH (option, lines->items) {
        if ((*option)->operands.count < 2) continue;
        Expr *share = (*option)->operands.items[1] = check_number(c, (*option)->operands.items[1]);
        if (known_number(c, share)) ARENA_PUSH(c->arena, shares, number_of(share));
        given++;
    }
    leave_model(c, before);
    if (given && given != lines->items.count)
        ERROR(c, lines->span, "dê a fração de todas as filas, ou a de nenhuma",
              "give the share of every line, or of none");
    else if (shares.count == lines->items.count)
        OBEYS(c, lines->span, rule_probabilities, shares.items, shares.count);
}

/* The n of `defina disciplina`; 0 after an error. */
static size_t check_line_count(Checker *c, ModelDeclaration *discipline, size_t named) {
    check_formula(c, &discipline->count, ROLE_START, TYPE_REAL);
    const Expr *expr = discipline->count.expr;
    if (is_invalid(expr)) return 0;
    double count = expr->known ? number_of(expr) : 0;
    if (!(count >= 1 && count <= MAX_LINES && count == floor(count)))
        ERROR(c, expr->span, "o número de filas deve ser uma constante inteira de 1 a %d",
              "the number of lines must be a whole constant from 1 to %d", MAX_LINES);
    else if (named > 1 && (size_t)count != named)
        ERROR(c, expr->span, "a disciplina fala de %.0f fila(s), mas 'filas' dá nome a %zu",
              "the discipline speaks of %.0f line(s), but 'filas' names %zu", count, named);
    else
        return (size_t)count;
    return 0;
}

static void add_numbered_lines(Checker *c, const char *stem, size_t count, Span span) {
    for (size_t i = 1; i <= count; i++)
        add_line(c, arena_printf(c->arena, "%s%zu", stem, i), NULL, span);
}

void check_lines(Checker *c) {
    if (!c->plan->queue) return;
    ModelDeclaration *lines = only(c, MODEL_LINES), *discipline = only(c, MODEL_DISCIPLINE);
    size_t named = lines ? lines->items.count : 0;
    size_t count = discipline ? check_line_count(c, discipline, named) : named;
    if (!lines) {
        if (count > 1) add_numbered_lines(c, discipline->name.name->text, count, discipline->span);
        return;
    }
    check_shares(c, lines);
    LIST_EACH (option, lines->items) {
        Expr **parts = (*option)->operands.items;
        Span span = parts[0]->span;
        const char *name = check_label(c, parts[0]);
        if (name && named == 1 && count > 1)
            add_numbered_lines(c, name, count, span);
        else if (name)
            add_line(c, name, (*option)->operands.count > 1 ? parts[1] : NULL, span);
    }
}

static void check_events(Checker *c, const ModelDeclaration *events) {
    if (events->items.count != 3) {
        ERROR(c, events->span, "eventos precisa de 3 nomes: chegada, início do serviço e saída",
              "eventos needs 3 names: arrival, start of service and departure");
        return;
    }
    for (size_t i = 0; i < 3; i++)
        c->plan->queue->labels[i] = check_label(c, events->items.items[i]);
}

static void check_letter(Checker *c, QueueTime *time, Expr *expr) {
    time->letter = LETTER_G;
    const char *label = check_label(c, expr);
    if (!label) return;
    const char *letter = intern(c, label)->folded;
    size_t digits = *letter == 'e' ? strspn(letter + 1, "0123456789") : 0;
    time->phases = digits && !letter[1 + digits] ? strtod(letter + 1, NULL) : 0;
    if (time->phases >= 1) {
        time->letter = ALGSIM_DISTRIBUTION_ERLANG;
        double arguments[] = {time->phases, 1};
        OBEYS(c, expr->span, rule_distribution, time->letter, arguments, 2);
    } else if (strcmp(letter, "m") == 0) {
        time->letter = ALGSIM_DISTRIBUTION_EXPONENTIAL;
    } else if (strcmp(letter, "d") == 0) {
        time->letter = ALGSIM_DISTRIBUTION_CONSTANT;
    } else if (strcmp(letter, "u") == 0) {
        time->letter = ALGSIM_DISTRIBUTION_UNIFORM;
    } else if (strcmp(letter, "g") != 0 && strcmp(letter, "gi") != 0) {
        ERROR(
            c, expr->span,
            "distribuição desconhecida: %s; use \"M\" (exponencial), \"D\" (constante), \"U\" "
            "(uniforme), \"E3\" (Erlang de 3 fases) ou \"G\" (qualquer expressão)",
            "unknown distribution: %s; use \"M\" (exponential), \"D\" (constant), \"U\" (uniform), "
            "\"E3\" (Erlang with 3 phases) or \"G\" (any expression)",
            QUOTE(c, expr));
    }
}

static void check_sizes(Checker *c, ModelDeclaration *model) {
    Expr **items = model->items.items;
    model->value.expr = items[2];
    check_formula(c, &model->value, ROLE_SERVERS, TYPE_REAL);
    Context before = enter_model(c, ROLE_START, NULL);
    for (size_t i = 2; i < model->items.count; i++) {
        items[i] = i == 2 ? model->value.expr : check_number(c, items[i]);
        AlgSimSetting setting = (AlgSimSetting)(ALGSIM_SETTING_SERVERS + i - 2);
        if (!refuse_thousands(c, items[i]) && known_number(c, items[i]) &&
            !OBEYS(c, items[i]->span, rule_setting, setting, number_of(items[i])))
            invalid(items[i]);
    }
    leave_model(c, before);
    model->given = 1U << ALGSIM_PROPERTY_SERVICE;
    if (model->items.count < 4) return;
    if (!items[3]->known || number_of(items[3]) < INFINITY)
        model->given |= 1U << ALGSIM_PROPERTY_CAPACITY;
    if (items[2]->known && items[3]->known)
        OBEYS(c, items[3]->span, rule_capacity, number_of(items[3]), number_of(items[2]));
}

static void check_time(Checker *c, QueueTime *time, AlgSimSetting id, AlgSimProperty property) {
    time->setting = c->plan->settings[id];
    if (!time->setting) {
        if (lacks_setting(c, id))
            ERROR(c, c->plan->queue->declaration->span, "falta 'defina %s ...;'",
                  "'defina %s ...;' is missing", setting_words[id]);
        return;
    }
    Formula *value = &time->setting->value;
    set_subject(c, "defina", setting_words[id]);
    check_formula(c, value, id == ALGSIM_SETTING_MEAN_SERVICE ? ROLE_CUSTOMER : ROLE_TIMER,
                  TYPE_REAL);
    if (!value->expr->known) {
        check_known_value(c, value->expr, property);
        return;
    }
    doubt_duration(c, value->expr);
    OBEYS(c, value->expr->span, rule_setting, id, number_of(value->expr));
}

static void report_stray_parts(Checker *c) {
    const ModelDeclaration *part = c->plan->settings[ALGSIM_SETTING_MEAN_INTERVAL];
    if (!part) part = c->plan->settings[ALGSIM_SETTING_MEAN_SERVICE];
    for (ModelKind kind = MODEL_DISCIPLINE; kind >= MODEL_RESOURCE; kind--)
        if (only(c, kind)) part = only(c, kind);
    if (!part || c->skipped_text) return;
    ERROR(
        c, part->span,
        "isto é parte de um modelo de uma fila, mas falta declará-lo: modelo m {\"M\", \"M\", 1};",
        "this is part of a one-queue model, but none is declared: modelo m {\"M\", \"M\", 1};");
    c->program->damaged = true;
}

static void refuse_network(Checker *c, const ModelDeclaration *model) {
    for (ModelKind kind = MODEL_SOURCE; kind <= MODEL_ROUTE; kind++) {
        if (!only(c, kind)) continue;
        ERROR(c, only(c, kind)->span, "um programa tem um 'modelo' ou uma rede, não os dois",
              "a program has either one 'modelo' or a network, not both");
        NOTE(c, model->span, "o modelo está aqui", "the modelo is here");
        c->program->damaged = true;
        return;
    }
}

void check_queue(Checker *c) {
    SingleQueue *queue = c->plan->queue;
    if (!queue) {
        report_stray_parts(c);
        return;
    }
    ModelDeclaration *model = queue->declaration;
    set_subject(c, "modelo", "");
    refuse_network(c, model);
    queue->arrivals.letter = queue->service.letter = LETTER_G;
    if (model->items.count >= 3 && model->items.count <= 5) {
        check_letter(c, &queue->arrivals, model->items.items[0]);
        const Expr *first = model->items.items[0], *second = model->items.items[1];
        bool both_unquoted = first->kind == EXPR_NAME && !first->name->symbol &&
                             second->kind == EXPR_NAME && !second->name->symbol;
        if (both_unquoted)
            FIX(c, ", \"%s\"", ", \"%s\"", second->name->text);
        else
            check_letter(c, &queue->service, model->items.items[1]);
        check_sizes(c, model);
    } else {
        ERROR(
            c, model->span,
            "um modelo tem de 3 a 5 itens: {chegadas, serviço, servidores, capacidade, população}",
            "a modelo has 3 to 5 items: {arrivals, service, servers, capacity, population}");
        if (model->items.count < 3)
            FIX(c, ", como em {\"M\", \"M\", 1}", ", as in {\"M\", \"M\", 1}");
    }
    check_time(c, &queue->arrivals, ALGSIM_SETTING_MEAN_INTERVAL, ALGSIM_PROPERTY_INTERVAL);
    check_time(c, &queue->service, ALGSIM_SETTING_MEAN_SERVICE, ALGSIM_PROPERTY_SERVICE);
    if (only(c, MODEL_EVENTS)) check_events(c, only(c, MODEL_EVENTS));
    if (only(c, MODEL_DISCIPLINE))
        check_discipline(c, model, only(c, MODEL_DISCIPLINE)->value.expr);
}

static bool agrees(const QueueTime *time, const Expr *draw) {
    const Expr *first = draw->operands.items[0];
    return draw->distribution == time->letter &&
           (time->letter != ALGSIM_DISTRIBUTION_ERLANG ||
            (first->known && number_of(first) == time->phases));
}

/* Decides whether the setting gives a mean, which -D can then change, or the time itself. */
static void find_mean(Checker *c, QueueTime *time, const Expr *letter) {
    if (!time->setting || is_invalid(time->setting->value.expr)) return;
    const Formula *value = &time->setting->value;
    Expr *expr = value->expr;
    bool general = time->letter == LETTER_G;
    if (expr->kind != EXPR_DRAW && value->steady) {
        if (general) time->letter = ALGSIM_DISTRIBUTION_CONSTANT;
        time->mean = expr;
    } else if (expr->kind == EXPR_DRAW && agrees(time, expr)) {
        if (value->steady && time->letter != ALGSIM_DISTRIBUTION_UNIFORM)
            time->mean = expr->operands.items[expr->operands.count - 1];
    } else if (!general) {
        ERROR(c, expr->span, "a letra %s do modelo contradiz '%s'; use \"G\", ou dê só a média",
              "the model's letter %s contradicts '%s'; use \"G\", or give just the mean",
              QUOTE(c, letter), QUOTE(c, expr));
        NOTE(c, letter->span, "a letra está aqui", "the letter is here");
    }
}

void finish_queue(Checker *c) {
    SingleQueue *queue = c->plan->queue;
    if (!queue || queue->declaration->items.count < 3) return;
    find_mean(c, &queue->arrivals, queue->declaration->items.items[0]);
    find_mean(c, &queue->service, queue->declaration->items.items[1]);
    check_features(c, queue->declaration, false);
}
