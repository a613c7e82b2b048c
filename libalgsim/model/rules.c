/* Rules about single values and about the properties of one declaration. */
#include "model/complaint.h"

#include <math.h>

#define AS_WORD(id, word, ...) word,
const char *const distribution_words[] = {ALGSIM_DISTRIBUTIONS(AS_WORD)};
const char *const discipline_words[] = {ALGSIM_DISCIPLINES(AS_WORD)};
const char *const property_words[] = {ALGSIM_PROPERTIES(AS_WORD)};
const char *const setting_words[] = {ALGSIM_SETTINGS(AS_WORD)};
const char *const metric_words[] = {ALGSIM_METRICS(AS_WORD)};

#define AS_PROPERTY_RANGE(id, word, english, owners, each_use, range) RANGE_##range,
#define AS_SETTING_RANGE(id, word, english, range) RANGE_##range,
const Range property_ranges[] = {ALGSIM_PROPERTIES(AS_PROPERTY_RANGE)};
static const Range setting_ranges[] = {ALGSIM_SETTINGS(AS_SETTING_RANGE)};

static bool is_count(double value) {
    return value >= 0 && value <= 0x1p53 && value == (double)(int64_t)value;
}

bool range_holds(Range range, double value) {
    switch (range) {
    case RANGE_FINITE: return isfinite(value);
    case RANGE_DURATION: return value >= 0 && value < INFINITY;
    case RANGE_DURATION_OR_INFINITE: return value >= 0;
    case RANGE_POSITIVE: return value > 0 && value < INFINITY;
    case RANGE_POSITIVE_OR_INFINITE: return value > 0;
    case RANGE_FRACTION: return value > 0 && value < 1;
    case RANGE_PROBABILITY: return value >= 0 && value <= 1;
    case RANGE_COUNT: return is_count(value);
    case RANGE_COUNT_OR_INFINITE: return is_count(value) || value == INFINITY;
    case RANGE_POSITIVE_COUNT: return value >= 1 && is_count(value);
    case RANGE_POSITIVE_COUNT_OR_INFINITE:
        return value >= 1 && (is_count(value) || value == INFINITY);
    case RANGE_HOUR: return value >= 0 && value < 24;
    case RANGE_TEXT: break;
    }
    return false;
}

static const char *const range_names[][2] = {
    [RANGE_FINITE] = {"um número finito", "a finite number"},
    [RANGE_DURATION] = {"um número finito e não negativo", "finite and not negative"},
    [RANGE_DURATION_OR_INFINITE] = {"um número não negativo", "a number that is not negative"},
    [RANGE_POSITIVE] = {"um número finito maior que zero", "finite and above zero"},
    [RANGE_POSITIVE_OR_INFINITE] = {"um número maior que zero", "above zero"},
    [RANGE_FRACTION] = {"uma fração entre 0 e 1, como 0.95 ou 0.05",
                        "a fraction between 0 and 1, such as 0.95 or 0.05"},
    [RANGE_PROBABILITY] = {"um número de 0 a 1", "a number from 0 to 1"},
    [RANGE_COUNT] = {"um inteiro de 0 a 2^53", "a whole number from 0 to 2^53"},
    [RANGE_COUNT_OR_INFINITE] = {"um inteiro não negativo ou infinito",
                                 "a whole number that is not negative, or infinito"},
    [RANGE_POSITIVE_COUNT] = {"um inteiro de 1 a 2^53", "a whole number from 1 to 2^53"},
    [RANGE_POSITIVE_COUNT_OR_INFINITE] = {"um inteiro a partir de 1 ou infinito",
                                          "a whole number from 1 up, or infinito"},
    [RANGE_HOUR] = {"uma hora do dia, de 0 a menos de 24, como 8.5 para 08:30",
                    "an hour of the day, from 0 to under 24, such as 8.5 for 08:30"},
    [RANGE_TEXT] = {"um texto", "a text"},
};

bool rule_range(Complaint *why, const char *what, Range range, double value) {
    if (range_holds(range, value)) return true;
    const char *wanted = TR(why->language, range_names[range][0], range_names[range][1]);
    if (isnan(value))
        return COMPLAIN(why, "%s deve ser %s, mas o valor é indefinido",
                        "%s must be %s, but the value is undefined", what, wanted);
    if (value == INFINITY)
        return COMPLAIN(why, "%s deve ser %s, mas é infinito", "%s must be %s, but is infinite",
                        what, wanted);
    if (value < 0 && (range == RANGE_DURATION || range == RANGE_DURATION_OR_INFINITE))
        return COMPLAIN(why, "%s não pode ter valor negativo (%.10g)",
                        "%s cannot be negative (%.10g)", what, value);
    return COMPLAIN(why, "%s deve ser %s, mas é %.10g", "%s must be %s, but is %.10g", what, wanted,
                    value);
}

static bool rule_server_limit(Complaint *why, double servers) {
    return !isfinite(servers) || servers <= ALGSIM_MAX_SERVERS ||
           COMPLAIN(why,
                    "%.10g servidores passam do limite de %d por centro; para não haver espera, "
                    "use infinito",
                    "%.10g servers exceed the limit of %d per centre; for no waiting at all, use "
                    "infinito",
                    servers, ALGSIM_MAX_SERVERS);
}

bool rule_property(Complaint *why, AlgSimProperty property, double value) {
    if (property == ALGSIM_PROPERTY_SERVERS && !rule_server_limit(why, value)) return false;
    if (!rule_range(why, spelt(why->language, property_words[property]), property_ranges[property],
                    value))
        return false;
    if (property == ALGSIM_PROPERTY_DISCIPLINE && value >= ALGSIM_DISCIPLINE_COUNT)
        return COMPLAIN(why, "disciplina desconhecida", "unknown discipline");
    if ((property == ALGSIM_PROPERTY_INTERRUPTED && value >= ALGSIM_INTERRUPTED_COUNT) ||
        (property == ALGSIM_PROPERTY_CHOICE && value >= ALGSIM_CHOICE_COUNT))
        return COMPLAIN(why, "%s não tem essa opção", "%s has no such option",
                        spelt(why->language, property_words[property]));
    if (property == ALGSIM_PROPERTY_JOCKEYING && value < 2)
        return COMPLAIN(
            why, "troca_de_fila deve ser pelo menos 2, ou o cliente iria e voltaria sem fim",
            "troca_de_fila must be at least 2, or the customer would go back and forth for ever");
    return true;
}

bool rule_setting(Complaint *why, AlgSimSetting setting, double value) {
    /* A level and its complement are easily swapped. */
    if (setting == ALGSIM_SETTING_CONFIDENCE && value > 0 && value < 0.5)
        return COMPLAIN(why,
                        "a confianca é a chance de o intervalo acertar, e não pode ser menor que "
                        "0.5; para errar %.10g das vezes, escreva %.10g",
                        "confianca is the chance that the interval is right, and cannot be under "
                        "0.5; to miss %.10g of the time, write %.10g",
                        value, 1 - value);
    if (setting == ALGSIM_SETTING_PRECISION && value > 0.5 && value < 1)
        return COMPLAIN(why,
                        "a precisao é a margem tolerada, e não pode passar de 0.5; em vez de "
                        "%.10g, escreva %.10g",
                        "precisao is the margin tolerated, and cannot exceed 0.5; instead of "
                        "%.10g, write %.10g",
                        value, 1 - value);
    return (setting != ALGSIM_SETTING_SERVERS || rule_server_limit(why, value)) &&
           rule_range(why, spelt(why->language, setting_words[setting]), setting_ranges[setting],
                      value);
}

bool rule_window(Complaint *why, double warmup, double horizon) {
    return warmup < horizon || COMPLAIN(why,
                                        "o aquecimento (%.10g) deve ser menor que o "
                                        "tempo_de_simulacao (%.10g), que o inclui",
                                        "aquecimento (%.10g) must be less than tempo_de_simulacao "
                                        "(%.10g), which includes it",
                                        warmup, horizon);
}

bool rule_column_number(Complaint *why, double number) {
    return rule_range(why, TR(why->language, "o número de uma coluna", "a column's number"),
                      RANGE_POSITIVE_COUNT, number);
}

bool rule_instants(Complaint *why, const double *times, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!rule_range(why, spelt(why->language, "instantes"), RANGE_DURATION, times[i]))
            return false;
    return count || COMPLAIN(why, "instantes precisa de pelo menos um valor",
                             "instantes needs at least one value");
}

bool rule_percent(Complaint *why, double percent) {
    /* A fraction is far likelier a slip than a wish for the lowest hundredth. */
    if (percent >= 0.5 && percent < 1)
        return COMPLAIN(why, "o percentil vai de 0 a 100: em vez de %.10g, escreva %.10g",
                        "a percentile runs from 0 to 100: instead of %.10g, write %.10g", percent,
                        100 * percent);
    return (percent > 0 && percent < 100) ||
           COMPLAIN(why, "o percentil deve ficar entre 0 e 100, como 99.9, mas é %.10g",
                    "the percentile must lie between 0 and 100, such as 99.9, but is %.10g",
                    percent);
}

bool rule_probabilities(Complaint *why, const double *probabilities, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!rule_range(why, TR(why->language, "uma probabilidade", "a probability"),
                        RANGE_PROBABILITY, probabilities[i]))
            return false;
        total += probabilities[i];
    }
    return fabs(total - 1) <= 1e-9 ||
           COMPLAIN(why, "as probabilidades devem somar 1, mas a soma é %.12g",
                    "the probabilities must sum to 1, but their sum is %.12g", total);
}

bool rule_capacity(Complaint *why, double capacity, double most_servers) {
    if (capacity >= most_servers) return true;
    if (most_servers == INFINITY)
        return COMPLAIN(why,
                        "a capacidade (%.10g) conta também quem está em serviço, e não pode ser "
                        "finita com infinitos servidores",
                        "the capacity (%.10g) also counts those in service, and cannot be finite "
                        "with infinite servers",
                        capacity);
    return COMPLAIN(why,
                    "a capacidade (%.10g) conta também quem está em serviço, e não pode ser menor "
                    "que o número de servidores (%.10g)",
                    "the capacity (%.10g) also counts those in service, and cannot be less than "
                    "the number of servers (%.10g)",
                    capacity, most_servers);
}

bool rule_member_count(Complaint *why, const char *name, double count) {
    char what[120];
    snprintf(what, sizeof what, TR(why->language, "o tamanho de '%.80s'", "the size of '%.80s'"),
             name);
    if (!rule_range(why, what, RANGE_POSITIVE_COUNT, count)) return false;
    return count <= ALGSIM_MAX_CENTRES ||
           COMPLAIN(why, "%s (%.10g) passa do limite de %d", "%s (%.10g) exceeds the limit of %d",
                    what, count, ALGSIM_MAX_CENTRES);
}

bool rule_no_way_out(Complaint *why, const char *source, const char *centre) {
    return COMPLAIN(why,
                    "os clientes de '%s' que chegam a '%s' nunca saem da rede, e as chegadas não "
                    "acabam; dê-lhes uma rota para saida, ou use uma populacao",
                    "the customers of '%s' that reach '%s' have no way out of the network, and "
                    "their arrivals never end; give them a route to saida, or use a populacao",
                    source, centre);
}

bool rule_shift(Complaint *why, double servers) {
    return rule_range(why, spelt(why->language, property_words[ALGSIM_PROPERTY_SERVERS]),
                      RANGE_COUNT_OR_INFINITE, servers) &&
           rule_server_limit(why, servers);
}

bool rule_periods(Complaint *why, AlgSimProperty property, const double *lengths,
                  size_t length_count, const double *levels, size_t level_count) {
    bool shifts = property == ALGSIM_PROPERTY_SERVERS;
    if (!shifts && property != ALGSIM_PROPERTY_RATE)
        return COMPLAIN(why, "por_periodo só vale para taxa e servidores",
                        "por_periodo is only for taxa and servidores");
    if (!level_count || (length_count != level_count && length_count != 1))
        return COMPLAIN(
            why,
            "por_periodo tem %zu durações para %zu valores; dê uma para cada valor, ou uma só para "
            "todos",
            "por_periodo has %zu lengths for %zu values; give one for each value, or one for all",
            length_count, level_count);
    for (size_t i = 0; i < level_count; i++) {
        double length = lengths[length_count == 1 ? 0 : i];
        if (length == INFINITY && i + 1 < level_count)
            return COMPLAIN(why, "só o último período pode ser infinito",
                            "only the last period may be infinito");
        if (length != INFINITY &&
            !rule_range(why, TR(why->language, "a duração de um período", "the length of a period"),
                        RANGE_POSITIVE, length))
            return false;
        if (!(shifts ? rule_shift(why, levels[i]) : rule_property(why, property, levels[i])))
            return false;
    }
    return true;
}

bool rule_schedule(Complaint *why, AlgSimProperty property, const double *lengths,
                   size_t length_count, const double *levels, size_t level_count) {
    if (!rule_periods(why, property, lengths, length_count, levels, level_count)) return false;
    bool served = property != ALGSIM_PROPERTY_SERVERS;
    for (size_t i = 0; i < level_count; i++) served |= levels[i] > 0;
    return served || COMPLAIN(why, "nenhum turno tem servidores", "no shift has any server");
}

#define HAS(given, id) (((given) >> ALGSIM_PROPERTY_##id & 1) != 0)

bool rule_source_features(Complaint *why, bool closed, PropertySet given) {
    if (closed)
        return HAS(given, SIZE) ||
               COMPLAIN(why, "uma populacao precisa de tamanho, como em 'tamanho 10;'",
                        "a populacao needs its size, as in 'tamanho 10;'");
    if (HAS(given, INTERVAL) && HAS(given, RATE))
        return COMPLAIN(why, "uma fonte tem intervalo ou taxa, não os dois",
                        "a source has intervalo or taxa, not both");
    return HAS(given, INTERVAL) || HAS(given, RATE) ||
           COMPLAIN(why, "uma fonte precisa de intervalo ou de taxa",
                    "a source needs intervalo or taxa");
}

static bool rule_held_centre(Complaint *why, CentreFeatures features) {
    AlgSimDiscipline discipline = features.discipline;
    if (discipline != ALGSIM_DISCIPLINE_FIFO && discipline != ALGSIM_DISCIPLINE_LIFO &&
        discipline != ALGSIM_DISCIPLINE_RANDOM && discipline != ALGSIM_DISCIPLINE_PRIORITY)
        return COMPLAIN(why,
                        "requisite não vale com a disciplina %s, só com FIFO, LIFO, ALEATORIA e "
                        "PRIORIDADE; use visite",
                        "requisite does not work with the discipline %s, only with FIFO, LIFO, "
                        "ALEATORIA and PRIORIDADE; use visite",
                        spelt(why->language, discipline_words[discipline]));
    return !HAS(features.given, UPTIME) ||
           COMPLAIN(why, "requisite não vale num centro com falhas; use visite",
                    "requisite does not work at a centre with falhas; use visite");
}

bool rule_centre_features(Complaint *why, CentreFeatures features) {
    PropertySet given = features.given;
    if (!rule_operations(why, features)) return false;
    if (HAS(given, WEAR) && !HAS(given, REPAIR))
        return COMPLAIN(why, "falhas_em_servico precisa de reparo",
                        "falhas_em_servico needs reparo");
    if (!HAS(given, WEAR) && HAS(given, UPTIME) != HAS(given, REPAIR))
        return COMPLAIN(why, "falhas e reparo andam juntos: falta %s",
                        "falhas and reparo go together: %s is missing",
                        spelt(why->language, HAS(given, UPTIME) ? "reparo" : "falhas"));
    if (HAS(given, UPTIME) && features.infinite_servers)
        return COMPLAIN(why, "falhas não faz sentido com infinitos servidores",
                        "falhas makes no sense with infinite servers");
    if (features.discipline == ALGSIM_DISCIPLINE_PS &&
        (HAS(given, PATIENCE) || HAS(given, WAIT_TARGET)))
        return COMPLAIN(
            why, "%s não faz sentido com PS, em que todo serviço começa na chegada",
            "%s makes no sense with PS, where every service begins on arrival",
            spelt(why->language, HAS(given, PATIENCE) ? "paciencia" : "meta_de_espera"));
    if (features.forked && (HAS(given, CAPACITY) || HAS(given, PATIENCE)))
        return COMPLAIN(why, "um centro de todos(...) não pode perder clientes: tire %s",
                        "a member of todos(...) cannot lose customers: remove %s",
                        spelt(why->language, HAS(given, CAPACITY) ? "capacidade" : "paciencia"));
    if (features.visited && !HAS(given, SERVICE))
        return COMPLAIN(why,
                        "visite precisa de um centro com servico; sem ele, dê a duração, como em "
                        "visite(c, 5), ou use requisite e libere",
                        "visite needs a centre with a servico; without one, give the duration, as "
                        "in visite(c, 5), or use requisite and libere");
    return !features.held || rule_held_centre(why, features);
}
