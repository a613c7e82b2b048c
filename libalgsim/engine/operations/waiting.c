#include "engine/operations/waiting.h"

void waiting_rank(Engine *engine, Operations *operations, Customer *customer) {
    Job *job = job_of(engine, customer);
    int64_t rank = discipline_rank(customer, 0);
    job->by_priority.position = NOT_IN_HEAP;
    /* A batch or an assembly that has begun is never pushed out. */
    if (job->size == 1)
        heap_push(&operations->by_priority, &engine->arena,
                  (HeapEntry){-rank, INT64_MAX - job->serial, &job->by_priority});
}

void waiting_add(Engine *engine, CentreState *centre, Customer *customer) {
    waiting_join(engine, centre, customer, job_of(engine, customer), centre->operations->traits);
}

void waiting_remove(Engine *engine, CentreState *centre, Customer *customer) {
    if (job_of(engine, customer)->state == JOB_RESUMING) {
        link_remove(&customer->link);
    } else {
        centre->discipline->remove(customer->visits->queue, customer);
        customer->visits->queue->count -= (centre->features & FEATURE_ORDERED) != 0;
    }
    waiting_forget(engine, centre->operations, customer, centre->operations->traits);
}

ALWAYS_INLINE Customer *take_member(Engine *engine, CentreState *centre) {
    return waiting_forget(engine, centre->operations,
                          take_next(engine, centre, centre->features & FEATURE_ORDERED),
                          centre->operations->traits | TRAIT_TOGETHER);
}

ALWAYS_INLINE Customer *take_part(Engine *engine, CentreState *centre, WaitQueue *queue) {
    queue->count--;
    return waiting_forget(engine, centre->operations, centre->discipline->take(engine, queue),
                          centre->operations->traits | TRAIT_TOGETHER);
}

static inline void join_ring(const Engine *engine, Customer *leader, Customer *member) {
    Job *first = job_of(engine, leader), *job = job_of(engine, member);
    job->leader = job->next = leader;
    job->previous = first->previous;
    first->previous = job_of(engine, first->previous)->next = member;
    first->size++;
}

static Customer *take_parts(Engine *engine, CentreState *centre) {
    const Operations *operations = centre->operations;
    size_t first = (size_t)(operations->first_part - centre->classes);
    Customer *leader = take_part(engine, centre, operations->first_part->queue);
    for (size_t i = 0; i < centre->class_count; i++)
        for (size_t taken = i == first; taken < operations->classes[i].parts; taken++)
            join_ring(engine, leader, take_part(engine, centre, centre->classes[i].queue));
    return leader;
}

Customer *waiting_take_several(Engine *engine, CentreState *centre) {
    const Operations *operations = centre->operations;
    if (operations->first_part) return take_parts(engine, centre);
    Customer *leader = take_member(engine, centre);
    for (int64_t size = 1; size < operations->batch_limit && operations->in_queues; size++)
        join_ring(engine, leader, take_member(engine, centre));
    return leader;
}

Customer *waiting_lowest(const Engine *engine, const CentreState *centre) {
    const Heap *heap = &centre->operations->by_priority;
    return heap->count ? customer_of(engine, CONTAINER_OF(heap->items->node, Job, by_priority))
                       : NULL;
}
