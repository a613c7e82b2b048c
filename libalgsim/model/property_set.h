/* A set of AlgSimProperties. */
#ifndef MODEL_PROPERTY_SET_H
#define MODEL_PROPERTY_SET_H

#include <stdint.h>

typedef uint64_t PropertySet;
#define PROPERTY_BIT(property) ((PropertySet)1 << (property))

#endif
