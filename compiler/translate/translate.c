/* Whether a name clashes depends on scopes and on the words in use, so the front end decides: a
 * name is kept if the translation passes the checks with the user's names in the same places. */
#include "translate/translate.h"

#include "base/memory_file.h"
#include "base/respell.h"
#include "semantics/check.h"
#include "support/diagnostics.h"
#include "translate/own_names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A name of the user's that is a word of the other language. */
typedef struct Homonym {
    const Token *first;
    const char *replacement;
    bool is_renamed;
} Homonym;

typedef struct Translation {
    Unit *unit;
    bool to_english;
    const bool *own;    /* by token */
    const char **words; /* by token: its new spelling, or NULL */
    LIST(Homonym) homonyms;
} Translation;

static const char *spelling(const WordPair *pair, bool english) {
    return english ? pair->english : pair->portuguese;
}

/* The first row wins, unless the word stands alone and may be a discipline, as `random` may. */
static const WordPair *find_pair(const char *word, size_t size, bool english, bool is_alone) {
    const WordPair *found = NULL;
    for (const WordPair *pair = word_pairs; pair < word_pairs + word_pair_count; pair++) {
        const char *candidate = spelling(pair, english);
        if (strncasecmp(candidate, word, size) != 0 || candidate[size]) continue;
        if (!found ||
            (is_alone && strcasecmp(spelling(pair, !english), spelling(found, !english)) != 0))
            found = pair;
    }
    return found;
}

/* In capitals, or with a first capital, where the original is. */
static const char *cased_as(Arena *arena, const char *word, const char *original) {
    bool has_small = false;
    for (const char *c = original; *c; c++) has_small |= islower((unsigned char)*c) != 0;
    bool in_capitals = isupper((unsigned char)*word);
    char *copy = arena_printf(arena, "%s", word);
    for (char *c = copy; *c; c++) {
        if (!has_small || (c == copy && isupper((unsigned char)*original)))
            *c = (char)toupper((unsigned char)*c);
        else if (in_capitals)
            *c = (char)tolower((unsigned char)*c);
    }
    return copy;
}

static const char *other_spelling(const Translation *t, const Token *token, bool in_range) {
    if (token->kind == T_UNTIL) return !t->to_english ? "ate" : in_range ? ENGLISH_TO : "until";
    if (token->kind == T_FROM) return !t->to_english ? "de" : in_range ? "from" : ENGLISH_OF;
    const char *word = token->name->folded, *number = strrchr(word, '_');
    if (!number || !isdigit((unsigned char)number[1])) number = strchr(word, '\0');
    const WordPair *pair =
        find_pair(word, (size_t)(number - word), !t->to_english, token[1].kind != '(');
    return pair ? arena_printf(&t->unit->arena, "%s%s", spelling(pair, t->to_english), number)
                : NULL;
}

/* Whether a character of `senao se` that starts with this byte is a space or ends a comment. */
static bool is_between_words(char byte) { return strchr(" \t\f\v/\xC2\xE2", byte); }

/* `senao se` is one token, with anything between its two words. */
static const char *else_if(const Translation *t, const Token *token) {
    Arena *arena = &t->unit->arena;
    const char *start = t->unit->source.text + token->span.start,
               *end = t->unit->source.text + token->span.end, *gap = start, *second = end;
    while (!is_between_words(*gap)) gap++;
    while (!is_between_words(second[-1])) second--;
    while ((*second & 0xC0) == 0x80) second++;
    return arena_printf(arena, "%s%.*s%s",
                        cased_as(arena, t->to_english ? "else" : "senao", token->name->text),
                        (int)(second - gap), gap,
                        cased_as(arena, t->to_english ? "if" : "se",
                                 arena_printf(arena, "%.*s", (int)(end - second), second)));
}

static Homonym *find_homonym(const Translation *t, const Name *name) {
    LIST_EACH (homonym, t->homonyms)
        if (homonym->first->name == name) return homonym;
    return NULL;
}

static void note_own_name(Translation *t, const Token *token) {
    const char *folded = token->name->folded;
    bool is_word = find_pair(folded, strlen(folded), t->to_english, false) ||
                   (t->to_english && (!strcmp(folded, ENGLISH_TO) || !strcmp(folded, ENGLISH_OF)));
    if (!is_word || find_homonym(t, token->name)) return;
    const char *replacement = token->name->text;
    do replacement = arena_printf(&t->unit->arena, "%s_", replacement);
    while (name_find(&t->unit->names, replacement));
    ARENA_PUSH(&t->unit->arena, t->homonyms, (Homonym){token, replacement, false});
}

static void choose_words(Translation *t) {
    Unit *unit = t->unit;
    t->words = NEW_ARRAY(&unit->arena, const char *, unit->tokens.count);
    bool in_range = false;
    for (size_t i = 0; i < unit->tokens.count; i++) {
        const Token *token = &unit->tokens.items[i];
        if (!token_is_word(token)) continue;
        if (t->own[i]) {
            note_own_name(t, token);
            continue;
        }
        if (token->kind == T_FROM) in_range = token[-1].kind != T_LIST || t->own[i - 1];
        const char *word = other_spelling(t, token, in_range);
        if (token->kind == T_UNTIL) in_range = false;
        if (word) t->words[i] = cased_as(&unit->arena, word, token->name->text);
        if (token->kind == T_ELSE_IF) t->words[i] = else_if(t, token);
    }
}

static void write_program(const Translation *t, FILE *out) {
    const SourceFile *source = &t->unit->source;
    size_t written = 0;
    for (size_t i = 0; i < t->unit->tokens.count; i++) {
        const Token *token = &t->unit->tokens.items[i];
        const Homonym *homonym = t->own[i] ? find_homonym(t, token->name) : NULL;
        const char *word = homonym && homonym->is_renamed ? homonym->replacement : t->words[i];
        if (!word) continue;
        fwrite(source->text + written, 1, token->span.start - written, out);
        fputs(word, out);
        written = token->span.end;
    }
    fwrite(source->text + written, 1, source->size - written, out);
}

static bool means_the_same(const Translation *t) {
    MemoryFile text;
    write_program(t, memory_file_open(&text));
    memory_file_close(&text);
    Unit other = {.keeps_uses = true};
    unit_set_text(&other, t->unit->source.path, text.bytes, text.size);
    free(text.bytes);
    scan(&other);
    parse(&other);
    check(&other);
    bool same = !other.error_count && other.tokens.count == t->unit->tokens.count &&
                memcmp(find_own_names(&other), t->own, other.tokens.count * sizeof *t->own) == 0;
    unit_free(&other);
    return same;
}

/* Renames them all, and then takes back each renaming that is not needed. */
static bool rename_clashes(Translation *t) {
    LIST_EACH (homonym, t->homonyms) homonym->is_renamed = true;
    if (!means_the_same(t)) return false;
    LIST_EACH (homonym, t->homonyms) {
        homonym->is_renamed = false;
        if (means_the_same(t)) continue;
        homonym->is_renamed = true;
        DIAGNOSE(t->unit, SEVERITY_WARNING, homonym->first->span,
                 "'%s' é uma palavra da outra língua, e passa a ser '%s'; os sorteios podem mudar",
                 "'%s' is a word of the other language, and becomes '%s'; the draws may change",
                 homonym->first->name->text, homonym->replacement);
    }
    return true;
}

bool translate(Unit *unit, bool to_english, FILE *out) {
    if (to_english == has_english_words(unit->language)) {
        fwrite(unit->source.text, 1, unit->source.size, out);
        return true;
    }
    Translation t = {.unit = unit, .to_english = to_english, .own = find_own_names(unit)};
    choose_words(&t);
    if (!means_the_same(&t) && !rename_clashes(&t)) return false;
    write_program(&t, out);
    return true;
}
