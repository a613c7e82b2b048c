#define VECTOR_BYTES 32
#include "stats/slots_body.h"
