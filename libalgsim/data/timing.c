/* A column of a table goes in; its times come out. The hard cells are 2:30, which may be hours or
 * minutes, and 03/04, which may be March or April. */
#include "data/cell.h"
#include "data/table.h"

#include <math.h>
#include <string.h>

#define FAIL_CELL(timing, row, portuguese, english, ...)                                           \
    table_fail((timing)->sim, (timing)->table, row, 0,                                             \
               TR((timing)->sim->language, portuguese, english), ##__VA_ARGS__)

typedef struct Timing {
    AlgSim *sim;
    const DataTable *table;
    Date date; /* the latest, whose midnight is known */
    double midnight;
} Timing;

static bool is_zero(const char *cell) { return !cell[strspn(cell, "0")]; }

/* The first row that shows what the column holds, or the count of rows. */
static size_t first_telling_row(const DataTable *table) {
    size_t row = 0;
    CellTime time;
    for (; row < table->rows.count; row++) {
        const char *cell = table_cell(table, row, 0);
        if (!is_zero(cell) && (!table_is_labelled(table, row) || cell_time(cell, &time))) break;
    }
    return row;
}

bool table_has_times(const DataTable *table) {
    size_t row = first_telling_row(table);
    CellTime time;
    return row < table->rows.count && cell_time(table_cell(table, row, 0), &time);
}

static double midnight_of(Timing *timing, Date date, size_t row) {
    if (date.month && date_equals(date, timing->date)) return timing->midnight;
    const Calendar *calendar = &timing->table->calendar;
    if (calendar_is_ambiguous(calendar, date))
        FAIL_CELL(
            timing, row,
            "a data %02d/%02d é ambígua: o dia pode vir antes ou depois do mês; termine o "
            "título da coluna das datas com (dd/mm) ou (mm/dd), ou escreva-as como 2024-12-31",
            "the date %02d/%02d is ambiguous: the day may come before or after the month; end "
            "the heading of the dates with (dd/mm) or (mm/dd), or write them as 2024-12-31",
            date.month, date.day);
    timing->date = date;
    timing->midnight = date.month ? calendar_midnight(calendar, date) : NAN;
    if (isnan(timing->midnight))
        FAIL_CELL(timing, row,
                  "a data desta linha não existe, ou não tem o dia e o mês na ordem das outras",
                  "this row's date does not exist, or has its day and month in another order than "
                  "the rest");
    if (calendar_needs_year(calendar, date))
        FAIL_CELL(timing, row, "sem o ano, não se sabe quantos dias há entre as datas; escreva-o",
                  "without the year, the days between the dates are unknown; write it");
    return timing->midnight;
}

static bool heading_starts_with(const DataTable *table, const char *const *words, size_t count) {
    const char *heading = table->columns.items[0].heading;
    CellWord word = cell_word(&heading);
    bool is_named = false;
    for (size_t i = 0; i < count; i++) is_named |= !strcmp(word.text, words[i]);
    return is_named;
}

bool table_heads_clock(const DataTable *table) {
    static const char *const words[] = {"hora",    "horario", "inicio",    "fim",      "termino",
                                        "chegada", "entrada", "saida",     "start",    "end",
                                        "finish",  "arrival", "departure", "instante", "timestamp"};
    return heading_starts_with(table, words, COUNT_OF(words));
}

bool table_heads_duration(const DataTable *table) {
    static const char *const words[] = {
        "duracao",  "tempo",  "servico", "espera", "permanencia", "paciencia", "intervalo",
        "duration", "length", "service", "wait",   "stay",        "patience",  "interval"};
    return heading_starts_with(table, words, COUNT_OF(words));
}

/* Whether the heading, and times that mostly grow, show 8:30 to be a time of day. */
static bool looks_like_clock(const DataTable *table, const double *times) {
    size_t rises = 0, falls = 0;
    for (size_t row = 1; row < table->rows.count; row++) {
        rises += times[row] > times[row - 1];
        falls += times[row] < times[row - 1];
    }
    return table_heads_clock(table) && 2 * falls <= rises + 1;
}

static _Noreturn void fail_short(const Timing *timing, size_t row) {
    const char *cell = table_cell(timing->table, row, 0);
    FAIL_CELL(
        timing, row,
        "'%s' é ambíguo: pode ser horas e minutos, ou minutos e segundos; termine o título da "
        "coluna com (hh:mm) ou (mm:ss), ou escreva as três partes, como em 0:02:30",
        "'%s' is ambiguous: it may be hours and minutes, or minutes and seconds; end the "
        "column's heading with (hh:mm) or (mm:ss), or write all three parts, as in 0:02:30",
        cell);
}

static void add_days(Timing *timing, double *times) {
    const DataTable *table = timing->table;
    const DayStart *day = table->calendar.days.items, *end = day + table->calendar.days.count;
    bool are_counted = !isnan(day->number);
    if (!are_counted && !day->date.month && day + 1 == end) return;
    for (size_t row = 0; row < table->rows.count; row++) {
        while (day + 1 < end && day[1].row <= row) day++;
        if (isnan(times[row])) continue;
        if (are_counted && !isnan(day->number))
            times[row] += day->number * DAY;
        else if (!are_counted && day->date.month)
            times[row] += midnight_of(timing, day->date, row);
        else if (!table_is_labelled(table, row))
            FAIL_CELL(
                timing, row,
                "não se sabe de que dia é este horário; a coluna %zu deve ter só datas, ou só "
                "os números dos dias",
                "the day of this time is unknown; column %zu must have only dates, or only the "
                "days' numbers",
                table->calendar.day_position);
    }
}

/* In a log that is in order but for an hour here and there, a fall of half a day is a midnight. One
 * in no order is of a single day. */
static void pass_midnights(const DataTable *table, double *times) {
    for (int is_sure = 0; is_sure < 2; is_sure++) {
        double previous = NAN, days = 0;
        for (size_t row = 0; row < table->rows.count; row++) {
            if (isnan(times[row])) continue;
            double step = times[row] - previous;
            if ((step < -HOUR || times[row] > DAY) && table_is_labelled(table, row)) continue;
            previous = times[row];
            if (step < -DAY / 2.0)
                days += DAY;
            else if (step > DAY - HOUR && days != 0)
                days -= DAY;
            else if (step < -HOUR || previous > DAY)
                return;
            if (is_sure) times[row] += days;
        }
    }
}

/* A log that is in order, and then starts again, may be of several days or of several counters in
 * one day. A single row out of its place is neither. */
static void refuse_restarts(const Timing *timing, const double *times) {
    const DataTable *table = timing->table;
    size_t count = table->rows.count, falls = 0, restart = 0;
    while (count && (isnan(times[count - 1]) || table_is_labelled(table, count - 1))) count--;
    double first = INFINITY, last = -INFINITY;
    for (size_t row = 0; row < count; row++) {
        if (times[row] < first) first = times[row];
        if (times[row] > last) last = times[row];
    }
    double small = fmin(HOUR, (last - first) / 8), large = fmax(HOUR, last - first) / 2;
    for (size_t row = 1; row < count; row++) {
        double fall = times[row - 1] - times[row];
        falls += fall > small;
        if (fall > large && !restart && row > 1 && row + 1 < count && times[row - 2] > times[row] &&
            times[row + 1] < times[row - 1] - small)
            restart = row;
    }
    if (restart && 5 * falls <= count + 2)
        FAIL_CELL(
            timing, restart,
            "os horários recomeçam em '%s'; se é outro dia, acrescente uma coluna Dia, com as "
            "datas ou os números dos dias; se é o mesmo, ordene as linhas pelo horário",
            "the times start again at '%s'; if that is another day, add a column Day, with "
            "the dates or the days' numbers; if it is the same, sort the rows by time",
            cell_excerpt(table_cell(table, restart, 0)).text);
}

TimeKind table_times(AlgSim *sim, const DataTable *table, bool instants, double *times) {
    Timing timing = {.sim = sim, .table = table};
    const CellTime *origin = &table->calendar.origin;
    unsigned format = heading_formats(table->columns.items[0].heading);
    CellTime first, time;
    const char *example = table_cell(table, first_telling_row(table), 0);
    cell_time(example, &first);
    if (first.has_date && !origin->has_date)
        FAIL_CELL(&timing, 0, "a primeira linha não tem data; preencha-a ou apague-a",
                  "the first row has no date; fill it in or delete it");
    size_t first_short = SIZE_MAX;
    bool is_elapsed = format & FORMAT_MINUTES, passes_a_day = false;
    for (size_t row = 0; row < table->rows.count; row++) {
        const char *cell = table_cell(table, row, 0);
        if (!cell_time(cell, &time) || time.has_date != first.has_date) {
            times[row] = *cell && is_zero(cell) && !first.has_date ? 0 : NAN;
            if (!*cell || !isnan(times[row]) || table_is_labelled(table, row)) continue;
            FAIL_CELL(&timing, row, "'%s' não é um tempo como '%s', que está na mesma coluna",
                      "'%s' is not a time like '%s', which is in the same column",
                      cell_excerpt(cell).text, cell_excerpt(example).text);
        }
        times[row] = time.is_short && format & FORMAT_MINUTES ? time.time / 60 : time.time;
        is_elapsed |= time.is_elapsed;
        if (time.is_short && time.time != 0) {
            if (first_short > row) first_short = row;
            passes_a_day |= time.time > DAY && !table_is_labelled(table, row);
        }
        if (time.has_date) times[row] += midnight_of(&timing, time.date, row);
        if (time.has_zone && origin->has_zone) times[row] += origin->zone - time.zone;
    }
    if (first_short != SIZE_MAX && !(format & (FORMAT_HOURS | FORMAT_MINUTES)) &&
        (is_elapsed || passes_a_day || !(instants || looks_like_clock(table, times))))
        fail_short(&timing, first_short);
    if (first.has_date) return TIMES_DATED;
    if (is_elapsed) return TIMES_ELAPSED;
    if (instants && table->calendar.days.count) {
        add_days(&timing, times);
        return TIMES_DATED;
    }
    if (instants) {
        pass_midnights(table, times);
        refuse_restarts(&timing, times);
    }
    return TIMES_OF_CLOCK;
}
