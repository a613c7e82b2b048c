/* The wording of syntax errors: what was expected, and the fix where the mistake is a known one. */
#include "base/respell.h"
#include "syntax/parsing.h"

#include <string.h>

typedef struct Expected {
    const int *kinds;
    size_t count;
} Expected;

static bool expects(Expected expected, int kind) {
    for (size_t i = 0; i < expected.count; i++)
        if (expected.kinds[i] == kind) return true;
    return false;
}

static bool expects_expression(Expected expected) { return expects(expected, T_REAL_LITERAL); }

static bool expects_statement(Expected expected) {
    return expects(expected, T_WHILE) && expects(expected, T_MISSING_END);
}

/* Whether the token would only make a complete expression longer. */
static bool continues_expression(int kind) {
    return kind == T_AND || kind == T_OR || kind == T_DIV || kind == T_MOD || kind == T_NOT_EQUAL ||
           kind == T_LESS_EQUAL || kind == T_GREATER_EQUAL ||
           (kind < 128 && strchr("+-*/^=<>([.", kind));
}

/* How to name an expected token, or NULL where another of them speaks for it. */
static const char *describe(Unit *unit, Expected expected, int kind) {
    Language language = unit->language;
    if (kind == T_MISSING_END || kind == T_TYPE_NAME) return NULL;
    if (kind == T_LIST && expects(expected, T_INTEGER)) return NULL;
    if (kind == T_END) return TR(language, "o fim do arquivo", "the end of the file");
    if (expects_statement(expected))
        return kind == T_NAME
                   ? TR(language, "um comando ou uma declaração", "a statement or a declaration")
                   : NULL;
    if (expects_expression(expected) && kind != ')' && kind != ']' && kind != ';')
        return kind == T_NAME ? TR(language, "uma expressão", "an expression") : NULL;
    if (kind == T_NAME)
        return expects(expected, T_ON_LEAVING) && expects(expected, '}')
                   ? TR(language, "uma propriedade", "a property")
                   : TR(language, "um nome", "a name");
    if (kind == T_TEXT_LITERAL) return TR(language, "um texto", "a text");
    if (expects(expected, T_NAME) && (token_is_contextual(kind) || token_is_reserved(kind)))
        return NULL;
    if (expects(expected, T_NAME) && expects(expected, T_ASSIGN))
        return NULL; /* after centro, say */
    if (token_is_type(kind))
        return kind == T_INTEGER ? TR(language,
                                      "um tipo (inteiro, real, logico, texto, tarefa, lista de..., "
                                      "um registro ou um ator)",
                                      "a type (inteiro, real, logico, texto, tarefa, lista de..., "
                                      "a record or an actor)")
                                 : NULL;
    if (expects(expected, '*') && continues_expression(kind)) return NULL;
    if (expects(expected, '.') && (kind == '.' || kind == '[' || kind == '=')) return NULL;
    const char *word = spelt(language, token_spelling(kind));
    if (has_english_words(language) && kind == T_UNTIL && expects(expected, '*')) word = ENGLISH_TO;
    if (has_english_words(language) && kind == T_FROM && expects(expected, T_ASSIGN))
        word = ENGLISH_OF;
    return arena_printf(&unit->arena, "'%s'", word);
}

static const char *list_expected(Unit *unit, Expected expected) {
    const char *list = NULL, *last = NULL;
    for (size_t i = 0; i < expected.count; i++) {
        const char *item = describe(unit, expected, expected.kinds[i]);
        if (!item) continue;
        if (last) list = list ? arena_printf(&unit->arena, "%s, %s", list, last) : last;
        last = item;
    }
    if (!list) return last ? last : TR(unit->language, "outra coisa", "something else");
    return arena_printf(&unit->arena, "%s %s %s", list, TR(unit->language, "ou", "or"), last);
}

static bool is_number(const Token *token) {
    return token->kind == T_INTEGER_LITERAL || token->kind == T_REAL_LITERAL;
}

static bool report_decimal_comma(Parser *parser) {
    const Token *comma = parser->current->kind == ',' ? parser->current : parser->current - 1;
    if (comma->kind != ',' || !is_number(comma - 1) || !is_number(comma + 1) ||
        comma[-1].span.end != comma->span.start || comma->span.end != comma[1].span.start)
        return false;
    if (comma[-1].kind == T_REAL_LITERAL) {
        if (comma[-1].value.real < 1 || parser->unit->source.text[comma->span.start - 4] != '.')
            return false;
        SYNTAX_ERROR(
            parser, span_join(comma[-1].span, comma[1].span),
            "número com vírgula decimal; use o ponto, e não separe os milhares: 1234.5",
            "a number with a decimal comma; use a point, and do not group thousands: 1234.5");
        return true;
    }
    SYNTAX_ERROR(parser, span_join(comma[-1].span, comma[1].span),
                 "número com vírgula decimal; use o ponto: %s.%s",
                 "a number with a decimal comma; use a point: %s.%s",
                 diagnostic_quote(parser->unit, comma[-1].span),
                 diagnostic_quote(parser->unit, comma[1].span));
    return true;
}

static bool starts_line(const Parser *parser, const Token *token) {
    return token == parser->unit->tokens.items || token[-1].span.line != token->span.line;
}

static void offer_type_names(const Parser *parser, Guess *guess) {
    enum { MOST_OFFERED = 1000 };
    const DefinedType *types = parser->program->types.items;
    for (size_t i = 0; i < parser->program->types.count && i < MOST_OFFERED; i++)
        if (types[i].name) guess_offer_name(guess, types[i].name);
}

/* The first word of a statement, if it is close to a keyword, was meant to be one. */
static bool suggest_keyword(Parser *parser, Expected expected) {
    const Token *token = parser->current;
    Guess guess = {0};
    if (token->kind == T_NAME) {
        guess.wanted = token->name;
        if (expects(expected, T_TYPE_NAME)) offer_type_names(parser, &guess);
        for (size_t i = 0; i < expected.count; i++)
            if (token_is_reserved(expected.kinds[i]) || token_is_contextual(expected.kinds[i]))
                guess_offer(&guess, token_spelling(expected.kinds[i]),
                            token_spelling(expected.kinds[i]));
    }
    return diagnostic_suggest(parser->unit, &guess);
}

/* A name that starts a statement and leads nowhere. */
static void report_unknown_command(Parser *parser, const Token *word) {
    Guess guess = {.wanted = word->name};
#define OFFER(token, spelling, english) guess_offer(&guess, spelling, spelling);
    RESERVED_WORDS(OFFER) CONTEXTUAL_WORDS(OFFER) TYPE_WORDS(OFFER);
    offer_type_names(parser, &guess);
    if (name_is(word->name, "fim")) guess.best = token_spelling(innermost_closer(parser));

    SYNTAX_ERROR(parser, word->span,
                 "'%s' não é um comando: depois de um nome esperava '<-' ou '('",
                 "'%s' is not a statement: after a name, expected '<-' or '('",
                 diagnostic_quote(parser->unit, word->span));
    if (!diagnostic_suggest(parser->unit, &guess) && word[1].kind == ';')
        APPEND(parser->unit, "; uma chamada leva parênteses: '%s();'",
               "; a call takes parentheses: '%s();'", word->name->text);
}

static void report_block_end(Parser *parser) {
    const Token *token = parser->current;
    const OpenBlock *open = &parser->open.items[parser->open.count - 1];
    const char *closer = token_spelling(open->closer);
    if (parser->unsure) return;
    if (token->kind == T_END) {
        SYNTAX_ERROR(parser, token->span, "o arquivo acabou, mas falta '%s'",
                     "the file ended, but '%s' is missing", closer);
    } else if (parser->open.count == 1) {
        SYNTAX_ERROR(parser, token->span, "'%s' não pertence a nenhum bloco aberto",
                     "'%s' belongs to no open block", token_spelling(token->kind));
        if (token->kind == T_END_IF)
            APPEND(parser->unit, "; uma cadeia de 'senao se' termina com um só 'fimse'",
                   "; a chain of 'senao se' ends with a single 'fimse'");
    } else {
        SYNTAX_ERROR(parser, token->span, "esperava '%s' antes de '%s'",
                     "expected '%s' before '%s'", closer, token_spelling(token->kind));
    }
    if (parser->open.count > 1)
        DIAGNOSE(parser->unit, SEVERITY_NOTE, open->opener, "o bloco começa aqui",
                 "the block starts here");
}

static void append_fix(Parser *parser, Expected expected) {
    Unit *unit = parser->unit;
    int kind = parser->current->kind;
    bool after_operand = expects(expected, '*');
    if (kind == T_ASSIGN && after_operand)
        APPEND(unit, "; '<-' atribui: para comparar com um negativo, escreva '< -'",
               "; '<-' assigns: to compare with a negative number, write '< -'");
    else if (kind == '=' && expects(expected, T_ASSIGN))
        APPEND(unit, "; para dar um valor, use '<-'", "; to give a value, use '<-'");
    else if (after_operand && continues_expression(kind) && !strchr("([.", (char)kind))
        APPEND(unit, "; comparações não se encadeiam: junte-as com 'e'",
               "; comparisons do not chain: join them with 'e'");
    else if ((kind == '=' || kind == ':') && expects_expression(expected))
        APPEND(unit, "; escreva o valor logo depois do nome, sem '%c'",
               "; write the value right after the name, without '%c'", kind);
    else if (kind == T_NAME && expects(expected, T_REF) && !expects(expected, T_NAME) &&
             parser->current[1].kind != T_NAME)
        APPEND(unit, "; cada argumento tem o tipo antes do nome, como em 'inteiro n'",
               "; each argument has its type before its name, as in 'inteiro n'");
    else if (kind == T_TEXT_LITERAL && expects(expected, T_NAME))
        APPEND(unit, "; um nome não leva aspas", "; a name takes no quotes");
    else if (token_is_reserved(kind) && expects(expected, T_NAME))
        APPEND(unit, ", que é uma palavra reservada", ", which is a reserved word");
    else if (!expects(expected, T_NAME) && !suggest_keyword(parser, expected) &&
             expects(expected, T_ALGORITHM))
        APPEND(unit, "; um programa vai de 'algoritmo nome' a 'fimalgoritmo'",
               "; a program runs from 'algoritmo name' to 'fimalgoritmo'");
}

/* As in Python's `x <- 7 // 2;`. */
static bool comment_hides_end(const SourceFile *source, Span last) {
    const char *rest = source->text + last.end + strspn(source->text + last.end, " ");
    return strncmp(rest, "//", 2) == 0 && rest[strcspn(rest, "\r\n") - 1] == ';';
}

/* What is missing at the end of a line is shown there, rather than at the start of the next. */
static bool report_unfinished_line(Parser *parser, Expected expected) {
    static const int endings[] = {';', T_THEN, T_DO, ')', ':'};
    if (expects(expected, T_END) || expects(expected, T_MISSING_END)) return false;
    Span last = parser->current[-1].span;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (!expects(expected, endings[i])) continue;
        SYNTAX_ERROR(parser, ((Span){last.end, last.end, last.line}),
                     "esperava '%s' depois de '%s'", "expected '%s' after '%s'",
                     token_spelling(endings[i]), diagnostic_quote(parser->unit, last));
        if (comment_hides_end(&parser->unit->source, last))
            APPEND(parser->unit, "; '//' começa um comentário, e a divisão inteira é 'div'",
                   "; '//' starts a comment, and integer division is 'div'");
        return true;
    }
    return false;
}

/* After a function's arguments, or where the type was put first, as in C. */
static bool lacks_result_type(const Token *before, Expected expected) {
    if (expected.count != 1) return false;
    return (before->kind == ')' && expects(expected, ':')) ||
           (token_is_type(before->kind) && before[-1].kind == T_FUNCTION);
}

static bool report_known_mistake(Parser *parser, Expected expected) {
    const Token *token = parser->current, *before = token - 1;
    if (token == parser->unit->tokens.items) return false;
    if (token->kind == ',' && expects(expected, ']')) {
        SYNTAX_ERROR(parser, token->span,
                     "esperava ']'; cada índice tem seus colchetes, como em m[i][j], e não há "
                     "vírgula decimal",
                     "expected ']'; each index has its own brackets, as in m[i][j], and there is "
                     "no decimal comma");
        return true;
    }
    if (report_decimal_comma(parser)) return true;
    /* The first word of the next line was taken for the name of the model. */
    if (before != parser->unit->tokens.items && before[-1].kind == T_SIMULATE &&
        starts_line(parser, before)) {
        SYNTAX_ERROR(parser, before[-1].span, "esperava ';' depois de 'simule'",
                     "expected ';' after 'simule'");
        return true;
    }
    if (lacks_result_type(before, expected)) {
        SYNTAX_ERROR(parser, before->span,
                     "esperava ':' e o tipo do resultado no fim, como em funcao f(inteiro n): "
                     "real; sem resultado, é um procedimento",
                     "expected ':' and the result's type at the end, as in funcao f(inteiro n): "
                     "real; without a result, it is a procedimento");
        return true;
    }
    if (expects(expected, T_MISSING_END) && at_block_end(parser)) {
        report_block_end(parser);
        return true;
    }
    if (before->kind == T_NAME && expects(expected, T_ASSIGN) && expects(expected, '(')) {
        if (before[-1].kind == '.') return false;
        report_unknown_command(parser, before);
        return true;
    }
    return starts_line(parser, token) && report_unfinished_line(parser, expected);
}

void report_unexpected(Parser *parser, const int *kinds, size_t count) {
    Expected expected = {kinds, count};
    Unit *unit = parser->unit;
    const Token *token = parser->current;
    parser->last_error = token->span.start;
    bool explained = token->kind == T_INVALID || (token->kind == T_END && parser->unsure);
    if (parser->stopped || report_slip(parser, expects_statement(expected)) || explained ||
        report_known_mistake(parser, expected))
        return;
    const char *wanted = list_expected(unit, expected);
    if (token->kind == T_END) {
        SYNTAX_ERROR(parser, token->span, "esperava %s, mas o arquivo acabou",
                     "expected %s, but the file ended", wanted);
        parser->unsure = true;
        return;
    }
    SYNTAX_ERROR(parser, token->span, "esperava %s, mas encontrei '%s'",
                 "expected %s, but found '%s'", wanted, diagnostic_quote(unit, token->span));
    append_fix(parser, expected);
}

void report_reserved(Parser *parser, Identifier name) {
    SYNTAX_ERROR(parser, name.span, "'%s' é uma palavra reservada, e não serve de nome",
                 "'%s' is a reserved word, and cannot be a name", name.name->text);
    parser->program->damaged = true;
}

void report_nesting(Parser *parser, Span span) {
    if (!parser->stopped)
        SYNTAX_ERROR(parser, span, "o aninhamento passa do limite de %d níveis",
                     "the nesting exceeds the limit of %d levels", MAX_NESTING);
    parser->stopped = true;
}
