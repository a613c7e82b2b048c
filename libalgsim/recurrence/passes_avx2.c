#define VECTOR_BYTES 32
#include "recurrence/passes_body.h"
