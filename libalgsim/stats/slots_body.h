/* The one source of slots.h, which slots_sse2.c, slots_avx2.c and slots_avx512.c each build. */
#include "random/vector.h"
#include "stats/slots.h"

typedef float Floats __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Halves __attribute__((vector_size(VECTOR_BYTES)));

/* A key lies in the upper half of its double, so those of two vectors fit in one. Their order is
 * lost, and does not matter. */
VECTOR_INLINE Halves keys_of(Reals a, Reals b) {
    enum { ODD_LANES = 0xdd };
    return (Halves)VECTOR_INTRINSIC(shuffle_ps)((Floats)a, (Floats)b, ODD_LANES) >>
           (HISTOGRAM_KEY_SHIFT - 32);
}

VECTOR_INLINE bool find(bool are_ticks, const Histogram *histogram, const void *items, size_t count,
                        double unit, int32_t *slots) {
    static const int32_t by_lane[] = {-1, -2, -3, -4, -5, -6, -7, -8,
                                      -1, -2, -3, -4, -5, -6, -7, -8};
    _Static_assert(HISTOGRAM_ZERO_SLOTS == 8, "by_lane spreads zeros over all their slots");
    int32_t first = (int32_t)histogram->first_key, last = (int32_t)histogram->width - 1;
    Halves zero_slots = (Halves)vector_load(by_lane), outside = {0};
    Bits sizes = {0};
    const int64_t *words = items;
    for (size_t i = 0; i < count; i += 2 * VECTOR_WIDTH) {
        Bits a = vector_load(&words[i]), b = vector_load(&words[i + VECTOR_WIDTH]);
        Halves keys = are_ticks ? keys_of(vector_real(a) * unit, vector_real(b) * unit)
                                : keys_of((Reals)a, (Reals)b);
        Halves is_zero = keys == 0, offsets = (keys - first) & ~is_zero;
        sizes |= a | b;
        outside |= offsets | (last - offsets);
        vector_store(&slots[i], (Bits)(offsets | (zero_slots & is_zero)));
    }
    if (!are_ticks) sizes = (Bits){0};
    return !vector_fold(vector_or, (Bits)(outside >> 31) | sizes >> 52);
}

VECTOR_TARGET bool VECTOR_NAME(slots_find)(const Histogram *histogram, const void *items,
                                           size_t count, double unit, int32_t *slots) {
    return unit > 0 ? find(true, histogram, items, count, unit, slots)
                    : find(false, histogram, items, count, unit, slots);
}
