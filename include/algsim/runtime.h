/* What the language itself needs at run time: texts, arrays, escreva and failed checks. */
#ifndef ALGSIM_RUNTIME_H
#define ALGSIM_RUNTIME_H

#include "algsim/types.h"

#endif
