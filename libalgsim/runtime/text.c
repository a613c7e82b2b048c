/* Texts: immutable to the program, shared by counting references, freed with the last. */
#include "base/memory.h"
#include "runtime/heap.h"

#include <string.h>

enum { LONGEST_TEXT = 1 << 30 };

typedef struct TextBlock {
    HeapLinks links;
    size_t room;
    AlgSimTextHead head;
    char characters[];
} TextBlock;

static AlgSimTextHead *head_of(AlgSimText text) { return (AlgSimTextHead *)text - 1; }
static TextBlock *block_of(AlgSimText text) { return (TextBlock *)text - 1; }
static size_t size_of(AlgSimText text) { return text ? (size_t)head_of(text)->size : 0; }

static TextBlock *with_room(AlgSim *sim, TextBlock *block, size_t room) {
    TextBlock *resized = heap_resize(sim, block, sizeof *block + room + 1);
    if (!resized) memory_exhausted();
    if (!block) resized->head = (AlgSimTextHead){.references = 1};
    resized->room = room;
    return resized;
}

static AlgSimText append(TextBlock *block, const char *characters, size_t size, int64_t length) {
    *(char *)mempcpy(block->characters + block->head.size, characters, size) = '\0';
    block->head.size += (int64_t)size;
    block->head.length += length;
    return block->characters;
}

int64_t algsim_count_characters(const char *characters, size_t size) {
    int64_t count = 0;
    for (size_t i = 0; i < size; i++) count += (characters[i] & 0xc0) != 0x80;
    return count;
}

AlgSimText algsim_text_from(AlgSim *sim, const char *characters) {
    size_t size = strlen(characters);
    if (size == 0) return NULL;
    return append(with_room(sim, NULL, size), characters, size,
                  algsim_count_characters(characters, size));
}

AlgSimText text_copy(AlgSim *sim, AlgSimText text) {
    if (!text || head_of(text)->references == ALGSIM_LITERAL) return text;
    return algsim_text_from(sim, text);
}

const char *algsim_text_characters(AlgSimText text) { return text ? text : ""; }

void algsim_text_retain(AlgSimText text) {
    if (text && head_of(text)->references != ALGSIM_LITERAL) head_of(text)->references++;
}

void algsim_text_release(AlgSimText text) {
    if (!text || head_of(text)->references == ALGSIM_LITERAL) return;
    if (--head_of(text)->references == 0) heap_release(block_of(text));
}

/* The left text in a block of its own, with room for `size` bytes. */
static TextBlock *growable(AlgSim *sim, AlgSimText left, size_t size) {
    if (head_of(left)->references == 1) {
        TextBlock *block = block_of(left);
        return size <= block->room ? block : with_room(sim, block, size + size / 2);
    }
    TextBlock *block = with_room(sim, NULL, size);
    append(block, left, size_of(left), text_length(left));
    algsim_text_release(left);
    return block;
}

AlgSimText algsim_text_join(AlgSim *sim, AlgSimText left, AlgSimText right, int line) {
    if (!left || !right) return left ? left : right;
    size_t size = size_of(left) + size_of(right);
    if (size > LONGEST_TEXT)
        FAIL(sim, line, "o texto passaria do limite de 1 GiB",
             "the text would pass the limit of 1 GiB");
    if (head_of(left)->references != 1) heap_watch_recursion(sim, size, line);
    AlgSimText joined =
        append(growable(sim, left, size), right, size_of(right), text_length(right));
    algsim_text_release(right);
    return joined;
}

int64_t algsim_text_equal(AlgSimText left, AlgSimText right) {
    size_t size = size_of(left);
    bool equal = size == size_of(right) &&
                 memcmp(algsim_text_characters(left), algsim_text_characters(right), size) == 0;
    algsim_text_release(left);
    algsim_text_release(right);
    return equal;
}

int64_t text_length(AlgSimText text) { return text ? head_of(text)->length : 0; }

int64_t algsim_text_length(AlgSimText text) {
    int64_t length = text_length(text);
    algsim_text_release(text);
    return length;
}
