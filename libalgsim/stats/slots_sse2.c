#define VECTOR_BYTES 16
#include "stats/slots_body.h"
