#include "recurrence/pipeline.h"

#include "recurrence/arrivals.h"
#include "recurrence/graph.h"
#include "replication/gaps.h"

typedef struct Pipeline {
    _Alignas(CACHE_LINE) Ticks time[BLOCK_ROOM], entry[BLOCK_ROOM], waited[BLOCK_ROOM],
        spare[BLOCK_ROOM];
    uint64_t order[BLOCK];
    uint32_t class_id[BLOCK];
    Attempt *attempt;
    Graph graph;
    Sorter sorter;

    Ticks clock;       /* no customer is yet to enter before this */
    int64_t sent, due; /* the customers who have entered; those who did before the window closed */
    Ticks checked_until; /* by check_following */
    bool ended;
} Pipeline;

static Customers block_of(Pipeline *pipeline, size_t count) {
    return (Customers){pipeline->time,
                       pipeline->entry,
                       pipeline->waited,
                       pipeline->spare,
                       pipeline->order,
                       pipeline->class_id,
                       count};
}

ALWAYS_INLINE void end_trip(Recorder *trips, Fate fate, Transit transit) {
    recorder_push(&trips[transit.class_id], fate, transit.entry,
                  ticks_plus(transit.entry, transit.waited), transit.time);
}

static void end_trips(const Pipeline *pipeline, Fate fate, const Customers *customers) {
    Recorder *trips = pipeline->attempt->accumulator.trips;
    if (pipeline->attempt->model->classes.count > 1) {
        for (size_t i = 0; i < customers->count; i++)
            end_trip(trips, fate, customers_at(customers, i));
        return;
    }
    static const Ticks zeros[BLOCK_ROOM];
    pipeline->attempt->passes->add_waits(customers->waited, zeros, customers->entry,
                                         customers->count);
    recorder_add(
        trips, fate,
        &(Visits){customers->entry, customers->waited, customers->time, .count = customers->count},
        0);
}

static void select_for(const Pipeline *pipeline, Destination selector, const Customers *customers) {
    const Attempt *attempt = pipeline->attempt;
    NextHop *next_hop =
        &attempt->selectors[model_waypoint(attempt->model, selector)->index].next_hop;
    for (size_t i = 0; i < customers->count; i++) {
        Destination destination = next_hop_next(next_hop);
        if (UNLIKELY(destination <= TO_FIRST_WAYPOINT))
            destination = selector_follow(attempt->model, attempt->selectors, destination);
        inbox_add(&pipeline->graph.nodes[destination].inbox, attempt->arena,
                  customers_at(customers, i));
    }
}

void node_note_late_arrivals(const Node *node, const Customers *customers) {
    const Window *window = &node->queue->attempt->accumulator.window;
    size_t i = times_until(customers->time, customers->count, window->close);
    size_t end =
        i < customers->count && !(node->queue->features & WITH_CLASSES) ? i + 1 : customers->count;
    for (; i < end; i++)
        gaps_note_arrival(
            &queue_class(node->queue, customers->class_id[i], node->queue->features)->recorder,
            window->batch, customers->time[i]);
}

static void deliver(Pipeline *pipeline, Node *node, Customers *customers) {
    for (; node && node->method && !attempt_has_failed(pipeline->attempt);
         node = node->method->take(node, customers))
        if (node->queue) node_note_late_arrivals(node, customers);
    if (!node || node->method) return;
    Destination destination = (Destination)(node - pipeline->graph.nodes);
    if (destination <= TO_FIRST_WAYPOINT)
        select_for(pipeline, destination, customers);
    else
        end_trips(pipeline, attempt_fate(destination), customers);
}

/* Returns how many entered. */
static size_t draw_entries(Pipeline *pipeline, Ticks wanted) {
    Attempt *attempt = pipeline->attempt;
    attempt_note_departures(attempt, pipeline->clock);
    size_t count =
        pipeline->graph.is_closed
            ? fifo_circulate(pipeline->graph.sources.direct, wanted, pipeline->time)
            : arrivals_next(attempt->arrivals, wanted, pipeline->time, pipeline->class_id);
    if (pipeline->clock <= attempt_close(attempt))
        pipeline->due += (int64_t)times_until(pipeline->time, count, attempt_close(attempt));
    pipeline->sent += (int64_t)count;
    pipeline->ended = !count;
    if (count) pipeline->clock = pipeline->time[count - 1];
    if (!pipeline->graph.is_closed) attempt_check_present(attempt, pipeline->sent);
    return count;
}

static void enter_block(Pipeline *pipeline, Ticks wanted) {
    Graph *graph = &pipeline->graph;
    size_t count = draw_entries(pipeline, wanted);
    if (!count || graph->is_closed) return;
    Customers customers = block_of(pipeline, count);
    if (!pipeline->attempt->model->trips_are_visits) {
        memcpy(customers.entry, customers.time, count * sizeof(Ticks));
        memset(customers.waited, 0, count * sizeof(Ticks));
    }
    bool needs_order = !graph->sources.direct || graph->sources.direct->needs_order;
    for (size_t i = 0; needs_order && i < count; i++) customers.order[i] = graph->sources.order++;
    if (graph->sources.direct) {
        deliver(pipeline, graph->sources.direct, &customers);
        return;
    }
    for (size_t i = 0; i < count; i++)
        inbox_add(&graph->nodes[graph->entrances[customers.class_id[i]]].inbox,
                  pipeline->attempt->arena, customers_at(&customers, i));
}

/* False where the inbox declined. */
static bool empty_inbox(Pipeline *pipeline, Node *node) {
    Destination destination = (Destination)(node - pipeline->graph.nodes);
    if (destination < 0 && destination > TO_FIRST_WAYPOINT) {
        LIST_EACH (transit, node->inbox.transits)
            end_trip(pipeline->attempt->accumulator.trips, attempt_fate(destination), *transit);
        node->inbox.transits.count = 0;
        return true;
    }
    Transits taken;
    if (!inbox_take(&node->inbox, &pipeline->sorter, pipeline->attempt->arena, node->known, &taken))
        return false;
    for (size_t done = 0; done < taken.count; done += BLOCK) {
        size_t count = taken.count - done < BLOCK ? taken.count - done : BLOCK;
        for (size_t i = 0; i < count; i++) {
            const Transit *transit = &taken.items[done + i];
            pipeline->time[i] = transit->time;
            pipeline->order[i] = transit->order;
            pipeline->entry[i] = transit->entry;
            pipeline->waited[i] = transit->waited;
            pipeline->class_id[i] = transit->class_id;
        }
        Customers customers = block_of(pipeline, count);
        deliver(pipeline, node, &customers);
    }
    return true;
}

/* Takes each node as far as its inputs allow. Returns the time before which all have had their
 * arrivals. */
static Ticks advance_nodes(Pipeline *pipeline) {
    Graph *graph = &pipeline->graph;
    LIST_EACH (node, graph->order) (*node)->known = TICKS_NEVER;
    Ticks everywhere = graph->sources.known = pipeline->ended ? TICKS_NEVER : pipeline->clock;
    LIST_EACH (item, graph->order) {
        Node *node = *item;
        if (node->inbox.transits.count && !empty_inbox(pipeline, node)) node->known = 0;
        if (attempt_has_failed(pipeline->attempt)) break;
        everywhere = ticks_min(everywhere, node->known);
        Ticks sent_until = node->method ? node->method->catch_up(node, node->known) : node->known;
        LIST_EACH (output, node->outputs)
            (*output)->known = ticks_min((*output)->known, sent_until);
    }
    return everywhere;
}

/* Each customer present at the close, or entering since, may have the longest way yet to go. */
static void check_following(const Pipeline *pipeline) {
    Attempt *attempt = pipeline->attempt;
    int64_t customers =
        pipeline->sent - attempt->accumulator.trips_ended + attempt->accumulator.trips_outlasting;
    attempt_check_following(attempt, (double)(2 * pipeline->graph.depth + 1) * (double)customers,
                            pipeline->clock);
}

static bool all_due_have_left(const Pipeline *pipeline) {
    Accumulator *accumulator = &pipeline->attempt->accumulator;
    accumulator_flush(accumulator);
    return accumulator->trips_ended == pipeline->due;
}

static void run(Pipeline *pipeline) {
    enum { INBOXES_PER_BLOCK = 4 }; /* so that each gets enough customers to be worth its sorting */
    Attempt *attempt = pipeline->attempt;
    Ticks close = attempt_close(attempt), last_departure = -1;
    while (!attempt_has_failed(attempt)) {
        Ticks wanted =
            pipeline->clock <= close ? close : ticks_min(2 * pipeline->clock - close, TICKS_FAR);
        size_t blocks = 1 + pipeline->graph.inbox_count / INBOXES_PER_BLOCK;
        do enter_block(pipeline, wanted);
        while (--blocks && pipeline->clock <= wanted && !pipeline->ended &&
               !attempt_has_failed(attempt));
        Ticks known = advance_nodes(pipeline);
        attempt_show_progress(attempt, pipeline->clock);
        if (pipeline->clock <= close && !pipeline->ended) continue;
        if (last_departure < 0 && all_due_have_left(pipeline))
            last_departure = attempt->accumulator.last_departure;
        if (pipeline->checked_until <= last_departure || last_departure < 0)
            check_following(pipeline);
        pipeline->checked_until = pipeline->clock;
        if (pipeline->ended ||
            (last_departure >= 0 && known > close &&
             !gaps_await_arrival(&attempt->accumulator, known, arrivals_class_is_active, attempt)))
            break;
    }
    if (last_departure < 0) attempt->needs_restart = true;
    /* The event engine would see entries until that last customer leaves. */
    while (!attempt_has_failed(attempt) && !pipeline->ended && pipeline->clock <= last_departure) {
        draw_entries(pipeline, last_departure);
        check_following(pipeline);
    }
    attempt_check_following(attempt, 0, last_departure);
}

bool pipeline_run(Attempt *attempt) {
    Pipeline pipeline; /* not cleared: its blocks are large beside a short replication */
    pipeline.attempt = attempt;
    if (!graph_open(&pipeline.graph, attempt)) return false;
    if (!attempt->model->trips_are_visits) memset(pipeline.class_id, 0, sizeof pipeline.class_id);
    pipeline.sorter = (Sorter){0};
    pipeline.clock = pipeline.checked_until = pipeline.sent = pipeline.due = 0;
    pipeline.ended = false;
    run(&pipeline);
    return true;
}
