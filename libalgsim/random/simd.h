/* The vector instruction sets that the tuned loops are built for. All give the same bits. */
#ifndef RANDOM_SIMD_H
#define RANDOM_SIMD_H

typedef enum SimdLevel { SIMD_SSE2, SIMD_AVX2, SIMD_AVX512 } SimdLevel;

/* The best that the processor has, capped by ALGSIM_SIMD. It reads the environment, so ask once
 * and keep the answer beside the working memory. */
SimdLevel simd_level(void);

#endif
