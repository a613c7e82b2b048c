/* Work done out of order, delivered in order. Threads claim numbered producers and send parcels
 * down them. Those of the lowest open producer are delivered at once; the others wait in bounded
 * memory, so a thread that runs far ahead is held back. Scenarios and blocks of replications both
 * use this. */
#ifndef EXPERIMENT_ORDERED_OUTPUT_H
#define EXPERIMENT_ORDERED_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Parcel {
    /* Called by one thread at a time. False stops the output for good. */
    bool (*deliver)(void *receiver, const struct Parcel *parcel);
    void (*release)(void *data); /* called whether or not it was delivered; may be NULL */
    void *data;
    size_t size;
} Parcel;
/* A parcel with a copy of the bytes, and a zero after them. */
Parcel parcel_of_bytes(bool (*deliver)(void *, const Parcel *), const char *bytes, size_t size);

typedef struct OrderedOutput OrderedOutput;
/* At most `window` producers are claimed and not yet delivered. */
OrderedOutput *ordered_output_new(uint64_t producers, size_t window, void *receiver);
void ordered_output_free(OrderedOutput *ordered);

/* False when no producer is left, or the output has stopped. */
bool ordered_output_claim(OrderedOutput *ordered, uint64_t *producer);
void ordered_output_send(OrderedOutput *ordered, uint64_t producer, Parcel parcel);
void ordered_output_close(OrderedOutput *ordered, uint64_t producer);
/* Waits until all the producers before this one are delivered. False if the output stops instead.
 */
bool ordered_output_await_turn(OrderedOutput *ordered, uint64_t producer);
/* Delivers the closed producers, passing over the open ones, and stops. */
void ordered_output_salvage(OrderedOutput *ordered);

#endif
