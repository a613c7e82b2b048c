#include "server/outline.h"

#include "base/respell.h"

#include <string.h>

enum { MAX_BRACKETS = 64 };

/* A word that starts a statement, and declares a name or opens a block. */
typedef struct OpeningWord {
    int token;
    Sort sort;  /* of the name that follows */
    char owner; /* see Declaration */
    int closer; /* of its block, or 0 */
    char properties;
    bool top; /* it stands only at the top level, and so ends the blocks left open */
} OpeningWord;

static const OpeningWord openings[] = {
    {T_IF, .closer = T_END_IF},
    {T_WHILE, .closer = T_END_WHILE},
    {T_FOR, SORT_LOCAL, .closer = T_END_FOR},
    {T_REPEAT, .closer = T_UNTIL},
    {T_FUNCTION, SORT_SUBPROGRAM, .closer = T_END_FUNCTION},
    {T_PROCEDURE, SORT_SUBPROGRAM, .closer = T_END_PROCEDURE},
    {T_PROCESS, SORT_PROCESS, .closer = T_END_PROCESS, .top = true},
    {T_CONSTANT, .sort = SORT_CONSTANT},
    {T_PARAMETER, SORT_CONSTANT, .top = true},
    {T_DRAWN, SORT_CONSTANT, .top = true},
    {T_ATTRIBUTE, .sort = SORT_ATTRIBUTE},
    {T_ON_LEAVING, .closer = '}'},
    {T_OPTIMISE, .closer = '}'},
    {T_SOURCE, SORT_CLASS, 'n', '}', 's', true},
    {T_POPULATION, SORT_CLASS, 'n', '}', 'p', true},
    {T_CENTRE, SORT_CENTRE, 'c', '}', 'c', true},
    {T_TEAM, SORT_TEAM, 'e', '}', 'e', true},
    {T_CLASS, SORT_CLASS, 'n', .top = true},
    {T_MODEL, SORT_CENTRE, 'c', .top = true},
    {T_RESOURCE, SORT_CENTRE, 'c', .top = true},
    {T_MEASURE, SORT_OTHER, 'm', .top = true},
    {T_RESULT, SORT_OTHER, 'r', .top = true},
    {T_SEMAPHORE, SORT_OTHER, 's', .top = true},
    {T_CHANNEL, SORT_OTHER, 'h', .top = true},
    {T_RECORD, SORT_RECORD, .closer = T_END_RECORD, .top = true},
    {T_ACTOR, SORT_ACTOR, 'c', T_END_ACTOR, .top = true},
    {T_MONITOR, SORT_MONITOR, 'c', T_END_MONITOR, .top = true},
    {T_BEHAVIOUR, .sort = SORT_CONSTANT},
    {T_LIST, .sort = SORT_VARIABLE},
    {T_ATOMIC, .closer = T_END_ATOMIC},
    {.token = T_OR_ELSE},
    {T_ROUTE, .top = true},
    {T_DEFINE, .top = true},
};

typedef struct Reader {
    Outline *outline;
    Arena *arena;
    Region *region;
    /* Of the statement being read. */
    const Token *leader;
    const OpeningWord *opening; /* never NULL */
    DeclaredName *declared;     /* the last */
    Sort due;                   /* of the name that comes next */
    const Token *brackets[MAX_BRACKETS];
    size_t depth;
} Reader;

bool token_is_name(const Token *token) {
    return token->kind == T_NAME || token_is_contextual(token->kind);
}

bool token_ends_operand(const Token *token) {
    int kind = token->kind;
    return token_is_name(token) || kind == T_INTEGER_LITERAL || kind == T_REAL_LITERAL ||
           kind == T_TEXT_LITERAL || kind == T_TRUE || kind == T_FALSE || kind == ')' ||
           kind == ']' || kind == '}';
}

static const OpeningWord no_opening;

/* A contextual word is a mere name before what follows a variable or a function. */
static const OpeningWord *opening_of(const Token *token) {
    int next = token[1].kind;
    if (token_is_name(token) && (next == T_ASSIGN || next == '(' || next == '[' || next == '.'))
        return &no_opening;
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (openings[i].token == token->kind) return &openings[i];
    return &no_opening;
}

static bool is_closer(int kind) {
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (openings[i].closer == kind) return kind != T_END;
    return false;
}

static bool is_before_name(const Token *token) {
    return token_is_name(token + 1) && token[1].span.line == token->span.line;
}

/* Whether the statement is a heading that no word or sign ends. */
static bool in_heading(const Reader *reader) {
    int kind = reader->leader->kind;
    return kind == T_ALGORITHM || kind == T_LIBRARY || (reader->opening->token == T_RESOURCE) ||
           (reader->opening->closer > '}' && token_is_name(reader->leader));
}

static void open_region(Reader *reader, int closer) {
    Region *outer = reader->region;
    if (outer->depth >= MAX_NESTING) return;
    Region *region = reader->region = NEW(reader->arena, Region);
    *region = (Region){outer,
                       reader->leader,
                       closer,
                       outer->depth + 1,
                       reader->opening->properties,
                       reader->leader->span.start,
                       .end = UINT32_MAX};
    ARENA_PUSH(reader->arena, reader->outline->regions, region);
    if (!reader->declared) return;
    reader->declared->body = region;
    region->declaration = reader->declared;
}

static void close_region(Reader *reader, const Token *token) {
    Region *region = reader->region;
    region->end = token->span.start;
    if (region->declaration)
        region->declaration->end = (token->kind == region->closer ? token : token - 1)->span.end;
    reader->region = region->outer;
}

/* Closes the innermost block that ends with this token, and those left open inside it. */
static void close_up_to(Reader *reader, const Token *token) {
    const Region *match = reader->region;
    while (match && match->closer != token->kind) match = match->outer;
    while (match && reader->region != match->outer) close_region(reader, token);
}

static DeclaredName *declare(Reader *reader, Region *region, Sort sort, const Token *token) {
    DeclaredName *it = NEW(reader->arena, DeclaredName);
    *it = (DeclaredName){sort, 0, token->name, token->span, reader->leader, .end = token->span.end};
    ARENA_PUSH(reader->arena, region->declarations, it);
    ARENA_PUSH(reader->arena, reader->outline->declarations, it);
    return it;
}

static void declare_due(Reader *reader, const Token *token) {
    const OpeningWord *opening = reader->opening;
    if (reader->due == SORT_LOCAL) open_region(reader, opening->closer ? opening->closer : ';');
    Region *region = reader->due == SORT_ATTRIBUTE ? &reader->outline->attributes : reader->region;
    DeclaredName *it = declare(reader, region, reader->due, token);
    it->owner = opening->owner;
    if (it->sort == SORT_VARIABLE) it->type = reader->declared ? reader->declared->type : token - 1;
    reader->declared = it;
    if (it->sort != SORT_LOCAL && opening->closer > '}') open_region(reader, opening->closer);
}

static void declare_argument(Reader *reader, const Token *token) {
    DeclaredName *it = declare(reader, reader->region, SORT_LOCAL, token);
    it->first = it->type = token - 1;
    while (token_is_name(it->first - 1)) it->first--;
}

/* The labels of the one-queue form's filas are classes. */
static void declare_line(Reader *reader, const Token *token) {
    DeclaredName *it = declare(reader, &reader->outline->top, SORT_CLASS, token);
    it->owner = 'n';
    if (token->kind != T_TEXT_LITERAL) return;
    const char *label = token->value.text;
    it->name = name_intern(&reader->outline->unit->names, reader->arena, label, strlen(label));
}

static void begin_statement(Reader *reader, const Token *token) {
    const OpeningWord *opening = opening_of(token);
    *reader = (Reader){reader->outline, reader->arena, reader->region, token, .opening = opening};
    bool declares_variable =
        !reader->region->owner &&
        (token_is_type(token->kind) || (token->kind == T_NAME && is_before_name(token)));
    reader->due = declares_variable ? SORT_VARIABLE : opening->sort;
    bool surely_top = opening->top && is_before_name(token);
    while (reader->region->closer == ';' || (surely_top && reader->region->outer))
        close_region(reader, token);
    if (!opening->sort && opening->closer > '}') open_region(reader, opening->closer);
    if (is_closer(token->kind)) close_up_to(reader, token);
}

/* cliente.NAME <- ... may bring in an attribute. */
static bool assigns_attribute(const Reader *reader, const Token *token) {
    return token - reader->leader == 2 && token->kind != T_CLASS && token[-1].kind == '.' &&
           token[1].kind == T_ASSIGN && token_spells(reader->leader, "SPECIAL_CUSTOMER");
}

static bool is_part_of_type(const Reader *reader, const Token *token) {
    if (reader->leader->kind == T_LIST && !reader->declared)
        return token->kind == T_FROM || token[-1].kind == T_FROM;
    return reader->due == SORT_CONSTANT && token_is_type(token->kind) && is_before_name(token);
}

/* Returns whether the new name is still to come, as it is after the type in `constante real x`. */
static bool read_name(Reader *reader, const Token *token) {
    const OpeningWord *opening = reader->opening;
    if (reader->due && (token->span.line == token[-1].span.line || token[-1].kind == ',')) {
        if (is_part_of_type(reader, token)) return true;
        declare_due(reader, token);
    } else if (in_heading(reader) && reader->depth == 1 && token_is_name(token - 1) &&
               !token_is_name(token + 1)) {
        declare_argument(reader, token);
    } else if (reader->leader->kind == T_FUNCTION && reader->declared && !reader->depth) {
        reader->declared->result = token;
    } else if (assigns_attribute(reader, token)) {
        declare(reader, &reader->outline->attributes, SORT_ATTRIBUTE, token);
    } else if (token->kind == T_OVER_TIME && reader->declared && opening->owner == 'm') {
        reader->declared->owner = 't';
    }
    return false;
}

static bool in_clauses(const Reader *reader) {
    return reader->region->opener && reader->region->opener->kind == T_OPTIMISE;
}

static void continue_statement(Reader *reader, const Token *token) {
    int kind = token->kind;
    bool takes_any_word = token[-1].kind == T_MODEL || token[-1].kind == T_RESOURCE;
    if ((token_is_name(token) || (takes_any_word && token_is_reserved(kind))) &&
        read_name(reader, token))
        return;
    reader->due = SORT_NONE;
    if (reader->leader->kind == T_LINES && (token[-1].kind == '{' || token[-1].kind == ',') &&
        reader->depth == 1 && (kind == T_TEXT_LITERAL || token_is_name(token)))
        declare_line(reader, token);
    if (reader->declared) reader->declared->end = token->span.end;

    if (kind == '{' && reader->opening->closer == '}') {
        open_region(reader, '}');
        reader->leader = NULL;
    } else if (kind == '(' || kind == '[' || kind == '{') {
        reader->brackets[reader->depth++ % MAX_BRACKETS] = token;
    } else if (kind == ')' || kind == ']' || kind == '}') {
        reader->depth -= reader->depth > 0;
    } else if (kind == ',' && !reader->depth && reader->declared && reader->declared->type) {
        reader->due = SORT_VARIABLE;
    } else if (kind == T_FOR && in_clauses(reader)) {
        reader->due = SORT_LOCAL;
    }
}

static const Token *open_bracket(const Reader *reader) {
    return reader->depth ? reader->brackets[(reader->depth - 1) % MAX_BRACKETS] : NULL;
}

/* Whether the token starts a statement, though the one before it is unfinished. */
static bool interrupts(const Reader *reader, const Token *token) {
    int kind = token->kind;
    if (kind == '}') return !reader->depth || open_bracket(reader)->kind != '{';
    if (kind == T_UNTIL) return reader->region->closer == T_UNTIL && reader->leader->kind != T_FOR;
    if (is_closer(kind) || kind == T_END_ALGORITHM || kind == T_ELSE || kind == T_ELSE_IF)
        return true;
    if (token->span.line == token[-1].span.line) return false;
    if (kind == T_IF || kind == T_FOR)
        return reader->leader->kind != T_ROUTE && !reader->region->owner && !in_clauses(reader);
    if (kind == T_WHILE || kind == T_REPEAT || kind == T_DEFINE || kind == T_SIMULATE ||
        kind == T_RETURN)
        return true;
    if (!token_is_name(token) || (reader->depth && in_heading(reader))) return false;
    return (is_before_name(token) && (opening_of(token)->token || token_is_type(kind))) ||
           (token_ends_operand(token - 1) && kind != T_FROM && kind != T_STEP);
}

static bool ends_statement(const Reader *reader, const Token *token) {
    int kind = token->kind, next = token[1].kind;
    if (kind == ';' || kind == T_THEN || kind == T_DO || kind == T_ELSE || kind == T_REPEAT)
        return true;
    if (token == reader->leader)
        return (kind != T_UNTIL && is_closer(kind)) || reader->opening->token == T_ATOMIC ||
               reader->opening->token == T_OR_ELSE;
    return in_heading(reader) && !reader->depth && kind != T_FROM && kind != ':' && next != '(' &&
           next != '[' && next != ':' && next != T_FROM;
}

static void read_token(Reader *reader, const Token *token) {
    if (!reader->leader || interrupts(reader, token))
        begin_statement(reader, token);
    else
        continue_statement(reader, token);
    if (reader->leader && ends_statement(reader, token)) reader->leader = NULL;
}

/* Between two tokens there are only spaces and comments. */
static bool ends_in_comment(const char *gap, const char *end) {
    char comment = 0;
    for (; gap < end; gap++) {
        if (!comment && *gap == '/') {
            comment = *++gap;
        } else if (comment == '/' && (*gap == '\n' || *gap == '\r')) {
            comment = 0;
        } else if (comment == '*' && gap + 1 < end && gap[0] == '*' && gap[1] == '/') {
            comment = 0;
            gap++;
        }
    }
    return comment;
}

/* Whether the cursor is before the token, in it or, if it is a word, at its end. */
static bool holds_cursor(const Token *token, uint32_t offset) {
    bool goes_on = token_is_word(token) || token->kind == T_INTEGER_LITERAL ||
                   token->kind == T_REAL_LITERAL || token->kind == T_INVALID;
    return token->kind == T_END || offset < token->span.end ||
           (offset == token->span.end && goes_on);
}

static void place_cursor(const Reader *reader, const Token *token, uint32_t offset) {
    const Unit *unit = reader->outline->unit;
    Cursor *cursor = &reader->outline->cursor;
    *cursor = (Cursor){offset, .previous = token > unit->tokens.items ? token - 1 : NULL};
    if (token_is_word(token) && token->span.start <= offset) {
        cursor->word = token;
        cursor->at = token->span.start;
    }
    const char *text = unit->source.text;
    cursor->in_code = (token->kind == T_END || cursor->at <= token->span.start) &&
                      !ends_in_comment(text + (cursor->previous ? cursor->previous->span.end : 0),
                                       text + cursor->at);
    if (!reader->leader || !cursor->previous) return;
    if (cursor->word && cursor->previous->kind != '.' && interrupts(reader, token)) return;
    cursor->leader = reader->leader;
    cursor->bracket = open_bracket(reader);
    cursor->declares = reader->due || cursor->previous->kind == T_ALGORITHM;
}

Outline *outline_read(Unit *unit, uint32_t offset) {
    scan(unit);
    Outline *outline = NEW(&unit->arena, Outline);
    *outline = (Outline){unit, .top = {.closer = T_END, .end = UINT32_MAX},
                         .cursor = {.at = offset, .region = &outline->top}};
    if (!unit->tokens.count) return outline;

    Reader reader = {outline, &unit->arena, &outline->top, .opening = &no_opening};
    bool placed = false;
    for (const Token *token = unit->tokens.items;; token++) {
        if (!placed && (placed = holds_cursor(token, offset))) place_cursor(&reader, token, offset);
        if (token->kind == T_END) break;
        read_token(&reader, token);
    }
    Cursor *cursor = &outline->cursor;
    cursor->region = &outline->top;
    LIST_EACH (region, outline->regions)
        if ((*region)->start < cursor->at && cursor->at <= (*region)->end) cursor->region = *region;
    return outline;
}

bool token_spells(const Token *token, const char *key) {
    if (!token_is_name(token) && !token_is_reserved(token->kind)) return false;
    EACH_WORD (word)
        if (strcmp(word->key, key) == 0) return name_is(token->name, word->spelling);
    return false;
}

const char *outline_spelling(const Outline *outline, const Word *word) {
    const Cursor *cursor = &outline->cursor;
    Language language = outline->unit->language;
    if (has_english_words(language) && cursor->leader) {
        if (word->token == T_UNTIL && cursor->leader->kind != T_UNTIL) return ENGLISH_TO;
        if (word->token == T_FROM && cursor->previous->kind == T_LIST) return ENGLISH_OF;
    }
    return spelt(language, word->spelling);
}

bool outline_is_visible(const Outline *outline, const Region *region, const DeclaredName *it) {
    return !region->outer || holds_fields(region) || it->span.start < outline->cursor.at ||
           (it->sort != SORT_VARIABLE && it->sort != SORT_CONSTANT);
}

const DeclaredName *region_find(const Region *region, const Name *name) {
    LIST_EACH (each, region->declarations)
        if ((*each)->name == name) return *each;
    return NULL;
}

const DeclaredName *outline_find(const Outline *outline, const Name *name) {
    for (const Region *region = outline->cursor.region; region; region = region->outer) {
        const DeclaredName *found = region_find(region, name);
        if (found && outline_is_visible(outline, region, found)) return found;
    }
    return NULL;
}
