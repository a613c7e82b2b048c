/* Work done out of order, delivered in order. Threads claim numbered lanes and send parcels down
 * them. Those of the lowest open lane are delivered at once; the others wait in bounded memory, so
 * a thread that runs far ahead is held back. Scenarios and blocks of replications both use this. */
#ifndef EXPERIMENT_RELAY_H
#define EXPERIMENT_RELAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Parcel {
    /* Called by one thread at a time. False stops the relay for good. */
    bool (*deliver)(void *receiver, const struct Parcel *parcel);
    void (*release)(void *data); /* called whether or not it was delivered; may be NULL */
    void *data;
    size_t size;
} Parcel;
/* A parcel with a copy of the bytes, and a zero after them. */
Parcel parcel_of_bytes(bool (*deliver)(void *, const Parcel *), const char *bytes, size_t size);

typedef struct Relay Relay;
/* At most `window` lanes are claimed and not yet delivered. */
Relay *relay_new(uint64_t lanes, size_t window, void *receiver);
void relay_free(Relay *relay);

/* False when no lane is left, or the relay has stopped. */
bool relay_claim(Relay *relay, uint64_t *lane);
void relay_send(Relay *relay, uint64_t lane, Parcel parcel);
void relay_close(Relay *relay, uint64_t lane);
/* Waits until all the lanes before this one are delivered. False if the relay stops instead. */
bool relay_await_turn(Relay *relay, uint64_t lane);
/* Delivers the closed lanes, passing over the open ones, and stops. */
void relay_salvage(Relay *relay);

#endif
