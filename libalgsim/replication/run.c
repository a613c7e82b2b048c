#include "replication/run.h"

StreamKey run_stream_key(const Run *run, AlgSimName declaration, int64_t member, int use,
                         size_t variant) {
    const Model *model = run->model;
    StreamKey key = stream_key_named(run->key, model->declarations.items[declaration].name);
    key = stream_key(key, (uint64_t)member << 8 | (uint64_t)use);
    if (use == USE_ATTRIBUTE) return stream_key_named(key, model->attribute_names.items[variant]);
    return variant ? stream_key_named(key, model->classes.items[variant - 1].name) : key;
}
