/* The network as a whole: who can arrive where, and which routes can never be taken. The library
 * works that out, from a skeleton of the model that has its routes and none of its values. */
#include "model/model.h"
#include "semantics/checker.h"

#include <math.h>
#include <stdlib.h>

/* One written destination. The skeleton gives its index in `hops` where the library takes a line.
 */
typedef struct Hop {
    const ModelDeclaration *route;
    const Expr *destination;
    bool taken;    /* from some origin, by some class */
    bool diverted; /* where it is hidden, the customer goes somewhere else */
    const struct Hop *hidden_by;
} Hop;

typedef struct Skeleton {
    AlgSim sim; /* first, so that `describe` finds the rest */
    Checker *checker;
    Model model;
    LIST(Hop) hops;
    /* By name, the members of each array. An index that is not known stands for one more. */
    int64_t *members, *unknown_members;
    bool *served;            /* by name, for the centre being checked */
    bool *routed, *heeded;   /* by name */
    AlgSimName *class_names; /* by class: its source or its classe, as written */
    bool classes_are_unsure; /* some change of class may not happen */
} Skeleton;

static bool has_unknown_index(const Expr *place) {
    return place->operands.count && !place->operands.items[0]->known;
}

static void count_members(Skeleton *skeleton, const Expr *expr) {
    if (expr->kind == EXPR_SELECTOR)
        LIST_EACH (option, expr->operands) count_members(skeleton, *option);
    if (expr->kind == EXPR_OPTION) count_members(skeleton, expr->operands.items[0]);
    if (expr->kind != EXPR_PLACE || !expr->operands.count || is_computed(expr)) return;
    int name = expr->symbol->number;
    if (has_unknown_index(expr))
        skeleton->unknown_members[name]++;
    else if (expr->operands.items[0]->value.integer > skeleton->members[name])
        skeleton->members[name] = expr->operands.items[0]->value.integer;
}

static int64_t member_of(Skeleton *skeleton, const Expr *place) {
    if (has_unknown_index(place)) return ++skeleton->members[place->symbol->number];
    return place->operands.count ? place->operands.items[0]->value.integer : ALGSIM_WHOLE;
}

static double some_function(AlgSim *sim) {
    (void)sim;
    return 0;
}

static void some_action(AlgSim *sim) { (void)sim; }

static AlgSimTarget *describe_target(Skeleton *skeleton, const Expr *expr, int hop) {
    AlgSim *sim = &skeleton->sim;
    if (expr->kind == EXPR_EXIT) return algsim_to_exit(sim, expr->lost, hop);
    if (expr->kind == EXPR_OPTION) return describe_target(skeleton, expr->operands.items[0], hop);
    if (expr->kind == EXPR_PLACE && is_computed(expr)) {
        AlgSimTarget *selector = algsim_to_computed(sim, some_function, hop);
        algsim_add_option(sim, selector, algsim_to(sim, expr->symbol->number, ALGSIM_WHOLE, hop),
                          0);
        return selector;
    }
    if (expr->kind == EXPR_PLACE)
        return algsim_to(sim, expr->symbol->number, member_of(skeleton, expr), hop);
    AlgSimTarget *selector = algsim_to_selector(sim, expr->selector, hop);
    LIST_EACH (option, expr->operands)
        algsim_add_option(sim, selector, describe_target(skeleton, *option, hop),
                          1 / (double)expr->operands.count);
    return selector;
}

static void describe_route(Skeleton *skeleton, const ModelDeclaration *route) {
    AlgSim *sim = &skeleton->sim;
    algsim_route(sim, 0);
    LIST_EACH (origin, route->origins)
        algsim_route_from(sim, (*origin)->symbol->number, member_of(skeleton, *origin),
                          (AlgSimOutlet)(*origin)->outlet);
    LIST_EACH (customers, route->classes) algsim_route_for(sim, customers->symbol->number);
    /* The skeleton does not tell the classes of an array apart, so it is as if there were a 'se'.
     */
    bool is_partial = route->value.expr;
    LIST_EACH (customers, route->classes) is_partial |= customers->index.expr != NULL;
    if (is_partial) algsim_route_if(sim, some_function);
    LIST_EACH (destination, route->items) {
        algsim_route_to(sim, describe_target(skeleton, *destination, (int)skeleton->hops.count));
        LIST_PUSH(skeleton->hops, (Hop){.route = route, .destination = *destination});
    }
}

static void describe_name(Skeleton *skeleton, const ModelDeclaration *declaration) {
    AlgSim *sim = &skeleton->sim;
    const Expr *count = declaration->count.expr;
    int name = declaration->symbol->number;
    double size = NAN;
    if (count) {
        int64_t *members = &skeleton->members[name];
        /* Of an unknown number of members, two that no route names stand for the rest. */
        *members = count->known ? (int64_t)number_of(count) : *members + 2;
        size = (double)(*members + skeleton->unknown_members[name]);
    }
    if (declaration->symbol->kind == SYMBOL_SOURCE) {
        algsim_set(sim, algsim_source_array(sim, "", size, false, 0), ALGSIM_WHOLE,
                   ALGSIM_PROPERTY_RATE, algsim_number(sim, 1, 0));
        algsim_may_end(sim, name); /* until check_ways_out */
        if (skeleton->routed[name]) return;
        algsim_route(sim, 0); /* already reported; the rest of the network can still be checked */
        algsim_route_from(sim, name, ALGSIM_WHOLE, ALGSIM_OUTLET_SERVED);
        algsim_route_to(sim, algsim_to_exit(sim, false, 0));
    } else if (declaration->kind == MODEL_CLASS) {
        algsim_class(sim, "", 0);
    } else if (declaration->kind != MODEL_CENTRE) {
        algsim_measure(sim, "", false, 0); /* only to take its number */
    } else if (count) {
        algsim_centre_array(sim, "", size, 0);
    } else {
        algsim_centre(sim, "", 0);
    }
}

/* What decides, besides the routes, who can go where. */
static void describe_ways(AlgSim *sim, const ModelDeclaration *centre) {
    int name = centre->symbol->number;
    LIST_EACH (property, centre->properties)
        if ((*property)->kind == PROPERTY_ACTION) algsim_on_leaving(sim, name, some_action);
    if (centre->count.expr && find_property(centre, ALGSIM_PROPERTY_JOCKEYING))
        algsim_set(sim, name, ALGSIM_WHOLE, ALGSIM_PROPERTY_JOCKEYING, algsim_number(sim, 2, 0));
    LIST_EACH (property, centre->properties)
        if ((*property)->id == ALGSIM_PROPERTY_ASSEMBLY)
            algsim_set_for(sim, name, ALGSIM_WHOLE, ALGSIM_PROPERTY_ASSEMBLY,
                           (*property)->classes.items->symbol->number, algsim_number(sim, 1, 0));
}

static void describe(AlgSim *sim) {
    static const AlgSimProcess some_process = {.name = ""};
    Skeleton *skeleton = (Skeleton *)sim;
    const ModelPlan *plan = skeleton->checker->plan;
    LIST_EACH (route, plan->by_kind[MODEL_ROUTE]) {
        LIST_EACH (origin, (*route)->origins) count_members(skeleton, *origin);
        LIST_EACH (destination, (*route)->items) count_members(skeleton, *destination);
    }
    LIST_EACH (declaration, plan->named) describe_name(skeleton, *declaration);
    LIST_EACH (stage, plan->stages) algsim_stage(sim, &some_process, 0);
    LIST_EACH (centre, plan->by_kind[MODEL_CENTRE]) describe_ways(sim, *centre);
    LIST_EACH (change, plan->class_changes)
        algsim_may_change_class(sim, change->place ? change->place->number : ALGSIM_NO_NAME,
                                change->to->number, change->always);
    skeleton->model.is_outline = true;
    LIST_EACH (route, plan->by_kind[MODEL_ROUTE]) describe_route(skeleton, *route);
}

static void build(AlgSim *sim, void *model) { model_describe(sim, model); }

static bool same_place(const Target *a, const Target *b) {
    return a->kind == b->kind && a->index == b->index;
}

/* An earlier arrow for one of this one's classes, if every one of them has such an arrow. */
static const RouteEdge *class_hider(const RouteEdge *arrow, const RouteEdge *const *first_for) {
    const RouteEdge *hider = NULL;
    LIST_EACH (customers, arrow->classes) {
        hider = first_for[*customers];
        if (!hider) break;
    }
    return hider;
}

/* `first_for` holds, by class, the first arrow so far that it always takes. */
static void judge_arrows(Skeleton *skeleton, const RouteEdges *arrows,
                         const RouteEdge **first_for) {
    const RouteEdge *for_all = NULL;
    LIST_EACH (arrow, *arrows) {
        const RouteEdge *hider = for_all ? for_all : class_hider(arrow, first_for);
        Hop *hop = &skeleton->hops.items[arrow->target->line];
        if (hider) {
            hop->hidden_by = &skeleton->hops.items[hider->target->line];
            hop->diverted |= !same_place(hider->target, arrow->target);
            continue;
        }
        hop->taken = true;
        if (arrow->condition) continue;
        if (!arrow->classes.count) for_all = arrow;
        LIST_EACH (customers, arrow->classes)
            if (!first_for[*customers]) first_for[*customers] = arrow;
    }
    LIST_EACH (arrow, *arrows)
        LIST_EACH (customers, arrow->classes) first_for[*customers] = NULL;
}

/* Two statements may share the end of a path. One that says nothing new, or that would send the
 * customer elsewhere, is a mistake. */
static void report_hidden_hops(Skeleton *skeleton) {
    Checker *c = skeleton->checker;
    for (size_t first = 0, count; first < skeleton->hops.count; first += count) {
        const Hop *hops = &skeleton->hops.items[first], *wrong = NULL;
        count = hops->route->items.count;
        bool useful = false;
        for (size_t i = 0; i < count; i++) {
            useful |= hops[i].taken;
            if (!wrong && !hops[i].taken && hops[i].diverted) wrong = &hops[i];
        }
        if (!wrong && !useful) wrong = hops;
        if (!wrong || !wrong->hidden_by) continue;
        ERROR(c, wrong->destination->span,
              "a rota para '%s' nunca é tomada, pois uma anterior sempre a esconde; as rotas com "
              "'se' ou 'para' vêm primeiro",
              "the route to '%s' is never taken, since an earlier one always hides it; routes with "
              "'se' or 'para' come first",
              QUOTE(c, wrong->destination));
        explain_revisit(c, wrong->route);
        NOTE(c, wrong->hidden_by->destination->span, "esta vem antes", "this one comes before it");
    }
}

static void check_hidden_routes(Skeleton *skeleton) {
    const Model *model = &skeleton->model;
    const RouteEdge **first_for =
        NEW_ARRAY(skeleton->checker->arena, const RouteEdge *, model->classes.count);
    LIST_EACH (source, model->sources)
        if (skeleton->routed[source->written_as]) judge_arrows(skeleton, &source->edges, first_for);
    LIST_EACH (stage, model->stages) judge_arrows(skeleton, &stage->edges, first_for);
    LIST_EACH (selector, model->selectors) judge_arrows(skeleton, &(*selector)->onward, first_for);
    LIST_EACH (centre, model->centres)
        for (int outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
            judge_arrows(skeleton, &centre->edges[outlet], first_for);
    report_hidden_hops(skeleton);
}

/* Marks the classes that have a servico of their own, and tells whether there is one for all. */
static bool mark_served(Skeleton *skeleton, const ModelDeclaration *centre, bool mark) {
    bool for_all = false;
    LIST_EACH (property, centre->properties) {
        if ((*property)->id != ALGSIM_PROPERTY_SERVICE) continue;
        for_all |= !(*property)->classes.count;
        LIST_EACH (customers, (*property)->classes)
            skeleton->served[customers->symbol->number] = mark;
    }
    return for_all;
}

static bool can_arrive(const Skeleton *skeleton, const Declaration *centres, AlgSimName source) {
    const Model *model = &skeleton->model;
    for (size_t i = 0; i < centres->count; i++)
        LIST_EACH (visit, model->centres.items[centres->first + i].visits)
            if (skeleton->class_names[visit->class_id] == source) return true;
    return false;
}

static bool has_several_classes(const Model *model, const Declaration *centres) {
    for (size_t i = 0; i < centres->count; i++)
        if (model->centres.items[centres->first + i].visits.count > 1) return true;
    return false;
}

/* For a centre whose customers are all known, and which no process visits. */
static void check_properties_used(Skeleton *skeleton, const ModelDeclaration *centre,
                                  bool reached) {
    Checker *c = skeleton->checker;
    const Declaration *declared = &skeleton->model.declarations.items[centre->symbol->number];
    const char *name = centre->name.name->text;
    LIST_EACH (property, centre->properties) {
        if (centre->held && !reached && (*property)->id == ALGSIM_PROPERTY_SERVICE)
            ERROR(c, (*property)->name.span,
                  "'%s' só é usado por requisite, que o ocupa até libere e ignora este servico; "
                  "tire-o, ou use visite",
                  "'%s' is only used by requisite, which holds it until libere and ignores this "
                  "servico; remove it, or use visite",
                  name);
        if (centre->held || !reached) continue;
        if ((*property)->id == ALGSIM_PROPERTY_SETUP && !centre->teams.count &&
            !has_several_classes(&skeleton->model, declared))
            ERROR(c, (*property)->name.span,
                  "'%s' nunca é preparado, pois só uma classe chega a ele",
                  "'%s' is never set up, since only one class reaches it", name);
        LIST_EACH (customers, (*property)->classes)
            if (!can_arrive(skeleton, declared, customers->symbol->number))
                WARNING(c, (*property)->name.span, "nenhum cliente de '%s' chega ao centro '%s'",
                        "no customer of '%s' reaches the centre '%s'",
                        customers->symbol->name->text, name);
    }
}

static void name_classes(Skeleton *skeleton) {
    const Model *model = &skeleton->model;
    const ModelPlan *plan = skeleton->checker->plan;
    skeleton->class_names = NEW_ARRAY(skeleton->checker->arena, AlgSimName, model->classes.count);
    LIST_EACH (source, model->sources)
        skeleton->class_names[source->first_class] = source->written_as;
    LIST_EACH (own, plan->by_kind[MODEL_CLASS])
        skeleton->class_names[model_class(model, (*own)->symbol->number)] = (*own)->symbol->number;
    LIST_EACH (change, plan->class_changes) skeleton->classes_are_unsure |= !change->always;
}

static bool can_come_to(const Skeleton *skeleton, const Symbol *place, const Symbol *customers) {
    const Model *model = &skeleton->model;
    if (place->kind == SYMBOL_SOURCE) return place == customers;
    if (place->kind != SYMBOL_CENTRE) return true;
    const Declaration *declared = &model->declarations.items[place->number];
    for (size_t i = 0; i < declared->count; i++)
        LIST_EACH (visit, model->centres.items[declared->first + i].visits)
            if (skeleton->class_names[visit->class_id] == customers->number) return true;
    return false;
}

static void check_route_classes(const Skeleton *skeleton, const ModelDeclaration *route) {
    LIST_EACH (customers, route->classes) {
        bool comes = false;
        LIST_EACH (origin, route->origins)
            comes |= can_come_to(skeleton, (*origin)->symbol, customers->symbol);
        if (!comes)
            WARNING(skeleton->checker, customers->name.span,
                    "nenhum cliente de '%s' chega à origem desta rota",
                    "no customer of '%s' reaches the origin of this route",
                    customers->name.name->text);
    }
}

/* Those who can reach an assembly must be its parts. The library judges the members of arrays. */
static void check_arriving_parts(Skeleton *skeleton, const ModelDeclaration *declaration,
                                 const Centre *centre) {
    Checker *c = skeleton->checker;
    Identifier name = declaration->name;
    LIST_EACH (visit, centre->visits) {
        const Symbol *own = c->plan->named.items[skeleton->class_names[visit->class_id]]->symbol;
        bool is_part = skeleton->classes_are_unsure;
        LIST_EACH (property, declaration->properties)
            is_part |= (*property)->id == ALGSIM_PROPERTY_ASSEMBLY &&
                       (*property)->classes.items->symbol == own;
        if (!is_part) OBEYS(c, name.span, rule_is_no_part, own->name->text, name.name->text);
    }
    LIST_EACH (property, declaration->properties) {
        if ((*property)->id != ALGSIM_PROPERTY_ASSEMBLY || skeleton->classes_are_unsure) continue;
        const ClassName *part = (*property)->classes.items;
        if (!part->index.expr &&
            !centre_visit(centre, model_class(&skeleton->model, part->symbol->number)))
            OBEYS(c, part->name.span, rule_part_is_missing, part->name.name->text, name.name->text);
    }
}

static void check_centre(Skeleton *skeleton, const ModelDeclaration *declaration, bool all_known) {
    Checker *c = skeleton->checker;
    const Model *model = &skeleton->model;
    const Declaration *declared = &model->declarations.items[declaration->symbol->number];
    bool for_all = mark_served(skeleton, declaration, true), reached = false, forked = false;
    bool heeds = heeds_priority(declaration);
    const ModelDeclaration *unserved = NULL;
    for (size_t i = 0; i < declared->count; i++) {
        const Centre *centre = &model->centres.items[declared->first + i];
        reached |= centre->visits.count > 0;
        forked |= centre->forked;
        LIST_EACH (visit, centre->visits) {
            AlgSimName source = skeleton->class_names[visit->class_id];
            skeleton->heeded[source] |= heeds;
            if (!for_all && !skeleton->served[source] && !skeleton->classes_are_unsure)
                unserved = c->plan->named.items[source];
        }
    }
    mark_served(skeleton, declaration, false);

    Identifier name = declaration->name;
    if (declaration->damaged) return;
    if (unserved)
        ERROR(c, name.span,
              "os clientes de '%s' podem chegar a '%s', que não tem servico para eles",
              "the customers of '%s' can arrive at '%s', which has no servico for them",
              unserved->name.name->text, name.name->text);
    else if (!reached && all_known && !declaration->held && !declaration->visited &&
             !name.name->damaged)
        WARNING(c, name.span, "nenhum cliente chega ao centro '%s'",
                "no customer reaches the centre '%s'", name.name->text);
    if (all_known && !declaration->visited && !c->unit->error_count)
        check_properties_used(skeleton, declaration, reached);
    if (!reached && all_known && declaration->visited && !declaration->needs_service && for_all)
        WARNING(c, name.span,
                "o servico de '%s' nunca é usado, pois os processos trazem a sua própria duração",
                "the servico of '%s' is never used, since the processes bring their own durations",
                name.name->text);
    if (!declaration->count.expr && !declaration->held && !declaration->visited && !forked &&
        find_property(declaration, ALGSIM_PROPERTY_ASSEMBLY))
        check_arriving_parts(skeleton, declaration, &model->centres.items[declared->first]);
    check_features(c, declaration, forked);
}

/* Gives the skeleton what else the library's search needs. */
static void check_ways_out(Skeleton *skeleton) {
    Checker *c = skeleton->checker;
    ModelDeclaration *const *named = c->plan->named.items;
    LIST_EACH (source, skeleton->model.sources) {
        ModelDeclaration *declaration = named[source->written_as];
        source->may_end = source_may_end(declaration) || declaration->kind == MODEL_POPULATION;
    }
    LIST_EACH (centre, skeleton->model.centres) {
        PropertySet given = named[centre->declaration]->given;
        if (given >> ALGSIM_PROPERTY_CAPACITY & 1) centre->capacity = 1;
        centre->loses_interrupted = given >> ALGSIM_PROPERTY_INTERRUPTED & 1;
        centre->has_patience =
            given >> ALGSIM_PROPERTY_PATIENCE & 1 || c->plan->flags & ALGSIM_CANCELS;
    }
    skeleton->model.can_abandon = c->plan->flags & ALGSIM_GIVES_UP;
    Trap trap = model_find_trap(&skeleton->model);
    if (!trap.source) return;
    Identifier centre = named[trap.centre->declaration]->name;
    OBEYS(c, centre.span, rule_no_way_out, named[trap.source->written_as]->name.name->text,
          centre.name->text);
    LIST_EACH (route, c->plan->by_kind[MODEL_ROUTE])
        if (explain_revisit(c, *route)) break;
}

/* Where an index is not known, neither is who goes where. */
static const bool *heeded_anywhere(Skeleton *skeleton) {
    const ModelPlan *plan = skeleton->checker->plan;
    bool any = false;
    LIST_EACH (centre, plan->by_kind[MODEL_CENTRE]) any |= heeds_priority(*centre);
    for (size_t i = 0; i < plan->named.count; i++) skeleton->heeded[i] = any;
    return skeleton->heeded;
}

static bool takes_route(const Symbol *source, const ModelDeclaration *route) {
    bool listed = !route->classes.count;
    LIST_EACH (customers, route->classes)
        listed |= !customers->symbol || customers->symbol == source;
    return listed;
}

/* Marks the sources that have a route. False if an origin is unknown, and so could be any. */
static bool mark_routed(const Checker *c, bool *routed) {
    LIST_EACH (route, c->plan->by_kind[MODEL_ROUTE])
        LIST_EACH (origin, (*route)->origins) {
            if (is_invalid(*origin)) return false;
            routed[(*origin)->symbol->number] |= takes_route((*origin)->symbol, *route);
        }
    return true;
}

/* Returns whether all have a route. */
static bool check_sources(Checker *c, bool *routed) {
    bool origins_known = mark_routed(c, routed), all_routed = true;
    LIST_EACH (each, c->plan->named) {
        const ModelDeclaration *source = *each;
        if (source->symbol->kind != SYMBOL_SOURCE) continue;
        if (!source->damaged && !c->skipped_text)
            OBEYS(c, source->name.span, rule_source_features, source->kind == MODEL_POPULATION,
                  source->given);
        if (routed[source->symbol->number]) continue;
        all_routed = false;
        if (!origins_known || source->name.name->damaged || c->skipped_text) continue;
        const char *name = source->name.name->text;
        ERROR(c, source->name.span, "nenhuma rota sai de '%s'; escreva 'rota %s -> ...;'",
              "no route leaves '%s'; write 'rota %s -> ...;'", name, name);
    }
    return all_routed;
}

void check_network(Checker *c) {
    if (c->plan->queue) return;
    static const AlgSimProgram program = {.describe = describe};
    size_t names = c->plan->named.count;
    Skeleton skeleton = {.sim.program = &program,
                         .checker = c,
                         .members = NEW_ARRAY(c->arena, int64_t, names),
                         .unknown_members = NEW_ARRAY(c->arena, int64_t, names),
                         .served = NEW_ARRAY(c->arena, bool, names),
                         .heeded = NEW_ARRAY(c->arena, bool, names),
                         .routed = NEW_ARRAY(c->arena, bool, names + c->plan->stages.count)};
    bool all_known = check_sources(c, skeleton.routed);
    if (c->program->damaged) return;
    /* It fails only past a limit, which the checker or the real description reports. */
    if (context_try(&skeleton.sim, build, &skeleton.model)) {
        for (size_t i = 0; i < names; i++) all_known &= !skeleton.unknown_members[i];
        name_classes(&skeleton);
        check_hidden_routes(&skeleton);
        LIST_EACH (centre, c->plan->by_kind[MODEL_CENTRE])
            check_centre(&skeleton, *centre, all_known);
        if (!c->unit->error_count) {
            if (all_known && !c->plan->class_changes.count)
                LIST_EACH (route, c->plan->by_kind[MODEL_ROUTE])
                    check_route_classes(&skeleton, *route);
            check_ways_out(&skeleton);
            check_source_priorities(c, all_known ? skeleton.heeded : heeded_anywhere(&skeleton));
        }
    }
    free(skeleton.sim.failure);
    free(skeleton.hops.items);
    model_free(&skeleton.model);
}
