/* Customers whose next moves are known, but come in no order: a tournament of their times. Its
 * steps take no branch that depends on the times. */
#ifndef RECURRENCE_MOVE_LIST_H
#define RECURRENCE_MOVE_LIST_H

#include "recurrence/eligibility.h"
#include "replication/clock.h"
#include "replication/containers.h"

/* A time above a leaf's index, so that one comparison orders both. The deepest tree leaves it 51
 * bits of time, which hold the clock's usual horizon twice over. */
typedef uint64_t Key;
#define NO_KEY UINT64_MAX

ALWAYS_INLINE Key key_min(Key a, Key b) { return a < b ? a : b; }
/* The first time that a key with so many bits of index cannot hold. */
ALWAYS_INLINE Ticks key_limit(unsigned bits) { return (Ticks)(NO_KEY >> bits); }

/* Sets a leaf of a tree in which each node is the least of its two, and returns the least of all.
 */
ALWAYS_INLINE Key key_replay(Key *tree, unsigned levels, size_t leaf, Key key) {
    size_t at = ((size_t)1 << levels) + leaf;
#pragma GCC unroll 16
    for (unsigned level = 0; level < levels; level++, at /= 2) {
        tree[at] = key;
        key = key_min(key, tree[at ^ 1]);
    }
    return key;
}

Key *key_tree_new(Arena *arena, unsigned levels);

typedef struct MoveList {
    Key first, *tree;
    unsigned levels;
    void **customers; /* by leaf */
    uint32_t *vacant;
    size_t vacant_count;
    /* The first was taken, but is still in the tree, since the next to be added takes its leaf. */
    bool is_stale;
} MoveList;

#define MOVE_LIST_EMPTY ((MoveList){.first = NO_KEY})
/* False where it is as large as it can be. */
bool move_list_grow(MoveList *list, Arena *arena);

ALWAYS_INLINE size_t move_list_leaf(const MoveList *list) {
    return list->first % (1 << MOST_NETWORK_LEVELS);
}
/* key_limit for none. */
ALWAYS_INLINE Ticks move_list_time(const MoveList *list) {
    return (Ticks)(list->first >> MOST_NETWORK_LEVELS);
}
ALWAYS_INLINE void *move_list_first(const MoveList *list) {
    return list->customers[move_list_leaf(list)];
}

ALWAYS_INLINE void move_list_take(MoveList *list) { list->is_stale = true; }

/* A time that a key cannot hold never comes. */
ALWAYS_INLINE void move_list_retime(MoveList *list, size_t leaf, Ticks time) {
    Key key = key_min((Key)time, (Key)key_limit(MOST_NETWORK_LEVELS)) << MOST_NETWORK_LEVELS | leaf;
    list->first = key_replay(list->tree, list->levels, leaf, key);
}

/* After move_list_take, and before the first is read again. */
ALWAYS_INLINE void move_list_settle(MoveList *list) {
    if (!list->is_stale) return;
    list->is_stale = false;
    list->vacant[list->vacant_count++] = (uint32_t)move_list_leaf(list);
    move_list_retime(list, move_list_leaf(list), TICKS_NEVER);
}

/* False where the list, or the time, is too large. */
ALWAYS_INLINE bool move_list_add(MoveList *list, Arena *arena, Ticks time, void *customer) {
    if (UNLIKELY((uint64_t)time >= (uint64_t)key_limit(MOST_NETWORK_LEVELS))) return false;
    size_t leaf = move_list_leaf(list);
    if (!list->is_stale) {
        if (UNLIKELY(!list->vacant_count) && !move_list_grow(list, arena)) return false;
        leaf = list->vacant[--list->vacant_count];
    }
    list->is_stale = false;
    list->customers[leaf] = customer;
    move_list_retime(list, leaf, time);
    return true;
}

#endif
