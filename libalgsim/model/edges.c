/* Which edges apply to a class. A place with many gets an index, since trying each edge for each
 * class would take quadratic time. */
#include "model/draft.h"

#include <stdlib.h>

enum { MOST_WITHOUT_INDEX = 16 };

typedef struct EdgeKey {
    size_t class_id; /* NO_CLASS for an edge that serves all */
    size_t position;
} EdgeKey;

/* By class, then by position. */
struct EdgeIndex {
    LIST(EdgeKey) keys;
};

static int compare(size_t a, size_t b) { return (a > b) - (a < b); }

int indices_compare(const void *a, const void *b) {
    return compare(*(const size_t *)a, *(const size_t *)b);
}

static int by_key(const void *a, const void *b) {
    const EdgeKey *first = a, *second = b;
    int order = compare(first->class_id, second->class_id);
    return order ? order : compare(first->position, second->position);
}

void draft_sort_classes(RouteEdge *edge) {
    if (edge->classes.count)
        qsort(edge->classes.items, edge->classes.count, sizeof(size_t), indices_compare);
}

static void index_edges(Arena *arena, RouteEdges *edges) {
    if (edges->count <= MOST_WITHOUT_INDEX) return;
    struct EdgeIndex *index = NEW(arena, struct EdgeIndex);
    for (size_t i = 0; i < edges->count; i++) {
        const Indices *classes = &edges->items[i].classes;
        if (!classes->count) ARENA_PUSH(arena, index->keys, (EdgeKey){NO_CLASS, i});
        LIST_EACH (served, *classes) ARENA_PUSH(arena, index->keys, (EdgeKey){*served, i});
    }
    qsort(index->keys.items, index->keys.count, sizeof(EdgeKey), by_key);
    edges->index = index;
}

void draft_index_edges(Model *model) {
    LIST_EACH (stage, model->stages) index_edges(&model->arena, &stage->edges);
    LIST_EACH (selector, model->selectors) index_edges(&model->arena, &(*selector)->onward);
    LIST_EACH (centre, model->centres)
        for (int outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
            index_edges(&model->arena, &centre->edges[outlet]);
}

/* The first position of the key's class from the key's own on, or `end`. */
static size_t look_up(const RouteEdges *edges, EdgeKey wanted, size_t end) {
    const EdgeKey *keys = edges->index->keys.items;
    size_t count = edges->index->keys.count, low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (by_key(&keys[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < count && keys[low].class_id == wanted.class_id && keys[low].position < end;
    return found ? keys[low].position : end;
}

static bool serves(const RouteEdge *edge, size_t class_id) {
    return !edge->classes.count || bsearch(&class_id, edge->classes.items, edge->classes.count,
                                           sizeof(size_t), indices_compare);
}

size_t edges_seek(const RouteEdges *edges, size_t position, size_t class_id) {
    if (edges->index)
        return look_up(edges, (EdgeKey){class_id, position},
                       look_up(edges, (EdgeKey){NO_CLASS, position}, edges->count));
    while (position < edges->count && !serves(&edges->items[position], class_id)) position++;
    return position;
}

const RouteEdge *edges_next(const RouteEdges *edges, const RouteEdge *last, size_t class_id) {
    size_t position = edges_seek(edges, last ? (size_t)(last - edges->items) + 1 : 0, class_id);
    return position < edges->count ? &edges->items[position] : NULL;
}
