/* Which of teams, batches, assembly and the like make sense together at one centre. */
#include "base/memory.h"
#include "model/complaint.h"

#include <math.h>

/* clang-format off */
/* What a centre can have besides properties, numbered after them. */
#define TRAITS(X) /* id, as written, when it holds */ \
    X(TEAMS,      "equipe",                features.has_teams) \
    X(BY_TEAM,    "servico ... com",       features.serves_by_team) \
    X(PUSH_OUT,   "quando_cheio expulsa",  features.pushes_out) \
    X(LOSES,      "interrompido perde",    features.loses_interrupted) \
    X(HELD,       "requisite",             features.held) \
    X(VISITED,    "visite",                features.visited) \
    X(OWN_WORK,   "visite(c, d)",          features.brings_work) \
    X(FORKED,     "todos(...)",            features.forked) \
    X(INFINITE,   "servidores infinito",   features.infinite_servers) \
    X(PS,         "disciplina PS",         features.discipline == ALGSIM_DISCIPLINE_PS) \
    X(RR,         "disciplina RR",         features.discipline == ALGSIM_DISCIPLINE_ROUND_ROBIN) \
    X(SJF,        "disciplina SJF",        features.discipline == ALGSIM_DISCIPLINE_SJF) \
    X(SRPT,       "disciplina SRPT",       features.discipline == ALGSIM_DISCIPLINE_SRPT) \
    X(PREEMPTIVE, "disciplina PREEMPTIVA", features.discipline == ALGSIM_DISCIPLINE_PREEMPTIVE) \
    X(RANDOM,     "disciplina ALEATORIA",  features.discipline == ALGSIM_DISCIPLINE_RANDOM)

#define AS_TRAIT(id, word, holds) TRAIT_##id,
#define AS_WORD(id, word, holds) word,
#define AS_BIT(id, word, holds) | (holds ? T(id) : 0)
enum { TRAITS(AS_TRAIT) TRAIT_COUNT };
_Static_assert(ALGSIM_PROPERTY_COUNT + TRAIT_COUNT <= 64, "they are the bits of one word");
static const char *const trait_words[] = {TRAITS(AS_WORD)};

#define P(id) PROPERTY_BIT(ALGSIM_PROPERTY_##id)
#define T(id) PROPERTY_BIT(ALGSIM_PROPERTY_COUNT + TRAIT_##id)
#define TOGETHER (P(BATCH_LIMIT) | P(ASSEMBLY))
#define PREEMPTING (T(PREEMPTIVE) | T(SRPT))

/* No centre has something from both sides. */
static const struct Conflict {
    PropertySet these, those;
    const char *reason[2];
} conflicts[] = {
    {T(TEAMS) | TOGETHER | P(SETUP) | P(JOCKEYING) | T(PUSH_OUT) | P(INTERRUPTED) | P(WEAR) | P(WIDTH), T(PS),
     {"com PS ninguém espera nem tem um servidor só seu", "under PS nobody waits or has a server to itself"}},
    {T(TEAMS), P(SERVERS) | P(UPTIME) | P(WEAR) | P(REPAIR),
     {"os servidores são os da equipe; declare isso nela", "the servers are the team's; declare that there"}},
    {P(WEAR), P(UPTIME),
     {"um servidor falha por um só relógio", "a server fails by one clock only"}},
    {P(WEAR) | P(JOCKEYING), T(INFINITE),
     {"sempre há outro servidor livre", "another server is always free"}},
    {P(WEAR), T(HELD),
     {"não há como interromper o processo; use visite", "the process cannot be interrupted; use visite"}},
    {TOGETHER | P(WIDTH), PREEMPTING | T(RR),
     {"essa disciplina troca um cliente por outro num só servidor", "that discipline swaps one customer for another on one server"}},
    {P(SETUP), T(RR),
     {"use o segundo argumento de RR, o tempo de troca", "use the second argument of RR, its switching time"}},
    {TOGETHER | T(BY_TEAM), T(SJF) | T(SRPT),
     {"o serviço só é conhecido quando começa", "the service is known only when it starts"}},
    {P(WIDTH), T(RANDOM),
     {"a fila não tem um primeiro que segure os outros", "the line has no head to hold back the others"}},
    {P(BATCH_LIMIT) | P(WIDTH), P(ASSEMBLY),
     {"cada conjunto de peças usa um servidor", "each set of parts takes one server"}},
    {P(WIDTH), P(BATCH_LIMIT),
     {"cada lote usa um servidor", "each batch takes one server"}},
    {TOGETHER, T(HELD) | T(OWN_WORK),
     {"quem é servido junto tem um só tempo de serviço", "those served together have one service time"}},
    {P(ASSEMBLY), T(VISITED) | T(FORKED),
     {"as peças terminam aqui, e não teriam como voltar", "the parts end here, and could not come back"}},
    {P(JOCKEYING), T(TEAMS) | TOGETHER | P(WIDTH),
     {"o número de presentes não diz qual fila é a mais curta", "the number present does not tell which line is shortest"}},
    {P(JOCKEYING), T(HELD) | T(FORKED),
     {"o cliente tem de ficar no centro que foi pedido", "the customer must stay at the centre that was asked for"}},
    {T(LOSES), T(FORKED),
     {"uma cópia não pode se perder", "a copy cannot be lost"}},
};
/* clang-format on */

static const char *first_word(const Complaint *why, PropertySet set) {
    int bit = __builtin_ctzll(set);
    return spelt(why->language, bit < ALGSIM_PROPERTY_COUNT
                                    ? property_words[bit]
                                    : trait_words[bit - ALGSIM_PROPERTY_COUNT]);
}

static bool rule_needs(Complaint *why, PropertySet has, PropertySet these, PropertySet needed) {
    return !(has & these) || has & needed ||
           COMPLAIN(why, "%s não teria efeito sem %s", "%s would have no effect without %s",
                    first_word(why, has & these), first_word(why, needed));
}

bool rule_operations(Complaint *why, CentreFeatures features) {
    PropertySet has = features.given TRAITS(AS_BIT);
    for (const struct Conflict *row = conflicts; row < conflicts + COUNT_OF(conflicts); row++)
        if (has & row->these && has & row->those)
            return COMPLAIN(why, "%s não combina com %s: %s", "%s does not go with %s: %s",
                            first_word(why, has & row->these), first_word(why, has & row->those),
                            TR(why->language, row->reason[0], row->reason[1]));
    if (features.team_fails && features.held)
        return COMPLAIN(why, "requisite não vale num centro cuja equipe tem falhas; use visite",
                        "requisite does not work at a centre whose team has failures; use visite");
    if (has & P(INTERRUPTED) && !(has & (PREEMPTING | P(UPTIME) | P(WEAR))) && !features.team_fails)
        return COMPLAIN(why, "interrompido não teria efeito sem falhas, PREEMPTIVA ou SRPT",
                        "interrompido would have no effect without failures, PREEMPTIVA or SRPT");
    if (has & P(JOCKEYING) && !features.is_member)
        return COMPLAIN(why, "troca_de_fila só vale num vetor de centros, como caixa[4]",
                        "troca_de_fila is only for an array of centres, such as caixa[4]");
    return rule_needs(why, has, P(BATCH_MINIMUM) | P(BATCH_WAIT), P(BATCH_LIMIT)) &&
           rule_needs(why, has, P(BATCH_WAIT), P(BATCH_MINIMUM));
}

bool rule_team(Complaint *why, PropertySet given, bool infinite_servers) {
    if (!(given & P(SERVES)))
        return COMPLAIN(why, "uma equipe precisa dizer a quem atende, como em 'atende a, b;'",
                        "a team must say whom it serves, as in 'atende a, b;'");
    return rule_centre_features(
        why, (CentreFeatures){.given = given, .infinite_servers = infinite_servers});
}

bool rule_batch_minimum(Complaint *why, double minimum, AlgSimProperty bound, double most) {
    return minimum <= most ||
           COMPLAIN(why, "lote_minimo (%.10g) nunca seria alcançado com %s %.10g",
                    "lote_minimo (%.10g) would never be reached with %s %.10g", minimum,
                    spelt(why->language, property_words[bound]), most);
}

bool rule_width(Complaint *why, double width, double servers) {
    servers = fmin(servers, ALGSIM_MAX_SERVERS);
    return rule_property(why, ALGSIM_PROPERTY_WIDTH, width) &&
           (width <= servers ||
            COMPLAIN(why, "ocupa pede %.10g servidores, e nunca há mais de %.10g juntos",
                     "ocupa asks for %.10g servers, and there are never more than %.10g together",
                     width, servers));
}

bool rule_is_no_part(Complaint *why, const char *class_name, const char *centre) {
    return COMPLAIN(why, "os clientes de '%s' podem chegar a '%s', que não os tem em monta",
                    "the customers of '%s' can arrive at '%s', whose monta does not list them",
                    class_name, centre);
}

bool rule_part_is_missing(Complaint *why, const char *class_name, const char *centre) {
    return COMPLAIN(why, "'%s' nunca chega a '%s', que precisa dessa peça para montar",
                    "'%s' never reaches '%s', which needs that part to assemble", class_name,
                    centre);
}

bool rule_is_not_served(Complaint *why, const char *team, const char *centre) {
    return COMPLAIN(why, "a equipe '%s' não atende '%s'", "the team '%s' does not serve '%s'", team,
                    centre);
}
