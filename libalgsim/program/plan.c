#include "program/plan.h"

#include "base/memory_file.h"
#include "base/spelling.h"
#include "model/complaint.h"
#include "model/rules.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>
#include <utf8proc.h>

/* Short enough to be typed back. */
enum { RANDOM_SEEDS = 1000000000 };

bool plan_may_set(const AlgSimProgram *program, AlgSimSetting setting) {
    return setting < ALGSIM_SETTING_MEAN_INTERVAL || program->overridable >> setting & 1;
}

void plan_start(Plan *plan, const AlgSimProgram *program) {
    Language language = plan->language = language_of_program(program->flags & ALGSIM_IN_ENGLISH);
    for (int64_t i = 0; i < program->parameter_count; i++) {
        const AlgSimParameter *parameter = &program->parameters[i];
        Input input = {parameter->name, true, NO_SETTING, .type = (AlgSimType)parameter->type};
        input.is_array = parameter->type >= ALGSIM_ARRAY_OF;
        input.element_type = (AlgSimType)(parameter->type % ALGSIM_ARRAY_OF);
        if (input.is_array) input.type = ALGSIM_TYPE_TEXT;
        double usual;
        input.is_large = input.type == ALGSIM_TYPE_REAL && parameter->default_text &&
                         input_number(parameter->default_text, &usual) && usual >= 100;
        /* A parameter hides the setting of its name, but -r and --seed must never go unheard. */
        const AlgSimSetting heard[] = {ALGSIM_SETTING_REPLICATIONS, ALGSIM_SETTING_SEED};
        for (size_t j = 0; j < COUNT_OF(heard) && input.type <= ALGSIM_TYPE_REAL; j++)
            if (strcmp(input.name, spelt(language, setting_words[heard[j]])) == 0)
                input.setting = (int)heard[j];
        ARENA_PUSH(&plan->arena, plan->inputs, input);
    }
}

static Input *find_input(const Plan *plan, const char *name) {
    LIST_EACH (input, plan->inputs)
        if (strcmp(input->name, name) == 0) return input;
    return NULL;
}

static _Noreturn void refuse_name(AlgSim *sim, Plan *plan, const char *name) {
    MemoryFile known;
    FILE *list = memory_file_open(&known);
    for (int64_t i = 0; i < sim->program->parameter_count; i++)
        fprintf(list, plan->inputs.items[i].is_array ? ", %1$s, %1$s[1], ..." : ", %1$s",
                sim->program->parameters[i].name);
    for (AlgSimSetting setting = 0; setting < ALGSIM_SETTING_COUNT; setting++)
        if (plan_may_set(sim->program, setting))
            fprintf(list, ", %s", spelt(sim->language, setting_words[setting]));
    const char *names = arena_printf(&plan->arena, "%s", memory_file_close(&known) + 2);
    free(known.bytes);
    FAIL(sim, 0, "'%s' não é um nome que se possa mudar neste programa; os nomes são: %s",
         "'%s' is not a name that can be set in this program; the names are: %s", name, names);
}

/* A time of the one-queue form that the program gives as more than a mean. */
static bool is_general_time(const AlgSimProgram *program, AlgSimSetting setting) {
    return plan_may_set(program, ALGSIM_SETTING_SERVERS) && !plan_may_set(program, setting) &&
           setting < ALGSIM_SETTING_SERVERS;
}

/* name[n], of an array of parameters; else NULL. It cuts the name at the bracket. */
static Input *find_element(Plan *plan, char *name) {
    char *bracket = strchr(name, '['), *end;
    if (!bracket) return NULL;
    *bracket = '\0';
    const Input *array = find_input(plan, name);
    long long element = strtoll(bracket + 1, &end, 10);
    if (!array || !array->is_array || element < 1 || strcmp(end, "]") != 0) return NULL;
    Input input = {arena_printf(&plan->arena, "%s[%lld]", name, element),
                   true,
                   NO_SETTING,
                   .type = array->element_type,
                   .array = (size_t)(array - plan->inputs.items),
                   .element = element};
    if (!find_input(plan, input.name)) ARENA_PUSH(&plan->arena, plan->inputs, input);
    return find_input(plan, input.name);
}

static Input *input_named(AlgSim *sim, Plan *plan, const char *name) {
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)name);
    Input *input = composed ? find_input(plan, composed) : NULL;
    if (composed && !input) input = find_element(plan, composed);
    free(composed);
    if (input) return input;
    for (AlgSimSetting setting = 0; setting < ALGSIM_SETTING_COUNT; setting++) {
        const char *word = spelt(sim->language, setting_words[setting]);
        if (!input_is_word(name, word)) continue;
        if (is_general_time(sim->program, setting))
            FAIL(sim, 0,
                 "neste programa, %s é uma expressão, e não uma média que se possa mudar; ponha "
                 "nela um 'parametro'",
                 "in this program, %s is an expression, and not a mean that can be set; put a "
                 "'parametro' in it",
                 word);
        if (!plan_may_set(sim->program, setting)) break;
        AlgSimType type = setting == ALGSIM_SETTING_UNIT ? ALGSIM_TYPE_TEXT : ALGSIM_TYPE_REAL;
        if (!find_input(plan, word))
            ARENA_PUSH(&plan->arena, plan->inputs,
                       (Input){word, false, (int)setting, .type = type});
        return find_input(plan, word);
    }
    refuse_name(sim, plan, name);
}

Input *plan_open_input(AlgSim *sim, Plan *plan, const char *name, bool same_axis) {
    Input *input = input_named(sim, plan, name);
    if (input->values.count)
        FAIL(sim, 0, "'%s' recebe valores mais de uma vez, entre -D, --sweep e --scenarios",
             "'%s' is given values more than once, among -D, --sweep and --scenarios", input->name);
    input->axis = same_axis ? plan->axis_count : ++plan->axis_count;
    return input;
}

static _Noreturn void refuse_count(AlgSim *sim) {
    FAIL(sim, 0, "os cenários passam do limite de %d", "the scenarios exceed the limit of %d",
         ALGSIM_MAX_SCENARIOS);
}

bool plan_add_value(Complaint *why, Plan *plan, Input *input, const char *text) {
    if (text && input->setting == ALGSIM_SETTING_SEED && input_is_word(text, "random")) {
        uint64_t bits;
        if (getentropy(&bits, sizeof bits))
            return COMPLAIN(why, "o sistema não forneceu uma semente aleatória",
                            "the system did not supply a random seed");
        text = arena_printf(&plan->arena, "%u", (unsigned)(bits % RANDOM_SEEDS));
        plan->has_random_seed = true;
    } else if (text) {
        text = arena_printf(&plan->arena, "%s", text);
    }
    ReportValue value;
    if (text && !input_read(why, input, text, &value)) return false;
    ARENA_PUSH(&plan->arena, input->values, text);
    return true;
}

static void add_or_fail(AlgSim *sim, Plan *plan, Input *input, const char *text) {
    if (input->values.count == ALGSIM_MAX_SCENARIOS) refuse_count(sim);
    ENFORCE(sim, 0, plan_add_value, plan, input, text);
}

static void add_range(AlgSim *sim, Plan *plan, Input *input, const char *range) {
    double part[] = {0, 0, 1};
    char *rest = arena_printf(&plan->arena, "%s", range);
    bool good = true;
    size_t parts = 0;
    for (; rest && good; parts++)
        good = parts < COUNT_OF(part) && input_number(strsep(&rest, ":"), &part[parts]);
    /* Between fractions, a step of 1 was hardly meant. */
    good &= parts == COUNT_OF(part) || (part[0] == trunc(part[0]) && part[1] == trunc(part[1]));
    double from = part[0], to = part[1], step = part[2], steps = (to - from) / step;
    if (!good || step == 0 || steps < 0)
        FAIL(sim, 0,
             "'%s' não é uma faixa de:até:passo que chegue ao fim, como 0.1:0.9:0.1 ou 8:2:-2",
             "'%s' is not a range from:to:step that reaches its end, such as 0.1:0.9:0.1 or 8:2:-2",
             range);
    /* The end counts even where rounding has left it a little short. */
    double scale = fmax(fabs(from), fabs(to));
    steps = floor(steps + fmin(0.25, 1e-9 + 1e-15 * scale / fabs(step)));
    if (steps >= ALGSIM_MAX_SCENARIOS) refuse_count(sim);

    /* Keeping 15 digits of the larger end makes 0.1 + 2 * 0.1 the 0.3 that a user would type. */
    int places = scale > 0 ? (int)fmax(14 - floor(log10(scale)), 0) : 0;
    for (int i = 0; i <= (int)steps; i++) {
        char text[400];
        snprintf(text, sizeof text, "%.*f", places, from + i * step);
        if (places) snprintf(text, sizeof text, "%.15g", strtod(text, NULL) + 0.0);
        add_or_fail(sim, plan, input, text);
    }
}

/* In a count, a length of run or in place of a large number, 10.000 is hardly meant as ten. */
static void refuse_thousands(AlgSim *sim, const Input *input, const char *values) {
    if ((input->is_array ? input->element_type : input->type) != ALGSIM_TYPE_INTEGER &&
        !setting_may_be_thousands(input->setting) && !input->is_large)
        return;
    for (const char *text = values; *text; text += strspn(text, ",: ")) {
        int length = (int)strcspn(text, ",: ");
        if (spelling_is_thousands(text, (size_t)length))
            FAIL(sim, 0,
                 "%s: em %.*s o ponto é decimal, e não separa milhares; tire o ponto ou, se é "
                 "mesmo um decimal, acrescente um 0",
                 "%s: in %.*s the point is decimal, and does not mark thousands; drop it or, if it "
                 "is a decimal, add a 0",
                 input->name, length, text);
        text += length;
    }
}

/* Commas part the numbers of an array, so brackets must part its values. */
static void add_arrays(AlgSim *sim, Plan *plan, Input *input, const char *values) {
    do {
        const char *end = strchr(values, ']');
        if (*values != '[' || !end)
            FAIL(sim, 0,
                 "%s é um vetor: varra um elemento, com '%s[1]=1,2', ou dê vetores inteiros, como "
                 "[1,2],[3,4]",
                 "%s is an array: sweep one element, with '%s[1]=1,2', or give whole arrays, such "
                 "as [1,2],[3,4]",
                 input->name, input->name);
        add_or_fail(sim, plan, input,
                    arena_printf(&plan->arena, "%.*s", (int)(end + 1 - values), values));
        values = end + 1 + strspn(end + 1, ", ");
    } while (*values);
}

void plan_add_assignment(AlgSim *sim, Plan *plan, const Assignment *assignment) {
    /* As is usual, and as Makefiles expect, a later -D replaces an earlier one. */
    Input *input = input_named(sim, plan, assignment->name);
    if (!assignment->is_sweep && input->values.count == 1) input->values.count = 0;
    input = plan_open_input(sim, plan, assignment->name, false);
    refuse_thousands(sim, input, assignment->values);
    if (!assignment->is_sweep) {
        add_or_fail(sim, plan, input, assignment->values);
        return;
    }
    if (input->is_array) {
        add_arrays(sim, plan, input, assignment->values);
        return;
    }
    for (char *rest = arena_printf(&plan->arena, "%s", assignment->values); rest;) {
        char *item = input_trimmed(strsep(&rest, ","));
        if (input->type <= ALGSIM_TYPE_REAL && strchr(item, ':'))
            add_range(sim, plan, input, item);
        else
            add_or_fail(sim, plan, input, item);
    }
}

void plan_finish(AlgSim *sim, Plan *plan) {
    size_t count = plan->inputs.count;
    plan->strides = NEW_ARRAY(&plan->arena, uint64_t, count);
    plan->columns = NEW_ARRAY(&plan->arena, ReportColumn, count);
    for (size_t i = 0; i < count; i++) plan->columns[i].name = plan->inputs.items[i].name;

    plan->scenario_count = 1;
    for (size_t axis = plan->axis_count; axis > 0; axis--) {
        size_t length = 1;
        for (size_t i = 0; i < count; i++) {
            if (plan->inputs.items[i].axis != axis) continue;
            plan->strides[i] = plan->scenario_count;
            length = plan->inputs.items[i].values.count;
        }
        plan->scenario_count *= length;
        if (plan->scenario_count > ALGSIM_MAX_SCENARIOS) refuse_count(sim);
    }
    int varying = 0;
    for (size_t axis = 1; axis <= plan->axis_count; axis++) {
        bool has_label = false;
        for (int labels = 1; labels >= 0; labels--)
            for (size_t i = 0; i < count; i++) {
                const Input *input = &plan->inputs.items[i];
                if (input->axis != axis || input->values.count < 2 || input->is_label != labels)
                    continue;
                plan->columns[i].sweep = ++varying;
                plan->columns[i].is_labelled = has_label;
                has_label |= input->is_label;
            }
    }
}

static const char *text_in(const Plan *plan, size_t index, uint64_t scenario) {
    const Input *input = &plan->inputs.items[index];
    if (!input->values.count) return NULL;
    return input->values.items[scenario / plan->strides[index] % input->values.count];
}

void plan_scenario(const Plan *plan, uint64_t scenario, ReportValue *values) {
    Complaint unused = {.language = plan->language};
    for (size_t i = 0; i < plan->inputs.count; i++) {
        const char *text = text_in(plan, i, scenario);
        values[i] = (ReportValue){0};
        if (text) input_read(&unused, &plan->inputs.items[i], text, &values[i]);
    }
}

char *plan_describe_scenario(const Plan *plan, uint64_t scenario) {
    char *description = memory_zeroed(1, 1);
    for (size_t i = 0; i < plan->inputs.count; i++) {
        const char *text = text_in(plan, i, scenario);
        if (!plan->columns[i].sweep || !text) continue;
        char *longer = memory_printf("%s%s%s=%s", description, *description ? ", " : "",
                                     plan->inputs.items[i].name, text);
        free(description);
        description = longer;
    }
    return description;
}
