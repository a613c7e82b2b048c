/* imprimeClientes: a row for each arrival at a centre, filled in as its events come. */
#include "engine/operations/operations.h"
#include "engine/state.h"
#include "replay/tables.h"
#include "report/wording.h"

#include <math.h>
#include <stdlib.h>

/* A time is NAN until it is known. */
typedef struct CustomerRow {
    int64_t customer;
    size_t class_id;
    double arrival, start, end, departure, service;
    double idle; /* of the servers, since the arrival before */
    Fate fate;
} CustomerRow;

/* Server time from 0. */
typedef struct ServerTime {
    double until, idle, on_duty;
} ServerTime;

typedef struct CentreTable {
    LIST(CustomerRow) rows;
    double idle_servers, servers_on_duty; /* since `now.until` */
    ServerTime now, at_arrival, at_departure;
} CentreTable;

/* The row that a visitor's events go to; `row` counts from 1, with 0 for none. */
typedef struct RowPlace {
    size_t centre, row;
} RowPlace;

typedef struct CustomerTables {
    const Model *model;
    size_t wanted;
    Arena arena;
    CentreTable *centres;
    LIST(RowPlace) places; /* by visitor */
    Indices changed;       /* centres whose servers must be counted again */
    size_t unfilled;       /* centres that may yet get rows */
    size_t present;        /* rows whose customers have not left */
} CustomerTables;

static void begin(void *state) {
    CustomerTables *tables = state;
    arena_reset(&tables->arena);
    *tables =
        (CustomerTables){.model = tables->model, .wanted = tables->wanted, .arena = tables->arena};
    tables->centres = NEW_ARRAY(&tables->arena, CentreTable, tables->model->centres.count);
    for (size_t i = 0; i < tables->model->centres.count; i++) {
        ARENA_PUSH(&tables->arena, tables->changed, i);
        tables->unfilled += tables->model->centres.items[i].visits.count > 0;
    }
}

static void add_row(CustomerTables *tables, CentreTable *table, const TraceEvent *event) {
    ARENA_PUSH(&tables->arena, table->rows,
               (CustomerRow){.customer = event->customer,
                             .fate = FATE_UNFINISHED,
                             .class_id = event->class_id,
                             .arrival = event->time,
                             .start = NAN,
                             .end = NAN,
                             .departure = NAN,
                             .service = NAN,
                             .idle = table->now.idle - table->at_arrival.idle});
    table->at_arrival = table->now;
    tables->present++;
    tables->unfilled -= table->rows.count == tables->wanted;
}

static void set_fate(CustomerTables *tables, CustomerRow *row, Fate fate) {
    if (row->fate == FATE_UNFINISHED) tables->present--;
    if (fate == FATE_UNFINISHED) tables->present++;
    row->fate = fate;
}

static void note_event(void *state, const Engine *engine, const TraceEvent *event, size_t visitor) {
    CustomerTables *tables = state;
    CentreTable *table = &tables->centres[event->centre];
    double passed = event->time - table->now.until;
    table->now = (ServerTime){event->time, table->now.idle + passed * table->idle_servers,
                              table->now.on_duty + passed * table->servers_on_duty};
    ARENA_PUSH(&tables->arena, tables->changed, event->centre);

    while (tables->places.count <= visitor)
        ARENA_PUSH(&tables->arena, tables->places, (RowPlace){0});
    RowPlace *place = &tables->places.items[visitor];
    if (event->kind == TRACE_ARRIVAL) {
        bool is_wanted = table->rows.count < tables->wanted && engine->phase != PHASE_FOLLOWING;
        if (is_wanted) add_row(tables, table, event);
        *place = (RowPlace){event->centre, is_wanted ? table->rows.count : 0};
    }
    if (!place->row || place->centre != event->centre) return;

    CustomerRow *row = &table->rows.items[place->row - 1];
    switch (event->kind) {
    case TRACE_START:
        if (isnan(row->start)) row->start = event->time;
        return;
    case TRACE_BLOCK: set_fate(tables, row, FATE_UNFINISHED); return;
    case TRACE_END:
        row->end = event->time;
        row->service = engine_time(engine, event->visitor->work);
        set_fate(tables, row, FATE_SERVED);
        break;
    case TRACE_UNBLOCK: set_fate(tables, row, FATE_SERVED); break;
    case TRACE_LOSS: set_fate(tables, row, FATE_LOST); break;
    case TRACE_ABANDON: set_fate(tables, row, FATE_ABANDONED); break;
    default: return;
    }
    row->departure = event->time;
    table->at_departure = table->now;
}

static bool count_servers(void *state, const Engine *engine) {
    CustomerTables *tables = state;
    LIST_EACH (index, tables->changed) {
        const CentreState *centre = &engine->centres[*index];
        int64_t overtime = centre->free < 0 && !centre->sharing ? -centre->free : 0;
        int64_t idle = centre->operations ? operations_idle_servers(centre) : centre->free;
        tables->centres[*index].idle_servers = idle > 0 ? (double)idle : 0;
        tables->centres[*index].servers_on_duty = (double)(centre->allowed + overtime);
    }
    tables->changed.count = 0;
    return tables->present || (tables->unfilled && engine->phase != PHASE_FOLLOWING);
}

typedef struct Totals {
    double gaps, service, wait, response, idle;
    double served, waited;
} Totals;

/* One centre's table on its way to the page. */
typedef struct Sheet {
    Page *page;
    const Model *model;
    const Centre *centre;
    const CentreTable *table;
    int decimals;
    bool has_idle_time;
    Totals totals;
} Sheet;

/* As few as show every time whole, and at most two, or what a usual gap or service needs. */
static int decimals_of(const CentreTable *table) {
    double services = 0, count = (double)table->rows.count;
    LIST_EACH (row, table->rows) services += isnan(row->service) ? 0 : row->service;
    double gaps = table->rows.items[table->rows.count - 1].arrival;
    double usual = (gaps > 0 && services > 0 ? fmin(gaps, services) : gaps + services) / count;
    int most = usual > 0 ? (int)fmin(fmax(2 - floor(log10(3 * usual)), 2), 15) : 0, decimals = 0;
    LIST_EACH (row, table->rows) {
        const double times[] = {row->arrival, row->start, row->end, row->departure, row->service};
        for (size_t i = 0; i < COUNT_OF(times); i++)
            while (decimals < most && fabs(remainder(times[i] * pow(10, decimals), 1)) > 1e-6)
                decimals++;
    }
    return decimals;
}

static const char *cell(const Sheet *sheet, double time) {
    return isnan(time) ? "-" : JOIN(sheet->page, "%.*f", sheet->decimals, time);
}

/* The clock is exact, so what is left of a difference of times is their rounding to doubles. */
static double wait_of(const CustomerRow *row) {
    if (row->fate == FATE_ABANDONED) return row->departure - row->arrival;
    double wait = row->end - row->arrival - row->service;
    return wait < 1e-15 * row->end ? 0 : wait;
}

static TableRow word_row(Sheet *sheet, const CustomerRow *row) {
    Page *page = sheet->page;
    const char *fates[] = {[FATE_UNFINISHED] = TR(page->language, "não saiu", "still in"),
                           [FATE_LOST] = TR(page->language, "perdido", "lost"),
                           [FATE_ABANDONED] = TR(page->language, "desistiu", "gave up")};
    double gap = row == sheet->table->rows.items ? NAN : row->arrival - row[-1].arrival;
    double response = row->fate == FATE_SERVED ? row->departure - row->arrival : NAN;
    Totals *totals = &sheet->totals;
    totals->gaps += isnan(gap) ? 0 : gap;
    totals->idle += row->idle;
    if (row->fate == FATE_SERVED) {
        totals->served++;
        totals->waited += wait_of(row) > 0;
        totals->service += row->service;
        totals->wait += wait_of(row);
        totals->response += response;
    }
    const char *class_name = sheet->centre->visits.count > 1 && row->class_id != NO_CLASS
                                 ? sheet->model->classes.items[row->class_id].name
                                 : NULL;
    const char *label = JOIN(page, "%lld%s%s", (long long)row->customer, class_name ? " " : "",
                             class_name ? text_fitted(&page->arena, class_name, 16) : "");
    return (TableRow){.cell = {
                          label,
                          cell(sheet, gap),
                          cell(sheet, row->arrival),
                          cell(sheet, row->service),
                          cell(sheet, row->start),
                          row->fate == FATE_ABANDONED
                              ? JOIN(page, "(%s)", cell(sheet, wait_of(row)))
                              : cell(sheet, wait_of(row)),
                          row->fate == FATE_SERVED ? cell(sheet, row->end) : fates[row->fate],
                          cell(sheet, response),
                          sheet->has_idle_time ? cell(sheet, row->idle) : NULL,
                      }};
}

/* From 0 until the last of the table's customers has left, or has come. */
static ServerTime span_of(const CentreTable *table) {
    return table->at_departure.until > table->at_arrival.until ? table->at_departure
                                                               : table->at_arrival;
}

static void print_rows(Sheet *sheet) {
    Page *page = sheet->page;
    Language language = page->language;
    Table table = {.titles.cell = {TR(language, "Nº", "No."), TR(language, "Intervalo", "Gap"),
                                   TR(language, "Chegada", "Arrival"),
                                   TR(language, "Serviço", "Service"),
                                   TR(language, "Início", "Start"), TR(language, "Espera", "Wait"),
                                   TR(language, "Fim", "End"), TR(language, "Sistema", "System"),
                                   TR(language, "Ócio", "Idle")}};
    LIST_EACH (row, sheet->table->rows) ARENA_PUSH(&page->arena, table.rows, word_row(sheet, row));
    Totals *totals = &sheet->totals;
    double later = span_of(sheet->table).idle - sheet->table->at_arrival.idle;
    totals->idle += later;
    if (sheet->has_idle_time && later > 0)
        ARENA_PUSH(&page->arena, table.rows,
                   (TableRow){.cell = {TR(language, "após", "after"), [8] = cell(sheet, later)}});
    ARENA_PUSH(&page->arena, table.rows,
               (TableRow){{"Total", cell(sheet, totals->gaps), NULL, cell(sheet, totals->service),
                           NULL, cell(sheet, totals->wait), NULL, cell(sheet, totals->response),
                           sheet->has_idle_time ? cell(sheet, totals->idle) : NULL},
                          .starts_group = true});
    page_table(page, &table);
}

static void print_averages(const Sheet *sheet) {
    Page *page = sheet->page;
    Language language = page->language;
    const Totals *totals = &sheet->totals;
    const struct {
        const char *label;
        double over, under;
        bool over_is_time, under_is_time;
    } averages[] = {
        {TR(language, "Tempo médio de espera", "Mean wait"), totals->wait, totals->served, true,
         false},
        {TR(language, "Probabilidade de espera", "Probability of waiting"), totals->waited,
         totals->served, false, false},
        {TR(language, "Probabilidade de servidor ocioso", "Probability of an idle server"),
         totals->idle, sheet->has_idle_time ? span_of(sheet->table).on_duty : 0, true, true},
        {TR(language, "Tempo médio de serviço", "Mean service time"), totals->service,
         totals->served, true, false},
        {TR(language, "Tempo médio entre chegadas", "Mean time between arrivals"), totals->gaps,
         (double)sheet->table->rows.count - 1, true, false},
        {TR(language, "Tempo médio de espera para os que esperam", "Mean wait of those who wait"),
         totals->wait, totals->waited, true, false},
        {TR(language, "Tempo médio do cliente no sistema", "Mean time in the system"),
         totals->response, totals->served, true, false}};
    Table table = {.titles.cell = {TR(language, "Destes clientes", "Of these customers"),
                                   TR(language, "Conta", "Working"),
                                   TR(language, "Valor", "Value")}};
    for (size_t i = 0; i < COUNT_OF(averages); i++) {
        double over = averages[i].over, under = averages[i].under;
        const char *working =
            JOIN(page, "%.*f / %.*f", averages[i].over_is_time ? sheet->decimals : 0, over,
                 averages[i].under_is_time ? sheet->decimals : 0, under);
        ARENA_PUSH(&page->arena, table.rows,
                   (TableRow){.cell = {averages[i].label, under > 0 ? working : NULL,
                                       under > 0 ? word_measured(page, over / under) : "-"}});
    }
    page_blank_line(page);
    page_table(page, &table);
}

static void print_centre(Page *page, const Replay *replay, const CustomerTables *tables,
                         size_t index) {
    const CentreTable *table = &tables->centres[index];
    const Centre *centre = &tables->model->centres.items[index];
    Sheet sheet = {page,
                   tables->model,
                   centre,
                   table,
                   decimals_of(table),
                   .has_idle_time =
                       centre->use != ALGSIM_USE_ACTORS &&
                       (isfinite(centre->servers) ||
                        (centre->servers_unknown && table->now.on_duty < 1e9 * table->now.until))};
    page_heading(page,
                 SAY(page, "Primeiros clientes de %s%s%s", "First customers at %s%s%s",
                     centre->name, *replay->unit ? SAY(page, ", em ", ", in ") : "", replay->unit));
    print_rows(&sheet);
    print_averages(&sheet);
    if (sheet.totals.served < (double)table->rows.count)
        page_note(page, "*",
                  SAY(page, "Os totais de serviço, espera e sistema contam só os atendidos.",
                      "The totals of service, wait and system count only those served."));
    if (table->rows.count < tables->wanted)
        page_note(page, "*",
                  SAY(page, "A primeira replicação teve só %zu chegada%s aqui.",
                      "The first replication had only %zu arrival%s here.", table->rows.count,
                      table->rows.count == 1 ? "" : "s"));
}

void customer_table_print(Page *page, const Replay *replay, size_t count) {
    CustomerTables tables = {.model = replay->recipe.run.model, .wanted = count};
    free(replay_run(replay, &(View){begin, note_event, count_servers, NULL}, &tables));
    bool has_rows = false;
    for (size_t i = 0; i < tables.model->centres.count; i++) {
        if (!tables.centres[i].rows.count) continue;
        print_centre(page, replay, &tables, i);
        has_rows = true;
    }
    if (!has_rows) {
        page_heading(page, TR(page->language, "Primeiros clientes", "First customers"));
        page_paragraph(page, SAY(page, "Ninguém chegou a um centro na primeira replicação.",
                                 "Nobody reached a centre in the first replication."));
    }
    page_blank_line(page);
    arena_free(&tables.arena);
}
