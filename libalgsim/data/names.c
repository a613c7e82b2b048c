#include "data/names.h"

#include "base/memory.h"
#include "data/cell.h"

#include <stdlib.h>
#include <string.h>

Names names_new(const char *const *written, size_t count) {
    Names names = {written, memory_zeroed(count, sizeof(char *)), count};
    for (size_t i = 0; i < count; i++) names.folded[i] = cell_fold(written[i]);
    return names;
}

void names_free(Names *names) {
    for (size_t i = 0; i < names->count; i++) free(names->folded[i]);
    free((void *)names->folded);
}

unsigned heading_formats(const char *heading) {
    const char *format = strrchr(heading, '(');
    if (!format) return 0;
    unsigned of_time = strcasestr(format, "h:m")   ? FORMAT_HOURS
                       : strcasestr(format, "m:s") ? FORMAT_MINUTES
                                                   : 0;
    return of_time | (strcasestr(format, "d/m") ? FORMAT_DAY_FIRST : 0) |
           (strcasestr(format, "m/d") ? FORMAT_MONTH_FIRST : 0);
}

static size_t match_folded(const Names *names, const char *folded) {
    size_t found = 0, matches = 0;
    for (size_t i = 0; i < names->count; i++)
        if (names->folded[i] && !strcmp(folded, names->folded[i])) {
            found = i;
            matches++;
        }
    return matches == 1 ? found : NAME_NONE;
}

size_t names_match(const Names *names, const char *heading) {
    if (!*heading) return NAME_NONE;
    for (size_t i = 0; i < names->count; i++)
        if (!strcmp(heading, names->written[i])) return i;

    char *folded = cell_fold(heading);
    if (!folded) return NAME_NONE;
    size_t found = match_folded(names, folded);
    if (found == NAME_NONE) {
        if (heading_formats(folded)) {
            char *end = strrchr(folded, '(');
            end[end > folded && end[-1] == '_' ? -1 : 0] = '\0';
        }
        const char *bare = folded + (*folded == '#' ? strspn(folded, "#_") : 0);
        if (*bare && !is_digit(*bare)) found = match_folded(names, bare);
    }
    free(folded);
    return found;
}
