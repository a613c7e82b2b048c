#include "experiment/relay.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HELD_BYTES = 8 << 20, PARCEL_OVERHEAD = 64 };

typedef struct Lane {
    LIST(Parcel) held;
    bool closed;
} Lane;

struct Relay {
    pthread_mutex_t lock;
    pthread_cond_t moved;
    void *receiver;
    uint64_t head, claimed, count;
    size_t window, held_bytes;
    bool stopped;
    Lane lanes[]; /* a ring */
};

Parcel parcel_of_bytes(bool (*deliver)(void *, const Parcel *), const char *bytes, size_t size) {
    char *copy = memcpy(memory_resize(NULL, size + 1, 1), bytes, size);
    copy[size] = '\0';
    return (Parcel){deliver, free, copy, size};
}

Relay *relay_new(uint64_t lanes, size_t window, void *receiver) {
    if (window > lanes) window = lanes;
    Relay *relay = memory_zeroed(1, sizeof *relay + window * sizeof(Lane));
    pthread_mutex_init(&relay->lock, NULL);
    pthread_cond_init(&relay->moved, NULL);
    relay->receiver = receiver;
    relay->count = lanes;
    relay->window = window;
    return relay;
}

static Lane *lane_at(Relay *relay, uint64_t lane) { return &relay->lanes[lane % relay->window]; }

static void stop(Relay *relay) {
    relay->stopped = true;
    pthread_cond_broadcast(&relay->moved);
}

static void hand_over(Relay *relay, const Parcel *parcel) {
    if (!relay->stopped && !parcel->deliver(relay->receiver, parcel)) stop(relay);
    if (parcel->release) parcel->release(parcel->data);
}

static void empty_lane(Relay *relay, Lane *lane) {
    LIST_EACH (parcel, lane->held) {
        hand_over(relay, parcel);
        relay->held_bytes -= parcel->size + PARCEL_OVERHEAD;
    }
    free(lane->held.items);
    *lane = (Lane){.closed = lane->closed};
}

void relay_free(Relay *relay) {
    relay->stopped = true;
    for (size_t i = 0; i < relay->window; i++) empty_lane(relay, &relay->lanes[i]);
    pthread_cond_destroy(&relay->moved);
    pthread_mutex_destroy(&relay->lock);
    free(relay);
}

static bool has_work(const Relay *relay) {
    return !relay->stopped && relay->claimed < relay->count;
}

bool relay_claim(Relay *relay, uint64_t *lane) {
    pthread_mutex_lock(&relay->lock);
    while (has_work(relay) && relay->claimed - relay->head == relay->window)
        pthread_cond_wait(&relay->moved, &relay->lock);
    bool claimed = has_work(relay);
    if (claimed) *lane = relay->claimed++;
    pthread_mutex_unlock(&relay->lock);
    return claimed;
}

static bool must_hold(const Relay *relay, uint64_t lane) {
    return lane != relay->head && !relay->stopped;
}

void relay_send(Relay *relay, uint64_t lane, Parcel parcel) {
    pthread_mutex_lock(&relay->lock);
    while (must_hold(relay, lane) && relay->held_bytes > MOST_HELD_BYTES)
        pthread_cond_wait(&relay->moved, &relay->lock);
    if (must_hold(relay, lane)) {
        LIST_PUSH(lane_at(relay, lane)->held, parcel);
        relay->held_bytes += parcel.size + PARCEL_OVERHEAD;
    } else {
        hand_over(relay, &parcel);
    }
    pthread_mutex_unlock(&relay->lock);
}

void relay_close(Relay *relay, uint64_t lane) {
    pthread_mutex_lock(&relay->lock);
    lane_at(relay, lane)->closed = true;
    if (lane == relay->head) pthread_cond_broadcast(&relay->moved);
    while (lane_at(relay, relay->head)->closed) {
        lane_at(relay, relay->head++)->closed = false;
        empty_lane(relay, lane_at(relay, relay->head));
    }
    pthread_mutex_unlock(&relay->lock);
}

bool relay_await_turn(Relay *relay, uint64_t lane) {
    pthread_mutex_lock(&relay->lock);
    while (must_hold(relay, lane)) pthread_cond_wait(&relay->moved, &relay->lock);
    bool has_turn = !relay->stopped;
    pthread_mutex_unlock(&relay->lock);
    return has_turn;
}

void relay_salvage(Relay *relay) {
    pthread_mutex_lock(&relay->lock);
    for (uint64_t lane = relay->head; lane < relay->claimed; lane++)
        if (lane_at(relay, lane)->closed) empty_lane(relay, lane_at(relay, lane));
    stop(relay);
    pthread_mutex_unlock(&relay->lock);
}
