#include "base/language.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool language_parse(const char *name, Language *language) {
    bool english = strncasecmp(name, "en", 2) == 0;
    if (strcspn(name, "_-.") != 2 || !(english || strncasecmp(name, "pt", 2) == 0)) return false;
    *language = english ? LANGUAGE_EN : LANGUAGE_PT;
    return true;
}

Language language_from_environment(void) {
    const char *name = getenv("ALGSIM_LANG");
    Language language = LANGUAGE_PT;
    if (name) language_parse(name, &language);
    return language;
}
