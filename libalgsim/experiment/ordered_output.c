#include "experiment/ordered_output.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HELD_BYTES = 8 << 20, PARCEL_OVERHEAD = 64 };

typedef struct Producer {
    LIST(Parcel) held;
    bool closed;
} Producer;

struct OrderedOutput {
    pthread_mutex_t lock;
    pthread_cond_t moved;
    void *receiver;
    uint64_t head, claimed, count;
    size_t window, held_bytes;
    bool stopped;
    Producer producers[]; /* a ring */
};

Parcel parcel_of_bytes(bool (*deliver)(void *, const Parcel *), const char *bytes, size_t size) {
    char *copy = memcpy(memory_resize(NULL, size + 1, 1), bytes, size);
    copy[size] = '\0';
    return (Parcel){deliver, free, copy, size};
}

OrderedOutput *ordered_output_new(uint64_t producers, size_t window, void *receiver) {
    if (window > producers) window = producers;
    OrderedOutput *ordered = memory_zeroed(1, sizeof *ordered + window * sizeof(Producer));
    pthread_mutex_init(&ordered->lock, NULL);
    pthread_cond_init(&ordered->moved, NULL);
    ordered->receiver = receiver;
    ordered->count = producers;
    ordered->window = window;
    return ordered;
}

static Producer *producer_at(OrderedOutput *ordered, uint64_t producer) {
    return &ordered->producers[producer % ordered->window];
}

static void stop(OrderedOutput *ordered) {
    ordered->stopped = true;
    pthread_cond_broadcast(&ordered->moved);
}

static void hand_over(OrderedOutput *ordered, const Parcel *parcel) {
    if (!ordered->stopped && !parcel->deliver(ordered->receiver, parcel)) stop(ordered);
    if (parcel->release) parcel->release(parcel->data);
}

static void empty_producer(OrderedOutput *ordered, Producer *producer) {
    LIST_EACH (parcel, producer->held) {
        hand_over(ordered, parcel);
        ordered->held_bytes -= parcel->size + PARCEL_OVERHEAD;
    }
    free(producer->held.items);
    *producer = (Producer){.closed = producer->closed};
}

void ordered_output_free(OrderedOutput *ordered) {
    ordered->stopped = true;
    for (size_t i = 0; i < ordered->window; i++) empty_producer(ordered, &ordered->producers[i]);
    pthread_cond_destroy(&ordered->moved);
    pthread_mutex_destroy(&ordered->lock);
    free(ordered);
}

static bool has_work(const OrderedOutput *ordered) {
    return !ordered->stopped && ordered->claimed < ordered->count;
}

bool ordered_output_claim(OrderedOutput *ordered, uint64_t *producer) {
    pthread_mutex_lock(&ordered->lock);
    while (has_work(ordered) && ordered->claimed - ordered->head == ordered->window)
        pthread_cond_wait(&ordered->moved, &ordered->lock);
    bool claimed = has_work(ordered);
    if (claimed) *producer = ordered->claimed++;
    pthread_mutex_unlock(&ordered->lock);
    return claimed;
}

static bool must_hold(const OrderedOutput *ordered, uint64_t producer) {
    return producer != ordered->head && !ordered->stopped;
}

void ordered_output_send(OrderedOutput *ordered, uint64_t producer, Parcel parcel) {
    pthread_mutex_lock(&ordered->lock);
    while (must_hold(ordered, producer) && ordered->held_bytes > MOST_HELD_BYTES)
        pthread_cond_wait(&ordered->moved, &ordered->lock);
    if (must_hold(ordered, producer)) {
        LIST_PUSH(producer_at(ordered, producer)->held, parcel);
        ordered->held_bytes += parcel.size + PARCEL_OVERHEAD;
    } else {
        hand_over(ordered, &parcel);
    }
    pthread_mutex_unlock(&ordered->lock);
}

void ordered_output_close(OrderedOutput *ordered, uint64_t producer) {
    pthread_mutex_lock(&ordered->lock);
    producer_at(ordered, producer)->closed = true;
    if (producer == ordered->head) pthread_cond_broadcast(&ordered->moved);
    while (producer_at(ordered, ordered->head)->closed) {
        producer_at(ordered, ordered->head++)->closed = false;
        empty_producer(ordered, producer_at(ordered, ordered->head));
    }
    pthread_mutex_unlock(&ordered->lock);
}

bool ordered_output_await_turn(OrderedOutput *ordered, uint64_t producer) {
    pthread_mutex_lock(&ordered->lock);
    while (must_hold(ordered, producer)) pthread_cond_wait(&ordered->moved, &ordered->lock);
    bool has_turn = !ordered->stopped;
    pthread_mutex_unlock(&ordered->lock);
    return has_turn;
}

void ordered_output_salvage(OrderedOutput *ordered) {
    pthread_mutex_lock(&ordered->lock);
    for (uint64_t producer = ordered->head; producer < ordered->claimed; producer++)
        if (producer_at(ordered, producer)->closed)
            empty_producer(ordered, producer_at(ordered, producer));
    stop(ordered);
    pthread_mutex_unlock(&ordered->lock);
}
