#include "engine/process/deadlock.h"

#include "engine/process/actors.h"
#include "engine/process/joins.h"
#include "engine/process/messages.h"
#include "engine/process/process.h"
#include "engine/process/reachable.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LISTED = 200 };

/* Where a chain of calls to actors goes on from this process, or NULL. */
static Process *next_in_calls(const Process *process) {
    if (process->activity == ACTIVITY_IN_MAILBOX) return actors_handler_ahead(process);
    return process->is_calling ? process->object : NULL;
}

/* Waiting for an actor is as normal as waiting for a condition, except in a cycle of calls. */
static void find_cycles_of_calls(const Processes *processes) {
    if (!processes->messages_sent) return;
    uint32_t *reached_from = memory_zeroed(processes->all.count, sizeof *reached_from);
    LIST_EACH (process, processes->all) (*process)->is_in_cycle = false;
    LIST_EACH (first, processes->all) {
        Process *at = *first;
        uint32_t mark = at->index + 1;
        for (; at && !reached_from[at->index]; at = next_in_calls(at))
            reached_from[at->index] = mark;
        if (!at || reached_from[at->index] != mark) continue;
        for (; at && !at->is_in_cycle; at = next_in_calls(at)) at->is_in_cycle = true;
    }
    free(reached_from);
}

static bool is_stuck(const Process *process) {
    return process->activity == ACTIVITY_ACQUIRING || process->activity == ACTIVITY_AT_CENTRE ||
           process->activity == ACTIVITY_JOINING_FIRST ||
           (process->activity == ACTIVITY_JOINING &&
            (!process->is_calling || process->is_in_cycle));
}

static bool holds_something(const Process *process) {
    return process->servers || (process->belongings && process->belongings->taken);
}

static void print_declared(FILE *out, const Model *model, DeclarationKind kind, size_t index) {
    LIST_EACH (declared, model->declarations) {
        if (declared->kind != kind || index - declared->first >= declared->count) continue;
        fputs(declared->name, out);
        if (declared->is_array) fprintf(out, "[%zu]", index - declared->first + 1);
    }
}

static void print_units(FILE *out, const Engine *engine, const Semaphore *semaphore,
                        int64_t count) {
    print_declared(out, engine->model, DECLARED_SEMAPHORE,
                   (size_t)(semaphore - engine->processes->semaphores));
    if (count != 1) fprintf(out, " (%" PRId64 ")", count);
}

static void print_name(FILE *out, const Process *process) {
    fprintf(out, "%s #%" PRIu32, process->type->name, process->index + 1);
}

static void print_holdings(FILE *out, const Engine *engine, const Process *process) {
    Language language = engine->sim->language;
    if (!holds_something(process)) {
        fputs(TR(language, " não tem nada", " holds nothing"), out);
        return;
    }
    const char *separator = TR(language, " tem ", " holds ");
    for (const Customer *holder = process->servers; holder;
         holder = (Customer *)holder->link.next) {
        fprintf(out, "%s%s", separator, holder->visits->centre->spec->name);
        separator = ", ";
    }
    for (const Taken *taken = process->belongings ? process->belongings->taken : NULL; taken;
         taken = taken->next, separator = ", ") {
        fputs(separator, out);
        print_units(out, engine, taken->semaphore, taken->count);
    }
}

static void print_wait(FILE *out, const Engine *engine, const Process *process) {
    static const char *const operations[] = {[ACTIVITY_JOINING] = "junte",
                                             [ACTIVITY_AT_CENTRE] = "requisite",
                                             [ACTIVITY_ACQUIRING] = "adquira",
                                             [ACTIVITY_SENDING] = "envie",
                                             [ACTIVITY_RECEIVING] = "receba",
                                             [ACTIVITY_AWAITING] = "aguarde",
                                             [ACTIVITY_JOINING_FIRST] = "junte_primeiro",
                                             [ACTIVITY_ON_CONDITION] = "aguarde",
                                             [ACTIVITY_SIGNALLING] = "sinalize",
                                             [ACTIVITY_IN_MAILBOX] = NULL};
    Language language = engine->sim->language;
    const char *operation = operations[process->activity];
    fputs(TR(language, " e espera por ", " and waits for "), out);
    if (process->activity == ACTIVITY_HOLDING) {
        fputs(spelt(language, "desperte"), out);
        operation = "espere";
    } else if (process->activity == ACTIVITY_JOINING) {
        print_name(out, process->object);
        if (process->is_calling) operation = TR(language, "uma chamada", "a call");
    } else if (process->activity == ACTIVITY_JOINING_FIRST) {
        for (const AwaitedTask *each = process->object; each; each = each->next) {
            print_name(out, each->task);
            if (each->next) fputs(TR(language, " ou ", " or "), out);
        }
    } else if (process->activity == ACTIVITY_IN_MAILBOX) {
        if (actors_handler_ahead(process))
            print_name(out, actors_handler_ahead(process));
        else
            fputs(TR(language, "um comportamento que a aceite", "a behaviour that accepts it"),
                  out);
        operation = TR(language, "uma caixa de mensagens", "a mailbox");
    } else if (process->activity == ACTIVITY_ACQUIRING) {
        print_units(out, engine, process->object, process->value);
    } else if (process->activity == ACTIVITY_AWAITING ||
               process->activity == ACTIVITY_ON_CONDITION) {
        fputs(TR(language, "uma condição", "a condition"), out);
    } else if (process->activity == ACTIVITY_SIGNALLING) {
        fputs(engine->model->centres.items[process->value].name, out);
    } else if (process->activity == ACTIVITY_AT_CENTRE) {
        const Customer *customer = process->object;
        fputs(engine->model->centres.items[process->value].name, out);
        if (customer->role == ROLE_VISITOR) operation = "visite";
        if (engine->model->centres.items[process->value].use == ALGSIM_USE_MONITOR)
            operation = TR(language, "uma chamada", "a call");
    } else {
        print_declared(out, engine->model, DECLARED_CHANNEL,
                       (size_t)((Channel *)process->object - engine->processes->channels));
    }
    fprintf(out, TR(language, ", em %s", ", in %s"), spelt(language, operation));
}

/* Besides the stuck, those that they may be waiting for. */
static bool is_involved(const Process *process) {
    if (process->activity == ACTIVITY_ENDED) return false;
    return is_stuck(process) || holds_something(process) ||
           (process->belongings && !link_is_empty(&process->belongings->joiners));
}

/* `can_run` is by process, or NULL where none can. */
static const char *list_waiters(Engine *engine, const bool *can_run) {
    Language language = engine->sim->language;
    const char *file = engine->sim->program->file ? engine->sim->program->file : "algsim";
    char *text;
    size_t size, listed = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) memory_exhausted();
    LIST_EACH (process, engine->processes->all) {
        if ((can_run && can_run[(*process)->index]) || !is_involved(*process) ||
            ++listed > MOST_LISTED)
            continue;
        fprintf(out, "\n%s:%d: %s: ", file, (*process)->line, TR(language, "nota", "note"));
        print_name(out, *process);
        print_holdings(out, engine, *process);
        print_wait(out, engine, *process);
    }
    if (listed > MOST_LISTED)
        fprintf(
            out,
            TR(language, "\n%s: nota: e mais %zu processos", "\n%s: note: and %zu more processes"),
            file, listed - MOST_LISTED);
    if (fclose(out) != 0) memory_exhausted();
    const char *kept = arena_printf(&engine->arena, "%s", text);
    free(text);
    return kept;
}

void deadlock_check(Engine *engine) {
    if (!engine->processes) return;
    find_cycles_of_calls(engine->processes);
    LIST_EACH (process, engine->processes->all)
        if (is_stuck(*process))
            FAIL(engine->sim, (*process)->line,
                 "impasse (deadlock) no instante %.10g: não há evento pendente, e há processos que "
                 "esperariam para sempre%s",
                 "deadlock at time %.10g: no event is pending, and some processes would wait for "
                 "ever%s",
                 engine_time(engine, engine->now), list_waiters(engine, NULL));
}

void deadlock_check_among_running(Engine *engine) {
    if (!engine->processes || engine->closed_by_program) return;
    find_cycles_of_calls(engine->processes);
    bool *can_run = NULL;
    LIST_EACH (process, engine->processes->all) {
        if (!is_stuck(*process)) continue;
        if (!can_run) can_run = reachable_processes(engine);
        if (can_run[(*process)->index]) continue;
        const char *waiters = list_waiters(engine, can_run);
        free(can_run);
        FAIL(engine->sim, (*process)->line,
             "impasse (deadlock) visto no instante %.10g: nada do que ainda pode correr libera "
             "estes "
             "processos, que esperariam para sempre%s",
             "deadlock seen at time %.10g: nothing that can still run releases these processes, "
             "which would wait for ever%s",
             engine_time(engine, engine->now), waiters);
    }
    free(can_run);
}

void deadlock_check_at_times(Engine *engine, int64_t events) {
    enum { EVENTS_PER_ITEM = 64 };
    Processes *processes = engine->processes;
    if (!processes || (processes->until_deadlock_check -= events) > 0) return;
    const Model *model = engine->model;
    size_t items =
        processes->all.count + engine->events.room + model->semaphore_count + model->channel_count;
    processes->until_deadlock_check = EVENTS_PER_ITEM * (int64_t)items;
    deadlock_check_among_running(engine);
}
