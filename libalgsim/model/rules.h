/* The rules about a model's values. The compiler applies them where it knows the values, and the
 * library where it does not. Each returns false, with the cause in the complaint, when broken. */
#ifndef MODEL_RULES_H
#define MODEL_RULES_H

#include "algsim/tables.h"
#include "base/context.h"
#include "model/property_set.h"

typedef struct Complaint {
    Language language;
    char text[400];
} Complaint;

typedef enum Range {
    RANGE_FINITE,
    RANGE_DURATION, /* finite, at least 0 */
    RANGE_DURATION_OR_INFINITE,
    RANGE_POSITIVE,
    RANGE_POSITIVE_OR_INFINITE,
    RANGE_FRACTION,    /* strictly between 0 and 1 */
    RANGE_PROBABILITY, /* from 0 to 1 */
    RANGE_COUNT,       /* whole, from 0 to 2^53 */
    RANGE_COUNT_OR_INFINITE,
    RANGE_POSITIVE_COUNT,
    RANGE_POSITIVE_COUNT_OR_INFINITE,
    RANGE_HOUR,
    RANGE_TEXT
} Range;

extern const char *const distribution_words[],
    *const discipline_words[], *const property_words[], *const setting_words[],
                                                            *const metric_words[];

/* `what` names the value in the complaint. */
bool rule_range(Complaint *why, const char *what, Range range, double value);
bool rule_property(Complaint *why, AlgSimProperty property, double value);
bool rule_setting(Complaint *why, AlgSimSetting setting, double value);
bool rule_window(Complaint *why, double warmup, double horizon);
bool rule_column_number(Complaint *why, double number);
bool rule_instants(Complaint *why, const double *times, size_t count);
bool rule_percent(Complaint *why, double percent);
bool rule_probabilities(Complaint *why, const double *probabilities, size_t count);
bool rule_capacity(Complaint *why, double capacity, double most_servers);
/* The servers at one time, which may be none. */
bool rule_shift(Complaint *why, double servers);
/* Of an ocupa, where one team or centre has at most so many servers. */
bool rule_width(Complaint *why, double width, double servers);
bool rule_batch_minimum(Complaint *why, double minimum, AlgSimProperty bound, double most);
/* These four are always broken: they word what the caller found. */
bool rule_is_no_part(Complaint *why, const char *class_name, const char *centre);
bool rule_part_is_missing(Complaint *why, const char *class_name, const char *centre);
bool rule_is_not_served(Complaint *why, const char *team, const char *centre);
bool rule_no_way_out(Complaint *why, const char *source, const char *centre);
/* The size of an array of centres, semaphores or channels. */
bool rule_member_count(Complaint *why, const char *name, double count);
/* The first is the second, but lets every shift be empty. */
bool rule_periods(Complaint *why, AlgSimProperty property, const double *lengths,
                  size_t length_count, const double *levels, size_t level_count);
bool rule_schedule(Complaint *why, AlgSimProperty property, const double *lengths,
                   size_t length_count, const double *levels, size_t level_count);

bool rule_distribution(Complaint *why, AlgSimDistribution kind, const double *arguments,
                       size_t count);
/* Whether every sample of a valid distribution, not read from a file, lies in the range of
 * `word`, or suits the property. */
bool rule_samples(Complaint *why, const char *word, Range range, AlgSimDistribution kind,
                  const double *arguments, size_t count);
bool rule_distribution_for(Complaint *why, AlgSimProperty property, AlgSimDistribution kind,
                           const double *arguments, size_t count);

/* Whether a declaration's properties make sense together. */
bool rule_source_features(Complaint *why, bool closed, PropertySet given);
typedef struct CentreFeatures {
    PropertySet given; /* CAPACITY only when it is finite */
    AlgSimDiscipline discipline;
    bool infinite_servers, held, visited, forked; /* by requisite, by visite, by todos */
    bool brings_work;                             /* by visite(c, d) */
    bool has_teams, team_fails, serves_by_team, pushes_out, loses_interrupted, is_member;
} CentreFeatures;
bool rule_centre_features(Complaint *why, CentreFeatures features);
bool rule_operations(Complaint *why, CentreFeatures features); /* a part of that */
bool rule_team(Complaint *why, PropertySet given, bool infinite_servers);

/* Applies a rule at run time: ENFORCE(sim, line, rule_property, property, value). */
#define ENFORCE(sim, line, rule, ...)                                                              \
    do {                                                                                           \
        Complaint why;                                                                             \
        why.language = (sim)->language;                                                            \
        if (!rule(&why, __VA_ARGS__)) context_fail((sim), (line), "%s", why.text);                 \
    } while (0)

/* Counts and long times, in which 1.440 is hardly meant as a decimal. */
static inline bool setting_may_be_thousands(int setting) {
    return (setting >= 0 && setting <= ALGSIM_SETTING_REPLICATIONS) ||
           setting == ALGSIM_SETTING_PERIOD || setting == ALGSIM_SETTING_CYCLE;
}

#endif
