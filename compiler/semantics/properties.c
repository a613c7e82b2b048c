/* What stands between the braces of a source or a centre. */
#include "semantics/checker.h"

#include <math.h>
#include <string.h>

#define AS_ROW(id, word, english, owners, per_use, range) {owners, per_use},
static const struct {
    const char *owners;
    bool per_use;
} properties[] = {ALGSIM_PROPERTIES(AS_ROW)};

bool property_is_per_use(AlgSimProperty property) { return properties[property].per_use; }

const Property *find_property(const ModelDeclaration *declaration, AlgSimProperty id) {
    LIST_EACH (property, declaration->properties)
        if ((*property)->id == id) return *property;
    return NULL;
}

static char owner_letter(const ModelDeclaration *declaration) {
    return declaration->kind == MODEL_SOURCE       ? 's'
           : declaration->kind == MODEL_POPULATION ? 'p'
           : declaration->kind == MODEL_TEAM       ? 'e'
                                                   : 'c';
}

static void report_misplaced(Checker *c, const ModelDeclaration *declaration, Span span,
                             const char *word, const char *owners) {
    ERROR(c, span, "'%s' não é uma propriedade de %s, e sim de %s",
          "'%s' is not a property of a %s, but of a %s", word, model_word(declaration->kind),
          model_word(*owners == 's'   ? MODEL_SOURCE
                     : *owners == 'p' ? MODEL_POPULATION
                     : *owners == 'e' ? MODEL_TEAM
                                      : MODEL_CENTRE));
}

void check_attribute_values(Checker *c, ModelDeclaration *source) {
    c->at.has_index = source->count.expr;
    LIST_EACH (each, source->properties) {
        Property *property = *each;
        if (property->kind != PROPERTY_ATTRIBUTE) continue;
        Identifier name = property->name;
        CustomerAttribute *attribute = name.name->attribute;
        if (source->kind == MODEL_CENTRE || source->kind == MODEL_TEAM)
            report_misplaced(c, source, name.span, "atributo", "s");
        else if (attribute->slot < 0)
            ERROR(c, name.span, "todo cliente já tem '%s'; escolha outro nome",
                  "every customer already has '%s'; choose another name", name.name->text);
        else if (attribute->source == source)
            report_repeated(c, name.span, name.name->text, attribute->span);
        attribute->source = source;
        attribute->span = name.span;
        set_subject(c, source->name.name->text, "atributo");
        c->subject = extend_key(c->subject, name.name->text);
        check_formula(c, &property->value, ROLE_CUSTOMER, TYPE_VOID);
        property->value.expr = give_attribute(c, attribute, property->value.expr);
    }
    c->at.has_index = false;
}

void check_actions(Checker *c, ModelDeclaration *centre) {
    const Property *first = NULL;
    c->at.has_index = centre->count.expr;
    LIST_EACH (each, centre->properties) {
        Property *property = *each;
        if (property->kind != PROPERTY_ACTION) continue;
        if (centre->kind != MODEL_CENTRE)
            report_misplaced(c, centre, property->name.span, "ao_sair", "c");
        else if (first)
            report_repeated(c, property->name.span, "ao_sair", first->name.span);
        first = property;
        set_subject(c, centre->name.name->text, "ao_sair");
        Context before = enter_model(c, ROLE_CUSTOMER, &property->value);
        c->at.function->span = c->at.function->end = property->name.span;
        c->at.function->body = property->action;
        check_block(c, property->action);
        leave_model(c, before);
    }
    c->at.has_index = false;
}

static Property *add_property(Checker *c, ModelDeclaration *declaration, AlgSimProperty id,
                              Expr *value) {
    Property *property = NEW(c->arena, Property);
    *property = (Property){.name.span = value->span, .value.expr = value, .id = id};
    ARENA_PUSH(c->arena, declaration->properties, property);
    return property;
}

static int find_discipline(Checker *c, const Expr *expr) {
#define AS_SYNONYM(id, word, english, synonym) synonym,
    static const char *const synonyms[] = {ALGSIM_DISCIPLINES(AS_SYNONYM)};
    Guess meant = {0};
    int found = -1;
    if (expr->kind == EXPR_NAME || expr->kind == EXPR_APPLY) {
        meant.wanted = expr->name;
        found = find_word(&meant, discipline_words, ALGSIM_DISCIPLINE_COUNT);
        if (found < 0) found = find_word(&meant, synonyms, ALGSIM_DISCIPLINE_COUNT);
    }
    if (found >= 0) return found;
    ERROR(c, expr->span, "disciplina desconhecida: %s", "unknown discipline: %s", QUOTE(c, expr));
    if (diagnostic_suggest(c->unit, &meant)) return -1;
    for (int i = 0; i < ALGSIM_DISCIPLINE_COUNT; i++)
        diagnostic_append(c->unit, "%s%s",
                          i ? ", " : TR(c->unit->language, "; há ", "; there are "),
                          discipline_words[i]);
    return -1;
}

/* The arguments of RR become properties of their own. */
void check_discipline(Checker *c, ModelDeclaration *centre, Expr *expr) {
    int discipline = find_discipline(c, expr);
    if (discipline < 0) return;
    bool sliced = discipline == ALGSIM_DISCIPLINE_ROUND_ROBIN;
    if (!check_arity(c, expr, sliced, 2 * sliced, sliced ? "quantum [, troca]" : "")) return;
    add_property(c, centre, ALGSIM_PROPERTY_DISCIPLINE, new_number(c, discipline, expr->span));
    for (size_t i = 0; i < expr->operands.count; i++) {
        AlgSimProperty id = i ? ALGSIM_PROPERTY_SWITCH : ALGSIM_PROPERTY_QUANTUM;
        Formula *value = &add_property(c, centre, id, expr->operands.items[i])->value;
        check_formula(c, value, ROLE_START, TYPE_REAL);
        if (known_number(c, value->expr) &&
            !OBEYS(c, value->expr->span, rule_property, id, number_of(value->expr)))
            mention_decimal_comma(c, expr);
    }
}

/* The value of a property that is one of a few words; NULL for any other property. */
static Expr *check_option(Checker *c, AlgSimProperty id, Expr *expr) {
#define AS_WORD(id, word, english) word,
    static const char *const options[ALGSIM_PROPERTY_COUNT][4] = {
        [ALGSIM_PROPERTY_WHEN_FULL] = {ALGSIM_WHEN_FULL(AS_WORD)},
        [ALGSIM_PROPERTY_INTERRUPTED] = {ALGSIM_INTERRUPTIONS(AS_WORD)},
        [ALGSIM_PROPERTY_CHOICE] = {ALGSIM_CHOICES(AS_WORD)}};
    const char *const *words = options[id];
    size_t count = 0;
    while (words[count]) count++;
    if (!count) return NULL;
    Guess name = {.wanted = expr->kind == EXPR_NAME ? expr->name : NULL};
    int choice = name.wanted ? find_word(&name, words, count) : -1;
    if (choice >= 0) return new_number(c, choice, expr->span);
    ERROR(c, expr->span, "%s é '%s'", "%s is '%s'", spelt(c->unit->language, property_words[id]),
          spelt(c->unit->language, words[0]));
    for (size_t i = 1; i < count; i++)
        diagnostic_append(c->unit, "%s'%s'",
                          i + 1 < count ? ", " : TR(c->unit->language, " ou ", " or "),
                          spelt(c->unit->language, words[i]));
    return invalid(expr);
}

static FunctionRole role_of(AlgSimProperty id) {
    if (id == ALGSIM_PROPERTY_RATE) return ROLE_RATE;
    if (id == ALGSIM_PROPERTY_SERVERS) return ROLE_SERVERS;
    if (!property_is_per_use(id)) return ROLE_START;
    bool for_customer = id == ALGSIM_PROPERTY_SERVICE || id == ALGSIM_PROPERTY_PATIENCE ||
                        id == ALGSIM_PROPERTY_PRIORITY || id == ALGSIM_PROPERTY_SETUP ||
                        id == ALGSIM_PROPERTY_WIDTH;
    return for_customer ? ROLE_CUSTOMER : ROLE_TIMER;
}

/* The place of the por_periodo that the value is, or is a multiple of; else NULL. */
static Expr **find_schedule(const Checker *c, Expr **value) {
    if (is_special(c, *value, WORD_SCHEDULE)) return value;
    if ((*value)->kind != EXPR_ARITHMETIC) return NULL;
    Expr **found = NULL;
    for (size_t i = 0; i < (*value)->operands.count; i++) {
        Operator op = i ? (*value)->steps.items[i - 1].op : OPERATOR_MULTIPLY;
        if (op != OPERATOR_MULTIPLY && op != OPERATOR_DIVIDE) return NULL;
        if (!found && op == OPERATOR_MULTIPLY)
            found = find_schedule(c, &(*value)->operands.items[i]);
    }
    return found;
}

/* With 1 in the schedule's place, what is left of the value is its factor. */
static Expr *check_scaled_schedule(Checker *c, Expr **value, Expr **place, AlgSimProperty id) {
    Expr *schedule = *place;
    if (place != value) *place = new_number(c, 1, schedule->span);
    return check_schedule(c, schedule, id, place == value ? NULL : *value);
}

static void check_value(Checker *c, const ModelDeclaration *owner, Property *property) {
    Formula *value = &property->value;
    AlgSimProperty id = property->id;
    bool may_vary = id == ALGSIM_PROPERTY_RATE || id == ALGSIM_PROPERTY_SERVERS;
    Expr **schedule = may_vary ? find_schedule(c, &value->expr) : NULL;
    Expr *option = check_option(c, id, value->expr);
    if (option) {
        value->expr = option;
    } else if (property->gives_instants) {
        Context before = enter_model(c, ROLE_START, value);
        value->expr = check_instants(c, value->expr);
        leave_model(c, before);
    } else if (schedule) {
        Context before = enter_model(c, role_of(id), value);
        value->expr = check_scaled_schedule(c, &value->expr, schedule, id);
        leave_model(c, before);
    } else {
        if (property_is_per_use(id) && id != ALGSIM_PROPERTY_PRIORITY &&
            refuse_range(c, value->expr))
            *value->expr = (Expr){.kind = EXPR_INVALID, .span = value->expr->span};
        check_formula(c, value, role_of(id), TYPE_REAL);
        bool is_large = id == ALGSIM_PROPERTY_END || id == ALGSIM_PROPERTY_LIMIT ||
                        id == ALGSIM_PROPERTY_SIZE || id == ALGSIM_PROPERTY_SERVERS ||
                        id == ALGSIM_PROPERTY_CAPACITY;
        bool is_empty_team = owner->kind == MODEL_TEAM && id == ALGSIM_PROPERTY_SERVERS &&
                             value->expr->known && number_of(value->expr) == 0;
        if (!is_empty_team && (!is_large || !refuse_thousands(c, value->expr)))
            check_known_value(c, value->expr, id);
        if (id == ALGSIM_PROPERTY_PRIORITY) give_attribute(c, &c->priority, value->expr);
    }
}

static AlgSimProperty identify(Checker *c, const ModelDeclaration *declaration, Identifier name) {
    Guess meant = {.wanted = name.name};
    char owner = owner_letter(declaration);
    const char *other_owners = NULL;
    for (int id = 0; id < ALGSIM_PROPERTY_COUNT; id++) {
        const char *owners = properties[id].owners;
        bool is_alternative = id == ALGSIM_PROPERTY_INTERVAL && name_is(name.name, "instantes");
        if (!*owners || !(is_alternative || name_is(name.name, property_words[id]))) continue;
        if (strchr(owners, owner)) return (AlgSimProperty)id;
        if (!other_owners) other_owners = owners;
    }
    if (other_owners) {
        report_misplaced(c, declaration, name.span, name.name->text, other_owners);
        if (owner == 'c') explain_name(c, IN_CENTRE, name.name);
        return ALGSIM_PROPERTY_COUNT;
    }
    const char *list = NULL;
    for (int id = 0; id < ALGSIM_PROPERTY_COUNT; id++) {
        const char *word = property_words[id];
        if (!strchr(properties[id].owners, owner)) continue;
        guess_offer(&meant, word, word);
        list = list ? arena_printf(c->arena, "%s, %s", list, word) : word;
    }
    if (owner == 's') {
        guess_offer(&meant, "instantes", "instantes");
        list = arena_printf(c->arena, "%s, instantes", list);
    }
    ERROR(c, name.span, "propriedade desconhecida: '%s'", "unknown property: '%s'",
          name.name->text);
    bool explained =
        owner != 'p' && explain_name(c, owner == 'c' ? IN_CENTRE : IN_SOURCE, name.name);
    if (!explained && !diagnostic_suggest(c->unit, &meant))
        FIX(c, "; há %s", "; there are %s", list);
    return ALGSIM_PROPERTY_COUNT;
}

void check_name_index(Checker *c, ClassName *name) {
    Formula *index = &name->index;
    if (!index->expr) return;
    Context before = enter_model(c, ROLE_START, index);
    index->expr = check_member_index(c, name->symbol, index->expr, name->name.span);
    leave_model(c, before);
}

void check_classes(Checker *c, ClassList classes) {
    LIST_EACH (customers, classes) {
        customers->symbol = check_class(c, customers->name);
        if (!customers->symbol) c->program->damaged = true;
        check_name_index(c, customers);
    }
}

static void check_class_list(Checker *c, const ModelDeclaration *centre, const Property *property) {
    bool is_service = property->id == ALGSIM_PROPERTY_SERVICE;
    bool is_patience = property->id == ALGSIM_PROPERTY_PATIENCE;
    if (!is_service && !is_patience && property->id != ALGSIM_PROPERTY_SETUP &&
        property->id != ALGSIM_PROPERTY_WIDTH) {
        ERROR(c, property->classes.items[0].name.span,
              "'para' só vale com servico, paciencia, preparo e ocupa",
              "'para' is only for servico, paciencia, preparo and ocupa");
        return;
    }
    check_classes(c, property->classes);
    if ((!is_service && !is_patience) || property->team.name.name) return; /* as below */
    LIST_EACH (customers, property->classes) {
        ModelDeclaration *source = customers->symbol ? customers->symbol->declaration : NULL;
        if (!source || customers->index.expr) continue; /* the library finds those repeats */
        if (source->last_given_by[is_service] == centre)
            ERROR(c, customers->name.span, "'%s' já tem %s neste centro",
                  "'%s' already has a %s at this centre", customers->name.name->text,
                  property_words[property->id]);
        source->last_given_by[is_service] = centre;
    }
}

static bool is_infinite(const Property *property) {
    return property && property->value.expr->known && number_of(property->value.expr) == INFINITY;
}

static void check_capacity(Checker *c, ModelDeclaration *centre) {
    const Property *capacity = find_property(centre, ALGSIM_PROPERTY_CAPACITY);
    const Property *servers = find_property(centre, ALGSIM_PROPERTY_SERVERS);
    if (is_infinite(capacity)) centre->given &= ~PROPERTY_BIT(ALGSIM_PROPERTY_CAPACITY);
    const Property *when_full = find_property(centre, ALGSIM_PROPERTY_WHEN_FULL);
    if (when_full && !capacity && !centre->damaged && !c->skipped_text &&
        !is_invalid(when_full->value.expr))
        ERROR(c, when_full->name.span, "'%s' nunca fica cheio, pois não tem capacidade",
              "'%s' is never full, since it has no capacidade", centre->name.name->text);
    if (!capacity || !servers || !capacity->value.expr->known) return;
    const Expr *expr = servers->value.expr;
    double most = expr->known ? number_of(expr) : 0, room = number_of(capacity->value.expr);
    if (expr->kind == EXPR_SCHEDULE && expr->operands.count == 2 &&
        expr->operands.items[1]->kind == EXPR_LIST)
        LIST_EACH (level, expr->operands.items[1]->operands)
            if ((*level)->known) most = fmax(most, number_of(*level));
    if (room >= 1) OBEYS(c, capacity->value.expr->span, rule_capacity, room, most);
}

/* Nobody gives up where every paciencia is infinite. */
static void note_patience(ModelDeclaration *centre) {
    LIST_EACH (property, centre->properties)
        if ((*property)->id == ALGSIM_PROPERTY_PATIENCE && !is_infinite(*property)) return;
    centre->given &= ~PROPERTY_BIT(ALGSIM_PROPERTY_PATIENCE);
}

void check_properties(Checker *c, ModelDeclaration *declaration) {
    const Property *first[ALGSIM_PROPERTY_COUNT] = {0};
    PropertyList written = declaration->properties;
    bool has_batch = false;
    LIST_EACH (each, written)
        has_batch |= (*each)->kind == PROPERTY_VALUE &&
                     name_is((*each)->name.name, property_words[ALGSIM_PROPERTY_BATCH_LIMIT]);
    declaration->properties = (PropertyList){0};
    c->at.has_index = declaration->count.expr;
    LIST_EACH (each, written) {
        Property *property = *each;
        if (property->kind == PROPERTY_SERVES) {
            if (identify(c, declaration, property->name) == ALGSIM_PROPERTY_SERVES)
                check_served(c, declaration, property);
        } else if (property->kind == PROPERTY_VALUE) {
            AlgSimProperty id = property->id = identify(c, declaration, property->name);
            if (id == ALGSIM_PROPERTY_COUNT) {
                declaration->damaged = true;
                continue;
            }
            property->gives_instants = name_is(property->name.name, "instantes");
            declaration->given |= PROPERTY_BIT(id);
            set_subject(c, declaration->name.name->text, property_words[id]);
            if (property->classes.count)
                c->subject = extend_key(c->subject, property->classes.items->name.name->text);
            if (property->team.name.name) check_with(c, declaration, property);
            const Property *rival = property->team.name.name ? NULL : first[id];
            if (property->classes.count)
                check_class_list(c, declaration, property);
            else if (rival && rival->gives_instants != property->gives_instants)
                ERROR(c, property->name.span, "uma fonte tem intervalo ou instantes, não os dois",
                      "a source has intervalo or instantes, not both");
            else if (rival)
                report_repeated(c, property->name.span, property_words[id], rival->name.span);
            else if (!property->team.name.name)
                first[id] = property;
            if (id == ALGSIM_PROPERTY_DISCIPLINE) {
                check_discipline(c, declaration, property->value.expr);
                continue;
            }
            if (id == ALGSIM_PROPERTY_ASSEMBLY) {
                check_assembly(c, declaration, property);
                continue;
            }
            c->at.has_batch = has_batch && id == ALGSIM_PROPERTY_SERVICE;
            check_value(c, declaration, property);
            c->at.has_batch = false;
        }
        ARENA_PUSH(c->arena, declaration->properties, property);
    }
    c->at.has_index = false;
    const Property *interval = first[ALGSIM_PROPERTY_INTERVAL];
    const Property *rival =
        first[ALGSIM_PROPERTY_RATE] ? first[ALGSIM_PROPERTY_RATE] : first[ALGSIM_PROPERTY_START];
    if (interval && interval->gives_instants && rival) {
        ERROR(c, rival->name.span, "instantes já diz quando cada cliente chega; tire %s",
              "instantes already says when each customer arrives; remove %s",
              property_words[rival->id]);
        declaration->damaged = true;
    }
    if (declaration->kind == MODEL_TEAM && !declaration->damaged && !c->skipped_text)
        OBEYS(c, declaration->name.span, rule_team, declaration->given,
              is_infinite(first[ALGSIM_PROPERTY_SERVERS]));
    if (declaration->kind != MODEL_CENTRE) return;
    check_batches(c, declaration);
    check_capacity(c, declaration);
    note_patience(declaration);
}

bool is_option(const ModelDeclaration *declaration, AlgSimProperty id, int option) {
    const Property *property = find_property(declaration, id);
    return property && property->value.expr->known && number_of(property->value.expr) == option;
}

void check_features(Checker *c, const ModelDeclaration *centre, bool forked) {
    const Property *discipline = find_property(centre, ALGSIM_PROPERTY_DISCIPLINE);
    const Property *capacity = find_property(centre, ALGSIM_PROPERTY_CAPACITY);
    CentreFeatures features = {
        .given = centre->given,
        .discipline = discipline ? (AlgSimDiscipline)number_of(discipline->value.expr)
                                 : ALGSIM_DISCIPLINE_FIFO,
        .infinite_servers = is_infinite(find_property(centre, ALGSIM_PROPERTY_SERVERS)),
        .held = centre->held,
        .visited = centre->needs_service,
        .forked = forked};
    if (capacity && !capacity->value.expr->known) /* it may turn out infinite */
        features.given &= ~PROPERTY_BIT(ALGSIM_PROPERTY_CAPACITY);
    if (is_infinite(find_property(centre, ALGSIM_PROPERTY_UPTIME)) &&
        find_property(centre, ALGSIM_PROPERTY_REPAIR))
        features.given &=
            ~(PROPERTY_BIT(ALGSIM_PROPERTY_UPTIME) | PROPERTY_BIT(ALGSIM_PROPERTY_REPAIR) |
              PROPERTY_BIT(ALGSIM_PROPERTY_INTERRUPTED));
    features.is_member = centre->count.expr;
    features.brings_work = centre->visited && !centre->needs_service;
    features.pushes_out = is_option(centre, ALGSIM_PROPERTY_WHEN_FULL, ALGSIM_WHEN_FULL_PUSH_OUT);
    features.loses_interrupted =
        is_option(centre, ALGSIM_PROPERTY_INTERRUPTED, ALGSIM_INTERRUPTED_LOSE);
    check_staff(c, centre, &features);
    OBEYS(c, centre->name.span, rule_centre_features, features);
}
