/* The properties of teams, batches and assembly that name other parts of the model, or that must
 * agree with one another. */
#include "semantics/checker.h"

#include <math.h>

static void check_named(Checker *c, ClassName *name, unsigned kinds) {
    Expr *place = NEW(c->arena, Expr);
    *place = (Expr){.kind = EXPR_NAME, .span = name->name.span, .name = name->name.name};
    place = check_place(c, place, kinds, true);
    name->symbol = is_invalid(place) ? NULL : place->symbol;
    c->program->damaged |= !name->symbol;
    check_name_index(c, name);
}

void check_served(Checker *c, ModelDeclaration *team, Property *property) {
    team->given |= PROPERTY_BIT(ALGSIM_PROPERTY_SERVES);
    set_subject(c, team->name.name->text, property_words[ALGSIM_PROPERTY_SERVES]);
    LIST_EACH (name, property->classes) {
        check_named(c, name, KIND(CENTRE));
        ModelDeclaration *centre = name->symbol ? name->symbol->declaration : NULL;
        if (!centre) continue;
        bool is_repeated =
            centre->teams.count && centre->teams.items[centre->teams.count - 1] == team;
        if (centre->kind != MODEL_CENTRE)
            ERROR(c, name->name.span, "uma equipe só atende o que foi declarado com 'centro'",
                  "a team only serves what was declared with 'centro'");
        else if (is_repeated && !centre->count.expr)
            ERROR(c, name->name.span, "'%s' já atende '%s'", "'%s' already serves '%s'",
                  team->name.name->text, name->name.name->text);
        ARENA_PUSH(c->arena, centre->teams, team);
    }
}

void check_with(Checker *c, const ModelDeclaration *centre, Property *property) {
    ClassName *team = &property->team;
    if (property->id != ALGSIM_PROPERTY_SERVICE) {
        ERROR(c, team->name.span, "'com' só vale com servico", "'com' is only for servico");
        return;
    }
    uint64_t subject = extend_key(c->subject, team->name.name->text);
    check_named(c, team, KIND(TEAM));
    c->subject = subject;
    if (property->classes.count || team->index.expr) return; /* the library finds those repeats */
    LIST_EACH (other, centre->properties)
        if ((*other)->team.symbol && (*other)->team.symbol == team->symbol &&
            !(*other)->classes.count && !(*other)->team.index.expr)
            report_repeated(c, property->name.span, property->name.name->text, (*other)->name.span);
}

static void check_part(Checker *c, ModelDeclaration *centre, Identifier word, const Expr *option) {
    Expr *label = option->operands.items[0];
    Expr *name = label->kind == EXPR_SUBSCRIPT ? label->operands.items[0] : label;
    if (name->kind != EXPR_NAME || option->operands.count < 2) {
        ERROR(c, option->span, "monta diz quantos de cada classe, como em {corpo: 1, roda: 4}",
              "monta says how many of each class, as in {corpo: 1, roda: 4}");
        centre->damaged = true;
        return;
    }
    Property *part = NEW(c->arena, Property);
    *part = (Property){
        .name = word, .value.expr = option->operands.items[1], .id = ALGSIM_PROPERTY_ASSEMBLY};
    ARENA_PUSH(c->arena, part->classes,
               (ClassName){.name = {name->name, name->span},
                           .index.expr = name == label ? NULL : label->operands.items[1]});
    check_classes(c, part->classes);
    check_formula(c, &part->value, ROLE_START, TYPE_REAL);
    check_known_value(c, part->value.expr, ALGSIM_PROPERTY_ASSEMBLY);
    const Symbol *symbol = part->classes.items->symbol;
    if (!symbol) return;
    LIST_EACH (other, centre->properties)
        if (name == label && (*other)->id == part->id && (*other)->classes.items->symbol == symbol)
            report_repeated(c, name->span, name->name->text, (*other)->classes.items->name.span);
    ARENA_PUSH(c->arena, centre->properties, part);
}

void check_assembly(Checker *c, ModelDeclaration *centre, const Property *property) {
    LIST_EACH (option, property->value.expr->operands)
        check_part(c, centre, property->name, *option);
}

/* NAN where it is absent or not known. */
static double known_value(const ModelDeclaration *declaration, AlgSimProperty id) {
    const Property *property = find_property(declaration, id);
    return property && property->value.expr->known ? number_of(property->value.expr) : NAN;
}

static const Expr *find_draw(const Expr *expr) {
    const Expr *draw = expr->kind == EXPR_DRAW ? expr : NULL;
    LIST_EACH (operand, expr->operands) draw = draw ? draw : find_draw(*operand);
    return draw;
}

/* A source's lote is drawn at each arrival, so one would expect the same of these. */
static void refuse_draws(Checker *c, const ModelDeclaration *centre) {
    const PropertySet fixed =
        PROPERTY_BIT(ALGSIM_PROPERTY_BATCH_LIMIT) | PROPERTY_BIT(ALGSIM_PROPERTY_BATCH_MINIMUM) |
        PROPERTY_BIT(ALGSIM_PROPERTY_BATCH_WAIT) | PROPERTY_BIT(ALGSIM_PROPERTY_ASSEMBLY) |
        PROPERTY_BIT(ALGSIM_PROPERTY_JOCKEYING);
    LIST_EACH (each, centre->properties) {
        const Property *property = *each;
        bool is_fixed = property->kind == PROPERTY_VALUE && fixed & PROPERTY_BIT(property->id);
        const Expr *draw = is_fixed ? find_draw(property->value.expr) : NULL;
        if (draw)
            ERROR(c, draw->span,
                  "num centro, %s não é sorteado a cada uso; dê um número, ou use um sorteio para "
                  "ter um valor em cada replicação",
                  "at a centre, %s is not drawn at each use; give a number, or use a sorteio for "
                  "one value in each replication",
                  property->name.name->text);
    }
}

void check_batches(Checker *c, const ModelDeclaration *centre) {
    refuse_draws(c, centre);
    static const AlgSimProperty bounds[] = {ALGSIM_PROPERTY_BATCH_LIMIT, ALGSIM_PROPERTY_CAPACITY};
    double minimum = known_value(centre, ALGSIM_PROPERTY_BATCH_MINIMUM);
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        if (minimum > known_value(centre, bounds[i]))
            OBEYS(c, find_property(centre, ALGSIM_PROPERTY_BATCH_MINIMUM)->value.expr->span,
                  rule_batch_minimum, minimum, bounds[i], known_value(centre, bounds[i]));
}

static double most_servers(const ModelDeclaration *staff) {
    if (!find_property(staff, ALGSIM_PROPERTY_SERVERS)) return 1;
    double servers = known_value(staff, ALGSIM_PROPERTY_SERVERS);
    return isnan(servers) ? INFINITY : servers;
}

static bool is_served_by(const ModelDeclaration *centre, const Symbol *team) {
    LIST_EACH (own, centre->teams)
        if ((*own)->symbol == team) return true;
    return false;
}

/* Where every servico has a `com`, every team needs one. */
static void check_team_services(Checker *c, const ModelDeclaration *centre) {
    LIST_EACH (property, centre->properties)
        if ((*property)->id == ALGSIM_PROPERTY_SERVICE && !(*property)->team.symbol) return;
    LIST_EACH (team, centre->teams) {
        bool has_service = false;
        LIST_EACH (property, centre->properties)
            has_service |= (*property)->team.symbol == (*team)->symbol;
        if (!has_service)
            ERROR(c, centre->name.span, "'%s' não tem servico para a equipe '%s'",
                  "'%s' has no servico for the team '%s'", centre->name.name->text,
                  (*team)->name.name->text);
    }
}

void check_staff(Checker *c, const ModelDeclaration *centre, CentreFeatures *features) {
    double widest = centre->teams.count ? 0 : most_servers(centre);
    features->has_teams = centre->teams.count;
    LIST_EACH (team, centre->teams) {
        features->team_fails |= find_property(*team, ALGSIM_PROPERTY_REPAIR) != NULL;
        widest = fmax(widest, most_servers(*team));
    }
    LIST_EACH (each, centre->properties) {
        const Property *property = *each;
        const ClassName *team = &property->team;
        features->serves_by_team |= team->symbol != NULL;
        if (team->symbol && !is_served_by(centre, team->symbol))
            OBEYS(c, team->name.span, rule_is_not_served, team->name.name->text,
                  centre->name.name->text);
        const Expr *value = property->value.expr;
        if (property->id == ALGSIM_PROPERTY_WIDTH && value->known && number_of(value) > widest)
            OBEYS(c, value->span, rule_width, number_of(value), widest);
    }
    if (features->serves_by_team) check_team_services(c, centre);
}
