/* The standard error of the compiler or of a simulation, read into places and messages. */
#ifndef CORE_PROBLEMS_H
#define CORE_PROBLEMS_H

#include "core/say.h"

enum { MOST_PROBLEMS = 200 };

typedef enum Gravity { GRAVITY_ERROR, GRAVITY_WARNING, GRAVITY_NOTE } Gravity;

typedef struct Problem {
    Gravity gravity;
    int line, column; /* from 1, in characters; 0 where the message has none */
    int width;
    GString *message;
} Problem;

/* Returns an array of Problem pointers, which owns them. */
GPtrArray *problems_read(const char *errors);

#endif
