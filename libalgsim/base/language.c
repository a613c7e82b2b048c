#include "base/language.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool language_parse(const char *name, Language *language) {
    bool english = strncasecmp(name, "en", 2) == 0;
    if (strcspn(name, "_-.") != 2 || !(english || strncasecmp(name, "pt", 2) == 0)) return false;
    *language = (Language)((*language & ENGLISH_WORDS) | (english ? LANGUAGE_EN : LANGUAGE_PT));
    return true;
}

Language language_of_program(bool is_english) {
    const char *name = getenv("ALGSIM_LANG");
    Language language = is_english ? (Language)(LANGUAGE_EN | ENGLISH_WORDS) : LANGUAGE_PT;
    if (name) language_parse(name, &language);
    return language;
}

Language language_from_environment(void) { return language_of_program(false); }

const char *language_error(Language language, int error) {
    switch (in_english(language) ? 0 : error) {
    case ENOENT: return "o arquivo ou a pasta não existe";
    case EACCES:
    case EPERM: return "falta permissão";
    case EISDIR: return "é uma pasta";
    case ENOTDIR: return "uma parte do caminho não é uma pasta";
    case ENAMETOOLONG: return "o nome é longo demais";
    case EROFS: return "o disco é só de leitura";
    case ENOSPC: return "não há espaço no disco";
    case EDQUOT: return "a cota de disco acabou";
    case EFBIG: return "o arquivo é grande demais";
    case EPIPE: return "quem lia a saída a fechou";
    case EBUSY: return "o arquivo está montado ou em uso";
    case ENOMEM: return "não há memória";
    default: return strerror(error);
    }
}
