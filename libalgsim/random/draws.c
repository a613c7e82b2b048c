#include "random/draws.h"

#include "algsim/program.h"
#include "model/model.h"
#include "model/rules.h"
#include "random/law.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One place in the program, for one owner, and the arguments that it last drew with. */
typedef struct Site {
    uint64_t owner;
    int number, count;
    AlgSimDistribution kind;
    double *arguments;
    int room;
    const DataColumn *data; /* empirica and traco */
    size_t cursor;
    Law law;
} Site;

/* The sites in use, in open addressing at most half full. */
typedef struct DrawTable {
    Site **slots;
    size_t mask, count;
    Arena arena;
    StreamKey key;
    SimdLevel level;
} DrawTable;

void draws_restart(Draws *draws, StreamKey key) {
    enum { FIRST_SLOTS = 16 };
    if (!draws->table) {
        draws->table = memory_zeroed(1, sizeof(DrawTable));
        draws->table->level = simd_level();
    }
    DrawTable *table = draws->table;
    draws->owner = 0;
    table->key = key;
    if (table->slots && table->count == 0) return;
    memset(draws->shortcuts, 0, sizeof draws->shortcuts);
    arena_reset(&table->arena);
    table->slots = NEW_ARRAY(&table->arena, Site *, FIRST_SLOTS);
    table->mask = FIRST_SLOTS - 1;
    table->count = 0;
}

void draws_free(Draws *draws) {
    if (draws->table) arena_free(&draws->table->arena);
    free(draws->table);
    *draws = (Draws){0};
}

/* A program's own sites (owner 0) are consecutive, so they rarely collide. */
static inline size_t home_of(const DrawTable *table, int number, uint64_t owner) {
    return ((owner * SPLITMIX_STEP >> 32) + (size_t)number) & table->mask;
}

static inline Site **slot_of(const DrawTable *table, int number, uint64_t owner) {
    for (size_t i = home_of(table, number, owner);; i = (i + 1) & table->mask) {
        const Site *site = table->slots[i];
        if (!site || (site->number == number && site->owner == owner)) return &table->slots[i];
    }
}

static void grow(DrawTable *table) {
    Site **old = table->slots;
    size_t room = table->mask + 1;
    table->slots = NEW_ARRAY(&table->arena, Site *, 2 * room);
    table->mask = 2 * room - 1;
    for (size_t i = 0; i < room; i++)
        if (old[i]) *slot_of(table, old[i]->number, old[i]->owner) = old[i];
}

static Site *add_site(DrawTable *table, int number, uint64_t owner) {
    if (2 * ++table->count > table->mask) grow(table);
    Site *site = arena_raw(&table->arena, 1, sizeof *site);
    site->owner = owner;
    site->number = number;
    site->count = site->room = 0;
    site->kind = ALGSIM_DISTRIBUTION_COUNT;
    site->arguments = NULL;
    site->data = NULL;
    site->cursor = 0;
    return *slot_of(table, number, owner) = site;
}

/* Made of names, so that it stays the same when the program gains a declaration. */
static StreamKey key_of(const AlgSim *sim, int number) {
    const Draws *draws = sim->draws;
    /* No stream of the model's own is this part of the replication. */
    StreamKey key = stream_key(draws->table->key, UINT64_MAX);
    if (draws_declaration(draws) != ALGSIM_NO_NAME)
        key =
            stream_key_named(key, draws->model->declarations.items[draws_declaration(draws)].name);
    const uint64_t *site_keys = sim->program ? sim->program->site_keys : NULL;
    return stream_key(stream_key(key, (uint32_t)draws->owner),
                      site_keys ? site_keys[number] : (uint64_t)number);
}

static Site *site_of(AlgSim *sim, int number) {
    DrawTable *table = sim->draws->table;
    Site *site = *slot_of(table, number, sim->draws->owner);
    if (site) return site;
    site = add_site(table, number, sim->draws->owner);
    law_open(&site->law, table->level, &table->arena, key_of(sim, number));
    return site;
}

size_t *draws_cursor(Draws *draws, int site, const void *subject) {
    int number = -2 - site; /* below 0, to share the table with the sites */
    Site *known = *slot_of(draws->table, number, (uintptr_t)subject);
    return &(known ? known : add_site(draws->table, number, (uintptr_t)subject))->cursor;
}

/* For a site's first draw, and whenever its arguments change. */
static __attribute__((noinline)) Site *set_arguments(AlgSim *sim, int number,
                                                     AlgSimDistribution kind,
                                                     const double *arguments, int count, int line) {
    ENFORCE(sim, line, rule_distribution, kind, arguments, (size_t)count);
    Site *site = site_of(sim, number);
    if (count > site->room) {
        site->room = count > 2 * site->room ? count : 2 * site->room;
        site->arguments = arena_raw(site->law.arena, (size_t)site->room, sizeof(double));
    }
    for (int i = 0; i < count; i++) site->arguments[i] = arguments[i];
    site->kind = kind;
    site->count = count;
    law_set(&site->law, &(Distribution){kind, site->arguments, (size_t)count, NULL}, false);
    return site;
}

static inline bool has_arguments(const Site *site, AlgSimDistribution kind, const double *arguments,
                                 int count) {
    if (!site || site->kind != kind || site->count != count) return false;
    for (int i = 0; i < count; i++)
        if (site->arguments[i] != arguments[i]) return false;
    return true;
}

static __attribute__((noinline)) double draw_by_law(AlgSim *sim, int number,
                                                    AlgSimDistribution kind,
                                                    const double *arguments, int count, int line) {
    Draws *draws = sim->draws;
    Site *site = *slot_of(draws->table, number, draws->owner);
    if (!has_arguments(site, kind, arguments, count))
        site = set_arguments(sim, number, kind, arguments, count, line);
    if (kind != ALGSIM_DISTRIBUTION_EXPONENTIAL) return law_sample(&site->law);
    Stream *variates = &site->law.substreams[SUBSTREAM_EXPONENTIAL];
    *draws_shortcut(draws, number, draws->owner) =
        (DrawShortcut){draws->owner, number + 1, variates, NAN, 0};
    /* The program's own sites are few. */
    if (!draws->owner && variates->sampler) stream_widen(variates);
    return law_sample(&site->law);
}

static __attribute__((noinline)) double draw_exponential_by_law(AlgSim *sim, int site, double mean,
                                                                int line) {
    return draw_by_law(sim, site, ALGSIM_DISTRIBUTION_EXPONENTIAL, &mean, 1, line);
}

double algsim_draw_exponential(AlgSim *sim, int site, double mean, int line) {
    DrawShortcut *shortcut = draws_shortcut(sim->draws, site, sim->draws->owner);
    /* The bits of a finite double that is not negative are below those of infinity. */
    bool is_valid = (uint64_t)(AlgSimWord){.real = mean}.integer <
                    (uint64_t)(AlgSimWord){.real = INFINITY}.integer;
    if (__builtin_expect(shortcut->site_after != site + 1 || shortcut->owner != sim->draws->owner ||
                             shortcut->variates->next == shortcut->variates->end || !is_valid,
                         0))
        return draw_exponential_by_law(sim, site, mean, line);
    shortcut->mean = NAN;
    return shortcut->variates->next++->real * mean;
}

double algsim_draw(AlgSim *sim, int site, AlgSimDistribution kind, const double *arguments,
                   int count, int line) {
    return kind == ALGSIM_DISTRIBUTION_EXPONENTIAL && count == 1
               ? algsim_draw_exponential(sim, site, arguments[0], line)
               : draw_by_law(sim, site, kind, arguments, count, line);
}

int64_t algsim_index(AlgSim *sim, int line) {
    const Draws *draws = sim->draws;
    int64_t member = draws->owner ? (uint32_t)draws->owner : draws->result_member;
    if (draws->owner && !member)
        member = draws->model->declarations.items[draws_declaration(draws)].member;
    if (!member)
        FAIL(sim, line,
             "indice só vale numa expressão de um vetor de centros, de fontes ou de resultados",
             "indice only works in an expression of an array of centres, sources or results");
    return member;
}

double algsim_next_customer(AlgSim *sim) { return (double)++*draws_cursor(sim->draws, -1, NULL); }

const DataColumn *draws_column(AlgSim *sim, int site, AlgSimDistribution kind, const char *file,
                               const char *column, int line) {
    Site *known = site_of(sim, site);
    const DataColumn *data = known->data;
    if (!data || known->kind != kind || strcmp(data->file, file) != 0 ||
        strcmp(data->name, column) != 0) {
        known->data = data_column(sim, file, column, line);
        known->kind = kind;
        law_set(&known->law, &(Distribution){.kind = kind, .data = known->data}, false);
    }
    return known->data;
}

const DataColumn *draws_last_column(AlgSim *sim, int site) { return site_of(sim, site)->data; }

double draws_resample(AlgSim *sim, int site) { return law_sample(&site_of(sim, site)->law); }
