#include "data/sort.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct Ranked {
    double *values;
    uint32_t *order;
} Ranked;

/* A merge sort that moves only where two halves overlap, since a log is nearly in order. qsort
 * takes seconds on ten million rows, and need not keep ties. */
static void merge_sort(Ranked all, Ranked spare, size_t first, size_t end) {
    if (end - first < 2) return;
    size_t middle = first + (end - first) / 2, start = middle;
    merge_sort(all, spare, first, middle);
    merge_sort(all, spare, middle, end);
    while (start > first && all.values[start - 1] > all.values[middle]) start--;
    size_t moved = middle - start;
    if (!moved) return;
    memcpy(spare.values, all.values + start, moved * sizeof *all.values);
    memcpy(spare.order, all.order + start, moved * sizeof *all.order);
    for (size_t left = 0, right = middle, to = start; left < moved; to++) {
        bool takes_right = right < end && all.values[right] < spare.values[left];
        all.values[to] = takes_right ? all.values[right] : spare.values[left];
        all.order[to] = takes_right ? all.order[right++] : spare.order[left++];
    }
}

uint32_t *sort_values(double *values, size_t count) {
    size_t in_order = 1;
    while (in_order < count && values[in_order - 1] <= values[in_order]) in_order++;
    if (in_order >= count) return NULL;
    Ranked all = {values, memory_resize(NULL, count, sizeof(uint32_t))};
    Ranked spare = {memory_resize(NULL, count / 2, sizeof(double)),
                    memory_resize(NULL, count / 2, sizeof(uint32_t))};
    for (size_t i = 0; i < count; i++) all.order[i] = (uint32_t)i;
    merge_sort(all, spare, 0, count);
    free(spare.values);
    free(spare.order);
    return all.order;
}
