/* FNV-1a in 64 bits. Shard files hold these sums, so the function is part of their format. */
#ifndef BASE_CHECKSUM_H
#define BASE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define CHECKSUM_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t checksum_add(uint64_t checksum, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        checksum = (checksum ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return checksum;
}

/* 0 for NULL. */
static inline uint64_t checksum_of_name(const char *name) {
    return name ? checksum_add(CHECKSUM_START, name, strlen(name)) : 0;
}

#endif
