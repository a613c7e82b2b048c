#include "base/language.h"

#include <errno.h>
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

const char *language_error(Language language, int error) {
    switch (language == LANGUAGE_PT ? error : 0) {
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
