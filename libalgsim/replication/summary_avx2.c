#define VECTOR_BYTES 32
#include "replication/summary_body.h"
