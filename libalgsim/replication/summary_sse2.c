#define VECTOR_BYTES 16
#include "replication/summary_body.h"
