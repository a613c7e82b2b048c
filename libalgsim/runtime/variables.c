#include "runtime/variables.h"

#include "runtime/object.h"

#include <stdlib.h>
#include <string.h>

AlgSimWord variables_copy_word(AlgSim *sim, AlgSimWord word, AlgSimWordKind kind) {
    if (kind == ALGSIM_WORD_TEXT)
        word.pointer = (void *)text_copy(sim, word.pointer);
    else if (kind != ALGSIM_WORD_PLAIN)
        word.pointer = object_import(sim, word.pointer);
    return word;
}

void variables_release_word(AlgSim *sim, AlgSimWord word, AlgSimWordKind kind) {
    if (kind == ALGSIM_WORD_TEXT)
        algsim_text_release(word.pointer);
    else if (kind != ALGSIM_WORD_PLAIN)
        algsim_object_release(sim, word.pointer);
}

void variables_start(AlgSim *sim, const AlgSim *from) {
    const AlgSimProgram *program = sim->program;
    heap_clear(sim);
    if (!program || program->variables_size == 0) return;
    size_t size = (size_t)program->variables_size;
    if (!sim->head.variables) sim->head.variables = memory_resize(NULL, 1, size);
    if (!from) {
        memset(sim->head.variables, 0, size);
        return;
    }
    char *variables = memcpy(sim->head.variables, from->head.variables, size);
    for (int64_t i = 0; i < program->owner_count; i++) {
        AlgSimWord *word = (AlgSimWord *)(variables + program->owners[i].offset);
        *word = variables_copy_word(sim, *word, (AlgSimWordKind)program->owners[i].kind);
    }
}

void variables_free(AlgSim *sim) {
    heap_clear(sim);
    free(sim->heap);
    free(sim->head.variables);
    sim->heap = NULL;
    sim->head.variables = NULL;
}
