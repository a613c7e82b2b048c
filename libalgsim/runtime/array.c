/* Arrays. Generated code reads and writes their elements itself. */
#include "runtime/object.h"

#include <inttypes.h>
#include <string.h>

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
    block->count = count;
    block->head = (ObjectHead){.references = 1, .kind = OBJECT_ARRAY, .element = (uint8_t)element};
    return memcpy(block->words, lengths, head_size);
}

void algsim_array_release(AlgSimArray *array) {
    if (!array) return;
    Words elements = object_words(array);
    for (size_t i = 0; i < elements.count; i++) algsim_text_release(elements.first[i].pointer);
    heap_release(array_block(array));
}

AlgSimArray *algsim_array_copy(AlgSim *sim, const AlgSimArray *array) {
    return object_import(sim, array);
}

void algsim_array_check(AlgSim *sim, const AlgSimArray *array, const int64_t *lengths, int line) {
    const ArrayBlock *block = array_block(array);
    for (size_t i = 0; i < block->rank; i++)
        if (block->words[i].integer != lengths[i])
            FAIL(sim, line,
                 "este campo é um vetor de tamanho %" PRId64 ", mas recebeu um de %" PRId64,
                 "this field is an array of size %" PRId64 ", but was given one of %" PRId64,
                 lengths[i], block->words[i].integer);
}

void *array_duplicate(AlgSim *sim, const void *array) {
    const ArrayBlock *original = array_block(array);
    ArrayBlock *block = heap_resize(sim, NULL, original->size);
    if (!block) memory_exhausted();
    memcpy((char *)block + sizeof(HeapLinks), (const char *)original + sizeof(HeapLinks),
           original->size - sizeof(HeapLinks));
    block->head.references = 1;
    return block->words;
}
