#define VECTOR_BYTES 64
#include "replication/summary_body.h"
