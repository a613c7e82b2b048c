/* What arrays, records, lists and actors have in common: a head just before the address by which
 * generated code knows them, and words that may own texts and other objects. */
#ifndef RUNTIME_OBJECT_H
#define RUNTIME_OBJECT_H

#include "runtime/heap.h"

typedef enum ObjectKind { OBJECT_ARRAY, OBJECT_RECORD, OBJECT_LIST, OBJECT_ACTOR } ObjectKind;

typedef struct ObjectHead {
    const AlgSimLayout *layout; /* of a record or an actor */
    uint32_t references;
    uint8_t kind;
    uint8_t element; /* of an array or a list: an AlgSimElement */
} ObjectHead;

typedef struct ArrayBlock {
    HeapLinks links;
    size_t size; /* of the whole block */
    size_t rank; /* the words before the elements */
    size_t count;
    ObjectHead head;
    AlgSimWord words[];
} ArrayBlock;

/* The items lie together in a buffer, with spare room on both sides. */
typedef struct List {
    ObjectHead head;
    AlgSimList shown;
    struct ListBuffer {
        HeapLinks links;
        AlgSimWord words[];
    } * buffer;
    int64_t room, locks;
} List;

typedef struct Actor {
    struct Process *handler;   /* of the message that it has taken, or NULL */
    struct Mailbox *mailbox;   /* NULL while it is empty */
    uint32_t behaviour, place; /* the second in ObjectHeap.actors */
    int64_t released;          /* the tick at which it last lost a reference */
    ObjectHead head;
    AlgSimWord fields[];
} Actor;

static inline ObjectHead *object_head(const void *object) { return (ObjectHead *)object - 1; }
static inline ArrayBlock *array_block(const void *array) { return (ArrayBlock *)array - 1; }
static inline List *list_of(const void *list) { return (List *)object_head(list); }
static inline Actor *actor_of(const void *fields) { return (Actor *)fields - 1; }

/* The words of an object, or none where none of them owns anything. */
typedef struct Words {
    AlgSimWord *first;
    size_t count;
    const uint8_t *kinds; /* NULL where all are of `kind` */
    AlgSimWordKind kind;
} Words;
Words object_words(const void *object);

static inline AlgSimWordKind element_kind(AlgSimElement element) {
    return element == ALGSIM_ELEMENT_TEXT     ? ALGSIM_WORD_TEXT
           : element == ALGSIM_ELEMENT_OBJECT ? ALGSIM_WORD_OBJECT
                                              : ALGSIM_WORD_PLAIN;
}

static inline AlgSimElement element_of_kind(AlgSimWordKind kind) {
    return kind == ALGSIM_WORD_TEXT    ? ALGSIM_ELEMENT_TEXT
           : kind == ALGSIM_WORD_PLAIN ? ALGSIM_ELEMENT_WORD
                                       : ALGSIM_ELEMENT_OBJECT;
}

static inline AlgSimWordKind words_kind(Words words, size_t index) {
    return words.kinds ? (AlgSimWordKind)words.kinds[index] : words.kind;
}

/* The record, array, list or actor that a word owns, or NULL. */
static inline void *words_object(Words words, size_t index) {
    bool owns = element_of_kind(words_kind(words, index)) == ALGSIM_ELEMENT_OBJECT;
    return owns ? words.first[index].pointer : NULL;
}

void word_retain(AlgSimWord word, AlgSimWordKind kind);
/* A copy that only reads the original, which may be another thread's. Actors are copied too, each
 * once, and the copies last as long as the heap. */
void *object_import(AlgSim *sim, const void *object);
/* For a reference that no atomic block can need any more. */
void object_release_now(AlgSim *sim, void *object);

/* These copy the words, and not what the words own. */
void *array_duplicate(AlgSim *sim, const void *array);
void *list_duplicate(AlgSim *sim, const AlgSimList *list);
void list_free(AlgSim *sim, AlgSimList *list);
/* The target comes to share the items of a list that is about to be released. */
void list_assign(AlgSim *sim, AlgSimList *target, const AlgSimList *value, int line);

#endif
