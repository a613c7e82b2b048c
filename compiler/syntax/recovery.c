/* Feeds the parser, and moves it past an error: the rest of the broken statement is skipped while
 * the blocks around it are kept, so that one mistake gives one message. */
#include "syntax/parsing.h"

const Token *parser_read(Parser *parser) {
    static const Token missing_end = {.kind = T_MISSING_END};
    if (parser->supply_end) {
        parser->supply_end = false;
        return &missing_end;
    }
    if (parser->stopped) parser->next = &parser->unit->tokens.items[parser->unit->tokens.count - 1];
    parser->current = parser->next;
    if (parser->next->kind != T_END) parser->next++;
    return parser->current;
}

void open_block(Parser *parser, int closer, Span opener) {
    if (parser->open.count > MAX_NESTING) report_nesting(parser, opener);
    ARENA_PUSH(&parser->unit->arena, parser->open, (OpenBlock){closer, opener});
}

void close_block(Parser *parser) { parser->open.count--; }

int innermost_closer(const Parser *parser) {
    return parser->open.count ? parser->open.items[parser->open.count - 1].closer : T_END;
}

/* The word that closes the block in which this token ends a part; 0 if it ends none. */
static int closer_for(int kind) {
    switch (kind) {
    case T_END: return T_END_ALGORITHM;
    case T_ELSE:
    case T_ELSE_IF: return T_END_IF;
    case T_END_ALGORITHM:
    case T_END_IF:
    case T_END_WHILE:
    case T_END_FOR:
    case T_END_FUNCTION:
    case T_END_PROCEDURE:
    case T_END_PROCESS:
    case T_END_RECORD:
    case T_END_MONITOR:
    case T_END_ACTOR:
    case T_END_ATOMIC:
    case T_UNTIL:
    case '}': return kind;
    default: return 0;
    }
}

static bool starts_statement(int kind) {
    return kind == T_IF || kind == T_WHILE || kind == T_FOR || kind == T_REPEAT ||
           kind == T_DEFINE || kind == T_SIMULATE || kind == T_RETURN || kind == T_BREAK;
}

static bool opens_braces(int kind) {
    return kind == T_CENTRE || kind == T_TEAM || kind == T_SOURCE || kind == T_POPULATION ||
           kind == T_OPTIMISE;
}

/* A statement that shows that the braces before it were left open. */
static bool follows_braces(const Parser *parser) {
    int kind = parser->current->kind;
    return innermost_closer(parser) == '}' && parser->unclosed_braces > 0 &&
           (token_is_contextual(kind) || starts_statement(kind) || kind == T_ACTIVATE);
}

bool at_block_end(const Parser *parser) {
    return closer_for(parser->current->kind) || follows_braces(parser);
}

static bool ends_outer_block(const Parser *parser) {
    int closer = closer_for(parser->current->kind);
    if (closer == T_END_ALGORITHM || follows_braces(parser)) return true;
    for (size_t i = 0; i + 1 < parser->open.count; i++)
        if (parser->open.items[i].closer == closer) return true;
    return false;
}

static bool is_word(int kind) {
    return kind == T_NAME || kind == T_TYPE_NAME || token_is_contextual(kind);
}

/* Whether a statement could end with this token. */
static bool may_be_last(int kind) {
    return is_word(kind) || kind == T_INTEGER_LITERAL || kind == T_REAL_LITERAL ||
           kind == T_TEXT_LITERAL || kind == T_INVALID || kind == T_TRUE || kind == T_FALSE ||
           kind == T_BREAK || kind == T_RETURN || kind == ')' || kind == ']' || kind == '}';
}

typedef struct Skip {
    int brackets; /* those of any kind that are open */
    int braces;
    int bodies; /* braces opened after the error, which may hold whole statements */
    bool heading;
} Skip;

/* Whether the model, or the way its run starts and ends, could be incomplete without this token. */
static bool may_shape_model(const Token *token) {
    switch (token->kind) {
    case T_DEFINE:
    case T_SIMULATE:
    case T_ACTIVATE:
    case T_ARROW:
    case T_INVALID:
    case '{':
    case '}': return true;
    case T_NAME: return name_is(token->name, "encerre") || name_is(token->name, "traco");
    default:
        return token_is_contextual(token->kind) && !token_is_type(token->kind) &&
               token->kind != T_FROM;
    }
}

static void drop(Parser *parser, Skip *skip, const Token *token) {
    int kind = token->kind;
    parser->program->damaged |= may_shape_model(token);
    if (is_word(kind)) token->name->damaged = true;
    skip->brackets += (kind == '(' || kind == '[') - (kind == ')' || kind == ']');
    skip->braces += (kind == '{') - (kind == '}');
    bool of_block = kind == T_THEN || kind == T_DO || kind == T_IF || kind == T_REPEAT ||
                    kind == T_FUNCTION || kind == T_PROCEDURE || kind == T_PROCESS ||
                    kind == T_RECORD || kind == T_MONITOR || kind == T_ACTOR || kind == T_ATOMIC ||
                    opens_braces(kind);
    if (!skip->heading && of_block) parser->unsure = true;
}

static bool stops_before(const Parser *parser, const Skip *skip, const Token *token) {
    int kind = token->kind;
    if (kind == T_END || kind == T_END_ALGORITHM) return true;
    if (skip->bodies) return kind == T_DEFINE || kind == T_SIMULATE;
    if (kind == '}') return skip->braces <= 0 && innermost_closer(parser) == '}';
    if (kind == T_UNTIL) return innermost_closer(parser) == T_UNTIL;
    if (closer_for(kind)) return true;
    if (token->span.line == token[-1].span.line) return false;
    bool inside = (skip->brackets > 0 || skip->braces > 0) && token[-1].kind != T_INVALID;
    return starts_statement(kind) ||
           ((is_word(kind) || kind == T_ACTIVATE) && !inside && may_be_last(token[-1].kind));
}

enum { LOOKAHEAD = 100 };

/* The first `closer` on the rest of this line that has no `opener` there; or NULL. */
static const Token *unmatched_on_line(const Token *from, int opener, int closer) {
    int depth = 0;
    for (const Token *token = from; token->kind != T_END && token < from + LOOKAHEAD; token++) {
        if (token->span.line != from->span.line) break;
        depth += (token->kind == opener) - (token->kind == closer);
        if (depth < 0) return token;
    }
    return NULL;
}

static bool stops_after(Skip *skip, const Token *token) {
    if (token->kind == '{') skip->bodies++;
    if (skip->bodies) return token->kind == '}' && --skip->bodies == 0 && token[1].kind != T_ARROW;
    if (token->kind == ';') return !unmatched_on_line(token, '(', ')');
    return token->kind == T_THEN || token->kind == T_DO;
}

static const Token *token_at(const Parser *parser, Span start) {
    const Token *token = parser->current;
    while (token > parser->unit->tokens.items && token[-1].span.start >= start.start) token--;
    return token;
}

/* A statement always loses its first token, so that the parser moves on. */
static void skip_from(Parser *parser, const Token *first, bool heading) {
    Skip skip = {.heading = heading};
    const Token *token = first;
    for (; token < parser->current; token++) drop(parser, &skip, token);
    bool forced = token == first && !heading;
    for (; forced || !stops_before(parser, &skip, token); forced = false) {
        drop(parser, &skip, token);
        if (stops_after(&skip, token++)) break;
    }
    parser->next = token;
    parser->program->damaged |= parser->unsure || innermost_closer(parser) == '}';
}

/* The end of the innermost block is missing, or has the wrong word; or this token is one too many.
 */
static void mend_blocks(Parser *parser) {
    const Token *token = parser->current;
    bool missing = ends_outer_block(parser);
    bool mistaken = parser->open.count > 1 && token->kind != '}' && token->kind != T_UNTIL &&
                    closer_for(token->kind) == token->kind;
    parser->supply_end = missing || mistaken;
    if (missing && innermost_closer(parser) == '}') parser->unclosed_braces--;
    if (missing)
        parser->next = token;
    else if (token->kind == T_ELSE_IF || token->kind == T_UNTIL)
        skip_from(parser, token, false);
}

void recover_statement(Parser *parser, Span start) {
    const Token *first = token_at(parser, start);
    if (first == parser->current && at_block_end(parser)) {
        parser->program->damaged = true;
        mend_blocks(parser);
        return;
    }
    /* A lone name may be a misspelt keyword. */
    bool ordinary = first[1].kind == T_ASSIGN || first[1].kind == '(' || first[1].kind == '[';
    if ((first->kind == T_NAME && !ordinary && innermost_closer(parser) != '}') ||
        parser->current->kind == T_INVALID)
        parser->unsure = true;
    /* What starts like no statement may be a declaration that has lost its first word. */
    parser->program->damaged |= !is_word(first->kind) && !starts_statement(first->kind);
    skip_from(parser, first, false);
}

void recover_heading(Parser *parser, Span start) {
    skip_from(parser, token_at(parser, start), true);
}

/* Either something stands before the '{', or it is missing. */
void recover_brace(Parser *parser) {
    const Token *brace = unmatched_on_line(parser->current, '}', '{');
    parser->next = brace ? brace + 1 : parser->current;
    for (const Token *token = parser->current; token < parser->next; token++)
        if (is_word(token->kind)) token->name->damaged = true;
    parser->unclosed_braces += !brace;
    parser->unsure = parser->program->damaged = true;
}

void recover_program(Parser *parser) {
    const Token *token = parser->unit->tokens.items;
    while (token->kind != T_END && token->kind != T_ALGORITHM) token++;
    if (token->kind == T_END) { /* either it is misspelt, or there is no program here at all */
        parser->stopped = true;
        return;
    }
    int line = token->span.line;
    while (token->kind != T_END && token->kind != ';' && token->span.line == line) token++;
    parser->next = token;
    parser->program->damaged = true;
}
