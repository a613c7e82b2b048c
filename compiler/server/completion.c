#include "server/assist.h"

#include <string.h>
#include <strings.h>

/* A label of filas may be any text. */
static bool can_be_written(const Name *name) {
    return !strpbrk(name->text, " \t\n-.,;:/()\"") && (*name->text < '0' || *name->text > '9');
}

static void offer_english(const Outline *outline, MeaningList meanings, const char *typed,
                          DescriptionList *found) {
    LIST_EACH (meaning, meanings) {
        Description it = describe_meaning(outline, *meaning);
        it.spelling = spelt(ENGLISH_WORDS, it.spelling);
        it.code = spelt(ENGLISH_WORDS, it.code);
        if (strncmp(it.spelling, typed, strlen(typed)) == 0)
            ARENA_PUSH(&outline->unit->arena, *found, it);
    }
}

DescriptionList complete_at_cursor(const Outline *outline, uint32_t offset) {
    Unit *unit = outline->unit;
    NameTable scratch = {0}, offered = {0};
    uint32_t start = outline->cursor.at;
    const char *typed =
        name_intern(&scratch, &unit->arena, unit->source.text + start, offset - start)->folded;

    DescriptionList found = {0};
    MeaningList meanings = meanings_at_cursor(outline);
    LIST_EACH (meaning, meanings) {
        const Name *name = meaning->word ? NULL : meaning->declaration->name;
        const char *spelling = name ? name->text : outline_spelling(outline, meaning->word);
        if (strncasecmp(name ? name->folded : spelling, typed, strlen(typed)) != 0) continue;
        size_t before = offered.count;
        name_intern(&offered, &unit->arena, spelling, strlen(spelling));
        if (offered.count > before && (!name || can_be_written(name)))
            ARENA_PUSH(&unit->arena, found, describe_meaning(outline, *meaning));
    }
    /* The first word is what chooses the language. */
    if (!outline->cursor.previous && !has_english_words(unit->language))
        offer_english(outline, meanings, typed, &found);
    return found;
}
