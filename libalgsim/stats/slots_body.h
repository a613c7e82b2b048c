/* The one source of slots.h, which slots_sse2.c, slots_avx2.c and slots_avx512.c each build. */
#include "random/vector.h"
#include "stats/slots.h"

/* Zeros are spread over their slots by lane. */
VECTOR_TARGET bool VECTOR_NAME(slots_find)(const Histogram *histogram, const int64_t *ticks,
                                           size_t count, double unit, uint64_t *slots) {
    uint64_t first = histogram->first_key, last = (uint64_t)histogram->width - 1;
    Bits zero_slots = vector_lanes() - HISTOGRAM_ZERO_SLOTS, outside = {0}, sizes = {0};
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Bits duration = vector_load(&ticks[i]);
        Reals value = vector_real(duration) * unit;
        Bits is_zero = (Bits)(value == 0), key = (Bits)value >> HISTOGRAM_KEY_SHIFT;
        Bits offset = (key - first) & ~is_zero;
        sizes |= duration;
        outside |= offset | (last - offset);
        vector_store(&slots[i], (offset | (zero_slots & is_zero)) + HISTOGRAM_ZERO_SLOTS);
    }
    return !vector_fold(vector_or, outside >> 63 | sizes >> 52);
}
