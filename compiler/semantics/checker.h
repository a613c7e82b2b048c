/* What the files of the checker share. A check_ function takes a node as parsed and returns it, or
 * what replaces it, checked. TYPE_ERROR marks a reported mistake, and silences those that follow
 * from it. */
#ifndef SEMANTICS_CHECKER_H
#define SEMANTICS_CHECKER_H

#include "model/rules.h"
#include "semantics/check.h"
#include "semantics/effects.h"
#include "semantics/plan.h"

typedef struct Scope {
    struct Scope *outer;
    SymbolList symbols;
    /* Where its own code first calls one of its subprograms, which may then look at variables whose
     * declarations come later. */
    uint32_t first_call;
    bool in_subprogram; /* the checker is inside one that this scope declares */
} Scope;

typedef struct Loop {
    bool has_break;
} Loop;

/* Where the checker stands. */
typedef struct Context {
    Function *function;
    Loop *loop;
    uint32_t repeats_from; /* see Use */
    const Stmt *atomic;    /* the innermost around it, or NULL */
    bool sees_ahead;       /* top-level variables are visible before their text */
    bool has_index;
    bool in_route;
    bool has_batch; /* in the servico of a centre with lote */
} Context;

typedef struct Checker {
    Unit *unit;
    Arena *arena;
    Program *program;
    ModelPlan *plan;
    Scope *scope, *top;
    Context at;

    bool skipped_text;                      /* a part of the model was, after an error */
    bool maybe_meant[ALGSIM_SETTING_COUNT]; /* by a defina whose name is unknown */
    uint64_t subject;                       /* the key of the part of the model being checked */
    size_t guesses;            /* how many more names may be tried for "did you mean" */
    const Stmt *simulation;    /* the first simule */
    uint32_t simulations_end;  /* of the last simule; UINT32_MAX if one is in a subprogram */
    const Expr *needs_results; /* the first metric or report outside the model */
    CustomerAttribute priority, entry; /* those that every customer has */
    LIST(AttributeValue) attribute_values;
    ExprList dropped_outcomes; /* calls of requisite and visite whose result is ignored */
    LIST(Atomic) atomics;
    LIST(AwaitUses) conditions;      /* of aguarde */
    ExprList priority_requests;      /* calls of requisite with a priority */
    const Stmt *priority_assignment; /* the first */
    const Expr *class_use;           /* the first cliente.classe that is the language's */
    size_t priority_reads;           /* of cliente.prioridade */
} Checker;

#define ERROR(c, span, ...) DIAGNOSE((c)->unit, SEVERITY_SEMANTIC, span, __VA_ARGS__)
#define WARNING(c, span, ...) DIAGNOSE((c)->unit, SEVERITY_WARNING, span, __VA_ARGS__)
#define NOTE(c, span, ...) DIAGNOSE((c)->unit, SEVERITY_NOTE, span, __VA_ARGS__)
#define FIX(c, ...) APPEND((c)->unit, __VA_ARGS__)
#define QUOTE(c, expr) diagnostic_quote((c)->unit, (expr)->span)

/* Applies one of the library's rules, and tells whether it holds. */
#define OBEYS(c, span, rule, ...)                                                                  \
    ({                                                                                             \
        Complaint why = {.language = (c)->unit->language};                                         \
        bool holds = rule(&why, __VA_ARGS__);                                                      \
        if (!holds) diagnose((c)->unit, SEVERITY_SEMANTIC, (span), "%s", why.text);                \
        holds;                                                                                     \
    })

static inline bool is_invalid(const Expr *expr) { return expr->type.kind == TYPE_ERROR; }
static inline bool is_numeric(TypeKind kind) { return kind == TYPE_INTEGER || kind == TYPE_REAL; }

/* scope.c */
void open_scope(Checker *c);
void close_scope(Checker *c);
void declare(Checker *c, Symbol *symbol);
Symbol *new_model_symbol(Checker *c, SymbolKind kind, Identifier name,
                         ModelDeclaration *declaration);
/* NULL where the name is not declared, or not yet. */
Symbol *lookup(const Checker *c, const Name *name, Span span);
/* `meant` may already hold one of the language's words. */
void report_undeclared(Checker *c, Span span, Guess meant);
void report_repeated(Checker *c, Span span, const char *what, Span first);
/* "um centro", "uma variável" and so on. */
const char *symbol_noun(const Checker *c, SymbolKind kind);
bool is_special(const Checker *c, const Expr *expr, SpecialWord word);
/* The index of the name among the words, or -1 after offering them all to the guess. */
int find_word(Guess *name, const char *const *words, size_t count);

/* types.c */
Expr *invalid(Expr *expr);
Expr *typed(Expr *expr, TypeKind kind);
Expr *new_number(Checker *c, double number, Span span);
Expr *wrapped(Checker *c, ExprKind kind, Expr *operand);
const char *type_text(Checker *c, Type type);
const char *kind_text(Checker *c, TypeKind kind);
/* Converts an expression that is already checked. */
Expr *convert(Checker *c, Expr *expr, TypeKind wanted);
/* Gives numbers of both kinds one type, and returns it; TYPE_ERROR if they have none in common. */
TypeKind unify(Checker *c, Expr **operands, size_t count);
/* Whether a real is made of integers and whole literals alone, and so may stand for an integer. */
bool is_whole(const Expr *expr);
bool chain_is_whole(const Expr *chain, size_t first, size_t count);
Expr *make_integer(Expr *expr);

/* fold.c */
Expr *fold(Expr *expr);
double number_of(const Expr *known);
/* Whether it is made of literals and parameters alone. */
bool is_fixed(const Expr *expr);

/* expression.c */
Expr *check_expr(Checker *c, Expr *expr); /* perhaps an array, or no value */
Expr *require_value(Checker *c, Expr *expr);
Expr *check_any_value(Checker *c, Expr *expr); /* of any type that can be assigned */
Expr *check_scalar(Checker *c, Expr *expr);    /* of one of the language's own types */
Expr *check_number(Checker *c, Expr *expr);    /* of either kind */
Expr *check_measured(Checker *c, Expr *expr);  /* a number, or a logical that counts as 0 or 1 */
Expr *check_as(Checker *c, Expr *expr, TypeKind wanted);
Expr *check_array(Checker *c, Expr *expr, Type wanted);
/* A variable or an element that `expr` may change, or NULL after an error. */
Symbol *assignable(Checker *c, const Expr *expr);
/* Looks for errors in the operands of something that is itself wrong. */
Expr *abandon(Checker *c, Expr *expr);

/* records.c */
void declare_record(Checker *c, Record *record);
/* A monitor or a type of actor is a centre only in the results. */
Expr *refuse_object_as_centre(Checker *c, Expr *place);
void check_record(Checker *c, Record *record);
/* Of a record or an actor; NULL for other types, and after an error. */
Record *record_of(const Checker *c, TypeKind kind);
/* The record whose method or initialiser is being checked; NULL outside them. */
Expr *check_self(Checker *c, Span span);
/* `indice` in an array of monitors; NULL elsewhere. */
Expr *check_monitor_index(Checker *c, Expr *expr);
Expr *select_field(Checker *c, Expr *expr, Expr *owner, Symbol *field);
/* Whether a MEMBER is for check_field, rather than for the model. */
bool names_field(const Checker *c, const Expr *member);
Expr *check_field(Checker *c, Expr *expr);
Expr *check_method_call(Checker *c, Expr *expr);
Expr *check_construction(Checker *c, Expr *expr, Record *record);
Expr *check_become(Checker *c, Expr *expr);
/* For a variable that is declared without a value. */
void note_defaults(Checker *c, Span span, TypeKind kind);

/* list_changes.c */
Expr *check_list_value(Checker *c, Expr *list, TypeKind kind);
Expr *check_list_change(Checker *c, Expr *expr);
Expr *check_tasks(Checker *c, Expr *expr);

/* atomic.c */
bool check_atomic(Checker *c, Stmt *stmt);
/* As check_as, for a value that decides what runs next. */
Expr *check_decision(Checker *c, Expr *expr, TypeKind type);
Expr *check_requirement(Checker *c, Expr *expr);
/* Needs the effects of calls, and adds those of the blocks that may wait. */
void find_waiting_blocks(Checker *c);

/* calls.c */
bool is_operation(const Name *name);
/* A method's first operand must be checked already. */
Expr *check_actuals(Checker *c, Expr *call, Symbol *callee, TypeKind result);
Expr *check_call(Checker *c, Expr *expr);
Expr *check_activation(Checker *c, Expr *expr);
bool check_arity(Checker *c, Expr *call, int fewest, int most, const char *arguments);
void mention_decimal_comma(Checker *c, const Expr *list);

/* draws.c */
Expr *check_draw(Checker *c, Expr *expr, AlgSimDistribution distribution);
Expr *check_schedule(Checker *c, Expr *expr, AlgSimProperty property, Expr *factor /* or NULL */);
/* Gives a list of numbers, where a column stands for a traco. */
Expr *check_instants(Checker *c, Expr *expr);
/* Refuses exp(2), which is more likely a mistake than a duration. */
/* A draw compared with a number may pick a rare case, which intervals must allow for. */
void note_comparison(Checker *c, Expr *expr);
/* So may a long, random espere stand between rare events. */
void note_hold(Checker *c, const Expr *duration);
void doubt_duration(Checker *c, const Expr *expr);
/* Whether every traco in it reads a fixed column each time. Leaves one of them in `trace`. */
bool reads_rows_steadily(const Expr *expr, bool is_certain, const Expr **trace);
/* These apply the rules to a checked value, as far as it is known. */
void check_known_duration(Checker *c, const Expr *expr, const char *word, Range range);
void check_known_value(Checker *c, const Expr *expr, AlgSimProperty property);
/* Whether it is known; reports one that cannot be worked out. */
bool known_number(Checker *c, const Expr *expr);

/* lists.c */
/* A list of numbers of one type, or a whole array of them. */
Expr *check_numbers(Checker *c, Expr *expr, bool lone_allowed);
/* Leaves a call of traco, empirica or coluna with two texts: the file and the column. */
void check_file_and_column(Checker *c, Expr *call);
Expr *check_sum(Checker *c, Expr *call);
Expr *check_column(Checker *c, Expr *call);
bool is_column(const Expr *expr);
/* The first value of an array, where that is no list. */
void check_array_from_column(Checker *c, Stmt *stmt);

/* sites.c */
uint64_t extend_key(uint64_t key, const char *name);
void set_subject(Checker *c, const char *name, const char *part);
int new_site(Checker *c);
void finish_sites(Checker *c);

/* trees.c */
bool fits_tree(const Expr *expr);

/* ignored.c */
bool heeds_priority(const ModelDeclaration *centre);
/* `heeded` tells, by name, whose customers can reach such a centre by the routes. */
void check_source_priorities(Checker *c, const bool *heeded);
void check_other_priorities(Checker *c);
void check_blocking(Checker *c);
void check_processes_started(Checker *c);
void check_stale_reads(Checker *c);
bool refuse_thousands(Checker *c, const Expr *expr);

/* slips.c. An explain_ function adds to the last error what to write, if it knows. */
typedef enum NamePlace { IN_SOURCE, IN_CENTRE, IN_SETTING, IN_CODE, IN_CALL, IN_MODEL } NamePlace;
bool explain_name(Checker *c, NamePlace place, const Name *name);
bool explain_undeclared(Checker *c, Span span, const Name *name);
/* The metric that goes by this name in textbooks or in English; or -1. */
int metric_meant(const Checker *c, const Name *name);
/* Whether the code being checked runs while the model does, and so cannot read metrics. */
bool runs_in_model(const Checker *c);
bool explain_metric(Checker *c, int metric);
/* Takes a duration as parsed: 2-5, [2, 5] or 5 +- 2. */
bool refuse_range(Checker *c, Expr *expr);
void doubt_poisson(Checker *c, const Expr *expr, AlgSimProperty property);
bool refuse_named_arguments(Checker *c, const Expr *call, const char *arguments);
void explain_arity(Checker *c, const Expr *call);
bool refuse_size_of_model_array(Checker *c, const Expr *operand);
/* Pascal's `f <- x` inside the function f. */
bool refuse_result_by_name(Checker *c, const Stmt *assignment);
bool explain_revisit(Checker *c, const ModelDeclaration *route);
void doubt_placeholders(Checker *c, const Expr *call);
void doubt_decimal_commas(Checker *c);
void check_results_shown(Checker *c);

/* members.c */
#define KIND(kind) (1U << SYMBOL_##kind)
Expr *check_member(Checker *c, Expr *expr);
/* metric[index], both checked: a period, or the number present. */
Expr *index_metric(Checker *c, Expr *metric, Expr *index, Span span);
Expr *check_percentile(Checker *c, Expr *call);
/* Of an array of the model. */
Expr *check_member_index(Checker *c, const Symbol *array, Expr *index, Span span);
/* One of the model's names, of one of these kinds; `whole` lets an array go without its index. */
Expr *check_place(Checker *c, Expr *expr, unsigned kinds, bool whole);
Symbol *check_class(Checker *c, Identifier name);

/* attributes.c */
void declare_attributes(Checker *c);
Expr *check_attribute(Checker *c, Expr *expr);
/* Takes a checked value. */
Expr *give_attribute(Checker *c, CustomerAttribute *attribute, Expr *value);
void check_integer_attributes(Checker *c);

/* operations.c */
Expr *check_operation(Checker *c, Expr *expr, Operation operation);
void check_dropped_outcomes(Checker *c);

/* tasks.c: needs the effects, and the numbers of the model's names. */
void analyse_tasks(Checker *c);

/* optimise.c */
void check_optimisation(Checker *c, Stmt *stmt);
void check_clause(Checker *c, Stmt *stmt);
void check_varied_variables(Checker *c); /* needs the effects */

/* statement.c */
void add_function(Checker *c, Function *function, FunctionRole role);
bool require_top_level(Checker *c, Span span, const char *word);
void check_variable(Checker *c, Stmt *stmt);
void check_subprogram(Checker *c, Function *function);
/* Gives a method's first argument a symbol, but no name that the program could use. */
void declare_unnamed(Checker *c, Symbol *symbol);
void check_constant(Checker *c, Stmt *stmt);
/* These two return whether running can reach the end. */
bool check_statements(Checker *c, Block *block);
bool check_block(Checker *c, Block *block);

/* model.c */
void declare_model_name(Checker *c, ModelDeclaration *declaration);
/* Starts code that the model runs, and returns what to give to leave_model. */
Context enter_model(Checker *c, FunctionRole role, Formula *formula);
void leave_model(Checker *c, Context before);
void check_formula(Checker *c, Formula *formula, FunctionRole role, TypeKind type);
void check_model_names(Checker *c);
void check_model(Checker *c);
void finish_model(Checker *c);

/* properties.c */
void check_attribute_values(Checker *c, ModelDeclaration *source);
void check_actions(Checker *c, ModelDeclaration *centre);
void check_properties(Checker *c, ModelDeclaration *declaration);
void check_discipline(Checker *c, ModelDeclaration *centre, Expr *expr);
void check_classes(Checker *c, ClassList classes);
void check_name_index(Checker *c, ClassName *name);
const Property *find_property(const ModelDeclaration *declaration, AlgSimProperty id);
bool is_option(const ModelDeclaration *declaration, AlgSimProperty id, int option);
void check_features(Checker *c, const ModelDeclaration *centre, bool forked);

/* teams.c */
void check_served(Checker *c, ModelDeclaration *team, Property *property);
void check_with(Checker *c, const ModelDeclaration *centre, Property *property);
/* Leaves a property for each class of a monta. */
void check_assembly(Checker *c, ModelDeclaration *centre, const Property *property);
void check_batches(Checker *c, const ModelDeclaration *centre);
/* Once every team has been checked. Adds what they tell to the features. */
void check_staff(Checker *c, const ModelDeclaration *centre, CentreFeatures *features);

/* classes.c. The first two take nodes as parsed, and leave them so unless they are about classes.
 */
bool check_class_comparison(Checker *c, Expr *expr);
bool check_class_assignment(Checker *c, Stmt *stmt);
Expr *check_batch_size(Checker *c, Expr *expr);
void finish_classes(Checker *c);

/* settings.c */
bool is_setting(const Name *name);
void check_settings(Checker *c);
/* Whether it is absent, and no earlier error can explain that. */
bool lacks_setting(const Checker *c, AlgSimSetting id);
void check_run_ends(Checker *c);
bool source_may_end(ModelDeclaration *source);

/* queue.c */
void declare_queue(Checker *c);
void check_lines(Checker *c);
void check_queue(Checker *c);
void finish_queue(Checker *c);

/* routes.c and network.c */
void check_route(Checker *c, ModelDeclaration *route);
/* Needs the effects. */
void finish_route(Checker *c, ModelDeclaration *route);
void check_network(Checker *c);

#endif
