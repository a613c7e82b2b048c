#include "recurrence/move_list.h"

Key *key_tree_new(Arena *arena, unsigned levels) {
    size_t size = (size_t)2 << levels;
    return memset(arena_raw(arena, size, sizeof(Key)), 0xff, size * sizeof(Key));
}

bool move_list_grow(MoveList *list, Arena *arena) {
    if (list->levels == MOST_NETWORK_LEVELS) return false;
    size_t used = list->tree ? (size_t)1 << list->levels : 0, leaves = (size_t)2 << list->levels;
    Key *tree = key_tree_new(arena, ++list->levels);
    for (size_t i = 0; i < used; i++) tree[leaves + i] = list->tree[used + i];
    for (size_t at = leaves - 1; at > 1; at--) tree[at] = key_min(tree[2 * at], tree[2 * at + 1]);
    list->tree = tree;
    list->customers = arena_copy(arena, list->customers, used, leaves, sizeof(void *));
    list->vacant = arena_raw(arena, leaves, sizeof(uint32_t));
    /* The lowest is taken first, so that the first to be added keep their order in a tie. */
    for (size_t leaf = leaves; leaf-- > used;) list->vacant[list->vacant_count++] = (uint32_t)leaf;
    return true;
}
