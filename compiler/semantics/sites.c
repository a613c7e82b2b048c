/* The places that draw. Each has a number, for speed, and a key for its streams. The key is made of
 * names and of its order among the draws under the same names, so new declarations leave it alone.
 */
#include "semantics/checker.h"

#include <stdlib.h>
#include <string.h>

uint64_t extend_key(uint64_t key, const char *name) {
    uint64_t parts[] = {key, text_hash(name, strlen(name))};
    return text_hash((const char *)parts, sizeof parts);
}

void set_subject(Checker *c, const char *name, const char *part) {
    c->subject = extend_key(extend_key(0, name), part);
}

int new_site(Checker *c) {
    ARENA_PUSH(c->arena, c->plan->site_keys, c->at.function->facts->key);
    return (int)c->plan->site_keys.count - 1;
}

static int by_key(const void *a, const void *b) {
    const uint64_t *first = *(uint64_t *const *)a, *second = *(uint64_t *const *)b;
    if (*first != *second) return *first < *second ? -1 : 1;
    return (first > second) - (first < second);
}

void finish_sites(Checker *c) {
    size_t count = c->plan->site_keys.count;
    if (!count) return;
    uint64_t **sorted = NEW_ARRAY(c->arena, uint64_t *, count), shared = 0, order = 0;
    for (size_t i = 0; i < count; i++) sorted[i] = &c->plan->site_keys.items[i];
    qsort((void *)sorted, count, sizeof *sorted, by_key);
    for (size_t i = 0; i < count; i++) {
        order = i && *sorted[i] == shared ? order + 1 : 0;
        shared = *sorted[i];
        *sorted[i] += order;
    }
}
