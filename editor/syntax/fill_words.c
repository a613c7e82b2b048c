/* A filter for the build: fill-words pcre|json|vim <template >highlighter. Each @KIND@ in the
 * template becomes a pattern for the words of that kind, with or without accents. */
#include "vocabulary.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Dialect {
    const char *name, *bar;
    const char *marks; /* combining accents, which Vim's \Z skips by itself */
} Dialect;

static const Dialect dialects[] = {
    {"pcre", "|", "\\p{M}*"}, {"json", "|", "\\\\p{M}*"}, {"vim", "\\|", ""}};

static const char *const placeholders[KIND_COUNT] = {
    [KIND_KEYWORD] = "@KEYWORDS@",    [KIND_TYPE] = "@TYPES@",
    [KIND_PROPERTY] = "@PROPERTIES@", [KIND_CONSTANT] = "@CONSTANTS@",
    [KIND_FUNCTION] = "@FUNCTIONS@",  [KIND_MEMBER] = "@MEMBERS@"};

static const char *const accented[] = {"aáàâãä", "cç", "eéèêë", "iíìîï", "oóòôõö", "uúùûü", NULL};

static void put_letter(const Dialect *dialect, int letter) {
    const char *const *forms = accented;
    while (*forms && **forms != letter) forms++;
    if (*forms)
        printf("[%s]%s", *forms, dialect->marks);
    else
        putchar(letter);
}

static void put_words(const Dialect *dialect, WordKind kind) {
    const char *bar = "";
    for (const Word *word = vocabulary; word < vocabulary + vocabulary_size; word++) {
        if (word->kind != kind || !*word->text) continue;
        fputs(bar, stdout);
        bar = dialect->bar;
        for (const char *letter = word->text; *letter; letter++)
            put_letter(dialect, tolower((unsigned char)*letter));
    }
}

/* Returns how many bytes of the template it took. */
static size_t put_next(const Dialect *dialect, const char *template) {
    for (WordKind kind = 0; kind < KIND_COUNT; kind++) {
        size_t length = strlen(placeholders[kind]);
        if (strncmp(template, placeholders[kind], length) != 0) continue;
        put_words(dialect, kind);
        return length;
    }
    putchar(*template);
    return 1;
}

static int fill(const Dialect *dialect) {
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0)
        for (const char *at = line; *at;) at += put_next(dialect, at);
    free(line);
    return fflush(stdout) || ferror(stdout) || ferror(stdin);
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < sizeof dialects / sizeof *dialects; i++)
        if (strcmp(argv[1], dialects[i].name) == 0) return fill(&dialects[i]);
    fputs("usage: fill-words pcre|json|vim <template >highlighter\n", stderr);
    return 2;
}
