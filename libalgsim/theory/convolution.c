/* A table holds the normalising constant of some queues for each mix of customers. Each queue needs
 * the table of all the others; halving the list makes all of those in n log n steps. */
#include "theory/convolution.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MIXES = 1 << MOST_POPULATIONS };

/* digits x 2^(600 x scale), since the constants outgrow any floating-point type. */
typedef struct Wide {
    double digits;
    int scale;
} Wide;
static const Wide ZERO = {0, -(1 << 29)}, ONE = {1, 0};

static Wide wide(double digits, int scale) {
    if (digits == 0) return ZERO;
    for (; digits < 0x1p-300; scale--) digits *= 0x1p600;
    for (; digits > 0x1p300; scale++) digits *= 0x1p-600;
    return (Wide){digits, scale};
}

static Wide plus(Wide a, Wide b) {
    if (a.scale == b.scale) return wide(a.digits + b.digits, a.scale);
    Wide large = a.scale > b.scale ? a : b, small = a.scale > b.scale ? b : a;
    if (large.scale > small.scale + 1) return large;
    return wide(large.digits + small.digits * 0x1p-600, large.scale);
}

static Wide times(Wide a, Wide b) { return wide(a.digits * b.digits, a.scale + b.scale); }

static double over(Wide a, Wide b) {
    return ldexp(a.digits / b.digits, 600 * (int)fmax(-4, fmin(a.scale - b.scale, 4)));
}

typedef struct Mix {
    uint32_t total;   /* customers */
    uint32_t present; /* a bit for each population that has some */
} Mix;

typedef struct Lattice {
    ClosedNetwork *network;
    size_t count, strides[MOST_POPULATIONS];
    Mix *mixes; /* the last is the whole population */
    Wide *scratch;
} Lattice;

/* The weight of the mix when its last customer joins the queue, and the others are in the table. */
static Wide joining(const Lattice *lattice, const ClosedQueue *queue, const Wide *table, size_t mix,
                    double busy) {
    Wide sum = ZERO;
    for (uint32_t rest = lattice->mixes[mix].present; rest; rest &= rest - 1) {
        int population = __builtin_ctz(rest);
        Wide others = table[mix - lattice->strides[population]];
        sum = plus(sum, wide(others.digits * (queue->work[population] / busy), others.scale));
    }
    return sum;
}

static void weigh_alone(const Lattice *lattice, const ClosedQueue *queue, Wide *table) {
    table[0] = ONE;
    for (size_t mix = 1; mix < lattice->count; mix++)
        table[mix] =
            joining(lattice, queue, table, mix, fmin(lattice->mixes[mix].total, queue->servers));
}

/* By Horner's rule: first those beyond the last server, then one server at a time. */
static void add_queue(const Lattice *lattice, const ClosedQueue *queue, Wide *table) {
    Wide *without = lattice->scratch;
    memcpy(without, table, lattice->count * sizeof *table);
    for (size_t mix = 1; mix < lattice->count; mix++)
        table[mix] = plus(without[mix], joining(lattice, queue, table, mix, queue->servers));
    for (size_t busy = (size_t)queue->servers - 1; busy > 0; busy--)
        for (size_t mix = lattice->count - 1; mix > 0; mix--)
            table[mix] = plus(without[mix], joining(lattice, queue, table, mix, (double)busy));
}

static Wide *with_queues(const Lattice *lattice, const Wide *table, NodeRange queues) {
    Wide *copy = memory_resize(NULL, lattice->count, sizeof *copy);
    memcpy(copy, table, lattice->count * sizeof *copy);
    for (size_t i = queues.first; i < queues.end; i++)
        add_queue(lattice, &lattice->network->queues.items[i], copy);
    return copy;
}

/* The occupancy of the queue whose table is in the scratch, in a network without one customer of
 * the populations in `absent`; `top` is that mix. Returns its normalising constant. */
static Wide distribute(const Lattice *lattice, const Wide *others, size_t top, uint32_t absent,
                       Occupancy *occupancy) {
    size_t last = lattice->count - 1, count = lattice->mixes[top].total + 1;
    Wide *weights = memory_resize(NULL, count, sizeof *weights), total = ZERO;
    for (size_t i = 0; i < count; i++) weights[i] = ZERO;
    for (size_t mix = 0; mix <= top; mix++) {
        if (absent & ~lattice->mixes[last - mix].present) continue;
        Wide *weight = &weights[lattice->mixes[mix].total];
        *weight = plus(*weight, times(lattice->scratch[mix], others[top - mix]));
    }
    for (size_t i = 0; i < count; i++) total = plus(total, weights[i]);
    for (size_t i = 0; i < count; i++) LIST_PUSH(occupancy->shares, over(weights[i], total));
    free(weights);
    return total;
}

static void report_queue(const Lattice *lattice, const ClosedQueue *queue, const Wide *others) {
    ClosedNetwork *network = lattice->network;
    Occupancy over_time = {0}, found[MOST_POPULATIONS] = {0};
    size_t last = lattice->count - 1;
    weigh_alone(lattice, queue, lattice->scratch);
    Wide whole = distribute(lattice, others, last, 0, &over_time);
    for (size_t i = 0; i < network->population_count; i++)
        network->cycles[i] = over(
            distribute(lattice, others, last - lattice->strides[i], 1U << i, &found[i]), whole);
    network->take(network->owner, queue, &over_time, found);
    for (size_t i = 0; i < network->population_count; i++) free(found[i].shares.items);
    free(over_time.shares.items);
}

/* `outside` is the table of all but these queues. */
static void report_queues(const Lattice *lattice, NodeRange queues, const Wide *outside) {
    if (queues.end - queues.first == 1) {
        report_queue(lattice, &lattice->network->queues.items[queues.first], outside);
        return;
    }
    size_t middle = (queues.first + queues.end) / 2;
    const NodeRange halves[] = {{queues.first, middle}, {middle, queues.end}};
    for (int i = 0; i < 2; i++) {
        Wide *table = with_queues(lattice, outside, halves[!i]);
        report_queues(lattice, halves[i], table);
        free(table);
    }
}

static bool is_affordable(Analysis *analysis, const ClosedNetwork *network) {
    double mixes = 1, servers = 0, queues = (double)network->queues.count;
    for (size_t i = 0; i < network->population_count; i++) mixes *= network->sizes[i] + 1;
    LIST_EACH (queue, network->queues) servers += queue->servers;
    double passes = servers * ceil(log2(queues)) + 6 * queues;
    return mixes <= MOST_MIXES &&
           analysis_spend(analysis, mixes * passes * (double)network->population_count);
}

bool convolution_solve(Analysis *analysis, ClosedNetwork *network) {
    if (!network->queues.count) {
        for (size_t i = 0; i < network->population_count; i++)
            network->cycles[i] = network->sizes[i] / network->delays.work[i];
        return true;
    }
    if (!is_affordable(analysis, network)) return false;
    Lattice lattice = {.network = network, .count = 1};
    for (size_t i = 0; i < network->population_count; i++) {
        lattice.strides[i] = lattice.count;
        lattice.count *= (size_t)network->sizes[i] + 1;
    }
    lattice.mixes = memory_zeroed(lattice.count, sizeof(Mix));
    for (size_t mix = 1, i = 0; mix < lattice.count; mix++) {
        if (i + 1 < network->population_count && mix == lattice.strides[i + 1]) i++;
        Mix fewer = lattice.mixes[mix - lattice.strides[i]];
        lattice.mixes[mix] = (Mix){fewer.total + 1, fewer.present | 1U << i};
    }
    lattice.scratch = memory_resize(NULL, lattice.count, sizeof(Wide));
    Wide *delays = memory_resize(NULL, lattice.count, sizeof(Wide));
    weigh_alone(&lattice, &network->delays, delays);
    report_queues(&lattice, (NodeRange){0, network->queues.count}, delays);
    free(delays);
    free(lattice.scratch);
    free(lattice.mixes);
    return true;
}
