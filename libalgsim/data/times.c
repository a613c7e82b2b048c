#include "data/times.h"

#include "base/memory.h"
#include "data/cell.h"

#include <string.h>

static const struct {
    const char *names;
    double length;
} units[] = {
    {" min mins m minuto minutos minute minutes ", MINUTE},
    {" s seg segs segundo segundos sec secs second seconds ", SECOND},
    {" h hs hr hrs hora horas hour hours ", HOUR},
    {" d dia dias day days ", DAY},
    {" sem semana semanas week weeks ", 7.0 * DAY},
    {" ms milissegundo milissegundos millisecond milliseconds ", 1},
    {" us microssegundo microssegundos microsecond microseconds ", 1e-3},
    {" ns nanossegundo nanossegundos nanosecond nanoseconds ", 1e-6},
};

static double read_unit(const char **at) {
    CellWord word = cell_word(at);
    char key[sizeof word.text + 2] = " ";
    memcpy(stpcpy(key + 1, word.text), " ", 2);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strstr(units[i].names, key)) return units[i].length;
    return 0;
}

double time_unit(const char *name) {
    if (!strcmp(name, "\u00b5s") || !strcmp(name, "\u03bcs")) name = "us";
    double length = read_unit(&name);
    return *name ? 0 : length;
}

static bool skip(const char **at, char c) {
    if (**at != c) return false;
    ++*at;
    return true;
}

static void skip_spaces(const char **at) {
    while (skip(at, ' ')) {
    }
    if (**at < 0 && !strncmp(*at, "\u202f", 3)) *at += 3; /* some systems put it before AM */
}

/* Returns the count of digits read, which is at most nine. */
static int read_whole(const char **at, int *value) {
    int digits = 0;
    for (*value = 0; digits < 9 && is_digit(**at); digits++) *value = 10 * *value + *(*at)++ - '0';
    return digits;
}

/* The decimals at *at, if any, of this unit. */
static double read_fraction(const char **at, double unit) {
    if ((**at != '.' && **at != ',') || !is_digit((*at)[1])) return 0;
    ++*at;
    int value;
    double scale = 1;
    for (int digits = read_whole(at, &value); digits; digits--) scale *= 10;
    while (is_digit(**at)) ++*at;
    return value * unit / scale;
}

static int read_month(const char **at) {
    static const char *const months[] = {
        "janeiro january",    "fevereiro february", "marco march",       "abril april",
        "maio may",           "junho june",         "julho july",        "agosto august",
        "setembro september", "outubro october",    "novembro november", "dezembro december"};
    CellWord word = cell_word(at);
    size_t length = strlen(word.text);
    for (int i = 0; i < 12 && length >= 3; i++)
        if (!strncmp(months[i], word.text, length) ||
            !strncmp(strchr(months[i], ' ') + 1, word.text, length))
            return i + 1;
    return 0;
}

static bool skip_date_gap(const char **at) {
    const char *start = *at;
    *at += strspn(*at, "-/., ");
    if (!strncmp(*at, "de ", 3)) *at += 3;
    return *at > start;
}

static bool read_year(const char **at, Date *date) {
    int digits = read_whole(at, &date->year);
    if (digits == 2) date->year += date->year < 69 ? 2000 : 1900; /* as POSIX does */
    return (digits == 2 || digits == 4) && date->year && **at != ':';
}

/* 4-Mar-24, 4 de março de 2024, March 4, 2024. */
static bool read_named_date(const char **at, Date *date) {
    date->is_ordered = true;
    bool day_first = read_whole(at, &date->day);
    if ((day_first && !skip_date_gap(at)) || !(date->month = read_month(at))) return false;
    if (!day_first && !(skip_date_gap(at) && read_whole(at, &date->day))) return false;
    return skip_date_gap(at) && read_year(at, date);
}

static bool read_numeric_date(const char **at, Date *date) {
    int digits = read_whole(at, &date->month);
    char gap = **at;
    if (digits == 8 && gap == 'T') { /* 20240313T0800 */
        *date = (Date){date->month / 10000, date->month / 100 % 100, date->month % 100, true};
        return true;
    }
    if (!digits || (gap != '/' && gap != '-' && gap != '.')) return false;
    ++*at;
    if (digits == 4) {
        *date = (Date){.year = date->month, .is_ordered = true};
        return read_whole(at, &date->month) && skip(at, gap) && read_whole(at, &date->day);
    }
    digits += read_whole(at, &date->day);
    if (skip(at, gap)) return read_year(at, date);
    /* Alone, 1/2 is more likely a fraction. */
    return gap == '/' && (digits == 4 || **at == ' ');
}

const char *cell_date(const char *text, Date *date) {
    const char *at = text;
    *date = (Date){0};
    if (!read_numeric_date(&at, date)) {
        if (*at == ':') return NULL;
        at = text;
        *date = (Date){0};
        if (!read_named_date(&at, date)) return NULL;
    }
    bool has_month = date->month <= 12 || (!date->is_ordered && date->day <= 12);
    return has_month && date->month && date->day && date->month <= 31 && date->day <= 31 ? at
                                                                                         : NULL;
}

static bool read_half_of_day(const char **at, int hours, CellTime *time) {
    const char *text = *at;
    skip_spaces(&text);
    char half = (char)(*text | ' ');
    if (half != 'a' && half != 'p') return true;
    text++;
    skip(&text, '.');
    if (!(skip(&text, 'm') || skip(&text, 'M')) || hours > 12) return false;
    skip(&text, '.');
    time->time += (half == 'p' ? 12 * HOUR : 0) - (hours == 12 ? 12 * HOUR : 0);
    time->is_short = false;
    *at = text;
    return true;
}

/* 8:30, 8:30:15, 8:30:15.25, 8:30 PM, and a stopwatch's 2:30.5. */
static bool read_clock(const char **at, CellTime *time) {
    int hours, minutes, seconds = 0;
    if (!read_whole(at, &hours) || !skip(at, ':') || read_whole(at, &minutes) != 2 || minutes > 59)
        return false;
    time->is_short = !skip(at, ':');
    if (!time->is_short && (read_whole(at, &seconds) != 2 || seconds > 60)) return false;
    time->time = (double)hours * HOUR + minutes * MINUTE + seconds * SECOND;
    if (time->is_short && (**at == '.' || **at == ',')) {
        time->time /= 60;
        time->is_short = false;
        time->is_elapsed = true;
    }
    time->time += read_fraction(at, SECOND);
    return !**at || read_half_of_day(at, hours, time);
}

/* 0830 and 083015, as they follow the T of a timestamp. */
static bool read_compact_clock(const char **at, CellTime *time) {
    int value, digits = read_whole(at, &value);
    if (digits == 4) value *= 100;
    int hours = value / 10000, minutes = value / 100 % 100, seconds = value % 100;
    time->time = (double)hours * HOUR + minutes * MINUTE + seconds * SECOND;
    if (digits == 6) time->time += read_fraction(at, SECOND);
    return (digits == 4 || digits == 6) && minutes < 60 && seconds <= 60;
}

/* 90 s, 2min30s, 8h30, and 1 day 02:00:00. Each unit is smaller than the one before. */
static bool read_with_units(const char **at, CellTime *time) {
    double total = 0, previous = 0;
    for (int whole; is_digit(**at); skip_spaces(at)) {
        const char *start = *at;
        int digits = read_whole(at, &whole);
        if (**at == ':' && previous == DAY) {
            *at = start;
            if (!read_clock(at, time)) return false;
            total += time->time;
            break;
        }
        const char *decimals = *at;
        double fraction = read_fraction(at, DAY);
        if (*at - decimals == 4 && whole && digits <= 3) return false; /* 1.250 may be thousands */
        skip_spaces(at);
        double unit = is_letter(**at)                   ? read_unit(at)
                      : previous == HOUR && digits == 2 ? MINUTE
                                                        : 0;
        if (unit == 0 || (previous != 0 && unit >= previous)) return false;
        if (previous == 0) time->is_elapsed = unit != HOUR;
        total += whole * unit + fraction * unit / DAY;
        previous = unit;
        skip(at, ',');
    }
    time->time = total;
    time->is_short = false;
    return previous > 0;
}

static bool read_zone(const char **at, CellTime *time) {
    skip_spaces(at);
    if (!**at) return true;
    time->has_zone = true;
    if (!strncmp(*at, "UTC", 3) || !strncmp(*at, "GMT", 3)) *at += 3;
    if (!**at || skip(at, 'Z')) return true;
    bool is_behind = skip(at, '-');
    if (!is_behind && !skip(at, '+')) return false;
    int hours, minutes = 0, digits = read_whole(at, &hours);
    if (digits == 4) {
        minutes = hours % 100;
        hours /= 100;
    } else if (!digits || (skip(at, ':') && read_whole(at, &minutes) != 2)) {
        return false;
    }
    time->zone = ((double)hours * HOUR + minutes * MINUTE) * (is_behind ? -1 : 1);
    return hours < 24 && minutes < 60;
}

bool cell_time(const char *text, CellTime *time) {
    *time = (CellTime){0};
    const char *after_date = cell_date(text, &time->date);
    if (after_date) {
        time->has_date = true;
        text = after_date;
        if (!*text) return true;
        skip(&text, ',');
        if (!skip(&text, 'T') && !skip(&text, ' ')) return false;
        skip_spaces(&text);
        if (is_letter(*text)) {
            CellWord word = cell_word(&text);
            if (strcmp(word.text, "as") != 0 && strcmp(word.text, "at") != 0) return false;
            skip_spaces(&text);
        }
    }
    const char *at = text;
    time->has_time = true;
    if (!read_clock(&at, time)) {
        bool is_iso_duration = text[0] == 'P' && text[1] == 'T'; /* PT2M30S */
        at = is_iso_duration ? text + 2 : text;
        bool is_compact = time->has_date && text[-1] == 'T';
        if (!(is_compact ? read_compact_clock : read_with_units)(&at, time)) return false;
        time->is_elapsed |= is_iso_duration;
    }
    if (!time->has_date) return !*at;
    time->is_short = false;
    return !time->is_elapsed && time->time <= DAY && read_zone(&at, time) && !*at;
}

bool cell_is_value(const char *text) {
    CellTime time;
    return cell_marks(text) || cell_time(text, &time);
}
