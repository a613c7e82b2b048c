#define VECTOR_BYTES 16
#include "random/bulk_body.h"
