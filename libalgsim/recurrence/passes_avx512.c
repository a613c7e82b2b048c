#define VECTOR_BYTES 64
#include "recurrence/passes_body.h"
