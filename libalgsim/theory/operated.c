/* The exact values of teams and batches: one team over several centres, which is one queue with or
 * without priorities; bulk service; and the rows of the teams themselves. */
#include "base/root.h"
#include "theory/occupancy.h"

#include <math.h>

/* Poisson arrivals that all stay, and are served in an order that ignores class and work. */
static bool describe_open(Analysis *analysis, size_t index, IsolatedQueue *isolated) {
    return !(flows_centre_marks(&analysis->flows, index) & MARK_IMPURE) &&
           isolated_describe_demands(analysis, index, isolated) && isolated->capacity == INFINITY &&
           isolated->impatience == 0 &&
           (isolated->order == ORDER_FIFO || isolated->order == ORDER_BLIND);
}

/* A team's centres as one queue, where an earlier centre is a higher priority. */
static bool pool_centres(Analysis *analysis, const Centre *team, IsolatedQueue *pool,
                         IsolatedQueue *parts) {
    bool by_age = value_number(team->property[ALGSIM_PROPERTY_CHOICE], 0) == ALGSIM_CHOICE_OLDEST;
    *pool = (IsolatedQueue){.servers = team->servers,
                            .capacity = INFINITY,
                            .is_exponential = true,
                            .order = by_age ? ORDER_FIFO : ORDER_PRIORITY};
    for (size_t i = 0; i < team->served.count; i++) {
        size_t index = team->served.items[i];
        const IsolatedQueue *part = &parts[i];
        if (analysis->staff[index] != team ||
            !isolated_is_plain(analysis->model, &analysis->model->centres.items[index], 0) ||
            !describe_open(analysis, index, &parts[i]) || (by_age && part->order != ORDER_FIFO))
            return false;
        pool->is_exponential &= part->is_exponential && part->mean == parts->mean;
        pool->rate += part->rate;
        pool->mean += part->rate * part->mean;
        pool->mean_square += part->rate * part->mean_square;
        LIST_EACH (demand, part->demands) {
            demand->priority = -(double)i;
            ARENA_PUSH(&analysis->arena, pool->demands, *demand);
        }
    }
    pool->mean /= pool->rate;
    pool->mean_square /= pool->rate;
    return true;
}

static void solve_shared_team(Analysis *analysis, const Centre *team) {
    IsolatedQueue pool, *parts = NEW_ARRAY(&analysis->arena, IsolatedQueue, team->served.count);
    if (!pool_centres(analysis, team, &pool, parts) || !open_solve_waits(analysis, &pool)) return;
    for (size_t i = 0; i < team->served.count; i++) {
        isolated_add_up(analysis, &parts[i]);
        /* As in the engine, the team's time at its other centres is added up with repair. */
        double *sum = analysis->tallies[parts[i].centre->row].sum;
        sum[SUM_REPAIR_TIME] = pool.rate * pool.mean - sum[SUM_BUSY_TIME];
    }
}

typedef struct BulkService {
    double offered; /* arrivals in a mean service */
    double most;
} BulkService;

/* r + r^2 + ... + r^most, less the arrivals in a service. */
static double excess_at(double ratio, void *argument) {
    const BulkService *bulk = argument;
    if (ratio >= 1) return bulk->most - bulk->offered;
    return -ratio * expm1(bulk->most * log(ratio)) / (1 - ratio) - bulk->offered;
}

/* M/M/1 under the general bulk rule. While the server works, the chance of n in line falls off as
 * r^n; while it is idle, that of n is the sum of those up to n, over the arrivals in a service. */
static void solve_bulk(Analysis *analysis, size_t index) {
    const Centre *centre = &analysis->model->centres.items[index];
    const Value *const *property = centre->property;
    IsolatedQueue isolated;
    if (!isolated_is_plain(analysis->model, centre, PROPERTY_BIT(ALGSIM_PROPERTY_BATCH_LIMIT)) ||
        centre->teams.count || centre->servers != 1 || centre->class_values.count ||
        value_number(property[ALGSIM_PROPERTY_BATCH_WAIT], INFINITY) < INFINITY ||
        !describe_open(analysis, index, &isolated) || !isolated.is_exponential)
        return;
    BulkService bulk = {isolated.rate * isolated.mean,
                        property[ALGSIM_PROPERTY_BATCH_LIMIT]->number};
    double fewest = value_number(property[ALGSIM_PROPERTY_BATCH_MINIMUM], 1);
    if (!(bulk.offered < FULL_LOAD * bulk.most) || !analysis_spend(analysis, fewest)) return;
    double lowest = bulk.offered / (1 + bulk.offered);
    double ratio =
        excess_at(lowest, &bulk) >= 0 ? lowest : root_between(excess_at, &bulk, lowest, 1);

    double busy = 1 / (1 - ratio), total = busy, queue = ratio * busy * busy, idle = 0, power = 1;
    for (int64_t waiting = 0; waiting < (int64_t)fewest; waiting++) {
        idle += power / bulk.offered;
        power *= ratio;
        total += idle;
        queue += (double)waiting * idle;
    }
    double wait = queue / total / isolated.rate;
    LIST_EACH (demand, isolated.demands) {
        Tally *tally = &analysis->tallies[demand->row];
        *tally = open_tally(&isolated, demand, wait, 1 - idle / total);
        tally->sum[SUM_BUSY_TIME] = busy / total * demand->rate / isolated.rate;
    }
    isolated_add_up(analysis, &isolated);
    analysis->tallies[centre->batch_row].sum[SUM_COMPLETIONS] = busy / total / isolated.mean;
    analysis->memory = fmax(analysis->memory, fmax(busy * busy, fewest) / isolated.rate);
}

static void add_up_team(Analysis *analysis, const Centre *team) {
    Tally total = {{0}};
    LIST_EACH (index, team->served) {
        if (analysis->staff[*index] != team) return;
        tally_add(&total, &analysis->tallies[analysis->model->centres.items[*index].row]);
    }
    total.sum[SUM_DUTY_TIME] = team->servers;
    total.sum[SUM_REPAIR_TIME] = 0;
    analysis->tallies[team->row] = total;
}

void operated_solve(Analysis *analysis) {
    const Model *model = analysis->model;
    for (size_t i = 0; i < model->centres.count; i++)
        if (centre_has(&model->centres.items[i], ALGSIM_PROPERTY_BATCH_LIMIT))
            solve_bulk(analysis, i);
    LIST_EACH (team, model->teams) {
        if (team->served.count > 1) solve_shared_team(analysis, team);
        add_up_team(analysis, team);
    }
}
