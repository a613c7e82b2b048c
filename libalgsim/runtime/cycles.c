/* Trial deletion: an actor with more references than other actors hold is in use, and so is every
 * actor that it leads to. The others are garbage. */
#include "runtime/cycles.h"

#include <stdlib.h>

enum { FEWEST_ACTORS = 1024, WORDS_PER_ACTOR = 8 };

typedef struct CycleSearch {
    uint32_t *outside; /* by actor: the references to it that no actor holds, or 1 once reached */
    LIST(Actor *) reached;
    LIST(const void *) parts;
    size_t words; /* looked at */
} CycleSearch;

void cycles_add(ObjectHeap *heap, Actor *actor) {
    actor->place = (uint32_t)heap->actors.count;
    LIST_PUSH(heap->actors, actor);
}

void cycles_remove(ObjectHeap *heap, const Actor *actor) {
    Actor *last = heap->actors.items[--heap->actors.count];
    last->place = actor->place;
    heap->actors.items[last->place] = last;
}

static void discount(CycleSearch *search, Actor *actor) { search->outside[actor->place]--; }

static void reach(CycleSearch *search, Actor *actor) {
    if (search->outside[actor->place]) return;
    search->outside[actor->place] = 1;
    LIST_PUSH(search->reached, actor);
}

/* A record, array or list with a second owner is passed over, so what it refers to counts as in
 * use.
 */
static void visit_acquaintances(CycleSearch *search, const Actor *actor,
                                void (*visit)(CycleSearch *, Actor *)) {
    LIST_PUSH(search->parts, actor->fields);
    while (search->parts.count) {
        Words words = object_words(search->parts.items[--search->parts.count]);
        search->words += words.count;
        for (size_t i = 0; i < words.count; i++) {
            const void *object = words_object(words, i);
            const ObjectHead *head = object ? object_head(object) : NULL;
            if (head && head->kind == OBJECT_ACTOR && head->layout->field_kinds)
                visit(search, actor_of(object));
            else if (head && head->kind != OBJECT_ACTOR && head->references == 1)
                LIST_PUSH(search->parts, object);
        }
    }
}

static void release_fields(AlgSim *sim, Actor *actor) {
    Words words = object_words(actor->fields);
    for (size_t i = 0; i < words.count; i++) {
        void *object = words_object(words, i);
        if (!object) continue;
        words.first[i].pointer = NULL;
        object_release_now(sim, object);
    }
}

static int by_latest_release(const void *a, const void *b) {
    int64_t first = (*(Actor *const *)a)->released, second = (*(Actor *const *)b)->released;
    return (first < second) - (first > second);
}

/* An actor's life ended with the latest release of any that leads to it, so that is the time of
 * their releases here. Each is kept until all have let go of their fields. */
static void free_unreached(AlgSim *sim, CycleSearch *search) {
    ObjectHeap *heap = sim->heap;
    LIST(Actor *) garbage = {0};
    LIST_EACH (actor, heap->actors)
        if (!search->outside[(*actor)->place]) LIST_PUSH(garbage, *actor);
    if (!garbage.count) return;
    qsort((void *)garbage.items, garbage.count, sizeof *garbage.items, by_latest_release);
    LIST_EACH (actor, garbage) (*actor)->head.references++;
    const int64_t *now = heap->now;
    LIST_EACH (actor, garbage) {
        heap->now = &(*actor)->released;
        for (reach(search, *actor); search->reached.count;) {
            Actor *next = search->reached.items[--search->reached.count];
            visit_acquaintances(search, next, reach);
            release_fields(sim, next);
        }
    }
    heap->now = NULL;
    LIST_EACH (actor, garbage) object_release_now(sim, (*actor)->fields);
    heap->now = now;
    free((void *)garbage.items);
}

void cycles_collect_if_due(AlgSim *sim) {
    ObjectHeap *heap = heap_of(sim);
    if (heap->actors.count >= FEWEST_ACTORS + heap->actors_until_search) cycles_collect(sim);
}

void cycles_collect(AlgSim *sim) {
    ObjectHeap *heap = sim->heap;
    if (!heap || !heap->actors.count) return;
    CycleSearch search = {.outside = memory_zeroed(heap->actors.count, sizeof *search.outside)};
    LIST_EACH (actor, heap->actors) search.outside[(*actor)->place] = (*actor)->head.references;
    LIST_EACH (actor, heap->actors) visit_acquaintances(&search, *actor, discount);
    LIST_EACH (actor, heap->actors)
        if (search.outside[(*actor)->place]) LIST_PUSH(search.reached, *actor);
    search.words = 0;
    while (search.reached.count)
        visit_acquaintances(&search, search.reached.items[--search.reached.count], reach);
    size_t words_in_use = search.words;
    free_unreached(sim, &search);
    heap->actors_until_search = 2 * heap->actors.count + words_in_use / WORDS_PER_ACTOR;
    free(search.outside);
    free((void *)search.reached.items);
    free((void *)search.parts.items);
}
