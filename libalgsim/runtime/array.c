/* Arrays. Generated code reads and writes their elements itself. */
#include "base/memory.h"
#include "runtime/heap.h"

#include <inttypes.h>
#include <string.h>

typedef struct ArrayBlock {
    HeapLinks links;
    size_t size;       /* of the whole block */
    size_t rank;       /* the words before the elements */
    size_t text_count; /* 0 unless the elements are texts */
    AlgSimWord words[];
} ArrayBlock;

static ArrayBlock *block_of(const AlgSimArray *array) { return (ArrayBlock *)array - 1; }

static size_t count_elements(AlgSim *sim, const int64_t *lengths, int rank, int line) {
    size_t count = 1;
    bool too_many = false;
    for (int i = 0; i < rank; i++) {
        if (lengths[i] < 0)
            FAIL(sim, line, "o tamanho de um vetor não pode ser negativo, e é %" PRId64,
                 "the size of an array cannot be negative, and is %" PRId64, lengths[i]);
        too_many |= __builtin_mul_overflow(count, lengths[i], &count) ||
                    count > ALGSIM_MOST_ELEMENTS || lengths[i] > ALGSIM_MOST_ELEMENTS;
    }
    if (too_many)
        FAIL(sim, line, "o vetor é grande demais: o limite é de %" PRId64 " elementos",
             "the array is too large: the limit is %" PRId64 " elements", ALGSIM_MOST_ELEMENTS);
    return count;
}

AlgSimArray *algsim_array_new(AlgSim *sim, AlgSimElement element, const int64_t *lengths, int rank,
                              int line) {
    size_t count = count_elements(sim, lengths, rank, line);
    size_t head_size = (size_t)rank * sizeof *lengths;
    size_t size = sizeof(ArrayBlock) + head_size +
                  count * (element == ALGSIM_ELEMENT_BYTE ? 1 : sizeof(AlgSimWord));
    heap_watch_recursion(sim, size, line);
    ArrayBlock *block = heap_zeroed(sim, size);
    if (!block)
        FAIL(sim, line, "não há memória para um vetor de %zu elementos",
             "there is no memory for an array of %zu elements", count);
    block->size = size;
    block->rank = (size_t)rank;
    block->text_count = element == ALGSIM_ELEMENT_TEXT ? count : 0;
    return memcpy(block->words, lengths, head_size);
}

void algsim_array_release(AlgSimArray *array) {
    if (!array) return;
    ArrayBlock *block = block_of(array);
    for (size_t i = 0; i < block->text_count; i++)
        algsim_text_release(block->words[block->rank + i].pointer);
    heap_release(block);
}

AlgSimArray *algsim_array_copy(AlgSim *sim, const AlgSimArray *array) {
    if (!array) return NULL;
    const ArrayBlock *original = block_of(array);
    ArrayBlock *block = heap_resize(sim, NULL, original->size);
    if (!block) memory_exhausted();
    memcpy((char *)block + sizeof(HeapLinks), (const char *)original + sizeof(HeapLinks),
           original->size - sizeof(HeapLinks));
    AlgSimWord *elements = block->words + block->rank;
    for (size_t i = 0; i < block->text_count; i++)
        elements[i].pointer = (void *)text_copy(sim, elements[i].pointer);
    return (AlgSimArray *)block->words;
}
