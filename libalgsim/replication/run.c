#include "replication/run.h"

StreamKey run_stream_key(const Run *run, AlgSimName declaration, int64_t member, int use,
                         size_t variant) {
    const Model *model = run->model;
    StreamKey key = stream_key(run->key, model->declarations.items[declaration].checksum);
    key = stream_key(key, (uint64_t)member << 8 | (uint64_t)use);
    if (use == USE_ATTRIBUTE) return stream_key_named(key, model->attribute_names.items[variant]);
    return variant ? stream_key_named(key, model->classes.items[variant - 1].name) : key;
}

const size_t *run_first_sharers(Arena *arena, const Centre *centre, AlgSimProperty property) {
    static const size_t only[] = {0};
    const Visit *visits = centre->visits.items;
    size_t count = centre->visits.count, slots = 2 * count;
    if (count < 2) return only;
    size_t *firsts = arena_raw(arena, count, sizeof *firsts);
    size_t *seen = NEW_ARRAY(arena, size_t, slots); /* a hash table of visits plus 1 */
    for (size_t i = 0; i < count; i++) {
        const Value *value = visit_value(&visits[i], property);
        size_t slot = ((uintptr_t)value * SPLITMIX_STEP >> 32) % slots;
        while (seen[slot] && visit_value(&visits[seen[slot] - 1], property) != value)
            slot = (slot + 1) % slots;
        if (!seen[slot]) seen[slot] = i + 1;
        firsts[i] = seen[slot] - 1;
    }
    return firsts;
}
