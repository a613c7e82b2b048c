/* Which arrows apply to a class. A place with many gets an index, since trying each arrow for each
 * class would take quadratic time. */
#include "model/draft.h"

#include <stdlib.h>

enum { MOST_WITHOUT_INDEX = 16 };

typedef struct ArrowKey {
    size_t customers; /* NO_CLASS for an arrow that serves all */
    size_t position;
} ArrowKey;

/* By class, then by position. */
struct ArrowIndex {
    LIST(ArrowKey) keys;
};

static int compare(size_t a, size_t b) { return (a > b) - (a < b); }

static int by_class(const void *a, const void *b) {
    return compare(*(const size_t *)a, *(const size_t *)b);
}

static int by_key(const void *a, const void *b) {
    const ArrowKey *first = a, *second = b;
    int order = compare(first->customers, second->customers);
    return order ? order : compare(first->position, second->position);
}

void draft_sort_classes(Arrow *arrow) {
    if (arrow->classes.count)
        qsort(arrow->classes.items, arrow->classes.count, sizeof(size_t), by_class);
}

static void index_arrows(Arena *arena, Arrows *arrows) {
    if (arrows->count <= MOST_WITHOUT_INDEX) return;
    struct ArrowIndex *index = NEW(arena, struct ArrowIndex);
    for (size_t i = 0; i < arrows->count; i++) {
        const Indices *classes = &arrows->items[i].classes;
        if (!classes->count) ARENA_PUSH(arena, index->keys, (ArrowKey){NO_CLASS, i});
        LIST_EACH (served, *classes) ARENA_PUSH(arena, index->keys, (ArrowKey){*served, i});
    }
    qsort(index->keys.items, index->keys.count, sizeof(ArrowKey), by_key);
    arrows->index = index;
}

void draft_index_arrows(Model *model) {
    LIST_EACH (stage, model->stages) index_arrows(&model->arena, &stage->arrows);
    LIST_EACH (selector, model->selectors) index_arrows(&model->arena, &(*selector)->onward);
    LIST_EACH (centre, model->centres)
        for (int outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
            index_arrows(&model->arena, &centre->arrows[outlet]);
}

/* The first position of the key's class from the key's own on, or `end`. */
static size_t look_up(const Arrows *arrows, ArrowKey wanted, size_t end) {
    const ArrowKey *keys = arrows->index->keys.items;
    size_t count = arrows->index->keys.count, low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (by_key(&keys[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < count && keys[low].customers == wanted.customers && keys[low].position < end;
    return found ? keys[low].position : end;
}

static bool serves(const Arrow *arrow, size_t customers) {
    return !arrow->classes.count || bsearch(&customers, arrow->classes.items, arrow->classes.count,
                                            sizeof(size_t), by_class);
}

size_t arrows_seek(const Arrows *arrows, size_t position, size_t customers) {
    if (arrows->index)
        return look_up(arrows, (ArrowKey){customers, position},
                       look_up(arrows, (ArrowKey){NO_CLASS, position}, arrows->count));
    while (position < arrows->count && !serves(&arrows->items[position], customers)) position++;
    return position;
}

const Arrow *arrows_next(const Arrows *arrows, const Arrow *last, size_t customers) {
    size_t position = arrows_seek(arrows, last ? (size_t)(last - arrows->items) + 1 : 0, customers);
    return position < arrows->count ? &arrows->items[position] : NULL;
}
