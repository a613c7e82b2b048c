#include "base/spelling.h"

#include "base/memory.h"

#include <string.h>
#include <utf8proc.h>

static char *mapped(const char *text, size_t size, utf8proc_option_t options) {
    utf8proc_uint8_t *result;
    if (utf8proc_map((const utf8proc_uint8_t *)(size ? text : ""), (utf8proc_ssize_t)size, &result,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE | options) < 0)
        memory_exhausted();
    return (char *)result;
}

char *spelling_composed(const char *text, size_t size) { return mapped(text, size, 0); }

char *spelling_folded(const char *text, size_t size) {
    return mapped(text, size, UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
}

bool spelling_is_thousands(const char *text, size_t length) {
    size_t whole = strspn(text, "0123456789");
    return *text != '0' && whole >= 1 && whole <= 3 && length == whole + 4 && text[whole] == '.' &&
           strspn(text + whole + 1, "0123456789") == 3;
}
