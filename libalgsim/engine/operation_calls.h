/* All that the engine knows of operations/, which is built on top of it. The calls for a centre are
 * made only where it has `operations`; operations/operations.h says what each does. */
#ifndef ENGINE_OPERATION_CALLS_H
#define ENGINE_OPERATION_CALLS_H

#include "engine/servers.h"

typedef struct OperationCalls {
    void (*open)(Engine *engine);
    void (*end_slice)(Engine *engine);
    void (*check_blocking)(Engine *engine);

    void (*dispatch)(Engine *engine, CentreState *centre);
    void (*review_early)(Engine *engine, CentreState *centre);
    void (*compare_lines)(Engine *engine, CentreState *centre); /* with FEATURE_JOCKEYING */
    bool (*is_gathering)(const Engine *engine, const CentreState *centre);
    void (*change_server)(Engine *engine, const Server *server);
    void (*trace_team)(Engine *engine, TraceKind kind, const CentreState *team, int64_t server);

    void (*let_go)(Engine *engine, Customer *customer, bool was_blocked);
    void (*withdraw)(Engine *engine, Customer *customer);
    Ticks (*wait_so_far)(const Engine *engine, const Customer *customer);
    size_t (*team_of)(const Engine *engine, const Customer *customer);
    int64_t (*batch_size)(const Engine *engine, const Customer *customer);
} OperationCalls;

#endif
