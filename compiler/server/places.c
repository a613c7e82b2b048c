#include "server/places.h"

#include <string.h>

enum { LONGEST_PATH = 32 }; /* of names joined by dots */

typedef enum CursorPlace {
    AT_START = 1 << 0, /* of the text */
    AT_TOP = 1 << 1,   /* the start of a statement of the top level */
    AT_STATEMENT = 1 << 2,
    AT_PROPERTY = 1 << 3,
    AT_CLAUSE = 1 << 4,
    AT_SETTING = 1 << 5,
    AT_TYPE = 1 << 6,
    AT_ARGUMENT = 1 << 7, /* in a heading */
    AT_VALUE = 1 << 8,
    AT_OPERATOR = 1 << 9,
    AT_TAIL = 1 << 10,   /* after a whole part of a statement */
    AT_CHOICE = 1 << 11, /* the value of a property or a setting */
    AT_ORIGIN = 1 << 12,
    AT_DESTINATION = 1 << 13,
    AT_CLASS = 1 << 14,
    AT_PROCESS = 1 << 15,
    AT_MEMBER = 1 << 16,
    AT_FIELD = 1 << 17, /* the start of a declaration in a record, an actor or a monitor */
    AT_MESSAGE = 1 << 18,
    AT_CONDITION = 1 << 19, /* after the dot of a condicao */
    AT_OUTLET = 1 << 20,    /* after the dot in a route's origin */
    AT_ATTRIBUTE = 1 << 21, /* after cliente. */
    AT_CENTRE = 1 << 22,
    AT_TEAM = 1 << 23,
    AT_LIST = 1 << 24 /* after lista */
} CursorPlace;

static const unsigned places_of_kinds[] = {
    [KIND_KEYWORD] = AT_TOP,
    [KIND_TYPE] = AT_STATEMENT | AT_FIELD | AT_TYPE | AT_ARGUMENT,
    [KIND_PROPERTY] = AT_PROPERTY,
    [KIND_SETTING] = AT_SETTING,
    [KIND_SPECIAL] = AT_VALUE,
    [KIND_DISCIPLINE] = 0,
    [KIND_DISTRIBUTION] = AT_VALUE,
    [KIND_BUILTIN] = AT_VALUE,
    [KIND_OPERATION] = AT_STATEMENT | AT_VALUE,
    [KIND_SELECTOR] = AT_DESTINATION,
    [KIND_METRIC] = AT_MEMBER,
    [KIND_STATE] = AT_MEMBER,
};

static const unsigned places_of_sorts[] = {
    [SORT_VARIABLE] = AT_STATEMENT | AT_VALUE,
    [SORT_LOCAL] = AT_STATEMENT | AT_VALUE,
    [SORT_CONSTANT] = AT_VALUE,
    [SORT_ATTRIBUTE] = AT_ATTRIBUTE,
    [SORT_SUBPROGRAM] = AT_STATEMENT | AT_VALUE | AT_CLAUSE | AT_MESSAGE,
    [SORT_PROCESS] = AT_PROCESS | AT_ORIGIN | AT_DESTINATION,
    [SORT_CLASS] = AT_VALUE | AT_ORIGIN | AT_CLASS,
    [SORT_TEAM] = AT_VALUE | AT_TEAM,
    [SORT_CENTRE] = AT_CENTRE | AT_VALUE | AT_ORIGIN | AT_DESTINATION,
    [SORT_RECORD] = AT_STATEMENT | AT_FIELD | AT_TYPE | AT_ARGUMENT | AT_VALUE,
    [SORT_ACTOR] = AT_STATEMENT | AT_FIELD | AT_TYPE | AT_ARGUMENT | AT_VALUE | AT_PROCESS,
    [SORT_MONITOR] = AT_STATEMENT | AT_VALUE,
    [SORT_OTHER] = AT_VALUE,
};

/* For the words that do not stand where the rest of their table does. A word may have many rows. */
typedef struct Rule {
    const char *keys; /* each followed by a space */
    unsigned places;
    const char *leader; /* the key of the statement's first word, if that matters */
    const char *owners; /* of a property or a member, if its table has none */
} Rule;

static const Rule rules[] = {
    {"KEYWORD_ALGORITHM ", .places = AT_START},
    {"KEYWORD_SIMULATE KEYWORD_IF KEYWORD_WHILE KEYWORD_FOR KEYWORD_REPEAT KEYWORD_BREAK "
     "KEYWORD_RETURN KEYWORD_CONSTANT KEYWORD_OPTIMISE "
     "BUILTIN_WRITE OPERATION_PRINT_REPORT OPERATION_PRINT_STATES OPERATION_PRINT_CUSTOMERS "
     "OPERATION_PRINT_EVENTS OPERATION_OBSERVE "
     "OPERATION_CLOSE OPERATION_GIVE_UP OPERATION_WAKE OPERATION_RELEASE OPERATION_ACQUIRE "
     "OPERATION_SIGNAL OPERATION_SEND ",
     .places = AT_STATEMENT},
    {"KEYWORD_FUNCTION KEYWORD_PROCEDURE ", .places = AT_STATEMENT | AT_FIELD},
    {"KEYWORD_ACTIVATE SPECIAL_CUSTOMER SPECIAL_SELF BUILTIN_REMOVE ",
     .places = AT_STATEMENT | AT_VALUE},
    {"KEYWORD_NOT KEYWORD_TRUE KEYWORD_FALSE OPERATION_MARGIN OPERATION_CLOCK "
     "OPERATION_PERCENTILE OPERATION_SUM OPERATION_COLUMN ",
     .places = AT_VALUE},
    {"KEYWORD_AND KEYWORD_OR KEYWORD_DIV KEYWORD_MOD ", .places = AT_OPERATOR},
    /* Only the block that they belong to offers these. */
    {"KEYWORD_ELSE KEYWORD_END_ALGORITHM KEYWORD_END_IF KEYWORD_END_WHILE KEYWORD_END_FOR "
     "KEYWORD_END_FUNCTION KEYWORD_END_PROCEDURE KEYWORD_END_PROCESS ",
     .places = 0},
    {"KEYWORD_THEN ", AT_TAIL, .leader = "KEYWORD_IF"},
    {"KEYWORD_DO ", AT_TAIL, .leader = "KEYWORD_WHILE"},
    {"KEYWORD_FROM KEYWORD_UNTIL KEYWORD_STEP KEYWORD_DO ", AT_TAIL, .leader = "KEYWORD_FOR"},
    {"KEYWORD_REF ", .places = AT_ARGUMENT},

    {"KEYWORD_DISCIPLINE ", .places = AT_SETTING},
    {"SPECIAL_AUTOMATIC ", AT_CHOICE, .leader = "KEYWORD_DEFINE"},
    {"KEYWORD_ATTRIBUTE ", AT_PROPERTY, .owners = "sp"},
    {"SPECIAL_INSTANTS ", AT_PROPERTY, .owners = "s"},
    {"KEYWORD_ON_LEAVING ", AT_PROPERTY, .owners = "c"},
    {"KEYWORD_FOR ", AT_TAIL, .leader = "PROPERTY_SERVICE"},
    {"KEYWORD_FOR ", AT_TAIL, .leader = "PROPERTY_PATIENCE"},
    {"SPECIAL_LOSE SPECIAL_BLOCK SPECIAL_PUSH_OUT ", AT_CHOICE, .leader = "PROPERTY_WHEN_FULL"},
    {"KEYWORD_OVER_TIME ", AT_TAIL, .leader = "KEYWORD_MEASURE"},
    {"KEYWORD_CAPACITY ", AT_TAIL, .leader = "KEYWORD_CHANNEL"},
    {"KEYWORD_FOR KEYWORD_IF ", AT_TAIL, .leader = "KEYWORD_ROUTE"},
    {"SPECIAL_EXIT SPECIAL_LOSS ", .places = AT_DESTINATION},
    {"METRIC_LOST METRIC_ABANDONED ", .places = AT_MEMBER | AT_OUTLET},
    {"SPECIAL_ENTRY SPECIAL_NUMBER SPECIAL_WAIT ", .places = AT_ATTRIBUTE},
    {"SPECIAL_WAIT SPECIAL_RESPONSE ", AT_MEMBER, .owners = "cn"},
    {"SPECIAL_STATE ", AT_MEMBER, .owners = "c"},
    {"SPECIAL_PERIODS ", AT_MEMBER, .owners = "n"},
    {"PROPERTY_PRIORITY ", .places = AT_PROPERTY | AT_ATTRIBUTE},

    {"KEYWORD_SERVES ", AT_PROPERTY, .owners = "e"},
    {"KEYWORD_ASSEMBLES ", AT_PROPERTY, .owners = "c"},
    {"KEYWORD_CLASS ", .places = AT_TOP | AT_ATTRIBUTE},
    {"KEYWORD_WITH ", AT_TAIL, .leader = "PROPERTY_SERVICE"},
    {"KEYWORD_FOR ", AT_TAIL, .leader = "PROPERTY_SETUP"},
    {"KEYWORD_FOR ", AT_TAIL, .leader = "PROPERTY_WIDTH"},
    {"SPECIAL_RESUME SPECIAL_RESTART SPECIAL_LOSE ", AT_CHOICE, .leader = "PROPERTY_INTERRUPTED"},
    {"SPECIAL_IN_ORDER SPECIAL_OLDEST ", AT_CHOICE, .leader = "PROPERTY_CHOICE"},

    {"KEYWORD_ATOMIC BUILTIN_INSERT BUILTIN_BECOME BUILTIN_REQUIRE OPERATION_CANCEL ",
     .places = AT_STATEMENT},
    {"KEYWORD_OR_ELSE KEYWORD_END_ATOMIC KEYWORD_END_RECORD KEYWORD_END_MONITOR KEYWORD_END_ACTOR ",
     .places = 0},
    {"KEYWORD_LIST ", .places = AT_STATEMENT | AT_FIELD | AT_TYPE | AT_ARGUMENT},
    {"KEYWORD_FROM ", .places = AT_LIST},
    {"KEYWORD_BEHAVIOUR TYPE_CONDITION ", .places = AT_FIELD},
    {"KEYWORD_ACCEPTS ", AT_TAIL, .leader = "KEYWORD_BEHAVIOUR"},
    {"STATE_WAITING ", .places = AT_MEMBER | AT_CONDITION},

    {"KEYWORD_MINIMISE KEYWORD_MAXIMISE KEYWORD_VARY KEYWORD_REQUIRE ", .places = AT_CLAUSE},
    {"KEYWORD_FROM KEYWORD_UNTIL KEYWORD_STEP KEYWORD_FOR ", AT_TAIL, .leader = "KEYWORD_VARY"},
    {"KEYWORD_FROM KEYWORD_UNTIL KEYWORD_STEP KEYWORD_FOR ", AT_TAIL, .leader = "KEYWORD_REQUIRE"},
};

typedef struct CursorContext {
    const Outline *outline;
    unsigned places;
    char owner;            /* of the properties, or of the metrics and states */
    const Region *members; /* of the record before the dot; or NULL */
    bool only_methods, disciplines;
} CursorContext;

static bool is_led_by(const Outline *outline, const char *key) {
    const Token *leader = outline->cursor.leader;
    if (!leader) return false;
    return leader->kind == T_ELSE_IF ? strcmp(key, "KEYWORD_IF") == 0 : token_spells(leader, key);
}

static bool lists(const char *keys, const char *key) {
    size_t length = strlen(key);
    for (const char *at = keys; *at; at = strchr(at, ' ') + 1)
        if (strncmp(at, key, length) == 0 && at[length] == ' ') return true;
    return false;
}

static bool is_owned(const CursorContext *context, unsigned places, const char *owners) {
    unsigned common = context->places & places;
    return (common & ~(unsigned)(AT_PROPERTY | AT_MEMBER)) ||
           (common && context->owner && owners && strchr(owners, context->owner));
}

static bool continues_block(const Region *region, int token) {
    int closer = region->outer ? region->closer : T_END_ALGORITHM;
    return token == closer || (token == T_ELSE && closer == T_END_IF) ||
           (token == T_OR_ELSE && closer == T_END_ATOMIC);
}

static bool word_fits(const CursorContext *context, const Word *word) {
    if (word->kind == KIND_DISCIPLINE) return context->disciplines;
    if (context->places & (AT_STATEMENT | AT_FIELD) &&
        continues_block(context->outline->cursor.region, word->token))
        return true;
    bool has_rule = false;
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (!lists(rule->keys, word->key)) continue;
        has_rule = true;
        if (is_owned(context, rule->places, rule->owners ? rule->owners : word->owners) &&
            (!rule->leader || is_led_by(context->outline, rule->leader)))
            return true;
    }
    return !has_rule && is_owned(context, places_of_kinds[word->kind], word->owners);
}

/* The name that ends the path before this dot, past any indices and arguments; or NULL. */
static const Token *name_before(const Outline *outline, const Token *dot) {
    int depth = 0;
    for (const Token *token = dot; token-- > outline->cursor.leader;) {
        depth += token->kind == ']' || token->kind == ')';
        if (!depth) return token_is_name(token) ? token : NULL;
        depth -= token->kind == '[' || token->kind == '(';
    }
    return NULL;
}

static const Region *members_of(const Outline *outline, const DeclaredName *it) {
    const Token *type = !it ? NULL : it->type ? it->type : it->result;
    if (type) it = region_find(&outline->top, type->name);
    return it && it->body && holds_fields(it->body) ? it->body : NULL;
}

static const Token *end_of_argument(const Token *token) {
    for (int depth = 0; token->kind != T_END; token++) {
        if (!depth && (token->kind == ',' || token->kind == ')')) break;
        depth +=
            (token->kind == '(' || token->kind == '[') - (token->kind == ')' || token->kind == ']');
    }
    return token;
}

/* What the last name of a path such as a[i].b stands for; or NULL. A class at a centre has the
 * centre's metrics, and so stands for that. */
static const DeclaredName *follow_path(const Outline *outline, const Token *name, int length) {
    if (!name || length > LONGEST_PATH) return NULL;
    if (name == outline->cursor.leader || name[-1].kind != '.') {
        const DeclaredName *found = outline_find(outline, name->name);
        if (found || name[1].kind != '(' || !token_spells(name, "BUILTIN_REMOVE")) return found;
        /* It gives an item of its first argument. */
        return follow_path(outline, name_before(outline, end_of_argument(name + 2)), length + 1);
    }
    const DeclaredName *owner = follow_path(outline, name_before(outline, name - 1), length + 1);
    const Region *members = members_of(outline, owner);
    if (members) return region_find(members, name->name);
    return owner && owner->sort == SORT_CENTRE ? owner : NULL;
}

/* The last of the statement's arrows, `para` and `se` before the cursor; or its first token. */
static int last_link(const Cursor *cursor) {
    const Token *token = cursor->previous;
    while (token > cursor->leader && token->kind != T_ARROW && token->kind != T_FOR &&
           token->kind != T_IF)
        token--;
    return token->kind;
}

static void after_dot(CursorContext *context) {
    const Outline *outline = context->outline;
    const Cursor *cursor = &outline->cursor;
    const Token *name = name_before(outline, cursor->previous);
    if (!name) return;
    const DeclaredName *owner = follow_path(outline, name, 0);
    context->members = members_of(outline, owner);
    context->owner = owner ? owner->owner : 0;
    context->places = AT_MEMBER;
    if (owner && owner->sort == SORT_CENTRE) {
        if (owner->name == name->name) context->places |= AT_CLASS;
        if (last_link(cursor) == T_ROUTE && !cursor->bracket) context->places = AT_OUTLET;
    }
    if (owner && owner->type && owner->type->kind == T_CONDITION) context->places = AT_CONDITION;
    if (!owner && token_spells(name, "SPECIAL_SELF"))
        for (const Region *region = cursor->region; region; region = region->outer)
            if (holds_fields(region)) context->members = region;
    context->only_methods =
        owner && context->members && context->members->declaration->sort != SORT_RECORD;
    if (context->members) return;
    if (token_spells(name, "SPECIAL_CUSTOMER")) context->places |= AT_ATTRIBUTE;
    if (!context->owner && token_spells(name, "SPECIAL_NETWORK")) context->owner = 'n';
}

static unsigned at_statement_start(const Cursor *cursor) {
    const Region *region = cursor->region;
    if (!cursor->previous) return AT_START;
    if (!region->outer) return AT_TOP | AT_STATEMENT;
    if (region->closer == ';' || region->opener->kind == T_OPTIMISE) return AT_CLAUSE;
    return region->owner ? AT_PROPERTY : holds_fields(region) ? AT_FIELD : AT_STATEMENT;
}

/* Whether the cursor is past the colon of an item in braces, such as {a: 0.3}. */
static bool follows_label(const Cursor *cursor) {
    int depth = 0;
    for (const Token *token = cursor->previous; token > cursor->leader; token--) {
        int kind = token->kind;
        depth += (kind == ')' || kind == '}') - (kind == '(' || kind == '{');
        if (kind == ':' && depth <= 0) return true;
        if (kind == T_ARROW || (kind == ',' && !depth && cursor->bracket->kind == '{') ||
            (kind == '{' && depth < 0))
            break;
    }
    return false;
}

static unsigned in_route(const Cursor *cursor) {
    int link = last_link(cursor);
    if (link == T_IF ||
        (cursor->bracket && (cursor->bracket->kind == '[' || follows_label(cursor))))
        return AT_VALUE;
    return link == T_FOR ? AT_CLASS : link == T_ARROW ? AT_DESTINATION : AT_ORIGIN;
}

static bool is_in_heading(const Cursor *cursor) {
    return cursor->region->opener == cursor->leader && cursor->region->declaration &&
           cursor->region->closer != '}';
}

/* Whether the previous token is one of the language's words, though it could be a name. */
static bool follows_contextual_word(const Cursor *cursor) {
    const Token *previous = cursor->previous;
    if (previous == cursor->leader) return previous->kind != T_NAME || cursor->region->owner;
    return token_is_name(previous) &&
           (previous[-1].kind == T_DEFINE ||
            (token_is_contextual(previous->kind) && token_ends_operand(previous - 1) &&
             previous - 1 != cursor->leader));
}

static bool starts_line(const Outline *outline) {
    const Cursor *cursor = &outline->cursor;
    const SourceFile *source = &outline->unit->source;
    return cursor->at > source_line(source, cursor->previous->span.line).end;
}

static unsigned inside_statement(const Outline *outline) {
    const Cursor *cursor = &outline->cursor;
    int previous = cursor->previous->kind, leader = cursor->leader->kind;
    if (previous == T_LIST && (leader == T_LIST || leader == T_CHANNEL || is_in_heading(cursor)))
        return AT_LIST;
    bool in_index = cursor->bracket && cursor->bracket->kind == '[';
    if (cursor->declares)
        return previous == T_CONSTANT || previous == T_PARAMETER || previous == T_FROM ? AT_TYPE
                                                                                       : 0;
    if (leader == T_BEHAVIOUR)
        return previous == T_ACCEPTS || previous == ',' ? AT_MESSAGE : AT_TAIL;
    if (previous == T_DEFINE) return AT_SETTING;
    if (previous == T_ACTIVATE) return AT_PROCESS;
    if ((previous == ':' || previous == T_FROM) && leader == T_CHANNEL) return AT_TYPE;
    if (is_in_heading(cursor) && !in_index) {
        if (previous == '(' || previous == ',') return AT_ARGUMENT;
        return previous == ':' || previous == T_REF || previous == T_FROM ? AT_TYPE : 0;
    }
    if (token_ends_operand(cursor->previous) && !follows_contextual_word(cursor)) {
        bool in_expression =
            leader != T_MEASURE && (leader != T_ROUTE || in_route(cursor) == AT_VALUE);
        /* The statement on the line above may lack its semicolon. */
        return (in_expression ? AT_OPERATOR : 0U) | (cursor->bracket ? 0U : AT_TAIL) |
               (starts_line(outline) && !cursor->bracket ? at_statement_start(cursor) : 0);
    }
    if (leader == T_ROUTE) return in_route(cursor);
    if (cursor->region->owner && !cursor->bracket) {
        if (leader == T_SERVES) return AT_CENTRE;
        if (previous == T_WITH) return AT_TEAM;
        if (last_link(cursor) == T_FOR) return AT_CLASS;
    }
    if (leader == T_ASSEMBLES && cursor->bracket && !in_index && !follows_label(cursor))
        return AT_CLASS;
    if (leader == T_DEFINE && token_spells(cursor->previous, "SETTING_WARMUP"))
        return AT_CHOICE | AT_VALUE;
    return AT_VALUE;
}

/* Whether the property takes one of a few words, rather than an expression. */
static bool takes_choice(const Outline *outline) {
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (rule->places == AT_CHOICE && is_led_by(outline, rule->leader)) return true;
    return false;
}

static CursorContext context_of(const Outline *outline) {
    const Cursor *cursor = &outline->cursor;
    CursorContext context = {outline, .owner = cursor->region->owner};
    if (!cursor->in_code) return context;
    bool in_property = cursor->leader && cursor->previous == cursor->leader && context.owner;
    if (!cursor->leader)
        context.places = at_statement_start(cursor);
    else if (cursor->previous->kind == '.')
        after_dot(&context);
    else if ((in_property && cursor->leader->kind == T_DISCIPLINE) ||
             (cursor->leader->kind == T_DEFINE && cursor->previous->kind == '{'))
        context.disciplines = true;
    else
        context.places =
            in_property && takes_choice(outline) ? AT_CHOICE : inside_statement(outline);
    return context;
}

static void add_names(const CursorContext *context, const Region *region, MeaningList *meanings) {
    const Outline *outline = context->outline;
    LIST_EACH (each, region->declarations)
        if (region == context->members ? !context->only_methods || (*each)->sort == SORT_SUBPROGRAM
                                       : (places_of_sorts[(*each)->sort] & context->places &&
                                          outline_is_visible(outline, region, *each)))
            ARENA_PUSH(&outline->unit->arena, *meanings, (Meaning){.declaration = *each});
}

MeaningList meanings_at_cursor(const Outline *outline) {
    CursorContext context = context_of(outline);
    MeaningList meanings = {0};
    if (context.members) add_names(&context, context.members, &meanings);
    add_names(&context, &outline->attributes, &meanings);
    for (const Region *region = outline->cursor.region; region; region = region->outer)
        if (region != context.members) add_names(&context, region, &meanings);
    EACH_WORD (word)
        if (word_fits(&context, word))
            ARENA_PUSH(&outline->unit->arena, meanings, (Meaning){.word = word});
    return meanings;
}
