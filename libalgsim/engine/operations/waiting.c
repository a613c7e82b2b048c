#include "engine/operations/waiting.h"

#include "engine/centre_steps.h"

static void count_queued(const Customer *customer, Operations *operations, int64_t change) {
    operations->in_queues += change;
    if (!operations->first_part) return;
    size_t fewer = customer->visits->queue->count - (change > 0);
    if (fewer + 1 == class_operations(customer->visits)->parts)
        operations->parts_short -= (size_t)change;
}

void waiting_add(Engine *engine, CentreState *centre, Customer *customer) {
    Operations *operations = centre->operations;
    Job *job = job_of(engine, customer);
    job->queued = engine->now;
    /* Only the last can change lines, and only before its service has begun. */
    if (operations->jockeying && customer->begun)
        link_prepend(&operations->by_age, &job->by_age);
    else
        link_append(&operations->by_age, &job->by_age);
    if (operations->ranks_waiting) {
        int64_t rank = disciplines[ALGSIM_DISCIPLINE_PRIORITY].rank(customer);
        job->by_priority.position = NOT_IN_HEAP;
        /* A batch or an assembly that has begun is never pushed out. */
        if (job->size == 1)
            heap_push(&operations->by_priority, &engine->arena,
                      (HeapEntry){-rank, INT64_MAX - job->serial, &job->by_priority});
    }
    if (job->state == JOB_RESUMING) {
        link_prepend(&centre->resumed, &customer->link);
    } else {
        join_queue(engine, centre, customer, centre->features);
        count_queued(customer, operations, 1);
    }
}

/* For one who has left its queue. */
static inline Customer *forget(Engine *engine, Operations *operations, Customer *customer) {
    Job *job = job_of(engine, customer);
    link_remove(&job->by_age);
    if (operations->ranks_waiting && job->by_priority.position != NOT_IN_HEAP)
        heap_remove(&operations->by_priority, job->by_priority.position);
    if (job->state == JOB_QUEUED) count_queued(customer, operations, -1);
    return customer;
}

void waiting_remove(Engine *engine, CentreState *centre, Customer *customer) {
    if (job_of(engine, customer)->state == JOB_RESUMING) {
        link_remove(&customer->link);
    } else {
        centre->discipline->remove(customer->visits->queue, customer);
        customer->visits->queue->count -= (centre->features & FEATURE_ORDERED) != 0;
    }
    forget(engine, centre->operations, customer);
}

static Customer *take_one(Engine *engine, CentreState *centre) {
    return forget(engine, centre->operations,
                  take_next(engine, centre, centre->features & FEATURE_ORDERED));
}

static Customer *take_part(Engine *engine, CentreState *centre, WaitQueue *queue) {
    queue->count--;
    return forget(engine, centre->operations, centre->discipline->take(engine, queue));
}

static void join_ring(const Engine *engine, Customer *leader, Customer *member) {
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

Customer *waiting_take(Engine *engine, CentreState *centre) {
    Operations *operations = centre->operations;
    if (!link_is_empty(&centre->resumed))
        return forget(engine, operations, link_pop(&centre->resumed));
    if (operations->first_part) return take_parts(engine, centre);
    Customer *leader = take_one(engine, centre);
    for (int64_t size = 1; size < operations->batch_limit && operations->in_queues; size++)
        join_ring(engine, leader, take_one(engine, centre));
    return leader;
}

int64_t waiting_width(const Engine *engine, const CentreState *centre) {
    const Customer *next = !link_is_empty(&centre->resumed) ? (const Customer *)centre->resumed.next
                           : centre->discipline->rank ? priority_queue_oldest(&centre->queue.ranked)
                                                      : (const Customer *)centre->queue.list.next;
    return job_of(engine, next)->width;
}

Customer *waiting_lowest(const Engine *engine, const CentreState *centre) {
    const Heap *heap = &centre->operations->by_priority;
    return heap->count ? customer_of(engine, CONTAINER_OF(heap->items->node, Job, by_priority))
                       : NULL;
}
