/* The calls that describe teams and changes of class, and the checks on the centres that have
 * teams, batches, assembly and the like. */
#include "model/draft.h"
#include "model/rules.h"
#include "model/teams.h"

#include <math.h>
#include <stdlib.h>

void algsim_team_serves(AlgSim *sim, AlgSimName team, int64_t member, AlgSimName centre,
                        int64_t centre_member, int line) {
    Members teams = draft_members(sim, team, member, line);
    Members centres = draft_members(sim, centre, centre_member, line);
    Model *model = sim->describing;
    for (size_t i = teams.first; i < teams.end; i++)
        for (size_t served = centres.first; served < centres.end; served++)
            ARENA_PUSH(&model->arena, model->teams.items[i].served, served);
}

static void add_changes(Model *model, ClassChanges *changes, Members classes, bool always) {
    changes->is_certain |= always;
    for (size_t i = classes.first; i < classes.end; i++) {
        model->classes.items[i].is_assigned = true;
        ARENA_PUSH(&model->arena, changes->classes, i);
    }
}

void algsim_may_change_class(AlgSim *sim, AlgSimName place, AlgSimName class_id, bool always) {
    Model *model = draft_model(sim);
    Members classes = draft_classes(sim, class_id);
    model->changes_classes = model->calls_program = true;
    if (place == ALGSIM_NO_NAME) {
        add_changes(model, &model->changes_anywhere, classes, false);
        return;
    }
    const Declaration *declared = &model->declarations.items[place];
    for (size_t i = declared->first; i < declared->first + declared->count; i++)
        add_changes(model,
                    declared->kind == DECLARED_STAGE ? &model->stages.items[i].changes
                                                     : &model->centres.items[i].changes,
                    classes, always);
}

size_t centre_team_place(const Centre *centre, size_t team) {
    const size_t *found =
        centre->teams.count
            ? bsearch(&team, centre->teams.items, centre->teams.count, sizeof team, indices_compare)
            : NULL;
    return found ? (size_t)(found - centre->teams.items) : SIZE_MAX;
}

void draft_link_team(AlgSim *sim, Model *model, Centre *team) {
    size_t index = (size_t)(team - model->teams.items);
    ENFORCE(sim, team->line, rule_team,
            team->given | (team->served.count ? PROPERTY_BIT(ALGSIM_PROPERTY_SERVES) : 0),
            team->servers == INFINITY);
    LIST_EACH (served, team->served) {
        Centre *centre = &model->centres.items[*served];
        if (centre->teams.count && centre->teams.items[centre->teams.count - 1] == index)
            FAIL(sim, team->line, "'%s' já atende '%s'", "'%s' already serves '%s'", team->name,
                 centre->name);
        if (!centre->teams.count) centre->servers = centre->widest = 0;
        ARENA_PUSH(&model->arena, centre->teams, index);
        centre->servers += team->servers;
        centre->widest = fmax(centre->widest, team->widest);
        centre->servers_unknown |= team->servers_unknown;
        centre->team_fails |= team->property[ALGSIM_PROPERTY_UPTIME] != NULL;
        team->numbers_servers |= centre->numbers_servers;
    }
}

static void check_parts(AlgSim *sim, const Model *model, const Centre *centre) {
    bool *is_part = NEW_ARRAY(&sim->describing->arena, bool, centre->visits.count);
    double parts = 0;
    LIST_EACH (given, centre->class_values) {
        if (given->property != ALGSIM_PROPERTY_ASSEMBLY) continue;
        const char *name = model->classes.items[given->class_id].name;
        const Visit *visit = centre_visit(centre, given->class_id);
        if (!visit) {
            ENFORCE(sim, given->value->line, rule_part_is_missing, name, centre->name);
            continue;
        }
        is_part[visit - centre->visits.items] = true;
        parts += given->value->number;
    }
    for (size_t i = 0; i < centre->visits.count; i++)
        if (!is_part[i])
            ENFORCE(sim, centre->line, rule_is_no_part,
                    model->classes.items[centre->visits.items[i].class_id].name, centre->name);
    if (parts > centre->capacity)
        FAIL(sim, centre->line, "as %.10g peças de monta não cabem na capacidade de '%s' (%.10g)",
             "the %.10g parts of monta do not fit the capacity of '%s' (%.10g)", parts,
             centre->name, centre->capacity);
}

static int by_subject(const void *a, const void *b) {
    const ClassValue *first = a, *second = b;
    if (first->property != second->property) return first->property < second->property ? -1 : 1;
    int order = indices_compare(&first->team, &second->team);
    return order ? order : indices_compare(&first->class_id, &second->class_id);
}

static void check_repeats(AlgSim *sim, Model *model, const Centre *centre) {
    size_t count = centre->class_values.count;
    if (count < 2) return;
    ClassValue *sorted =
        arena_copy(&model->arena, centre->class_values.items, count, count, sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_subject);
    for (const ClassValue *given = sorted + 1; given < sorted + count; given++)
        if (!by_subject(given - 1, given))
            FAIL(sim, given->value->line, "'%s' já tem %s em '%s'", "'%s' already has a %s at '%s'",
                 given->team ? model->teams.items[given->team - 1].name
                             : model->classes.items[given->class_id].name,
                 spelt(sim->language, property_words[given->property]), centre->name);
}

static void check_width(AlgSim *sim, const Centre *centre, const Value *width) {
    if (width && width->kind == VALUE_NUMBER)
        ENFORCE(sim, width->line, rule_width, width->number, centre->widest);
}

void draft_finish_operations(AlgSim *sim, Model *model, Centre *centre) {
    const Value *const *property = centre->property;
    if (centre->teams.count && centre->servers == 0 && centre->visits.count)
        FAIL(sim, centre->line, "nenhuma equipe de '%s' tem servidores",
             "no team of '%s' has any servers", centre->name);
    check_width(sim, centre, property[ALGSIM_PROPERTY_WIDTH]);
    LIST_EACH (given, centre->class_values) {
        if (given->property == ALGSIM_PROPERTY_WIDTH) check_width(sim, centre, given->value);
        if (given->team && centre_team_place(centre, given->team - 1) == SIZE_MAX)
            ENFORCE(sim, given->value->line, rule_is_not_served,
                    model->teams.items[given->team - 1].name, centre->name);
    }
    centre->is_operated = centre->given & OPERATED_PROPERTIES || centre->teams.count ||
                          centre->pushes_out ||
                          value_number(property[ALGSIM_PROPERTY_INTERRUPTED], 0) != 0;
    if (!centre->is_operated) return;
    model->has_operations = true;
    check_repeats(sim, model, centre);
    if (centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY)) check_parts(sim, model, centre);
    const Value *minimum = property[ALGSIM_PROPERTY_BATCH_MINIMUM];
    if (!minimum) return;
    ENFORCE(sim, minimum->line, rule_batch_minimum, minimum->number, ALGSIM_PROPERTY_BATCH_LIMIT,
            property[ALGSIM_PROPERTY_BATCH_LIMIT]->number);
    ENFORCE(sim, minimum->line, rule_batch_minimum, minimum->number, ALGSIM_PROPERTY_CAPACITY,
            centre->capacity);
}

bool centre_goes_on(const Centre *centre, size_t class_id) {
    if (centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY))
        LIST_EACH (given, centre->class_values)
            if (given->property == ALGSIM_PROPERTY_ASSEMBLY) return given->class_id == class_id;
    return true;
}
