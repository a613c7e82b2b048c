#include "recurrence/network.h"

#include "recurrence/eligibility.h"
#include "recurrence/network_state.h"
#include "replication/gaps.h"

NextHop *network_open_hop(const Attempt *attempt, const Target *target, Fate fate) {
    if (target && selector_picks(target)) return &attempt->selectors[target->index].next_hop;
    return next_hop_fix(arena_raw(attempt->arena, 1, sizeof(NextHop)),
                        attempt_destination(target, fate));
}

void network_init(Network *network, Attempt *attempt) {
    const Model *model = attempt->model;
    network->attempt = attempt;
    network->close = attempt_close(attempt);
    network->entrances = arena_raw(attempt->arena, model->classes.count, sizeof(NextHop *));
    for (size_t i = 0; i < model->classes.count; i++)
        network->entrances[i] = network_open_hop(attempt, attempt_entrance(model, i), FATE_LOST);
}

void network_draw_entries(Network *network) {
    Attempt *attempt = network->attempt;
    attempt_note_departures(attempt, network->now);
    network->next_entry = 0;
    network->entry_count =
        attempt->arrivals->ended
            ? 0
            : arrivals_next(attempt->arrivals, network->close, network->entries, network->classes);
    if (network->entry_count)
        attempt_check_present(attempt,
                              network->entered + (int64_t)network->entry_count + network->members);
    else
        network->entries[network->entry_count++] = TICKS_FAR;
}

static void run_window(Network *network) {
    enum { STEPS = 4096, MOST_STALLS = 64 };
    Attempt *attempt = network->attempt;
    /* A clock that stands still for long is left to the event engine, which tells why. */
    for (Ticks before = 0, stalls = 0;
         !attempt_has_failed(attempt) && network->advance(network, network->close, STEPS);
         before = network->now) {
        stalls = network->now == before ? stalls + 1 : 0;
        attempt->needs_restart |= stalls == MOST_STALLS;
        attempt_show_progress(attempt, network->now);
    }
    if (network->close == TICKS_FAR && network_next_entry(network) < TICKS_FAR)
        attempt->needs_restart = true;
}

enum { FOLLOWING_STEPS = 16 };

static void follow_customers(Network *network) {
    Attempt *attempt = network->attempt;
    accumulator_flush(&attempt->accumulator);
    double moves = (double)attempt->accumulator.trips_outlasting;
    for (bool has_more = true; has_more && (network->due || network->now < network->last_exit) &&
                               !attempt_has_failed(attempt);) {
        has_more = network->advance(network, network->due ? TICKS_FAR : network->last_exit,
                                    FOLLOWING_STEPS);
        moves += network->moves_per_step * FOLLOWING_STEPS;
        attempt_check_following(attempt, moves + (double)network->overflows,
                                ticks_max(network->now, network->last_exit));
    }
    attempt->needs_restart |= network->due > 0;
}

static bool awaits_arrival(Attempt *attempt, Ticks now) {
    return !attempt_has_failed(attempt) &&
           gaps_await_arrival(&attempt->accumulator, now, arrivals_class_is_active, attempt);
}

static void end_gaps(Network *network) {
    Attempt *attempt = network->attempt;
    for (double steps = 0; awaits_arrival(attempt, network->now); steps += FOLLOWING_STEPS) {
        if (!network->advance(network, TICKS_FAR, FOLLOWING_STEPS)) {
            attempt->needs_restart |=
                network_next_entry(network) < TICKS_FAR && awaits_arrival(attempt, network->limit);
            return;
        }
        attempt_check_following(attempt, steps / 2, network->close);
    }
}

void network_run(Attempt *attempt) {
    Network *network = eligibility_is_plain_network(attempt->model) ? plain_network_open(attempt)
                                                                    : general_network_open(attempt);
    if (network->close >= network->limit && network->close < TICKS_FAR)
        attempt->needs_restart = true;
    run_window(network);
    follow_customers(network);
    if (network->close < TICKS_FAR) end_gaps(network);
}
