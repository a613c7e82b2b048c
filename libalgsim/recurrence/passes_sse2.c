#define VECTOR_BYTES 16
#include "recurrence/passes_body.h"
