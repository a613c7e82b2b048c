/* Completion and hover help at an outline's cursor, for the language server and for algsim-editor.
 * The texts are plain, and live in the unit's arena. */
#ifndef SERVER_ASSIST_H
#define SERVER_ASSIST_H

#include "server/places.h"

typedef struct Description {
    Meaning meaning;
    const char *spelling;
    const char *code; /* one line: an example, a signature or the user's declaration */
    const char *help;
} Description;
typedef LIST(Description) DescriptionList;

Description describe_meaning(const Outline *outline, Meaning meaning);

/* What fits at the cursor, and begins as the text from cursor.at to `offset` does, whatever the
 * case and accents. */
DescriptionList complete_at_cursor(const Outline *outline, uint32_t offset);

/* Of the word at the cursor. False if there is none, or it means nothing. */
bool describe_cursor(const Outline *outline, Description *description);

#endif
