/* The syntax tree. The parser builds it, and the checker completes it in place: it binds names,
 * gives types, makes conversions explicit and works out constants. Chains of operators and of
 * `senao se` are lists, so a recursive walk goes only as deep as MAX_NESTING allows. */
#ifndef SYNTAX_AST_H
#define SYNTAX_AST_H

#include "algsim/tables.h"
#include "base/words.h"
#include "support/names.h"
#include "support/source.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Symbol Symbol;
typedef struct Function Function;
typedef struct Record Record;
typedef LIST(Expr *) ExprList;
typedef LIST(Symbol *) SymbolList;
typedef LIST(int) NameList; /* of AlgSimNames */

/* A name where it was written. */
typedef struct Identifier {
    Name *name;
    Span span;
} Identifier;

typedef enum TypeKind {
    TYPE_ERROR, /* already reported; never in a tree that passed the checks */
    TYPE_VOID,
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_LOGICAL,
    TYPE_TEXT,
    TYPE_TASK,      /* an integer to the machine */
    TYPE_CONDITION, /* of a monitor */
    /* These three are classes of the types that a program defines. The kind of such a type is its
     * class plus TYPE_CLASSES times its index in Program.types, so equal types have equal kinds. */
    TYPE_RECORD, /* also the variables of a monitor */
    TYPE_LIST,
    TYPE_ACTOR,
    TYPE_CLASSES,
    TYPE_LAST = INT32_MAX
} TypeKind;

static inline TypeKind type_class(TypeKind kind) { return (TypeKind)(kind % TYPE_CLASSES); }
/* A record or a list stays at one address, by which all code knows it. */
static inline bool is_boxed(TypeKind kind) {
    return type_class(kind) == TYPE_RECORD || type_class(kind) == TYPE_LIST;
}

typedef struct DefinedType {
    Record *record; /* of a record or an actor; NULL only after an error */
    const Name *name;
    TypeKind item;    /* of a list */
    TypeKind list_of; /* the type `lista de` this one, once it has been named */
} DefinedType;

typedef struct Type {
    TypeKind kind;
    int rank; /* an array's number of dimensions; 0 for a scalar */
} Type;

typedef union Constant {
    int64_t integer; /* or a logical, 0 or 1 */
    double real;
    const char *text; /* UTF-8 in NFC, with its escapes resolved and no NUL inside */
} Constant;

typedef enum Operator {
    OPERATOR_ADD, /* also joins texts */
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE, /* reals only */
    OPERATOR_DIV,    /* integers only, as is MOD */
    OPERATOR_MOD,
    OPERATOR_POWER, /* between integers, a negative exponent is an error */
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS, /* numbers only, from here on */
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL
} Operator;

/* steps[i] joins the value so far to operands[i + 1], whose type is that of the operation. Where
 * that is real and the value so far an integer, it is converted first: the one implicit case. */
typedef struct Step {
    Operator op;
    Span span;
} Step;

typedef enum ExprKind {
    EXPR_LITERAL,
    EXPR_VARIABLE, /* symbol; of array type only as an argument */
    EXPR_ELEMENT,  /* symbol[operands...], with every index */
    /* These two extend a path from the variable `symbol`, which is NULL in a computed value. */
    EXPR_FIELD, /* operands[0].field */
    EXPR_ITEM,  /* operands[0][operands[1]...]: of a list, or of an array that is a field */
    EXPR_LIST, /* [operands...]: a list or, nested by rank, an array's first value or an argument */
    EXPR_TO_REAL,    /* of an integer operand */
    EXPR_NEGATE,     /* one operand */
    EXPR_NOT,        /* one operand */
    EXPR_ARITHMETIC, /* operands and steps, from left to right */
    EXPR_COMPARE,    /* two operands of one type, one step */
    EXPR_AND,        /* two or more operands */
    EXPR_OR,         /* two or more operands */
    EXPR_CALL, /* symbol->function(operands...); a `ref` takes a path, and a method its record first
                */
    EXPR_ENTER, /* the same, for a monitor's method; the first operand is a PLACE */
    EXPR_NEW,   /* a record or an actor of `type`, from its first fields */
    /* builtin(operands...). abs, minimo, maximo and escolha have operands of the result's type.
     * The other mathematics takes a real; piso, teto and arredonde give an integer. tamanho takes
     * a text (it counts characters) or an array VARIABLE, of which it measures `dimension`. */
    EXPR_BUILTIN,
    EXPR_FORMAT, /* in escreva: a scalar, an integer width and, for a real, perhaps its decimals */

    /* From here to EXPR_PLACE they call the simulation. */
    EXPR_PARAMETER, /* symbol's value on the command line, or else the operand */
    EXPR_DRAW,      /* distribution(operands...) at `site` */
    EXPR_OPERATION, /* operation(operands...) */
    EXPR_ACTIVATE,  /* ative symbol->function(operands...) */
    EXPR_MESSAGE,   /* to the actor operands[0], as for ACTIVATE */
    EXPR_METRIC,    /* `metric` of a PLACE (no symbol: the network), for the class `symbol` */
    EXPR_STATE,     /* `state` of a PLACE */
    EXPR_CLASS,     /* the number of the class that is its PLACE */
    EXPR_ATTRIBUTE, /* cliente.name, in `slot` */
    EXPR_INDEX,     /* indice */
    EXPR_PLACE,     /* the model's `symbol`; an operand picks a member of an array */

    /* In the model's declarations only. */
    EXPR_SCHEDULE, /* por_periodo(lengths, levels), and perhaps a factor for the levels */
    EXPR_SELECTOR, /* selector(operands...) */
    EXPR_OPTION,   /* in braces: a destination or a name, and perhaps its probability */
    EXPR_EXIT,     /* saida, or perda when `lost` */

    /* As parsed. The checker turns them into the kinds above. */
    EXPR_NAME,      /* name */
    EXPR_SUBSCRIPT, /* operands[0][operands[1]] */
    EXPR_MEMBER,    /* operands[0].name */
    EXPR_APPLY,     /* name(operands...) */
    EXPR_METHOD,    /* operands[0].name(operands[1]...) */
    EXPR_INVALID    /* already reported */
} ExprKind;

struct Expr {
    ExprKind kind;
    Span span;
    Type type;
    bool known;     /* `value` is all there is to it, whatever the kind */
    bool undefined; /* its operands are known, and working it out fails */
    bool parenthesised;
    bool may_stop;    /* an OPERATION that may wait or cancel */
    bool subscripted; /* a name or a MEMBER that is followed by an index */
    uint16_t nesting;
    uint32_t name_offset; /* in the source, of `name` */
    union {
        Builtin builtin;
        Operation operation;
        AlgSimDistribution distribution;
        AlgSimSelector selector;
        AlgSimState state;
        int metric; /* as algsim_metric takes it */
        int slot;
        int outlet; /* a PLACE that starts a route: an AlgSimOutlet */
        bool lost;
    };
    Constant value;
    ExprList operands;
    union {
        LIST(Step) steps;
        struct {
            Name *name;
            Symbol *symbol;
            int site;
            int dimension; /* from 0; also the number of assuma's behaviour */
            /* In a route: a PLACE's index, or the draw among braces whose chances are not known. */
            union {
                struct Formula *pick;
                Symbol *field;
                struct MetricParts *parts; /* of a METRIC; NULL for a plain one */
            };
        };
    };
};

static inline bool builtin_acts(Builtin builtin) {
    return builtin == BUILTIN_WRITE || (builtin >= BUILTIN_INSERT && builtin <= BUILTIN_BECOME);
}

static inline bool is_path(const Expr *expr) {
    return expr->kind >= EXPR_VARIABLE && expr->kind <= EXPR_ITEM;
}

typedef struct Block {
    LIST(Stmt *) statements;
    SymbolList variables; /* those that its own STMT_VARIABLEs declare */
} Block;

typedef struct Branch {
    Expr *condition;
    Block *body;
} Branch;

typedef enum StmtKind {
    /* symbol, with `sizes` if it is an array. `value` may be NULL. An array's is a LIST, and its
     * sizes are then known and match; or else it has no sizes, and its value gives the length.
     * Constants and parameters too, unless symbol->known. */
    STMT_VARIABLE,
    STMT_ASSIGN,   /* target <- value: a path, and no array */
    STMT_EVALUATE, /* value, whose result, if any, is dropped */
    STMT_IF,       /* branches, then `body` (or NULL) for senao */
    STMT_WHILE,    /* value, body */
    STMT_REPEAT,   /* body, then value, which is outside the body's scope */
    /* symbol from `value` to `limit` by `step` (or NULL): integers, each evaluated once. The body
     * cannot assign the symbol. */
    STMT_FOR,
    STMT_BREAK,
    STMT_ATOMIC,        /* branches, without conditions */
    STMT_RETURN,        /* value, or NULL; in the main program it ends it */
    STMT_SIMULATE,      /* `name` is optional */
    STMT_SET_ATTRIBUTE, /* target <- value: an ATTRIBUTE */
    STMT_SUBPROGRAM,    /* symbol->function; nothing runs here */
    STMT_RECORD,        /* `record`; nothing runs here */
    STMT_BEHAVIOUR,     /* symbol, which accepts `messages` */
    STMT_DECLARATION,   /* of the model; nothing runs here */
    /* body: CLAUSEs, each perhaps inside a FOR, and calls. The checker gives each a function. */
    STMT_OPTIMISE,
    /* `clause` of `value`; or varie `target` from `value` to `limit` by `step` (or NULL). `symbol`
     * is the counter of the FOR around it, if any. */
    STMT_CLAUSE,
    STMT_NOTHING
} StmtKind;

typedef enum ClauseKind {
    CLAUSE_MINIMISE,
    CLAUSE_MAXIMISE,
    CLAUSE_VARY,
    CLAUSE_REQUIRE
} ClauseKind;

struct Stmt {
    StmtKind kind;
    Span span;
    Symbol *symbol;
    Expr *target, *value, *limit, *step;
    Block *body;
    bool is_computed; /* a field whose first value is not written as a literal */
    bool may_wait;    /* an ATOMIC whose every branch may fail */
    union {
        Record *record;
        ExprList messages; /* NAMEs */
        ExprList sizes;
        LIST(Branch) branches;
        Identifier name;
        struct ModelDeclaration *declaration;
        LIST(Function *) functions;
        ClauseKind clause;
    };
};

/* Of a statement in the body of an OPTIMISE; NULL for a call. */
static inline const Stmt *clause_of(const Stmt *item) {
    if (item->kind == STMT_FOR) item = item->body->statements.items[0];
    return item->kind == STMT_CLAUSE ? item : NULL;
}

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_ARGUMENT, /* a subprogram's formal parameter */
    SYMBOL_COUNTER,  /* of a para */
    SYMBOL_CONSTANT,
    SYMBOL_PARAMETER,
    SYMBOL_DRAWN, /* sorteio: a program variable that `describe` sets */
    /* The rest hold no value. */
    SYMBOL_SUBPROGRAM,
    SYMBOL_RECORD,
    SYMBOL_BEHAVIOUR,
    SYMBOL_PROCESS,
    SYMBOL_SOURCE,
    SYMBOL_LINE, /* one of the one-queue form's filas */
    SYMBOL_CENTRE,
    SYMBOL_MEASURE,
    SYMBOL_RESULT,
    SYMBOL_SEMAPHORE,
    SYMBOL_CHANNEL,
    SYMBOL_TEAM,
    SYMBOL_CLASS /* one without a source */
} SymbolKind;

typedef enum Storage {
    STORAGE_LOCAL,  /* only its owner names it */
    STORAGE_FRAME,  /* a subprogram nested in its owner names it too */
    STORAGE_PROGRAM /* of the main program, and named by a subprogram or the model too */
} Storage;

struct Symbol {
    SymbolKind kind;
    Name *name;
    Span span;
    Type type;
    size_t id;       /* its index in Program.symbols, for a pass's own tables */
    Function *owner; /* in whose text it is declared */

    Storage storage;
    bool by_reference; /* a `ref` argument, or a list. Arrays are shared without this flag. */
    bool is_self;      /* a method's first argument, which refers to its record, monitor or actor */
    bool is_borrowed;  /* a record passed by value, which nothing can change during the call */
    bool address_taken; /* a scalar that is passed to a `ref`, or that an atomico assigns */
    /* Another function may reach it before its declaration has run, and must check. Its owner
     * never does. Each entry to its block makes it undeclared again. */
    bool needs_check;
    /* An aguarde may depend on it: every store announces its address (an element's, in an array)
     * with algsim_await_written, and loads made for a condition with algsim_await_read. */
    bool watched;
    bool followed; /* by a taxa or servidores: every store calls algsim_variables_changed */
    bool known;    /* a constant that needs no storage */
    Constant value;

    Function *function;                   /* SUBPROGRAM, PROCESS */
    struct ModelDeclaration *declaration; /* the model's names */
    Record *record;                       /* of which it is a member, or that it names */
    /* A parameter's index, a member's among those of its kind, or the AlgSimName of one of the
     * model's names; else -1. */
    int number;

    /* The checker's own. */
    struct Scope *scope;
    Symbol *hidden;          /* the outer declaration of the same name */
    uint32_t ready_at;       /* the end of its declaration */
    bool whole;              /* a real constant written as a whole number */
    bool fixed;              /* made of literals and parameters alone */
    bool assigned;           /* after its declaration */
    bool changes_in_run;     /* the model's code assigns it */
    bool changes_with_time;  /* and does so once the clock has started */
    bool set_by_main;        /* to more than its first value, before some simulation */
    uint32_t set_after_runs; /* 0, or the end of its first assignment past the last simulation */
    const Expr *initial;     /* or NULL */
    bool is_used_whole;      /* somewhere without an index */
    bool is_started;         /* a process: by some ative or route */
};

typedef enum FunctionKind {
    FUNCTION_MAIN,
    FUNCTION_SUBPROGRAM,
    FUNCTION_PROCESS, /* top level; it has no `ref` arguments, and borrows its arrays */
    FUNCTION_MODEL    /* stands for an expression or an ao_sair of the model, or a clause */
} FunctionKind;

struct Function {
    FunctionKind kind;
    Symbol *symbol; /* NULL for MAIN and MODEL */
    Span span, end; /* its heading, and its closing word */
    size_t id;      /* its index in Program.functions */
    SymbolList arguments;
    TypeKind result; /* VOID for none. With one, the checker proves that the end is unreachable. */
    Block *body;

    Function *parent;
    /* 0 for the main program. Its variables are never in STORAGE_FRAME, so only functions deeper
     * than 1 need a static link. */
    int depth;
    bool in_condition; /* an aguarde's condition may call it */
    bool in_atomic;    /* an atomic block may call it */
    bool is_message;   /* a method that is sent to an actor */
    bool is_contained; /* it changes nothing but its own variables and arguments */
    /* It may stop short, and every caller must then return too: after desista(), cancele or a
     * failed branch of an atomic block. */
    bool gives_up;
    int64_t traits;             /* of a process, as AlgSimProcess has them */
    NameList releases, signals; /* likewise */
    Record *record;             /* of a method or an initialiser */
    bool damaged;               /* its heading had a syntax error */
    bool incomplete;            /* part of its body was skipped after one */
    struct Facts *facts;        /* the checker's own */
};

typedef enum RecordKind { RECORD_PLAIN, RECORD_MONITOR, RECORD_ACTOR } RecordKind;

/* A type with fields and methods: a registro, a monitor or an ator. The last two are also centres
 * of the model, which is how they are measured. */
struct Record {
    RecordKind kind;
    Identifier name;
    TypeKind type;
    Symbol *symbol;
    Block *body;
    /* It takes the record and the number of fields already given, and its body declares every
     * field. The first are the parameters: an actor's, or `indice` in an array of monitors. */
    Function *initialiser;
    size_t parameter_count;
    SymbolList members; /* sorted by the address of their names */
    LIST(Stmt *) behaviours;
    int method_count;
    int search_mark; /* the checker's own */
};

static inline size_t field_count(const Record *record) {
    return record->initialiser->body->statements.count;
}
static inline Stmt *field_at(const Record *record, size_t index) {
    return record->initialiser->body->statements.items[index];
}

/* False where the fields that are not given start as zero or as a literal. */
static inline bool needs_initialiser(const Record *record, size_t given) {
    for (size_t i = 0; i < field_count(record); i++) {
        const Stmt *field = field_at(record, i);
        Type type = field->symbol->type;
        if (type.rank || (i >= given && (field->is_computed || is_boxed(type.kind)))) return true;
    }
    return false;
}

typedef struct Program {
    LIST(DefinedType) types;
    Identifier name;
    Function *main;             /* its body starts with the parameters and the fixed constants */
    LIST(Function *) functions; /* all of them, each after its parent; main is the first */
    SymbolList symbols;
    bool damaged; /* after an error, something of the model may be missing */

    bool misshapen; /* after an error, statements may have ended up in the wrong block */

    LIST(Identifier) assigned_attributes; /* every cliente.NAME <- ... */
    struct ModelPlan *model;              /* from check() */
} Program;

static inline DefinedType *defined_type(const Program *program, TypeKind kind) {
    return &program->types.items[kind / TYPE_CLASSES];
}

#endif
