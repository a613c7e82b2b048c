/* A stable sort of numbers that tells where each came from. */
#ifndef DATA_SORT_H
#define DATA_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Returns the earlier index of each value, to be freed; or NULL if none has moved. */
uint32_t *sort_values(double *values, size_t count);

#endif
