#define VECTOR_BYTES 32
#include "random/bulk_body.h"
