#define VECTOR_BYTES 64
#include "stats/slots_body.h"
