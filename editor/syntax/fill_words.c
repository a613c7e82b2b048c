/* A filter for the build: fill-words pcre|json|vim <template >highlighter. Each @KIND@ in the
 * template becomes a pattern for the words of that kind, with or without accents. */
#include "base/respell.h"
#include "server/vocabulary.h"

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

static const struct {
    const char *text;
    unsigned kinds;
} placeholders[] = {{"@KEYWORDS@", 1 << KIND_KEYWORD},
                    {"@TYPES@", 1 << KIND_TYPE},
                    {"@PROPERTIES@", 1 << KIND_PROPERTY | 1 << KIND_SETTING},
                    {"@CONSTANTS@", 1 << KIND_SPECIAL | 1 << KIND_DISCIPLINE},
                    {"@FUNCTIONS@", 1 << KIND_DISTRIBUTION | 1 << KIND_BUILTIN |
                                        1 << KIND_OPERATION | 1 << KIND_SELECTOR},
                    {"@MEMBERS@", 1 << KIND_METRIC | 1 << KIND_STATE}};

static const char *const accented[] = {"aáàâãä", "cç", "eéèêë", "iíìîï", "oóòôõö", "uúùûü", NULL};

static void put_letter(const Dialect *dialect, int letter) {
    const char *const *forms = accented;
    while (*forms && **forms != letter) forms++;
    if (*forms)
        printf("[%s]%s", *forms, dialect->marks);
    else
        putchar(letter);
}

static void put_portuguese(const Dialect *dialect, const char *word) {
    for (; *word; word++) put_letter(dialect, tolower((unsigned char)*word));
}

/* Without accents: GtkSourceView joins all the patterns into one, which PCRE limits to 64 KB, and
 * each letter that may have an accent takes some 50 bytes of that. */
static void put_english(const Dialect *dialect, const char *word) {
    printf("%s%s", dialect->bar, word);
}

static void put_words(const Dialect *dialect, unsigned kinds) {
    const char *bar = "";
    EACH_WORD (word) {
        if (!(kinds >> word->kind & 1)) continue;
        fputs(bar, stdout);
        put_portuguese(dialect, word->spelling);
        bar = dialect->bar;
        const char *english = spelt(ENGLISH_WORDS, word->spelling);
        if (strcmp(english, word->spelling) != 0) put_english(dialect, english);
    }
    if (!(kinds >> KIND_KEYWORD & 1)) return;
    put_english(dialect, ENGLISH_TO);
    put_english(dialect, ENGLISH_OF);
}

/* Returns how many bytes of the template it took. */
static size_t put_next(const Dialect *dialect, const char *template) {
    for (size_t i = 0; i < sizeof placeholders / sizeof *placeholders; i++) {
        size_t length = strlen(placeholders[i].text);
        if (strncmp(template, placeholders[i].text, length) != 0) continue;
        put_words(dialect, placeholders[i].kinds);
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
