/* Both languages are compiled in, side by side where each message is written. */
#ifndef BASE_LANGUAGE_H
#define BASE_LANGUAGE_H

#include <stdbool.h>

/* That of the messages, plus ENGLISH_WORDS where the program is written in English. It is no index:
 * use TR or in_english. */
typedef enum Language { LANGUAGE_PT, LANGUAGE_EN, ENGLISH_WORDS } Language;

static inline bool in_english(Language language) { return language & LANGUAGE_EN; }
static inline bool has_english_words(Language language) { return language & ENGLISH_WORDS; }

const char *respell_in_english(Language language, const char *text) __attribute__((format_arg(2)));

/* A message of ours, with the language's words in it as the program spells them. It must hold none
 * of the user's names, which are for its printf arguments. The result is never freed. */
__attribute__((format_arg(2))) static inline const char *respell(Language language,
                                                                 const char *message) {
    return has_english_words(language) ? respell_in_english(language, message) : message;
}

/* The same for a word, a piece of code or a header, whatever the language of the messages. */
__attribute__((format_arg(2))) static inline const char *spelt(Language language,
                                                               const char *words) {
    return respell((Language)(language | LANGUAGE_EN), words);
}

/* The compiler checks both texts when this is a printf format. */
#define TR(language, portuguese, english)                                                          \
    respell((language), in_english(language) ? (english) : (portuguese))

/* Sets that of the messages. Accepts pt and en, alone or with a region such as pt_BR. */
bool language_parse(const char *name, Language *language);
/* For a program: that of ALGSIM_LANG, or else the program's own. */
Language language_of_program(bool is_english);
/* That of ALGSIM_LANG, or Portuguese. */
Language language_from_environment(void);
/* strerror, with the causes that users meet also in Portuguese. */
const char *language_error(Language language, int error);

#endif
