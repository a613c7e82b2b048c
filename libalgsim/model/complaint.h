/* How a rule words its refusal. */
#ifndef MODEL_COMPLAINT_H
#define MODEL_COMPLAINT_H

#include "model/rules.h"

/* An expression that is always false. */
#define COMPLAIN(why, portuguese, english, ...)                                                    \
    (snprintf((why)->text, sizeof(why)->text, TR((why)->language, portuguese, english),            \
              ##__VA_ARGS__),                                                                      \
     false)

bool range_holds(Range range, double value);
extern const Range property_ranges[];

#endif
