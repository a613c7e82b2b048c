#include "random/simd.h"

#include <stdbool.h>
#include <stdlib.h>
#include <strings.h>

SimdLevel simd_level(void) {
    const char *cap = getenv("ALGSIM_SIMD");
    if (!cap) cap = "";
    if (!strcasecmp(cap, "sse2") || !__builtin_cpu_supports("avx2")) return SIMD_SSE2;
    bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl");
    return has_avx512 && strcasecmp(cap, "avx2") != 0 ? SIMD_AVX512 : SIMD_AVX2;
}
