#include "server/assist.h"

enum { LONGEST_CODE = 160 }; /* bytes */

static Description describe_word(const Outline *outline, const Word *word) {
    Unit *unit = outline->unit;
    const Help *help = word_help(word);
    const char *spelling = outline_spelling(outline, word), *code = spelling;
    if (help && help->example)
        code = spelt(unit->language, help->example);
    else if (word->arguments)
        code =
            arena_printf(&unit->arena, "%s(%s)", spelling, spelt(unit->language, word->arguments));
    return (Description){{.word = word},
                         spelling,
                         code,
                         help ? TR(unit->language, help->portuguese, help->english) : ""};
}

/* The code is the rest of the declaration's first line, with any comment there. */
static Description describe_name(const Outline *outline, const DeclaredName *it) {
    Unit *unit = outline->unit;
    Span code = it->first->span;
    bool is_argument = it->sort == SORT_LOCAL && it->type;
    code.end = is_argument && it->span.line == code.line
                   ? it->span.end
                   : source_line(&unit->source, code.line).end;
    if (code.end - code.start > LONGEST_CODE) {
        code.end = code.start + LONGEST_CODE;
        while ((unit->source.text[code.end] & 0xC0) == 0x80) code.end--;
    }
    return (Description){
        {.declaration = it},
        it->name->text,
        source_text(&unit->source, &unit->arena, code),
        arena_printf(&unit->arena,
                     TR(unit->language, "Declarado na linha %d.", "Declared on line %d."),
                     it->span.line)};
}

Description describe_meaning(const Outline *outline, Meaning meaning) {
    return meaning.word ? describe_word(outline, meaning.word)
                        : describe_name(outline, meaning.declaration);
}

static bool is_written_as(const Token *token, const Word *word) {
    if (token->kind == T_ELSE_IF) return word->token == T_ELSE;
    return (word->token && word->token == token->kind) || name_is(token->name, word->spelling);
}

/* What fits the place, if anything does. A name of the user's hides a word, except where that
 * starts a declaration. */
static Meaning meaning_in_place(const Outline *outline, const Token *token) {
    Meaning found = {0};
    MeaningList meanings = meanings_at_cursor(outline);
    bool starts_declaration = !outline->cursor.leader && token_is_word(token + 1);
    LIST_EACH (meaning, meanings) {
        if (meaning->word ? !is_written_as(token, meaning->word)
                          : meaning->declaration->name != token->name)
            continue;
        if (meaning->word) return found.declaration && !starts_declaration ? found : *meaning;
        if (!found.declaration) found = *meaning;
    }
    return found;
}

static Meaning meaning_of(const Outline *outline, const Token *token) {
    LIST_EACH (each, outline->declarations)
        if ((*each)->span.start == token->span.start &&
            ((*each)->sort != SORT_ATTRIBUTE || (*each)->first->kind == T_ATTRIBUTE))
            return (Meaning){.declaration = *each};
    Meaning found = meaning_in_place(outline, token);
    const Token *previous = outline->cursor.previous;
    if (found.word || found.declaration ||
        (previous && (previous->kind == '.' || previous->kind == T_ALGORITHM)))
        return found;
    found.declaration = outline_find(outline, token->name);
    if (found.declaration) return found;
    EACH_WORD (word)
        if (is_written_as(token, word)) return (Meaning){.word = word};
    return found;
}

bool describe_cursor(const Outline *outline, Description *description) {
    const Token *token = outline->cursor.word;
    Meaning meaning = token ? meaning_of(outline, token) : (Meaning){0};
    if (!meaning.word && !meaning.declaration) return false;
    *description = describe_meaning(outline, meaning);
    return true;
}
