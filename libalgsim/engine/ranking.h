/* Customers sorted by rank. Those of one rank who come in a row share one entry of a heap, so a few
 * levels of priority cost O(1) however long the queue, and any number O(log n). */
#ifndef ENGINE_RANKING_H
#define ENGINE_RANKING_H

#include "engine/state.h"

/* Which of two customers of one rank comes out first. */
typedef enum Tie { TIE_OLDER, TIE_NEWER } Tie;

/* Behind the others of its rank; under TIE_NEWER, a ranking must be read with ranking_newest. */
void ranking_add(Engine *engine, Ranking *ranking, Customer *customer, int64_t rank, Tie tie);
/* Before the others of its rank. */
void ranking_add_ahead(Engine *engine, Ranking *ranking, Customer *customer, int64_t rank);
void ranking_remove(Ranking *ranking, Customer *customer);

/* Of the lowest rank, in a ranking that is not empty. */
static inline int64_t ranking_lowest(const Ranking *ranking) { return ranking->heap.items[0].key; }
static inline Customer *ranking_oldest(const Ranking *ranking) {
    return CONTAINER_OF(ranking->heap.items[0].node, Customer, node);
}
static inline Customer *ranking_newest(const Ranking *ranking) {
    return (Customer *)ranking_oldest(ranking)->link.previous;
}

#endif
