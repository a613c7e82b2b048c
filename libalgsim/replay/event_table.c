/* imprimeEventos: the engine's own state and future-event list, put in words after each event. */
#include "engine/customer.h"
#include "engine/operations/operations.h"
#include "engine/passive_queue.h"
#include "engine/process/messages.h"
#include "engine/process/process.h"
#include "engine/source.h"
#include "replay/tables.h"

#include <stdlib.h>

enum { MOST_FUTURE_EVENTS = 20, MOST_PLACES = 12, MOST_EFFECTS = 8, LONGEST_NAME = 40 };

typedef struct EventTable {
    Page *page; /* its stream is `text` */
    MemoryFile text;
    size_t wanted, printed;

    /* The event under way, from just before it happened. */
    const char *event;
    LIST(const char *) effects;
    size_t effect_count;
    bool told_of_window;
} EventTable;

static const char *name_of(Page *page, const char *name) {
    return text_fitted(&page->arena, name, LONGEST_NAME);
}

static const char *word_clock(Page *page, const Engine *engine, Ticks time) {
    if (time >= TICKS_FAR) return "∞";
    double clock = engine_time(engine, time);
    return JOIN(page, "%.*g", clock < 1e3 ? 6 : 10, clock);
}

static const char *word_process(Page *page, const Process *process) {
    return JOIN(page, "%s #%u", name_of(page, process->type->name), process->index + 1);
}

static const char *word_customer(Page *page, const Engine *engine, const Customer *customer) {
    if (customer->role == ROLE_VISITOR || customer->role == ROLE_HOLDER)
        return word_process(page, customer->process);
    return SAY(page, "cliente %.0f", "customer %.0f",
               *customer_number(engine, (Customer *)customer));
}

static const char *labelled(Page *page, const Model *model, TraceKind kind, const char *usual) {
    return model->event_labels[kind] ? name_of(page, model->event_labels[kind]) : usual;
}

static const char *word_arrival(Page *page, const Engine *engine, const Source *source) {
    const char *word =
        labelled(page, engine->model, TRACE_ARRIVAL, TR(page->language, "chegada", "arrival"));
    if (engine->model->single_queue) return word;
    return JOIN(page, "%s (%s)", word, name_of(page, source->name));
}

static const char *at_centre(Page *page, const char *what, const CentreState *centre,
                             const char *who) {
    return JOIN(page, "%s (%s%s%s)", what, name_of(page, centre->spec->name), who ? ", " : "",
                who ? who : "");
}

static const char *word_event(Page *page, const Engine *engine, EventKey key) {
    Language language = page->language;
    void *owner = events_owner(&engine->events, key);
    const Customer *customer = owner;
    const char *end = labelled(page, engine->model, TRACE_END, TR(language, "saída", "departure"));
    switch (event_kind(key)) {
    case EVENT_ARRIVAL: {
        const SourceState *source = owner;
        const char *arrival = word_arrival(page, engine, source->spec);
        return source->followed ? SAY(page, "%s ou nova taxa", "%s or new rate", arrival) : arrival;
    }
    case EVENT_END: {
        const CentreState *centre = customer->visits->centre;
        if (centre->features & FEATURE_SLICED && customer->remaining > centre->quantum)
            end = TR(language, "fim da fatia", "end of slice");
        if (centre->operations && operations_is_setting_up(engine, customer))
            end = TR(language, "fim do preparo", "end of set-up");
        return at_centre(page, end, centre, word_customer(page, engine, customer));
    }
    case EVENT_SHARED_END: return at_centre(page, end, owner, NULL);
    case EVENT_PATIENCE:
        return at_centre(page, TR(language, "fim da paciência", "end of patience"),
                         customer->visits->centre, word_customer(page, engine, customer));
    case EVENT_REVIEW:
        return at_centre(page, TR(language, "revisão da fila", "review of the queue"), owner, NULL);
    case EVENT_SHIFT: return at_centre(page, TR(language, "turno", "shift"), owner, NULL);
    case EVENT_FAILURE:
        return at_centre(page, TR(language, "falha", "failure"), servers_centre(owner), NULL);
    case EVENT_REPAIR:
        return at_centre(page, TR(language, "reparo", "repair"), servers_centre(owner), NULL);
    case EVENT_WAKE:
        return SAY(page, "fim do espere (%s)", "end of hold (%s)", word_process(page, owner));
    case EVENT_DEADLINE:
        return SAY(page, "fim do prazo (%s)", "deadline (%s)", word_process(page, owner));
    default: return TR(language, "quem saiu segue a sua rota", "those who left move on");
    }
}

static const char *word_ready(Page *page, const Process *process) {
    if (process->activity == ACTIVITY_NEW)
        return SAY(page, "começo (%s)", "start (%s)", word_process(page, process));
    return SAY(page, "retomada (%s)", "resumption (%s)", word_process(page, process));
}

/* The earliest events, in order. */
typedef struct Earliest {
    EventKey keys[MOST_FUTURE_EVENTS];
    size_t count;
} Earliest;

static bool is_before(EventKey a, EventKey b) {
    return a.time < b.time || (a.time == b.time && a.order < b.order);
}

/* A node of the tournament holds the earliest event below it, so most branches can be skipped. */
static void gather(const EventList *list, size_t parent, Earliest *earliest) {
    size_t first = 2 * parent + is_before(list->tree[2 * parent + 1], list->tree[2 * parent]);
    for (size_t side = 0; side < 2; side++) {
        size_t node = first ^ side, place = earliest->count;
        EventKey key = list->tree[node];
        if (key.time == TICKS_NEVER) return;
        if (place == MOST_FUTURE_EVENTS && !is_before(key, earliest->keys[--place])) return;
        if (node < list->room) {
            gather(list, node, earliest);
            continue;
        }
        earliest->count = place + 1;
        for (; place && is_before(key, earliest->keys[place - 1]); place--)
            earliest->keys[place] = earliest->keys[place - 1];
        earliest->keys[place] = key;
    }
}

/* Prints the lines of one term, which stands beside the first. */
typedef struct Lines {
    Page *page;
    const char *term;
    size_t count, most;
} Lines;

static void put_line(Lines *lines, const char *text) {
    if (lines->count < lines->most)
        page_definition(lines->page, lines->count ? "" : lines->term, text);
    lines->count++;
}

static void end_lines(const Lines *lines, size_t total, const char *if_none) {
    Page *page = lines->page;
    if (!total && if_none) page_definition(page, lines->term, if_none);
    if (total > lines->most)
        page_definition(page, "", SAY(page, "e mais %zu", "and %zu more", total - lines->most));
}

static void put_future(Lines *lines, const Engine *engine, Ticks time, const char *event) {
    put_line(lines, JOIN(lines->page, "t = %s: %s", word_clock(lines->page, engine, time), event));
}

/* Ready processes, and the next arrival of a lone source, are kept beside the engine's list. */
static void print_future(Page *page, const Engine *engine) {
    Earliest earliest = {.count = 0};
    size_t total = events_pending(&engine->events);
    if (total) gather(&engine->events, 1, &earliest);
    Lines lines = {page, TR(page->language, "  futuros", "  future"), 0, MOST_FUTURE_EVENTS};
    const Link *ready = engine->ready.next;
    Ticks lone = engine->lone_arrival;
    for (size_t i = 0; i <= earliest.count; i++) {
        EventKey key = i < earliest.count ? earliest.keys[i] : (EventKey){TICKS_NEVER, UINT64_MAX};
        for (; ready != &engine->ready && process_ready_goes_first(engine, key);
             ready = ready->next, total++)
            if (lines.count < lines.most)
                put_future(&lines, engine, engine->now, word_ready(page, (const Process *)ready));
        if (lone < key.time) {
            put_future(&lines, engine, lone, word_arrival(page, engine, engine->sources->spec));
            lone = TICKS_NEVER;
            total++;
        }
        if (i < earliest.count) put_future(&lines, engine, key.time, word_event(page, engine, key));
    }
    end_lines(&lines, total, TR(page->language, "nenhum", "none"));
}

static const char *word_centre_state(Page *page, const CentreState *centre) {
    int64_t serving = centre_serving(centre);
    int64_t waiting = centre->present - serving;
    const char *text = SAY(page, "%s: %lld em serviço, %lld na fila",
                           "%s: %lld in service, %lld queueing", name_of(page, centre->spec->name),
                           (long long)(serving - centre->blocked), (long long)waiting);
    if (centre->blocked)
        text =
            SAY(page, "%s, %lld em bloqueio", "%s, %lld blocked", text, (long long)centre->blocked);
    if (centre->repair.level)
        text = SAY(page, "%s, %lld em reparo", "%s, %lld under repair", text,
                   (long long)centre->repair.level);
    if (centre->features & FEATURE_SHIFTS && centre->allowed != INFINITE_SERVERS)
        text =
            SAY(page, "%s, turno de %lld", "%s, shift of %lld", text, (long long)centre->allowed);
    return text;
}

static const char *word_passive_state(Page *page, const Engine *engine, size_t index) {
    const PassiveQueue *queue = &engine->model->passive_queues.items[index];
    const Declaration *declared = &engine->model->declarations.items[queue->declaration];
    size_t count = engine->passive_queues[index].arrivals.count;
    if (queue->team) {
        const CentreState *team = &engine->teams[queue->team - engine->model->teams.items];
        return SAY(page, "%s: %lld em uso", "%s: %lld in use", name_of(page, queue->name),
                   (long long)operations_servers_in_use(team));
    }
    if (declared->kind == DECLARED_CHANNEL)
        return SAY(page, "%s: %zu no canal", "%s: %zu in the channel", name_of(page, queue->name),
                   count);
    const Semaphore *semaphore =
        &engine->processes->semaphores[declared->first + index - declared->first_queue];
    return SAY(page, "%s: valor %lld, %zu na fila", "%s: value %lld, %zu queueing",
               name_of(page, queue->name), (long long)semaphore->value, count);
}

/* A large model shows only the places where somebody is. */
static void print_state(Page *page, const Engine *engine) {
    const Model *model = engine->model;
    bool shows_all = model->centres.count + model->passive_queues.count <= MOST_PLACES;
    Lines lines = {page, TR(page->language, "  estado", "  state"), 0, MOST_PLACES};
    for (size_t i = 0; i < model->centres.count; i++)
        if (shows_all || engine->centres[i].present)
            put_line(&lines,
                     lines.count < lines.most ? word_centre_state(page, &engine->centres[i]) : "");
    for (size_t i = 0; i < model->passive_queues.count; i++)
        if (shows_all || engine->passive_queues[i].arrivals.count)
            put_line(&lines, lines.count < lines.most ? word_passive_state(page, engine, i) : "");
    end_lines(&lines, lines.count, shows_all ? NULL : TR(page->language, "vazio", "empty"));
}

static void note_effect(void *state, const Engine *engine, const TraceEvent *event,
                        size_t visitor) {
    (void)visitor;
    EventTable *table = state;
    Page *page = table->page;
    Language language = page->language;
    const char *verbs[] = {[TRACE_ARRIVAL] = TR(language, "chega a", "reaches"),
                           [TRACE_START] = TR(language, "entra em serviço em", "starts service at"),
                           [TRACE_END] = TR(language, "termina em", "finishes at"),
                           [TRACE_LOSS] = TR(language, "é perdido em", "is lost at"),
                           [TRACE_ABANDON] = TR(language, "desiste de", "gives up on"),
                           [TRACE_PREEMPTION] = TR(language, "volta à fila de", "queues again at"),
                           [TRACE_BLOCK] = TR(language, "fica bloqueado em", "is blocked at"),
                           [TRACE_UNBLOCK] = TR(language, "deixa", "leaves"),
                           [TRACE_JOCKEYING] =
                               TR(language, "troca a fila de", "changes line from")};
    if (!event->visitor || event->kind >= COUNT_OF(verbs) || !verbs[event->kind]) return;
    if (table->effect_count++ < MOST_EFFECTS)
        ARENA_PUSH(&page->arena, table->effects,
                   JOIN(page, "%s %s %s", word_customer(page, engine, event->visitor),
                        verbs[event->kind],
                        name_of(page, engine->model->centres.items[event->centre].name)));
}

static void print_effects(EventTable *table) {
    Lines lines = {table->page, "", 0, MOST_EFFECTS};
    LIST_EACH (effect, table->effects) put_line(&lines, *effect);
    end_lines(&lines, table->effect_count, NULL);
    table->effects.count = table->effect_count = 0;
}

static void tell_of_window(EventTable *table, const Engine *engine) {
    Page *page = table->page;
    if (table->told_of_window || engine->phase != PHASE_FOLLOWING ||
        engine_time(engine, engine->now) <= engine->sample->last_clock)
        return;
    table->told_of_window = true;
    page_blank_line(page);
    page_note(page, "*",
              SAY(page,
                  "A medição terminou em t = %.10g. A simulação continua só até que saiam os "
                  "clientes medidos.",
                  "Measuring ended at t = %.10g. The run goes on only until the measured "
                  "customers have left.",
                  engine->sample->last_clock));
}

static bool between_events(void *state, const Engine *engine) {
    EventTable *table = state;
    Page *page = table->page;
    EventKey next = engine->events.first;
    bool is_lone = engine->lone_arrival < next.time;
    bool is_ready = !is_lone && process_ready_goes_first(engine, next);
    bool is_listed = !is_lone && !is_ready && next.time != TICKS_NEVER;
    /* Those who finish together move on in steps of their own, which are part of the last end. */
    if (table->event && is_listed && event_kind(next) == EVENT_MOVE) return true;

    const char *clock = JOIN(page, "t = %s", word_clock(page, engine, engine->now));
    if (table->event) {
        tell_of_window(table, engine);
        page_blank_line(page);
        page_definition(page, SAY(page, "Evento %zu", "Event %zu", ++table->printed),
                        JOIN(page, "%s: %s", clock, table->event));
    } else {
        page_definition(page, TR(page->language, "Início", "Start"), clock);
    }
    print_effects(table);
    print_state(page, engine);
    print_future(page, engine);
    table->event = is_lone     ? word_arrival(page, engine, engine->sources->spec)
                   : is_ready  ? word_ready(page, (const Process *)engine->ready.next)
                   : is_listed ? word_event(page, engine, next)
                               : "";
    return table->printed < table->wanted;
}

static void begin(void *state) {
    EventTable *table = state;
    if (table->text.stream) free(memory_file_close(&table->text));
    *table = (EventTable){.page = table->page, .wanted = table->wanted};
    table->page->stream = memory_file_open(&table->text);
}

void event_table_print(Page *page, const Replay *replay, size_t count) {
    page_heading(page, SAY(page, "Primeiros eventos%s%s", "First events%s%s",
                           *replay->unit ? SAY(page, ", em ", ", in ") : "", replay->unit));
    FILE *stream = page->stream;
    EventTable table = {.page = page, .wanted = count};
    char *failure = replay_run(replay, &(View){begin, note_effect, between_events, NULL}, &table);
    page->stream = stream;
    char *text = memory_file_close(&table.text);
    fputs(text, stream);
    free(text);
    page_blank_line(page);
    if (table.printed < count) {
        page_note(page, "*",
                  failure ? SAY(page, "A primeira replicação parou aqui, com um erro.",
                                "The first replication stopped here, with an error.")
                          : SAY(page, "A primeira replicação terminou aqui.",
                                "The first replication ended here."));
        page_blank_line(page);
    }
    free(failure);
}
