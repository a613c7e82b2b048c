#include "engine/process/actors.h"

#include "engine/centre_steps.h"
#include "engine/process/launches.h"
#include "engine/process/process.h"
#include "engine/process/resources.h"
#include "runtime/object.h"
#include "runtime/variables.h"

/* A queue for each method, so that messages which are not accepted cost nothing to pass over. */
typedef struct Mailbox {
    int64_t length;
    Link queues[];
} Mailbox;

static const AlgSimMethod *method_of(const Process *message) {
    return (const AlgSimMethod *)message->type;
}

static Actor *addressee(const Process *message) {
    return actor_of(((AlgSimWord *)message->saved)->pointer);
}

static size_t centre_of(const Engine *engine, const Actor *actor) {
    return engine->spans[actor->head.layout->centre].first;
}

static void count_actor(AlgSim *sim, AlgSimWord *fields, int change) {
    Engine *engine = sim->engine;
    const Actor *actor = actor_of(fields);
    CentreState *centre = &engine->centres[centre_of(engine, actor)];
    integral_move(&centre->duty, engine->now, change);
    /* One in a cycle is freed some time after its life ended. */
    if (change < 0 && actor->released < engine->now)
        accumulator_add_level(&engine->accumulator, centre->spec->row, SUM_DUTY_TIME,
                              actor->released, engine->now, -1);
}

void actors_init(Engine *engine) {
    AlgSim *sim = engine->sim;
    for (size_t i = 0; i < engine->model->centres.count; i++) {
        CentreState *centre = &engine->centres[i];
        if (centre->spec->use != ALGSIM_USE_ACTORS) continue;
        /* With no server ever free, the centre itself starts nobody. */
        centre->allowed = centre->free = centre->duty.level = 0;
        heap_of(sim)->count_actor = count_actor;
        sim->heap->now = &engine->now;
    }
    if (sim->heap)
        LIST_EACH (made, sim->heap->actor_copies) count_actor(sim, made->copy, 1);
}

static bool accepts(const Actor *actor, const Process *message) {
    const uint8_t *accepted_in = method_of(message)->accepted_in;
    return !accepted_in || accepted_in[actor->behaviour];
}

static size_t mailbox_words(const AlgSimMethod *method) {
    return (sizeof(Mailbox) + (size_t)method->count * sizeof(Link)) / sizeof(AlgSimWord);
}

static void put_in_mailbox(Engine *engine, Actor *actor, Process *message) {
    const AlgSimMethod *method = method_of(message);
    if (!actor->mailbox) {
        actor->mailbox = (Mailbox *)heap_take_cell(engine->sim, mailbox_words(method));
        for (int64_t i = 0; i < method->count; i++) link_init(&actor->mailbox->queues[i]);
    }
    actor->mailbox->length++;
    link_append(&actor->mailbox->queues[method->number], &message->link);
    message->activity = ACTIVITY_IN_MAILBOX;
    message->since = engine->now;
}

static void take_from_mailbox(Engine *engine, Actor *actor, Process *message) {
    link_remove(&message->link);
    if (--actor->mailbox->length) return;
    heap_return_cell(engine->sim, actor->mailbox, mailbox_words(method_of(message)));
    actor->mailbox = NULL;
}

static void start_holder(Engine *engine, Customer *holder) {
    CentreState *centre = holder->visits->centre;
    link_remove(&holder->link);
    centre->free++;
    start(engine, centre, holder, centre->features);
    announce(engine, centre, centre->features);
}

static void handle(Engine *engine, Actor *actor, Process *message) {
    actor->handler = message;
    start_holder(engine, message->object);
    message->activity = ACTIVITY_NEW; /* and starting its holder has put it among the ready */
}

static void count_as_served(CentreState *centre, int64_t change) {
    centre->present += change;
    centre->serving += change;
}

void actors_add_holder(Engine *engine, Process *message) {
    size_t centre = centre_of(engine, addressee(message));
    message->lacks_holder = false;
    count_as_served(&engine->centres[centre], -1);
    start_holder(engine, resources_add_holder(engine, message, NULL, centre, message->line));
}

void actors_post(Engine *engine, Process *message, int line) {
    Actor *actor = addressee(message);
    CentreState *centre = &engine->centres[centre_of(engine, actor)];
    Customer *sender = engine->running ? process_customer(engine->running) : NULL;
    int64_t serial = ++engine->processes->messages_sent;
    bool is_taken = !actor->handler && accepts(actor, message);
    /* It starts in this instant, so its holder can wait until then, unless somebody follows the
     * centre or encerre() may come first. That halves the memory of messages to very many actors.
     */
    if (is_taken && !sender && !engine->model->may_close &&
        !(centre->features & (FEATURE_TRACED | FEATURES_WATCHED))) {
        actor->handler = message;
        message->lacks_holder = true;
        count_as_served(centre, 1);
        return;
    }
    resources_add_holder(engine, message, sender, centre_index(engine, centre), line);
    link_remove(&message->link);
    message->value = serial;
    if (is_taken)
        handle(engine, actor, message);
    else
        put_in_mailbox(engine, actor, message);
}

static void check_addressee(AlgSim *sim, const AlgSimMethod *method, const AlgSimWord *arguments,
                            int line) {
    if (!arguments->pointer)
        FAIL(sim, line, "'%s' não tem destino: esta variável ainda não recebeu um ator de ative",
             "'%s' has nowhere to go: this variable has not yet been given an actor by ative",
             method->process.name);
}

static Process *post(Engine *engine, const AlgSimMethod *method, const AlgSimWord *arguments,
                     int line) {
    Process *message = process_activate(engine, &method->process, arguments, line);
    actors_post(engine, message, line);
    return message;
}

void algsim_actor_send(AlgSim *sim, const AlgSimMethod *method, const AlgSimWord *arguments,
                       int line) {
    check_addressee(sim, method, arguments, line);
    if (sim->engine)
        post(sim->engine, method, arguments, line);
    else
        launches_add(sim, &method->process, arguments, line);
}

SUSPENDS int64_t algsim_actor_call(AlgSim *sim, const AlgSimMethod *method,
                                   const AlgSimWord *arguments, int line) {
    Process *process = process_running(sim, line);
    check_addressee(sim, method, arguments, line);
    Process *message = post(sim->engine, method, arguments, line);
    process->is_calling = true;
    return process_join(sim->engine, process, message, line);
}

static void handle_next(Engine *engine, Actor *actor, int64_t method_count) {
    Process *oldest = NULL;
    for (int64_t i = 0; actor->mailbox && i < method_count; i++) {
        const Link *queue = &actor->mailbox->queues[i];
        Process *first = link_is_empty(queue) ? NULL : (Process *)queue->next;
        if (first && accepts(actor, first) && (!oldest || first->value < oldest->value))
            oldest = first;
    }
    actor->handler = NULL;
    if (!oldest) return;
    take_from_mailbox(engine, actor, oldest);
    handle(engine, actor, oldest);
}

void algsim_actor_reply(AlgSim *sim, AlgSimWord *fields, int64_t reply) {
    Engine *engine = sim->engine;
    Process *message = engine->running;
    Actor *actor = actor_of(fields);
    if (message->belongings && !link_is_empty(&message->belongings->joiners)) {
        Process *caller = (Process *)message->belongings->joiners.next;
        process_end_join(engine, caller, true);
        caller->value = reply;
    } else {
        variables_release_word(sim, (AlgSimWord){reply},
                               (AlgSimWordKind)method_of(message)->reply_kind);
    }
    CentreState *centre = &engine->centres[centre_of(engine, actor)];
    centre->free--;
    resources_release(engine, resources_take_holder(message, centre));
    handle_next(engine, actor, method_of(message)->count);
}

void algsim_actor_become(AlgSimWord *actor, int64_t behaviour) {
    actor_of(actor)->behaviour = (uint32_t)behaviour;
}

Process *actors_handler_ahead(const Process *message) { return addressee(message)->handler; }

void actors_withdraw(Engine *engine, Process *message) {
    take_from_mailbox(engine, addressee(message), message);
    centre_withdraw(engine, message->object);
    customer_free(engine, message->object);
    process_discard(engine, message);
}
