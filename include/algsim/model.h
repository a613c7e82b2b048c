/* Describing a model, from a program's `describe` procedure, and what the model's own expressions
 * may call while it runs. Names must outlive the program; lists are copied. */
#ifndef ALGSIM_MODEL_H
#define ALGSIM_MODEL_H

#include "algsim/tables.h"
#include "algsim/types.h"

/* Declarations. A source is also a class of customers. */
AlgSimName algsim_source(AlgSim *sim, const char *name, int line);
AlgSimName algsim_population(AlgSim *sim, const char *name, int line);
AlgSimName algsim_centre(AlgSim *sim, const char *name, int line);
AlgSimName algsim_centre_array(AlgSim *sim, const char *name, double count, int line);
AlgSimName algsim_measure(AlgSim *sim, const char *name, bool over_time, int line);
AlgSimName algsim_result(AlgSim *sim, const char *name, AlgSimFunction value, int line);
/* Arrays of those; a count of NAN declares a single one. A result's function may ask algsim_index.
 */
AlgSimName algsim_source_array(AlgSim *sim, const char *name, double count, bool closed, int line);
AlgSimName algsim_measure_array(AlgSim *sim, const char *name, double count, bool over_time,
                                int line);
AlgSimName algsim_result_array(AlgSim *sim, const char *name, double count, AlgSimFunction value,
                               int line);
/* Where a source or a class is asked for, an array stands for all its members, and this name for
 * one. Such names take numbers too, so ask for them after the last declaration. */
AlgSimName algsim_source_member(AlgSim *sim, AlgSimName array, int64_t member, int line);
int64_t algsim_member_count(AlgSim *sim, AlgSimName array);
/* A class without a source; and a team, or with a count other than NAN an array of them. */
AlgSimName algsim_class(AlgSim *sim, const char *name, int line);
AlgSimName algsim_team(AlgSim *sim, const char *name, double count, int line);
/* Each call adds centres to the end of the team's atende. */
void algsim_team_serves(AlgSim *sim, AlgSimName team, int64_t member, AlgSimName centre,
                        int64_t centre_member, int line);

/* Values of properties. One value may be given to several properties or members. */
typedef struct AlgSimValue AlgSimValue;
const AlgSimValue *algsim_number(AlgSim *sim, double number, int line);
const AlgSimValue *algsim_distribution(AlgSim *sim, AlgSimDistribution kind,
                                       const double *arguments, int count, int line);
const AlgSimValue *algsim_data(AlgSim *sim, AlgSimDistribution kind, const char *file,
                               const char *column, int line);
const AlgSimValue *algsim_function(AlgSim *sim, AlgSimFunction function, int line);
const AlgSimValue *algsim_schedule(AlgSim *sim, const double *lengths, int length_count,
                                   const double *levels, int level_count, int line);
/* instantes: the times of a source's arrivals, in any order, as a value for its intervalo. */
const AlgSimValue *algsim_instants(AlgSim *sim, const double *times, int count, int line);
const AlgSimValue *algsim_data_instants(AlgSim *sim, const char *file, const char *column,
                                        int line);
/* Multiplies the levels of a schedule, so that whole numbers on paper come out whole. */
void algsim_scale_levels(double *levels, int count, double factor);

/* An expression over numbers and distributions, which the library can draw in bulk. Logicals are
 * 0 or 1, and every mention of a distribution is an independent sample. */
typedef enum AlgSimOperator {
    ALGSIM_OPERATOR_ABS, /* of one operand */
    ALGSIM_OPERATOR_SQRT,
    ALGSIM_OPERATOR_EXP,
    ALGSIM_OPERATOR_FLOOR,
    ALGSIM_OPERATOR_CEILING,
    ALGSIM_OPERATOR_ROUND,
    ALGSIM_OPERATOR_ADD, /* of two */
    ALGSIM_OPERATOR_SUBTRACT,
    ALGSIM_OPERATOR_MULTIPLY,
    ALGSIM_OPERATOR_DIVIDE,
    ALGSIM_OPERATOR_MINIMUM,
    ALGSIM_OPERATOR_MAXIMUM,
    ALGSIM_OPERATOR_LESS,
    ALGSIM_OPERATOR_EQUAL,
    ALGSIM_OPERATOR_CHOOSE /* of three: the second where the first holds, and else the third */
} AlgSimOperator;
/* The operands are numbers, distributions other than sequencia and traco, or operations; those
 * that the operator does not take are NULL. */
const AlgSimValue *algsim_operation(AlgSim *sim, AlgSimOperator op, const AlgSimValue *first,
                                    const AlgSimValue *second, const AlgSimValue *third, int line);
/* Makes the value of a property (ALGSIM_PROPERTY_COUNT for an attribute) from such an operand.
 * `function` computes the same, and is called instead where some sample could be an error. */
const AlgSimValue *algsim_expression(AlgSim *sim, AlgSimProperty property, const AlgSimValue *tree,
                                     AlgSimFunction function, int line);

void algsim_set(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimProperty property,
                const AlgSimValue *value);
/* servico, paciencia, preparo, ocupa or monta for one class. Classes given the same value in a row
 * share one random stream. The first class given a monta is the one that goes on. */
void algsim_set_for(AlgSim *sim, AlgSimName centre, int64_t member, AlgSimProperty property,
                    AlgSimName class_id, const AlgSimValue *value);
/* servico with one team, for one class or, with ALGSIM_NO_NAME, for all. */
void algsim_set_with(AlgSim *sim, AlgSimName centre, int64_t member, AlgSimName class_id,
                     AlgSimName team, int64_t team_member, const AlgSimValue *value);
void algsim_on_leaving(AlgSim *sim, AlgSimName centre, AlgSimProcedure action);
/* Announces that a centre's action or a stage may give its customer this class; with
 * ALGSIM_NO_NAME, that any of them may. `always` says that none leaves it without some such
 * assignment. */
void algsim_may_change_class(AlgSim *sim, AlgSimName place, AlgSimName class_id, bool always);
/* Attributes have slots from 0, one per name in the whole model, and are evaluated in the order
 * given. A NULL value only makes room, for an attribute that is first assigned later. */
void algsim_give_attribute(AlgSim *sim, AlgSimName source, int slot, const char *name,
                           const AlgSimValue *value);

/* Announces that a source may run out because one of its functions reads a traco or, with
 * ALGSIM_NO_NAME, that the program calls encerre(). Such a run needs no tempo_de_simulacao. */
void algsim_may_end(AlgSim *sim, AlgSimName source);
/* Has a centre's servico evaluated on arrival, so that a function reads its traco in that order. */
void algsim_serve_as_arrived(AlgSim *sim, AlgSimName centre);
/* For a servico that reads one row of each of its traces every time: the nth customer admitted to
 * it gets row n, whenever it is evaluated. Values with the same site count together. */
void algsim_take_rows_on_arrival(AlgSim *sim, const AlgSimValue *service, int site);
/* A distribution that a process or function draws from, or its comparison with a number. Intervals
 * allow for its rare, large values in any work that the program's code decides. */
void algsim_drawn_by_code(AlgSim *sim, const AlgSimValue *distribution);
/* The same, for one that is drawn once in each replication. */
void algsim_drawn_once(AlgSim *sim, const AlgSimValue *distribution);
/* A random espere, of which about `count` would end in `time`. Intervals need several to end. */
void algsim_random_hold(AlgSim *sim, double time, double count, int line);

/* The one-queue form: a source with an intervalo, one centre and one route. A finite `population`
 * closes the source, and its intervalo becomes each customer's pause. */
void algsim_single_queue(AlgSim *sim, const char *name, double population, int line);
/* Makes a share of the source's arrivals a class with a line of its own, served after the lines
 * added before it. The shares must sum to 1. */
AlgSimName algsim_line(AlgSim *sim, AlgSimName source, const char *name, double share, int line);
void algsim_event_labels(AlgSim *sim, const char *arrival, const char *start, const char *end);

/* Destinations. A whole array may stand only inside a selector other than CHOICE. A selector is
 * used once, as an option or in algsim_route_to. */
typedef struct AlgSimTarget AlgSimTarget;
AlgSimTarget *algsim_to(AlgSim *sim, AlgSimName place, int64_t member, int line);
AlgSimTarget *algsim_to_exit(AlgSim *sim, bool as_lost, int line);
AlgSimTarget *algsim_to_selector(AlgSim *sim, AlgSimSelector selector, int line);
/* A selector whose function gives, for each customer, the number of its option, from 1. */
AlgSimTarget *algsim_to_computed(AlgSim *sim, AlgSimFunction option, int line);
/* Only CHOICE reads the probability. */
void algsim_add_option(AlgSim *sim, AlgSimTarget *selector, AlgSimTarget *option,
                       double probability);

/* One `rota` statement: open it, give its origins, classes and condition, then each arrow. */
typedef enum AlgSimOutlet {
    ALGSIM_OUTLET_SERVED,
    ALGSIM_OUTLET_LOST,
    ALGSIM_OUTLET_ABANDONED,
    ALGSIM_OUTLET_COUNT
} AlgSimOutlet;
void algsim_route(AlgSim *sim, int line);
void algsim_route_from(AlgSim *sim, AlgSimName place, int64_t member, AlgSimOutlet outlet);
void algsim_route_for(AlgSim *sim, AlgSimName class_id);
void algsim_route_if(AlgSim *sim, AlgSimFunction condition);
void algsim_route_to(AlgSim *sim, AlgSimTarget *target);

/* A sample. `site` numbers the places in the program that draw, from 0; each has its own stream per
 * centre and replication (see AlgSimProgram.site_keys). These also work in the main program and
 * while describing. */
double algsim_draw(AlgSim *sim, int site, AlgSimDistribution kind, const double *arguments,
                   int count, int line);
/* The same as algsim_draw of an exponential, but faster. */
double algsim_draw_exponential(AlgSim *sim, int site, double mean, int line);
double algsim_draw_data(AlgSim *sim, int site, AlgSimDistribution kind, const char *file,
                        const char *column, int line);
/* end - start, which algsim_draw_data has just given at these sites. Clock times may pass midnight,
 * and the rounding errors of two late times undo no ties. */
double algsim_elapsed(AlgSim *sim, int end_site, double end, int start_site, double start,
                      int line);
/* Fails if the column that algsim_draw_data has just read at this site holds instants. */
void algsim_check_duration_data(AlgSim *sim, int site, int line);
/* A duration that is just normal(mean, deviation): checked for its property, and never negative. */
double algsim_draw_normal_for(AlgSim *sim, int site, AlgSimProperty property, double mean,
                              double deviation, int line);

/* While a replication runs. Outside one the clock reads 0, and the others fail. */
#define ALGSIM_SLOT_ENTRY (-1)    /* cliente.entrada */
#define ALGSIM_SLOT_PRIORITY (-2) /* cliente.prioridade */
#define ALGSIM_SLOT_WAIT (-3)     /* cliente.espera */
#define ALGSIM_SLOT_CLASS (-4)    /* cliente.classe, as algsim_class_number gives it */
#define ALGSIM_SLOT_BATCH (-5)    /* tamanho_do_lote, in a servico */
int64_t algsim_class_number(AlgSim *sim, AlgSimName class_id, int64_t member, int line);
double algsim_clock(AlgSim *sim);
int64_t algsim_index(AlgSim *sim, int line); /* of the member whose expression is running */
int64_t algsim_state(AlgSim *sim, AlgSimName name, int64_t member, AlgSimState state, int line);
double algsim_attribute(AlgSim *sim, int slot, int line);
void algsim_set_attribute(AlgSim *sim, int slot, double value, int line);
void algsim_observe(AlgSim *sim, AlgSimName measure, double value, int line);
void algsim_observe_member(AlgSim *sim, AlgSimName array, int64_t member, double value, int line);
/* For an attribute: 1 at its first call in a replication, then 2, and so on. */
double algsim_next_customer(AlgSim *sim);
void algsim_close_window(AlgSim *sim, int line); /* encerre() */

/* Every function given as a taxa or servidores is called at time 0, and again later in each instant
 * that this is called in. It does nothing outside a replication. */
void algsim_variables_changed(AlgSim *sim);
/* For such a function: the present level of a schedule. It is called again when the period ends. */
double algsim_period_level(AlgSim *sim, AlgSimProperty property, const double *lengths,
                           int length_count, const double *levels, int level_count, int line);

#endif
