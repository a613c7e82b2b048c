/* Making records and actors; copying, assigning and releasing objects of every kind. */
#include "runtime/object.h"

#include "algsim/process.h"
#include "runtime/cycles.h"
#include "runtime/variables.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEAD_WORDS = sizeof(ObjectHead) / sizeof(AlgSimWord),
    ACTOR_WORDS = sizeof(Actor) / sizeof(AlgSimWord),
    DEEPEST_RELEASE = 64
};

AlgSimWord *algsim_record_new(AlgSim *sim, const AlgSimLayout *layout) {
    AlgSimWord *fields = heap_take_cell(sim, HEAD_WORDS + (size_t)layout->field_count) + HEAD_WORDS;
    *object_head(fields) = (ObjectHead){layout, 1, OBJECT_RECORD, 0};
    return fields;
}

static AlgSimWord *new_actor(AlgSim *sim, const AlgSimLayout *layout) {
    Actor *actor = (Actor *)heap_take_cell(sim, ACTOR_WORDS + (size_t)layout->field_count);
    actor->head = (ObjectHead){layout, 1, OBJECT_ACTOR, 0};
    if (sim->heap->count_actor) sim->heap->count_actor(sim, actor->fields, 1);
    if (layout->field_kinds) cycles_add(sim->heap, actor);
    return actor->fields;
}

AlgSimWord *algsim_actor_new(AlgSim *sim, const AlgSimLayout *layout) {
    if (layout->field_kinds) cycles_collect_if_due(sim);
    return new_actor(sim, layout);
}

static Words all_words(const void *object) {
    const ObjectHead *head = object_head(object);
    AlgSimWordKind kind = element_kind((AlgSimElement)head->element);
    if (head->kind == OBJECT_LIST) {
        const AlgSimList *list = object;
        return (Words){list->items, (size_t)list->count, NULL, kind};
    }
    if (head->kind == OBJECT_ARRAY) {
        ArrayBlock *block = array_block(object);
        return (Words){block->words + block->rank, block->count, NULL, kind};
    }
    return (Words){(AlgSimWord *)object, (size_t)head->layout->field_count,
                   head->layout->field_kinds, ALGSIM_WORD_PLAIN};
}

Words object_words(const void *object) {
    Words words = all_words(object);
    if (!words.kinds && words.kind == ALGSIM_WORD_PLAIN) words.count = 0;
    return words;
}

void algsim_object_retain(void *object) {
    if (object) object_head(object)->references++;
}

void word_retain(AlgSimWord word, AlgSimWordKind kind) {
    if (kind == ALGSIM_WORD_TEXT)
        algsim_text_retain(word.pointer);
    else if (kind != ALGSIM_WORD_PLAIN)
        algsim_object_retain(word.pointer);
}

static void destroy(AlgSim *sim, void *object) {
    Words words = object_words(object);
    for (size_t i = 0; i < words.count; i++) {
        if (words_kind(words, i) == ALGSIM_WORD_TEXT)
            algsim_text_release(words.first[i].pointer);
        else if (words_kind(words, i) != ALGSIM_WORD_PLAIN)
            object_release_now(sim, words.first[i].pointer);
    }
    ObjectHead *head = object_head(object);
    switch (head->kind) {
    case OBJECT_ARRAY: heap_release(array_block(object)); break;
    case OBJECT_LIST: list_free(sim, object); break;
    case OBJECT_RECORD:
        heap_return_cell(sim, head, HEAD_WORDS + (size_t)head->layout->field_count);
        break;
    default:
        if (sim->heap->count_actor) sim->heap->count_actor(sim, object, -1);
        if (head->layout->field_kinds) cycles_remove(sim->heap, actor_of(object));
        heap_return_cell(sim, actor_of(object), ACTOR_WORDS + (size_t)head->layout->field_count);
    }
}

/* Returns the references that are left. */
static uint32_t drop_reference(const ObjectHeap *heap, void *object) {
    ObjectHead *head = object_head(object);
    if (head->kind == OBJECT_ACTOR && heap->now && *heap->now > actor_of(object)->released)
        actor_of(object)->released = *heap->now;
    return --head->references;
}

void object_release_now(AlgSim *sim, void *object) {
    ObjectHeap *heap = sim->heap;
    if (!object || drop_reference(heap, object)) return;
    if (heap->release_depth == DEEPEST_RELEASE) {
        LIST_PUSH(heap->dying, object);
        return;
    }
    heap->release_depth++;
    destroy(sim, object);
    while (heap->release_depth == 1 && heap->dying.count)
        destroy(sim, heap->dying.items[--heap->dying.count]);
    heap->release_depth--;
}

void algsim_object_release(AlgSim *sim, void *object) {
    if (!object) return;
    ObjectHead *head = object_head(object);
    Transaction *transaction = &sim->heap->transaction;
    if (head->references > 1)
        drop_reference(sim->heap, object);
    else if (transaction->branches.count || transaction->is_committing) /* the log may need it */
        LIST_PUSH(transaction->released, object);
    else if (head->kind == OBJECT_RECORD && !head->layout->field_kinds)
        heap_return_cell(sim, head, HEAD_WORDS + (size_t)head->layout->field_count);
    else
        object_release_now(sim, object);
}

static uint32_t *find_copy(const ObjectHeap *heap, const AlgSimWord *original) {
    for (size_t at = (uintptr_t)original * UINT64_C(0x9e3779b97f4a7c15) >> 32;; at++) {
        uint32_t *entry = &heap->copy_table[at & (heap->copy_table_room - 1)];
        if (!*entry || heap->actor_copies.items[*entry - 1].original == original) return entry;
    }
}

/* Its fields are filled in later, since actors may refer to one another in long chains. */
static AlgSimWord *import_actor(AlgSim *sim, const AlgSimWord *original) {
    ObjectHeap *heap = heap_of(sim);
    if (2 * heap->actor_copies.count >= heap->copy_table_room) {
        free(heap->copy_table);
        heap->copy_table_room = heap->copy_table_room ? 2 * heap->copy_table_room : 16;
        heap->copy_table = memory_zeroed(heap->copy_table_room, sizeof *heap->copy_table);
        for (uint32_t i = 0; i < heap->actor_copies.count; i++)
            *find_copy(heap, heap->actor_copies.items[i].original) = i + 1;
    }
    uint32_t *entry = find_copy(heap, original);
    if (!*entry) {
        LIST_PUSH(heap->actor_copies,
                  (ActorCopy){original, new_actor(sim, object_head(original)->layout)});
        *entry = (uint32_t)heap->actor_copies.count;
    }
    AlgSimWord *copy = heap->actor_copies.items[*entry - 1].copy;
    algsim_object_retain(copy);
    return copy;
}

static void *copy_fields(AlgSimWord *copy, const AlgSimWord *original) {
    for (int64_t i = object_head(original)->layout->field_count; i--;) copy[i] = original[i];
    return copy;
}

static void *copy_object(AlgSim *sim, const void *object, bool imports);

/* Makes a duplicate own what its words refer to. */
static void *own_words(AlgSim *sim, void *object, bool imports) {
    Words words = object_words(object);
    if (words.count && (char *)__builtin_frame_address(0) < sim->head.stack_limit)
        algsim_fault(sim, ALGSIM_FAULT_RECURSION, 0, 0, 0);
    for (size_t i = 0; i < words.count; i++) {
        void **pointer = &words.first[i].pointer;
        if (words_kind(words, i) == ALGSIM_WORD_PLAIN) continue;
        if (words_kind(words, i) != ALGSIM_WORD_TEXT)
            *pointer = copy_object(sim, *pointer, imports);
        else if (imports)
            *pointer = (void *)text_copy(sim, *pointer);
        else
            algsim_text_retain(*pointer);
    }
    return object;
}

static void *copy_object(AlgSim *sim, const void *object, bool imports) {
    if (!object) return NULL;
    ObjectHead *head = object_head(object);
    switch (head->kind) {
    case OBJECT_ARRAY: return own_words(sim, array_duplicate(sim, object), imports);
    case OBJECT_LIST: return own_words(sim, list_duplicate(sim, object), imports);
    case OBJECT_RECORD: {
        void *copy = copy_fields(algsim_record_new(sim, head->layout), object);
        return head->layout->field_kinds ? own_words(sim, copy, imports) : copy;
    }
    default:
        if (imports) return import_actor(sim, object);
        head->references++;
        return (void *)object;
    }
}

void *algsim_object_copy(AlgSim *sim, const void *object) {
    return copy_object(sim, object, false);
}

void *object_import(AlgSim *sim, const void *object) {
    void *copy = copy_object(sim, object, true);
    for (ObjectHeap *heap = sim->heap; heap && heap->copies_filled < heap->actor_copies.count;) {
        ActorCopy next = heap->actor_copies.items[heap->copies_filled++];
        own_words(sim, copy_fields(next.copy, next.original), true);
    }
    return copy;
}

/* The record, array or list that a word owns, or NULL. */
static void *part_at(Words words, size_t index) {
    void *part = words_object(words, index);
    return part && object_head(part)->kind != OBJECT_ACTOR ? part : NULL;
}

static void read_element(AlgSim *sim, Words words, size_t index, size_t width) {
    if (part_at(words, index))
        algsim_object_read(sim, part_at(words, index));
    else
        algsim_await_read(sim, (const char *)words.first + index * width);
}

void algsim_object_read(AlgSim *sim, const void *object) {
    const ObjectHead *head = object_head(object);
    if (head->kind == OBJECT_LIST) algsim_await_read(sim, &((const AlgSimList *)object)->count);
    Words words = all_words(object);
    size_t width = head->element == ALGSIM_ELEMENT_BYTE ? 1 : sizeof(AlgSimWord);
    for (size_t i = 0; i < words.count; i++) read_element(sim, words, i, width);
}

void algsim_list_read(AlgSim *sim, const AlgSimList *list, int64_t position) {
    algsim_await_read(sim, &list->count);
    if (position >= 1 && position <= list->count)
        read_element(sim, all_words(list), (size_t)position - 1, sizeof(AlgSimWord));
}

typedef struct ObjectCopy {
    AlgSim *sim;
    bool is_watched, is_logged;
    int line;
} ObjectCopy;

static void assign_element(const ObjectCopy *a, void *target, const void *value,
                           AlgSimElement element) {
    if (a->is_logged) algsim_atomic_log(a->sim, target, element);
    if (element == ALGSIM_ELEMENT_BYTE) {
        *(char *)target = *(const char *)value;
    } else {
        AlgSimWord old = *(AlgSimWord *)target;
        word_retain(*(AlgSimWord *)target = *(const AlgSimWord *)value, element_kind(element));
        variables_release_word(a->sim, old, element_kind(element));
    }
    if (a->is_watched) algsim_await_written(a->sim, target);
}

/* In place, so that a `ref` to any part stays good. The arrays of one type of record are all of one
 * size. */
static void assign(const ObjectCopy *a, void *target, const void *value) {
    const ObjectHead *head = object_head(target);
    if (head->kind == OBJECT_LIST) {
        list_assign(a->sim, target, value, a->line);
        if (a->is_watched) algsim_await_written(a->sim, &((AlgSimList *)target)->count);
        return;
    }
    Words to = all_words(target), from = all_words(value);
    for (size_t i = 0; i < to.count; i++) {
        if (head->element == ALGSIM_ELEMENT_BYTE)
            assign_element(a, (char *)to.first + i, (char *)from.first + i, ALGSIM_ELEMENT_BYTE);
        else if (part_at(to, i))
            assign(a, part_at(to, i), from.first[i].pointer);
        else
            assign_element(a, &to.first[i], &from.first[i], element_of_kind(words_kind(to, i)));
    }
}

void algsim_object_assign(AlgSim *sim, void *target, void *value, int64_t is_watched, int line) {
    ObjectCopy a = {sim, is_watched, transaction_of(sim) != NULL, line};
    const ObjectHead *head = object_head(target);
    if (head->kind == OBJECT_RECORD && !head->layout->field_kinds && !a.is_watched && !a.is_logged)
        copy_fields(target, value);
    else
        assign(&a, target, value);
    algsim_object_release(sim, value);
}
