/* The work of a job: how much it needs, and how far it has come. */
#include "engine/operations/job_steps.h"

Ticks job_draw_longest(Engine *engine, CentreState *centre, Customer *leader) {
    Operations *operations = centre->operations;
    CentreState *staff = job_of(engine, leader)->staff;
    Ticks longest = 0;
    operations->drawn.count = 0;
    EACH_MEMBER (member, engine, leader, TRAIT_TOGETHER) {
        ValueSampler *sampler = service_for(engine, staff, member);
        bool is_drawn = false;
        LIST_EACH (drawn, operations->drawn) is_drawn |= *drawn == sampler;
        if (is_drawn) continue;
        engine->has_read_customer = false;
        longest = ticks_max(longest, sampler_ticks(engine, sampler, &centre->owner, member));
        if (!engine->has_read_customer || operations->first_part)
            ARENA_PUSH(&engine->arena, operations->drawn, sampler);
    }
    return longest;
}

void job_change_demand(Engine *engine, CentreState *centre, Customer *leader, Job *job,
                       ValueSampler *sampler) {
    Ticks demand = draw_service(engine, centre, leader, job, sampler, TRAIT_TOGETHER),
          left = demand;
    if (job->demand) left = (Ticks)((__int128)demand * leader->remaining / job->demand);
    leader->work += left - leader->remaining;
    leader->remaining = left;
    job->demand = demand;
}

void job_start(Engine *engine, CentreState *centre, CentreState *staff, Customer *leader) {
    start_job(engine, centre, staff, leader, centre->operations->traits);
}

Ticks job_progress(const Engine *engine, const Customer *leader) {
    return job_of(engine, leader)->state == JOB_WORKING
               ? ticks_max(engine->now - leader->since - leader->visits->centre->switch_time, 0)
               : 0;
}

Ticks operations_wait_so_far(const Engine *engine, const Customer *customer) {
    const Customer *leader = job_of(engine, customer)->leader;
    Ticks done = job_of(engine, leader)->drawn_from ? leader->work - leader->remaining : 0;
    return engine->now - customer->arrived - done - job_progress(engine, leader);
}

int64_t operations_batch_size(const Engine *engine, const Customer *customer) {
    return job_of(engine, job_of(engine, customer)->leader)->size;
}

bool operations_is_setting_up(const Engine *engine, const Customer *customer) {
    return job_of(engine, job_of(engine, customer)->leader)->state == JOB_SETTING_UP;
}
