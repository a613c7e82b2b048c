/* Turns the text that the scanner matched into tokens, or into lexical errors. After an error it
 * emits the token that was probably meant, so that the parser has nothing to add. */
#include "syntax/tokens.h"

#include "base/respell.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define LEXICAL_ERROR(scanner, ...)                                                                \
    DIAGNOSE((scanner)->unit, SEVERITY_LEXICAL, (scanner)->span, __VA_ARGS__)

#define AS_ROW(token, word, english) {T_##token, {word, english}},
static const struct {
    int kind;
    const char *spellings[2];
} keywords[] = {{T_UNTIL, {"ate", ENGLISH_TO}},
                {T_FROM, {"de", ENGLISH_OF}},
                RESERVED_WORDS(AS_ROW) CONTEXTUAL_WORDS(AS_ROW) TYPE_WORDS(AS_ROW)};

#define AS_CASE(token, word, english) case T_##token:

bool token_is_reserved(int kind) {
    switch (kind) {
        RESERVED_WORDS(AS_CASE) return true;
    default: return false;
    }
}

bool token_is_type(int kind) {
    switch (kind) {
        TYPE_WORDS(AS_CASE) return true;
    default: return false;
    }
}

bool token_is_contextual(int kind) {
    switch (kind) {
        CONTEXTUAL_WORDS(AS_CASE) TYPE_WORDS(AS_CASE) return true;
    default: return false;
    }
}

bool token_is_word(const Token *token) {
    int kind = token->kind;
    return kind == T_NAME || kind == T_TYPE_NAME || kind == T_ELSE_IF || token_is_reserved(kind) ||
           token_is_contextual(kind);
}

void scanner_advance(Scanner *scanner, size_t size) {
    const SourceFile *source = &scanner->unit->source;
    Span *span = &scanner->span;
    span->start = span->end;
    span->end += (uint32_t)size;
    while ((size_t)span->line < source->line_starts.count &&
           source->line_starts.items[span->line] <= span->start)
        span->line++;
}

static const char *matched(const Scanner *scanner) {
    return scanner->unit->source.text + scanner->span.start;
}

static size_t matched_size(const Scanner *scanner) {
    return scanner->span.end - scanner->span.start;
}

static const char *quoted(const Scanner *scanner) {
    return diagnostic_quote(scanner->unit, scanner->span);
}

static Token *last_token(const Scanner *scanner) {
    return &scanner->unit->tokens.items[scanner->unit->tokens.count - 1];
}

static bool follows(const Scanner *scanner, int kind) {
    return scanner->unit->tokens.count && last_token(scanner)->kind == kind &&
           last_token(scanner)->span.line == scanner->span.line;
}

void emit(Scanner *scanner, int kind) {
    if (kind == T_IF && follows(scanner, T_ELSE)) {
        Token *last = last_token(scanner);
        last->kind = T_ELSE_IF;
        last->span.end = scanner->span.end;
        return;
    }
    LIST_PUSH(scanner->unit->tokens, (Token){.kind = kind, .span = scanner->span});
}

static void emit_value(Scanner *scanner, int kind, Constant value) {
    emit(scanner, kind);
    last_token(scanner)->value = value;
}

/* The size of the character at `offset` in the match. Where it is not UTF-8, scanning stops: the
 * rest of such a file would only repeat the error. */
static size_t decode(Scanner *scanner, size_t offset, utf8proc_int32_t *code) {
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)matched(scanner) + offset,
                         (utf8proc_ssize_t)(matched_size(scanner) - offset), code);
    if (size > 0 && *code) return (size_t)size;
    uint32_t at = scanner->span.start + (uint32_t)offset;
    if (!scanner->stopped)
        DIAGNOSE(scanner->unit, SEVERITY_LEXICAL, ((Span){at, at + 1, scanner->span.line}),
                 "o arquivo não está em UTF-8; salve-o como UTF-8",
                 "the file is not in UTF-8; save it as UTF-8");
    scanner->stopped = true;
    return 0;
}

static bool is_utf8(Scanner *scanner) {
    utf8proc_int32_t code;
    for (size_t at = 0, size; at < matched_size(scanner); at += size)
        if (!(size = decode(scanner, at, &code))) return false;
    return true;
}

static void reject_code(Scanner *scanner, size_t offset, size_t size, utf8proc_int32_t code) {
    uint32_t at = scanner->span.start + (uint32_t)offset;
    Span span = {at, at + (uint32_t)size, scanner->span.line};
    if (!follows(scanner, T_INVALID) || last_token(scanner)->span.end != scanner->span.start) {
        DIAGNOSE(scanner->unit, SEVERITY_LEXICAL, span,
                 "o caractere '%s' (U+%04X) não faz parte da linguagem",
                 "the character '%s' (U+%04X) is not part of the language",
                 diagnostic_quote(scanner->unit, span), (unsigned)code);
        if (code == '#')
            APPEND(scanner->unit, "; um comentário começa com //", "; a comment starts with //");
        if (code == '\'' || code == 0x2018 || code == 0x2019)
            APPEND(scanner->unit, "; um texto fica entre aspas duplas",
                   "; a text goes in double quotes");
    }
    emit(scanner, T_INVALID);
}

void reject_character(Scanner *scanner) {
    utf8proc_int32_t code;
    size_t size = decode(scanner, 0, &code);
    if (size) reject_code(scanner, 0, size, code);
}

static bool belongs_in_name(utf8proc_int32_t code, bool first) {
    utf8proc_category_t category = utf8proc_category(code);
    utf8proc_category_t highest = first ? UTF8PROC_CATEGORY_LO : UTF8PROC_CATEGORY_NL;
    return code == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= highest);
}

static void adopt_language(Unit *unit, bool is_english) {
    if (is_english == has_english_words(unit->language)) return;
    unit->language = unit->language_is_given ? (Language)(unit->language ^ ENGLISH_WORDS)
                                             : language_of_program(is_english);
}

void guess_language(Unit *unit) {
    const char *text = unit->source.text;
    bool looks_english = strcasestr(text, "algorithm") || strcasestr(text, "simulate;") ||
                         strcasestr(text, "station ");
    if (looks_english && !strcasestr(text, "fimalgoritmo")) adopt_language(unit, true);
    unit->names.language = (Language)(unit->language & ENGLISH_WORDS);
}

static void heed_first_word(Unit *unit, Name *word) {
    bool is_english = strcmp(word->folded, spelt(ENGLISH_WORDS, "algoritmo")) == 0;
    if (is_english || strcmp(word->folded, "algoritmo") == 0) adopt_language(unit, is_english);
    unit->names.language = word->language = (Language)(unit->language & ENGLISH_WORDS);
}

static Name *emit_name(Scanner *scanner) {
    Unit *unit = scanner->unit;
    Name *name = name_intern(&unit->names, &unit->arena, matched(scanner), matched_size(scanner));
    if (!unit->tokens.count) heed_first_word(unit, name);
    if (!name->token) {
        name->token = T_NAME;
        for (size_t i = 0; i < COUNT_OF(keywords); i++)
            if (strcmp(name->folded, keywords[i].spellings[has_english_words(name->language)]) == 0)
                name->token = keywords[i].kind;
    }
    emit(scanner, name->token);
    last_token(scanner)->name = name;
    return name;
}

void emit_word(Scanner *scanner) {
    utf8proc_int32_t code;
    for (size_t at = 0, size; at < matched_size(scanner); at += size) {
        if (!(size = decode(scanner, at, &code))) return;
        if (!belongs_in_name(code, at == 0)) {
            reject_code(scanner, at, size, code);
            return;
        }
    }
    emit_name(scanner);
}

void emit_integer(Scanner *scanner) {
    errno = 0;
    long long value = strtoll(matched(scanner), NULL, 10);
    if (!errno) {
        emit_value(scanner, T_INTEGER_LITERAL, (Constant){.integer = value});
        return;
    }
    LEXICAL_ERROR(
        scanner, "%s passa do maior inteiro, 9223372036854775807; para um real, acrescente .0",
        "%s exceeds the largest integer, 9223372036854775807; for a real, add .0", quoted(scanner));
    emit(scanner, T_INVALID);
}

void emit_real(Scanner *scanner) {
    double value = strtod(matched(scanner), NULL);
    if (isfinite(value)) {
        emit_value(scanner, T_REAL_LITERAL, (Constant){.real = value});
        return;
    }
    LEXICAL_ERROR(scanner, "%s passa do maior real, cerca de 1.8e308; existe a palavra infinito",
                  "%s exceeds the largest real, about 1.8e308; there is the word infinito",
                  quoted(scanner));
    emit(scanner, T_INVALID);
}

void reject_number(Scanner *scanner) {
    if (!is_utf8(scanner)) return;
    if (strspn(matched(scanner), "0123456789.") >= matched_size(scanner)) {
        LEXICAL_ERROR(scanner, "'%s' não é um número: o ponto é decimal, e não separa milhares",
                      "'%s' is not a number: the point is decimal, and does not group thousands",
                      quoted(scanner));
        emit(scanner, T_INVALID);
        return;
    }
    LEXICAL_ERROR(
        scanner,
        "'%s' não é número nem nome: um nome não pode começar com um dígito, e um produto leva '*'",
        "'%s' is neither a number nor a name: a name cannot start with a digit, and a product "
        "takes '*'",
        quoted(scanner));
    /* Its uses may be spelt with the digits or without. */
    Unit *unit = scanner->unit;
    size_t digits = strspn(matched(scanner), "0123456789.");
    name_intern(&unit->names, &unit->arena, matched(scanner) + digits,
                matched_size(scanner) - digits)
        ->damaged = true;
    emit(scanner, T_INVALID);
}

void reject_percentage(Scanner *scanner) {
    LEXICAL_ERROR(scanner, "não há porcentagens: escreva a fração, como 0.3 para 30%%",
                  "there are no percentages: write the fraction, such as 0.3 for 30%%");
    emit(scanner, T_INVALID);
}

static char escaped(Scanner *scanner, const char *backslash) {
    switch (backslash[1]) {
    case 'n': return '\n';
    case 't': return '\t';
    case '"':
    case '\\': return backslash[1];
    default: break;
    }
    uint32_t at = (uint32_t)(backslash - scanner->unit->source.text);
    DIAGNOSE(scanner->unit, SEVERITY_LEXICAL, ((Span){at, at + 1, scanner->span.line}),
             "escape desconhecido: valem \\n, \\t, \\\" e, para a própria barra, \\\\",
             "unknown escape: there are \\n, \\t, \\\" and, for the backslash itself, \\\\");
    return backslash[1];
}

/* A message that quotes the text must not respell them. */
static void note_words(Unit *unit, const char *text) {
    for (size_t size; *text; text += size + !size)
        if ((size = strspn(text, "abcdefghijklmnopqrstuvwxyz_")))
            name_intern(&unit->names, &unit->arena, text, size);
}

void emit_text(Scanner *scanner) {
    if (!is_utf8(scanner)) return;
    const char *from = matched(scanner), *end = from + matched_size(scanner);
    from += *from == '"' ? 1 : 3;
    end -= end[-1] == '"' ? 1 : 3;
    char *plain = memory_zeroed(matched_size(scanner), 1), *to = plain;
    for (; from < end; from++) *to++ = (char)(*from == '\\' ? escaped(scanner, from++) : *from);

    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)plain);
    if (!composed) memory_exhausted();
    emit_value(scanner, T_TEXT_LITERAL,
               (Constant){.text = arena_printf(&scanner->unit->arena, "%s", composed)});
    if (has_english_words(scanner->unit->language)) note_words(scanner->unit, composed);
    free(composed);
    free(plain);
}

void reject_text(Scanner *scanner) {
    const SourceFile *source = &scanner->unit->source;
    char next = source->text[scanner->span.end];
    bool cut_by_encoding = next == '\xE2' || (!next && scanner->span.end < source->size);
    if (*matched(scanner) != '\'' && cut_by_encoding) return; /* that byte gets the error */
    if (*matched(scanner) == '\'')
        LEXICAL_ERROR(scanner, "um texto fica entre aspas duplas", "a text goes in double quotes");
    else
        LEXICAL_ERROR(scanner, "o texto não termina nesta linha: faltam as aspas finais",
                      "the text does not end on this line: the closing quote is missing");
    emit(scanner, T_INVALID);
}

void reject_comment(Scanner *scanner) {
    scanner->span = scanner->comment;
    LEXICAL_ERROR(scanner, "o comentário não termina: falta */",
                  "the comment does not end: */ is missing");
    emit(scanner, T_INVALID);
}

void reject_hash_comment(Scanner *scanner) {
    LEXICAL_ERROR(scanner, "um comentário começa com //, e não com #",
                  "a comment starts with //, and not with #");
}

void emit_instead(Scanner *scanner, int kind) {
    LEXICAL_ERROR(scanner, "'%s' não faz parte da linguagem; escreva '%s'",
                  "'%s' is not part of the language; write '%s'", quoted(scanner),
                  token_spelling(kind));
    emit(scanner, kind);
    if (!token_is_reserved(kind)) return;
    Unit *unit = scanner->unit;
    last_token(scanner)->name = name_of_word(&unit->names, &unit->arena, token_spelling(kind));
}
