/* Both languages are compiled in, side by side where each message is written. */
#ifndef BASE_LANGUAGE_H
#define BASE_LANGUAGE_H

#include <stdbool.h>

typedef enum Language { LANGUAGE_PT, LANGUAGE_EN } Language;

/* The compiler checks both texts when this is a printf format. */
#define TR(language, portuguese, english) ((language) == LANGUAGE_EN ? (english) : (portuguese))

/* Accepts pt and en, alone or with a region such as pt_BR. */
bool language_parse(const char *name, Language *language);
/* That of ALGSIM_LANG, or Portuguese. */
Language language_from_environment(void);
/* strerror, with the causes that users meet also in Portuguese. */
const char *language_error(Language language, int error);

#endif
