/* One queue run under the conventions of SMPL (MacDougall, 1987): its generator, its floating-point
 * clock, its stopping rule and its statistics. A model goes in; the line of SMPL's report comes
 * out. */
#ifndef SMPL_SMPL_H
#define SMPL_SMPL_H

#include "model/model.h"
#include "model/rules.h"
#include "stats/results.h"

enum { SMPL_STREAMS = 15 }; /* numbered from 1 */

typedef struct SmplRequest {
    const Model *model;
    int stream;
    double horizon;                         /* INFINITY when not set */
    double warmup, customers, replications; /* SMPL has none: 0, INFINITY and 1 */
    int64_t max_present;
    _Atomic double *progress; /* 0 to 1; or NULL */
} SmplRequest;

/* False, with the cause in the complaint, where SMPL has no equivalent program. */
bool smpl_applies(Complaint *why, const SmplRequest *request);
/* Fails with that cause where it does not apply. */
SmplFigures smpl_run(AlgSim *sim, const SmplRequest *request);

#endif
