#include "program/sharding.h"

#include "base/memory_file.h"

#include <stdlib.h>

/* The bytes are then to be freed. */
static Decoder closed_bytes(MemoryFile *file) {
    const char *bytes = memory_file_close(file);
    return (Decoder){bytes, bytes + file->size, false};
}

static void encode_text(FILE *stream, const char *text) {
    encode_integer(stream, text != NULL);
    if (text) encode_bytes(stream, text, strlen(text));
}

static const char *decode_text(Decoder *decoder, Arena *arena) {
    if (!decode_integer(decoder, 1)) return NULL;
    Decoder text = decode_bytes(decoder);
    char *copy = arena_zeroed(arena, decoder_left(&text) + 1, 1);
    return memcpy(copy, text.next, decoder_left(&text));
}

/* An input's axis is written as its place among those that vary, and 0 for a single value, so the
 * order of -D options makes no difference to it. A missing name stands before a label's. */
static void encode_plan(FILE *stream, const Plan *plan) {
    LIST_EACH (input, plan->inputs) {
        if (!input->values.count) continue;
        size_t axis = 0;
        for (size_t i = 0; i < plan->inputs.count && input->values.count > 1; i++)
            axis += plan->columns[i].sweep && plan->inputs.items[i].axis <= input->axis;
        if (input->is_label) encode_text(stream, NULL);
        encode_text(stream, input->name);
        encode_integer(stream, axis);
        encode_integer(stream, input->values.count);
        LIST_EACH (value, input->values) encode_text(stream, *value);
    }
}

void sharding_write_head(FILE *stream, const AlgSim *sim, const Options *options,
                         const Plan *plan) {
    MemoryFile study, looks;
    encode_integer(memory_file_open(&study), options->measuring.states);
    encode_integer(study.stream, options->measuring.events_only);
    encode_integer(study.stream, options->measuring.per_replication);
    encode_plan(study.stream, plan);

    encode_integer(memory_file_open(&looks), options->looks.format);
    encode_integer(looks.stream, options->looks.compare);
    encode_integer(looks.stream, options->language_given ? in_english(sim->language) + 1U : 0);
    encode_text(looks.stream, options->metric);
    encode_integer(looks.stream, options->looks.periods);

    shard_write_head(stream, sim->program, options->share, closed_bytes(&study),
                     closed_bytes(&looks));
    free(study.bytes);
    free(looks.bytes);
}

static bool axes_agree(const Plan *plan) {
    LIST_EACH (a, plan->inputs)
        LIST_EACH (b, plan->inputs)
            if (a->axis == b->axis && a->values.count != b->values.count) return false;
    return true;
}

static bool decode_plan(AlgSim *sim, Decoder *decoder, Plan *plan) {
    size_t most_axes = decoder_left(decoder); /* each takes some bytes */
    Complaint why = {.language = plan->language};
    while (decoder_left(decoder)) {
        const char *name = decode_text(decoder, &plan->arena);
        bool is_label = !name;
        if (is_label) name = decode_text(decoder, &plan->arena);
        size_t axis = decode_integer(decoder, most_axes);
        size_t count = decode_integer(decoder, ALGSIM_MAX_SCENARIOS);
        if (!name || !count) return false;
        Input *input =
            is_label ? plan_open_label(plan, name) : plan_open_input(sim, plan, name, true);
        input->axis = axis + 1;
        while (count--)
            if (!plan_add_value(&why, plan, input, decode_text(decoder, &plan->arena)))
                return false;
    }
    plan->axis_count = most_axes + 1;
    return !decoder->bad && axes_agree(plan);
}

static bool plan_is(const Plan *plan, Decoder recorded) {
    MemoryFile own;
    encode_plan(memory_file_open(&own), plan);
    memory_file_close(&own);
    bool same =
        own.size == decoder_left(&recorded) && memcmp(own.bytes, recorded.next, own.size) == 0;
    free(own.bytes);
    return same;
}

static bool adopt_looks(AlgSim *sim, Decoder looks, Options *options) {
    ReportFormat format = (ReportFormat)decode_integer(&looks, REPORT_JSON);
    if (!options->format_given) options->looks.format = format;
    options->looks.compare |= decode_integer(&looks, 1);
    uint64_t language = decode_integer(&looks, LANGUAGE_EN + 1);
    if (language && !options->language_given)
        sim->language = (Language)((sim->language & ENGLISH_WORDS) | (language - 1));
    const char *metric = decode_text(&looks, &options->arena);
    if (!options->metric) options->metric = metric;
    options->looks.periods |= decoder_left(&looks) && decode_integer(&looks, 1);
    return !looks.bad;
}

void sharding_adopt(AlgSim *sim, const Shards *shards, Options *options, Plan *plan) {
    const ShardFile *file = shards->files;
    Decoder study = file->study;
    Measuring given = options->measuring, *recorded = &options->measuring;
    recorded->states = decode_integer(&study, 1);
    recorded->events_only = decode_integer(&study, 1);
    recorded->per_replication = decode_integer(&study, 1);
    if (given.states > recorded->states || given.events_only > recorded->events_only ||
        given.per_replication > recorded->per_replication ||
        (plan->axis_count && !plan_is(plan, study)))
        FAIL(sim, 0,
             "as fatias foram geradas com outras opções; --merge usa as delas, e basta dar os "
             "arquivos",
             "the shards were made with other options; --merge uses theirs, and needs only the "
             "files");

    arena_free(&plan->arena);
    *plan = (Plan){0};
    plan_start(plan, sim->program);
    if (!decode_plan(sim, &study, plan) || !adopt_looks(sim, file->looks, options))
        shard_refuse_damaged(sim, file);
    plan_finish(sim, plan);
}
