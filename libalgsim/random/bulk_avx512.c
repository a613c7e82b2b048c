#define VECTOR_BYTES 64
#include "random/bulk_body.h"
