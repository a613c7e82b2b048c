/* The animation's diagram: a model in; its boxes and arrows out, few enough to be drawn. */
#ifndef REPLAY_BOXES_H
#define REPLAY_BOXES_H

#include "model/model.h"
#include "report/page.h"

/* A group stands for several centres, semaphores or channels, and shows only a count. */
#define BOX_KINDS(X) /* id, its name in the page's script */                                       \
    X(EXIT, "exit")                                                                                \
    X(LOSS, "loss")                                                                                \
    X(SOURCE, "source")                                                                            \
    X(CENTRE, "centre")                                                                            \
    X(GROUP, "group")                                                                              \
    X(PROCESS, "process")                                                                          \
    X(SEMAPHORE, "semaphore")                                                                      \
    X(TEAM, "team")                                                                                \
    X(CHANNEL, "channel")
#define AS_BOX_KIND(id, name) BOX_##id,
typedef enum BoxKind { BOX_KINDS(AS_BOX_KIND) } BoxKind;

typedef struct Box {
    BoxKind kind;
    const char *name;
    size_t index;                 /* of its centre, or in Model.passive_queues */
    const AlgSimProcess *process; /* NULL in the box of all the other processes */
} Box;

enum { MOST_PLACE_BOXES = 36, MOST_SOURCE_BOXES = 8, MOST_PROCESS_BOXES = 12 };
enum { MOST_BOXES = 2 + MOST_PLACE_BOXES + MOST_SOURCE_BOXES + MOST_PROCESS_BOXES + 3 };

/* The first two boxes are BOX_EXIT and BOX_LOSS. All is in the page's arena. */
typedef struct Boxes {
    Page *page;
    const Model *model;
    LIST(Box) list;
    size_t *of_source, *of_centre, *of_passive_queue;
    bool has_arrow[MOST_BOXES][MOST_BOXES];
    size_t grouped; /* sources and places that have no box of their own */
} Boxes;

void boxes_make(Boxes *boxes, Page *page, const Model *model);
/* Adds a box at the first process of each type. */
size_t boxes_of_process(Boxes *boxes, const AlgSimProcess *type);

#endif
