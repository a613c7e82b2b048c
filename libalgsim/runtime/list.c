/* Lists. Generated code reads and writes their items itself. */
#include "runtime/object.h"
#include "runtime/variables.h"

#include <inttypes.h>
#include <string.h>

enum { LIST_WORDS = sizeof(List) / sizeof(AlgSimWord), LEAST_ROOM = 8, SHRINKS_FROM = 128 };

static AlgSimWordKind item_kind(const List *list) {
    return element_kind((AlgSimElement)list->head.element);
}

AlgSimList *algsim_list_new(AlgSim *sim, AlgSimWordKind items) {
    List *list = (List *)heap_take_cell(sim, LIST_WORDS);
    list->head = (ObjectHead){NULL, 1, OBJECT_LIST, (uint8_t)element_of_kind(items)};
    return &list->shown;
}

void list_free(AlgSim *sim, AlgSimList *shown) {
    List *list = list_of(shown);
    if (list->buffer) heap_release(list->buffer);
    heap_return_cell(sim, list, LIST_WORDS);
}

static void move_items(AlgSimWord *to, const AlgSimWord *from, int64_t count) {
    if (count) memmove(to, from, (size_t)count * sizeof *to);
}

static int64_t room_before(const List *list) {
    return list->buffer ? list->shown.items - list->buffer->words : 0;
}

static void resize(AlgSim *sim, List *list, int64_t room, int line) {
    int64_t before = room_before(list);
    size_t size = sizeof *list->buffer + (size_t)room * sizeof(AlgSimWord);
    heap_watch_recursion(sim, size, line);
    struct ListBuffer *buffer = heap_resize(sim, list->buffer, size);
    if (!buffer)
        FAIL(sim, line, "não há memória para uma lista de %" PRId64 " itens",
             "there is no memory for a list of %" PRId64 " items", list->shown.count);
    list->buffer = buffer;
    list->room = room;
    list->shown.items = buffer->words + before;
}

/* Leaves spare room on both sides in proportion to the items, most of it on the side that grows. */
static __attribute__((noinline)) void rearrange(AlgSim *sim, List *list, bool at_front, int line) {
    int64_t count = list->shown.count, spare = count + LEAST_ROOM;
    if (count >= ALGSIM_MOST_ELEMENTS / 8)
        FAIL(sim, line, "a lista passaria do limite de %" PRId64 " itens",
             "the list would pass the limit of %" PRId64 " items", ALGSIM_MOST_ELEMENTS / 8);
    if (!list->buffer || count + spare > list->room) resize(sim, list, count + spare, line);
    AlgSimWord *first = list->buffer->words + (at_front ? spare - spare / 4 : spare / 4);
    move_items(first, list->shown.items, count);
    list->shown.items = first;
    if (list->room > SHRINKS_FROM && list->room > 2 * (count + spare))
        resize(sim, list, count + spare, line);
}

/* Whichever side of the index is shorter moves. */
static void put(AlgSim *sim, List *list, int64_t index, AlgSimWord item, int line) {
    AlgSimList *shown = &list->shown;
    bool at_front = index < shown->count - index;
    if (room_before(list) == (at_front ? 0 : list->room - shown->count))
        rearrange(sim, list, at_front, line);
    if (at_front) {
        shown->items--;
        move_items(shown->items, shown->items + 1, index);
    } else {
        move_items(shown->items + index + 1, shown->items + index, shown->count - index);
    }
    shown->items[index] = item;
    shown->count++;
}

static AlgSimWord take(List *list, int64_t index) {
    AlgSimList *shown = &list->shown;
    AlgSimWord item = shown->items[index];
    shown->count--;
    if (index <= shown->count - index) {
        move_items(shown->items + 1, shown->items, index);
        shown->items++;
    } else {
        move_items(shown->items + index, shown->items + index + 1, shown->count - index);
    }
    return item;
}

/* A logged change leaves every other item at its address once it is undone, since earlier entries
 * of the log may hold those addresses. So it keeps the old arrangement, by working on a new buffer
 * when it has to make room. */
static void undo_rearrangement(AlgSim *sim, const Change *change) {
    (void)sim;
    List *list = change->address;
    heap_release(list->buffer);
    list->buffer = change->value.pointer;
    list->room = change->other;
    list->shown.items = list->buffer ? list->buffer->words + change->index : NULL;
}

static void commit_rearrangement(AlgSim *sim, const Change *change) {
    (void)sim;
    if (change->value.pointer) heap_release(change->value.pointer);
}

static void make_room_undoably(AlgSim *sim, List *list, bool at_front, int line) {
    static const ChangeKind kind = {undo_rearrangement, commit_rearrangement};
    transaction_log(
        sim, (Change){&kind, list, {.pointer = list->buffer}, room_before(list), list->room});
    const AlgSimWord *items = list->shown.items;
    list->buffer = NULL;
    resize(sim, list, list->shown.count, line);
    move_items(list->shown.items, items, list->shown.count);
    rearrange(sim, list, at_front, line);
}

/* `other` tells which side moved. */
static void undo_insertion(AlgSim *sim, const Change *change) {
    List *list = change->address;
    AlgSimList *shown = &list->shown;
    variables_release_word(sim, shown->items[change->index], item_kind(list));
    shown->count--;
    if (change->other) {
        move_items(shown->items + 1, shown->items, change->index);
        shown->items++;
    } else {
        AlgSimWord *gap = shown->items + change->index;
        move_items(gap, gap + 1, shown->count - change->index);
    }
}

static void undo_removal(AlgSim *sim, const Change *change) {
    (void)sim;
    AlgSimList *shown = &((List *)change->address)->shown;
    if (change->other) {
        shown->items--;
        move_items(shown->items, shown->items + 1, change->index);
    } else {
        AlgSimWord *gap = shown->items + change->index;
        move_items(gap + 1, gap, shown->count - change->index);
    }
    shown->items[change->index] = change->value;
    shown->count++;
}

static void commit_removal(AlgSim *sim, const Change *change) {
    variables_release_word(sim, change->value, item_kind(change->address));
}

static void check_unlocked(AlgSim *sim, const List *list, int line) {
    if (list->locks)
        FAIL(sim, line,
             "a lista não pode mudar de tamanho enquanto um item dela é um argumento 'ref'; passe "
             "a lista e o índice",
             "the list cannot change its length while one of its items is a 'ref' argument; pass "
             "the list and the index");
}

static void insert(AlgSim *sim, List *list, int64_t index, AlgSimWord item, int line) {
    static const ChangeKind kind = {undo_insertion, NULL};
    check_unlocked(sim, list, line);
    if (transaction_of(sim)) {
        bool at_front = index < list->shown.count - index;
        if (room_before(list) == (at_front ? 0 : list->room - list->shown.count))
            make_room_undoably(sim, list, at_front, line);
        transaction_log(sim, (Change){&kind, list, .index = index, .other = at_front});
    }
    put(sim, list, index, item, line);
}

static AlgSimWord remove_at(AlgSim *sim, List *list, int64_t index, int line) {
    static const ChangeKind kind = {undo_removal, commit_removal};
    check_unlocked(sim, list, line);
    AlgSimWord item = take(list, index);
    if (transaction_of(sim)) {
        word_retain(item, item_kind(list));
        transaction_log(sim,
                        (Change){&kind, list, item, index, index <= list->shown.count - index});
    } else if (list->room > SHRINKS_FROM && list->shown.count < list->room / 8) {
        rearrange(sim, list, false, line);
    }
    return item;
}

void algsim_list_append(AlgSim *sim, AlgSimList *list, int64_t item, int line) {
    insert(sim, list_of(list), list->count, (AlgSimWord){item}, line);
}

static void check_position(AlgSim *sim, int64_t position, int64_t last, int line) {
    if (position < 1 || position > last)
        algsim_fault(sim, ALGSIM_FAULT_INDEX, line, position, last);
}

void algsim_list_insert(AlgSim *sim, AlgSimList *list, int64_t item, int64_t position, int line) {
    check_position(sim, position, list->count + 1, line);
    insert(sim, list_of(list), position - 1, (AlgSimWord){item}, line);
}

int64_t algsim_list_remove(AlgSim *sim, AlgSimList *shown, int64_t position, int line) {
    if (!shown->count)
        FAIL(sim, line, "não há o que retirar: a lista está vazia",
             "there is nothing to take out: the list is empty");
    check_position(sim, position, shown->count, line);
    List *list = list_of(shown);
    /* A `ref` to the item keeps it, and the caller gets a value of its own. */
    const void *object =
        item_kind(list) == ALGSIM_WORD_OBJECT ? shown->items[position - 1].pointer : NULL;
    bool is_shared = object && object_head(object)->references > 1;
    AlgSimWord item = remove_at(sim, list, position - 1, line);
    if (!is_shared) return item.integer;
    AlgSimWord copy = {.pointer = algsim_object_copy(sim, item.pointer)};
    algsim_object_release(sim, item.pointer);
    return copy.integer;
}

void algsim_list_lock(AlgSimList *list) {
    list_of(list)->locks++;
    algsim_object_retain(list);
}

void algsim_list_unlock(AlgSim *sim, AlgSimList *list) {
    list_of(list)->locks--;
    algsim_object_release(sim, list);
}

void *list_duplicate(AlgSim *sim, const AlgSimList *original) {
    AlgSimList *copy = algsim_list_new(sim, item_kind(list_of(original)));
    if (original->count) resize(sim, list_of(copy), original->count, 0);
    move_items(copy->items, original->items, copy->count = original->count);
    return copy;
}

void list_assign(AlgSim *sim, AlgSimList *target, const AlgSimList *value, int line) {
    List *list = list_of(target);
    while (target->count)
        variables_release_word(sim, remove_at(sim, list, target->count - 1, line), item_kind(list));
    for (int64_t i = 0; i < value->count; i++) {
        word_retain(value->items[i], item_kind(list));
        insert(sim, list, i, value->items[i], line);
    }
}
