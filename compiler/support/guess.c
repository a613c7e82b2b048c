#include "support/guess.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_GUESS = 48 };

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    uint8_t cost[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_size; i++)
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + (size_t)(a[i - 1] != tolower((unsigned char)b[j - 1]));
                if (cost[i - 1][j] < best) best = cost[i - 1][j] + 1U;
                if (cost[i][j - 1] < best) best = cost[i][j - 1] + 1U;
                bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                if (swapped && cost[i - 2][j - 2] < best) best = cost[i - 2][j - 2] + 1U;
            }
            cost[i][j] = (uint8_t)best;
        }
    return cost[a_size][b_size];
}

/* What algSim calls the things that people know by these words from elsewhere; or "". */
static const char *translation_of(const Name *name) {
    static const char *const words[][2] = {{"int", "inteiro"},
                                           {"float", "real"},
                                           {"double", "real"},
                                           {"bool", "logico"},
                                           {"booleano", "logico"},
                                           {"string", "texto"},
                                           {"caractere", "texto"},
                                           {"cadeia", "texto"},
                                           {"true", "verdadeiro"},
                                           {"false", "falso"},
                                           {"inf", "infinito"},
                                           {"ilimitada", "infinito"},
                                           {"ilimitado", "infinito"},
                                           {"unlimited", "infinito"},
                                           {"text", "texto"},
                                           {"str", "texto"},
                                           {"write", "escreva"},
                                           {"writeln", "escreva"},
                                           {"length", "tamanho"},
                                           {"deterministico", "constante"},
                                           {"deterministic", "constante"},
                                           {"sair", "saida"},
                                           {"sink", "saida"},
                                           {"end", "saida"},
                                           {"return", "retorne"},
                                           {"print", "escreva"},
                                           {"printf", "escreva"},
                                           {"imprima", "escreva"},
                                           {"sqrt", "raiz"},
                                           {"log", "ln"},
                                           {"sin", "seno"},
                                           {"sen", "seno"},
                                           {"cos", "cosseno"},
                                           {"floor", "piso"},
                                           {"ceil", "teto"},
                                           {"round", "arredonde"},
                                           {"min", "minimo"},
                                           {"max", "maximo"},
                                           {"len", "tamanho"},
                                           {"rand", "uniforme"},
                                           {"random", "uniforme"},
                                           {"aleatorio", "uniforme"},
                                           {"expo", "exponencial"},
                                           {"chegada", "intervalo"},
                                           {"chegadas", "intervalo"},
                                           {"tempo_entre_chegadas", "intervalo"},
                                           {"tempo_de_servico", "servico"},
                                           {"atendimento", "servico"},
                                           {"fila", "disciplina"},
                                           {"fim", "saida"},
                                           {"seed", "semente"},
                                           {"duracao", "tempo_de_simulacao"},
                                           {"tempo_medio_de_espera", "espera_media"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (name_is(name, words[i][0])) return words[i][1];
    return "";
}

/* Two for each edit, less one where the name is just cut short; SIZE_MAX for too many. */
static size_t distance_to(const char *wanted, const char *folded) {
    size_t size = strnlen(wanted, LONGEST_GUESS + 1), other = strnlen(folded, LONGEST_GUESS + 1);
    if (size > LONGEST_GUESS || other > LONGEST_GUESS) return SIZE_MAX;
    size_t allowed = (size > other ? size : other) / 3;
    if (size > other + allowed || other > size + allowed) return SIZE_MAX;
    size_t edits = edit_distance(wanted, size, folded, other);
    if (edits > allowed) return SIZE_MAX;
    return 2 * edits - (size < other && strncasecmp(wanted, folded, size) == 0);
}

static void keep_closest(Guess *guess, const char *candidate, size_t distance, bool is_name) {
    if (distance == SIZE_MAX || (guess->best && distance >= guess->distance)) return;
    guess->best = candidate;
    guess->is_name = is_name;
    guess->distance = distance;
}

void guess_offer(Guess *guess, const char *candidate, const char *folded) {
    if (!*folded) return;
    const Name *wanted = guess->wanted;
    if (!guess->translation) guess->translation = translation_of(wanted);
    const char *written = spelt(wanted->language, folded);
    bool is_meant = strcmp(folded, guess->translation) == 0 ||
                    (has_english_words(wanted->language) && strcmp(folded, wanted->folded) == 0);
    keep_closest(guess, candidate, is_meant ? 1 : distance_to(wanted->folded, written), false);
}

void guess_offer_name(Guess *guess, const Name *candidate) {
    if (!guess->translation) guess->translation = translation_of(guess->wanted);
    bool is_meant = strcmp(candidate->folded, guess->translation) == 0;
    keep_closest(guess, candidate->text,
                 is_meant ? 1 : distance_to(guess->wanted->folded, candidate->folded), true);
}
