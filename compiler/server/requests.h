/* The protocol's answers about one document. */
#ifndef SERVER_REQUESTS_H
#define SERVER_REQUESTS_H

#include "server/positions.h"
#include "support/unit.h"

typedef struct Request {
    Unit unit; /* with the document's text, not yet scanned; its path is the URI */
    Positions positions;
    uint32_t offset; /* of the cursor */
    bool markdown;   /* the client shows it in hover help */
    bool nested;     /* the client takes an outline as a tree */
} Request;

json_t *answer_diagnostics(Request *request);
json_t *answer_hover(Request *request);
json_t *answer_completion(Request *request);
json_t *answer_definition(Request *request);
json_t *answer_symbols(Request *request);

#endif
