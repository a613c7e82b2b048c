#include "translate/own_names.h"

#include "semantics/plan.h"

/* The first one that does not start before the offset. */
static size_t token_from(const Unit *unit, uint32_t offset) {
    size_t low = 0, high = unit->tokens.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (unit->tokens.items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void mark(const Unit *unit, bool *own, const Name *name, uint32_t offset, bool is_own) {
    size_t at = token_from(unit, offset);
    while (unit->tokens.items[at].kind == '(' || unit->tokens.items[at].kind == T_ACTIVATE) at++;
    if (token_is_word(&unit->tokens.items[at]) && unit->tokens.items[at].name == name)
        own[at] = is_own;
}

/* Such as este, which the language declares for the program. */
static bool is_implicit(const Unit *unit, const Symbol *symbol) {
    const Token *token = &unit->tokens.items[token_from(unit, symbol->span.start)];
    return token_is_word(token) && token->name != symbol->name;
}

static bool is_own_attribute(const Unit *unit, const Name *name) {
    return name->attribute && name->attribute->name == name &&
           name->attribute != unit->program->model->numbering;
}

/* The labels in the braces of eventos and filas. */
static void mark_labels(const Token *tokens, bool *own, size_t brace) {
    int depth = 1;
    for (size_t i = brace + 1; tokens[i].kind != '}' && tokens[i].kind != T_END; i++) {
        int kind = tokens[i].kind, next = tokens[i + 1].kind;
        depth += (kind == '(' || kind == '[') - (kind == ')' || kind == ']');
        own[i] |= depth == 1 && (i == brace + 1 || tokens[i - 1].kind == ',') &&
                  token_is_word(&tokens[i]) && (next == ',' || next == ':' || next == '}');
    }
}

/* Names that no scope holds, which the keyword before them announces. */
static void mark_after_keyword(const Unit *unit, bool *own, size_t at) {
    const Token *tokens = unit->tokens.items, *token = &tokens[at];
    if (own[at] || !token_is_word(token)) return;
    if (token[1].kind == '.' && name_is(token->name, "cliente"))
        own[at + 2] = is_own_attribute(unit, token[2].name);
    if (!token_is_word(&token[1])) return;
    switch (token->kind) {
    case T_ATTRIBUTE: own[at + 1] = is_own_attribute(unit, token[1].name); break;
    case T_DISCIPLINE: own[at + 1] |= token[-1].kind == T_DEFINE; break;
    case T_EVENTS:
    case T_LINES: mark_labels(tokens, own, at + 2); __attribute__((fallthrough));
    case T_ALGORITHM:
    case T_SIMULATE:
    case T_RESOURCE:
    case T_MODEL: own[at + 1] = true; break;
    default: break;
    }
}

static void unmark_words(const Unit *unit, bool *own) {
    LIST_EACH (use, unit->uses)
        if (!use->symbol) mark(unit, own, use->name, use->offset, false);
}

const bool *find_own_names(Unit *unit) {
    const Token *tokens = unit->tokens.items;
    bool *own = NEW_ARRAY(&unit->arena, bool, unit->tokens.count);
    for (size_t i = 1; i < unit->tokens.count; i++)
        own[i] = tokens[i].kind == T_TYPE_NAME && tokens[i - 1].kind != '.';
    LIST_EACH (symbol, unit->program->symbols)
        mark(unit, own, (*symbol)->name, (*symbol)->span.start, true);
    LIST_EACH (use, unit->uses)
        if (use->symbol && !is_implicit(unit, use->symbol))
            mark(unit, own, use->name, use->offset, true);
    unmark_words(unit, own);
    for (size_t i = 0; i + 2 < unit->tokens.count; i++) mark_after_keyword(unit, own, i);
    unmark_words(unit, own); /* such as classe, which may be an attribute elsewhere */
    return own;
}
