/* Scopes and the names in them. Each name points at its innermost symbol, and each symbol at the
 * one it hides, so a lookup takes constant time however deep or large the scopes are. */
#include "semantics/checker.h"

void open_scope(Checker *c) {
    Scope *scope = NEW(c->arena, Scope);
    *scope = (Scope){.outer = c->scope, .first_call = UINT32_MAX};
    c->scope = scope;
}

void close_scope(Checker *c) {
    Scope *scope = c->scope;
    LIST_EACH (each, scope->symbols) {
        Symbol *symbol = *each;
        symbol->name->symbol = symbol->hidden;
        symbol->needs_check |= symbol->storage != STORAGE_LOCAL && !symbol->fixed &&
                               scope->first_call < symbol->ready_at;
    }
    c->scope = scope->outer;
}

void report_repeated(Checker *c, Span span, const char *what, Span first) {
    ERROR(c, span, "'%s' já foi declarado", "'%s' was already declared", what);
    NOTE(c, first, "a outra declaração está aqui", "the other declaration is here");
}

static bool is_of_the_model(const Symbol *symbol) { return symbol->kind >= SYMBOL_PROCESS; }

void declare(Checker *c, Symbol *symbol) {
    symbol->id = c->program->symbols.count;
    symbol->owner = c->at.function;
    symbol->scope = c->scope;
    ARENA_PUSH(c->arena, c->program->symbols, symbol);

    Symbol *other = symbol->name->symbol;
    if (other && other->scope == c->scope) {
        bool later = symbol->span.start > other->span.start;
        report_repeated(c, (later ? symbol : other)->span, symbol->name->text,
                        (later ? other : symbol)->span);
        /* Which of the two each use means is anyone's guess. */
        symbol->name->damaged = true;
        c->program->damaged |= is_of_the_model(symbol) || is_of_the_model(other);
        return;
    }
    symbol->hidden = other;
    symbol->name->symbol = symbol;
    ARENA_PUSH(c->arena, c->scope->symbols, symbol);
}

Symbol *new_model_symbol(Checker *c, SymbolKind kind, Identifier name,
                         ModelDeclaration *declaration) {
    Symbol *symbol = NEW(c->arena, Symbol);
    *symbol = (Symbol){.kind = kind,
                       .name = name.name,
                       .span = name.span,
                       .type.kind = TYPE_VOID,
                       .declaration = declaration,
                       .number = -1};
    declare(c, symbol);
    return symbol;
}

Symbol *lookup(const Checker *c, const Name *name, Span span) {
    Symbol *symbol = name->symbol;
    bool early = symbol && symbol->scope == c->top && span.start < symbol->ready_at;
    if (!symbol || (early && !c->at.sees_ahead)) return NULL;
    unit_note_use(c->unit, name, span.start, symbol);
    return symbol;
}

void report_undeclared(Checker *c, Span span, Guess meant) {
    const Name *name = meant.wanted;
    if (name->damaged) return;
    if (name->symbol) {
        ERROR(c, span, "'%s' é usado antes da sua declaração",
              "'%s' is used before its declaration", name->text);
        NOTE(c, name->symbol->span, "a declaração está aqui", "the declaration is here");
        return;
    }
    const char *word = meant.best;
    for (const Scope *scope = c->scope; scope; scope = scope->outer)
        for (size_t i = 0; i < scope->symbols.count && c->guesses; i++, c->guesses--) {
            const Name *other = scope->symbols.items[i]->name;
            guess_offer_name(&meant, other);
        }
    ERROR(c, span, "'%s' não foi declarado", "'%s' was not declared", name->text);
    if (meant.best != word || !explain_undeclared(c, span, name))
        diagnostic_suggest(c->unit, &meant);
}

const char *symbol_noun(const Checker *c, SymbolKind kind) {
    static const char *const nouns[][2] = {
        [SYMBOL_VARIABLE] = {"uma variável", "a variable"},
        [SYMBOL_ARGUMENT] = {"um argumento", "an argument"},
        [SYMBOL_COUNTER] = {"o contador de um 'para'", "the counter of a 'para'"},
        [SYMBOL_CONSTANT] = {"uma constante", "a constant"},
        [SYMBOL_PARAMETER] = {"um parâmetro", "a parameter"},
        [SYMBOL_DRAWN] = {"um sorteio", "a sorteio"},
        [SYMBOL_SUBPROGRAM] = {"um subprograma", "a subprogram"},
        [SYMBOL_RECORD] = {"um tipo", "a type"},
        [SYMBOL_BEHAVIOUR] = {"um comportamento", "a behaviour"},
        [SYMBOL_PROCESS] = {"um processo", "a process"},
        [SYMBOL_SOURCE] = {"uma fonte", "a source"},
        [SYMBOL_LINE] = {"uma fila", "a line"},
        [SYMBOL_CENTRE] = {"um centro", "a centre"},
        [SYMBOL_MEASURE] = {"uma medida", "a measure"},
        [SYMBOL_RESULT] = {"um resultado", "a result"},
        [SYMBOL_SEMAPHORE] = {"um semáforo", "a semaphore"},
        [SYMBOL_CHANNEL] = {"um canal", "a channel"},
        [SYMBOL_TEAM] = {"uma equipe", "a team"},
        [SYMBOL_CLASS] = {"uma classe", "a class"}};
    return TR(c->unit->language, nouns[kind][0], nouns[kind][1]);
}

bool is_special(const Checker *c, const Expr *expr, SpecialWord word) {
#define AS_WORD(id, word, english) word,
    static const char *const words[] = {SPECIAL_WORDS(AS_WORD)};
    return expr->kind == (word == WORD_SCHEDULE ? EXPR_APPLY : EXPR_NAME) &&
           name_is(expr->name, words[word]) && !lookup(c, expr->name, expr->span);
}

int find_word(Guess *name, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (name_is(name->wanted, words[i])) return (int)i;
    for (size_t i = 0; i < count; i++) guess_offer(name, words[i], words[i]);
    return -1;
}
