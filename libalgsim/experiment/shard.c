#include "experiment/shard.h"

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char MAGIC[] = "algsim-shard\n";
enum { MAGIC_SIZE = sizeof MAGIC - 1 };
enum { RECORD_SIMULATION = 'S', RECORD_TEXT = 'T', RECORD_BLOCK = 'B' };

uint64_t share_first_block(Share share, uint64_t scenario) {
    return (share.index + share.count - scenario % share.count) % share.count;
}

void shard_write_head(FILE *stream, const AlgSimProgram *program, Share share, Decoder study,
                      Decoder looks) {
    fputs(MAGIC, stream);
    encode_integer(stream, SHARD_FORMAT);
    encode_bytes(stream, PACKAGE_VERSION, strlen(PACKAGE_VERSION));
    encode_integer(stream, program->fingerprint);
    encode_integer(stream, share.count);
    encode_integer(stream, share.index);
    encode_bytes(stream, study.next, decoder_left(&study));
    encode_bytes(stream, looks.next, decoder_left(&looks));
}

void shard_write_simulation(FILE *stream, const ShardSimulation *simulation) {
    encode_integer(stream, RECORD_SIMULATION);
    encode_integer(stream, simulation->scenario);
    encode_integer(stream, simulation->signature);
    encode_real(stream, simulation->warmup);
    encode_integer(stream, simulation->never_settles);
}

void shard_write_text(FILE *stream, const char *bytes, size_t size) {
    encode_integer(stream, RECORD_TEXT);
    encode_bytes(stream, bytes, size);
}

void shard_write_block(FILE *stream, const Sample *sample) {
    encode_integer(stream, RECORD_BLOCK);
    encode_sample(stream, sample);
}

void shard_refuse_damaged(AlgSim *sim, const ShardFile *file) {
    FAIL(sim, 0, "a fatia '%s' está danificada ou incompleta; gere-a de novo",
         "the shard '%s' is damaged or incomplete; make it again", file->path);
}

static void map_file(AlgSim *sim, ShardFile *file) {
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    bool readable = descriptor >= 0 && fstat(descriptor, &status) == 0;
    if (readable && S_ISREG(status.st_mode) && status.st_size > 0) {
        void *map = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        readable = map != MAP_FAILED;
        if (readable) *file = (ShardFile){file->path, map, .size = (size_t)status.st_size};
    }
    int cause = errno;
    if (descriptor >= 0) close(descriptor);
    if (!readable)
        FAIL(sim, 0, "não foi possível ler a fatia '%s': %s", "cannot read the shard '%s': %s",
             file->path, language_error(sim->language, cause));
}

static void read_head(AlgSim *sim, ShardFile *file) {
    const char *bytes = file->map;
    uint64_t checksum;
    if (file->size < MAGIC_SIZE || memcmp(bytes, MAGIC, MAGIC_SIZE) != 0)
        FAIL(sim, 0, "'%s' não é uma fatia gravada por --shard",
             "'%s' is not a shard written by --shard", file->path);
    if (file->size <= MAGIC_SIZE + sizeof checksum) shard_refuse_damaged(sim, file);
    size_t size = file->size - sizeof checksum;
    Decoder head = {bytes + MAGIC_SIZE, bytes + size, false};
    uint64_t format = file->format = decode_integer(&head, UINT64_MAX);
    if (format < 1 || format > SHARD_FORMAT)
        FAIL(sim, 0, "a fatia '%s' tem o formato %" PRIu64 ", e este programa só lê até o %d",
             "the shard '%s' has format %" PRIu64 ", and this program reads only up to %d",
             file->path, format, SHARD_FORMAT);
    memcpy(&checksum, bytes + size, sizeof checksum);
    if (checksum != checksum_add(CHECKSUM_START, bytes, size)) shard_refuse_damaged(sim, file);

    file->version = decode_bytes(&head);
    uint64_t fingerprint = decode_integer(&head, UINT64_MAX);
    file->share.count = decode_integer(&head, SHARD_MOST);
    file->share.index = decode_integer(&head, SHARD_MOST);
    file->study = decode_bytes(&head);
    file->looks = decode_bytes(&head);
    file->records = head;
    if (head.bad || file->share.index >= file->share.count) shard_refuse_damaged(sim, file);
    if (fingerprint != sim->program->fingerprint)
        FAIL(sim, 0, "a fatia '%s' é de outro programa, ou de outra versão deste",
             "the shard '%s' is from another program, or another version of this one", file->path);
}

static bool same_bytes(Decoder a, Decoder b) {
    return decoder_left(&a) == decoder_left(&b) && memcmp(a.next, b.next, decoder_left(&a)) == 0;
}

static void require_same_run(AlgSim *sim, const ShardFile *first, const ShardFile *other) {
    if (first->format != other->format || !same_bytes(first->version, other->version))
        FAIL(sim, 0, "as fatias '%s' e '%s' vêm de versões diferentes do algSim",
             "the shards '%s' and '%s' come from different versions of algSim", first->path,
             other->path);
    if (first->share.count != other->share.count || !same_bytes(first->study, other->study))
        FAIL(sim, 0, "as fatias '%s' e '%s' são de execuções com opções diferentes",
             "the shards '%s' and '%s' are from runs with different options", first->path,
             other->path);
}

static int by_index(const void *a, const void *b) {
    return (int)((const ShardFile *)a)->share.index - (int)((const ShardFile *)b)->share.index;
}

static void require_each_once(AlgSim *sim, const Shards *shards) {
    const ShardFile *files = shards->files;
    uint64_t expected = files->share.count, missing = 0;
    for (size_t i = 1; i < shards->count; i++)
        if (files[i].share.index == files[i - 1].share.index)
            FAIL(sim, 0, "a fatia %" PRIu64 "/%" PRIu64 " está repetida: '%s' e '%s'",
                 "shard %" PRIu64 "/%" PRIu64 " is repeated: '%s' and '%s'",
                 files[i].share.index + 1, expected, files[i - 1].path, files[i].path);
    while (missing < shards->count && files[missing].share.index == missing) missing++;
    if (missing < expected)
        FAIL(sim, 0, "falta a fatia %" PRIu64 "/%" PRIu64 " (foram dadas %zu)",
             "shard %" PRIu64 "/%" PRIu64 " is missing (%zu were given)", missing + 1, expected,
             shards->count);
}

void shards_open(AlgSim *sim, Shards *shards, char *const *paths, size_t count) {
    *shards = (Shards){memory_zeroed(count, sizeof(ShardFile)), count};
    for (size_t i = 0; i < count; i++) {
        shards->files[i].path = paths[i];
        map_file(sim, &shards->files[i]);
        read_head(sim, &shards->files[i]);
        require_same_run(sim, shards->files, &shards->files[i]);
    }
    qsort(shards->files, count, sizeof(ShardFile), by_index);
    require_each_once(sim, shards);
}

void shards_close(Shards *shards) {
    for (size_t i = 0; i < shards->count; i++)
        if (shards->files[i].map) munmap(shards->files[i].map, shards->files[i].size);
    free(shards->files);
    *shards = (Shards){0};
}

static _Noreturn void refuse_stranger(AlgSim *sim, const ShardFile *file) {
    FAIL(sim, 0,
         "a fatia '%s' não tem as simulações que o programa pede agora: os arquivos de dados "
         "mudaram, ou um simule depende de resultados",
         "the shard '%s' does not hold the simulations that the program now asks for: the data "
         "files changed, or a simule depends on results",
         file->path);
}

void shards_begin_simulation(AlgSim *sim, Shards *shards, ShardSimulation *simulation) {
    for (size_t i = 0; i < shards->count; i++) {
        Decoder *records = &shards->files[i].records;
        bool same = decode_integer(records, UINT64_MAX) == RECORD_SIMULATION &&
                    decode_integer(records, UINT64_MAX) == simulation->scenario &&
                    decode_integer(records, UINT64_MAX) == simulation->signature;
        double warmup = decode_real(records);
        simulation->never_settles = shards->files[i].format > 1 && decode_integer(records, 1);
        if (i == 0) simulation->warmup = warmup;
        if (!same || records->bad || warmup < 0 || warmup != simulation->warmup)
            refuse_stranger(sim, &shards->files[i]);
    }
}

static bool replay_block(ShardFile *file, const BlockJob *job, uint64_t block) {
    Decoder *records = &file->records;
    const Collector *collector = &job->collector;
    uint64_t record;
    while ((record = decode_integer(records, UINT64_MAX)) == RECORD_TEXT) {
        Decoder text = decode_bytes(records);
        collector->text(collector->owner, text.next, decoder_left(&text));
    }
    if (record != RECORD_BLOCK) return false;
    Sample sample;
    decode_sample(records, file->format, &sample, job->recipe->run.model, job->recipe->states,
                  series_block_size(&job->series, block));
    if (!records->bad) collector->block(collector->owner, &sample);
    sample_free(&sample);
    return !records->bad;
}

void shards_replay(AlgSim *sim, Shards *shards, uint64_t scenario, const BlockJob *job) {
    for (uint64_t block = 0; block < job->series.blocks; block++) {
        ShardFile *file = &shards->files[(block + scenario) % shards->count];
        if (!replay_block(file, job, block)) shard_refuse_damaged(sim, file);
    }
}

void shards_expect_end(AlgSim *sim, const Shards *shards) {
    for (size_t i = 0; i < shards->count; i++)
        if (decoder_left(&shards->files[i].records)) refuse_stranger(sim, &shards->files[i]);
}
