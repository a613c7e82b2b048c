#include "base/respell.h"

#include "algsim/tables.h"
#include "base/checksum.h"
#include "base/memory.h"
#include "base/memory_file.h"
#include "base/words.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define AS_PAIR(id, word, english, ...) {word, english},
const WordPair word_pairs[] = {
    RESERVED_WORDS(AS_PAIR) CONTEXTUAL_WORDS(AS_PAIR) TYPE_WORDS(AS_PAIR) SPECIAL_WORDS(AS_PAIR)
    BUILTINS(AS_PAIR) OPERATIONS(AS_PAIR) ALGSIM_DISTRIBUTIONS(AS_PAIR) ALGSIM_PROPERTIES(AS_PAIR)
    ALGSIM_SETTINGS(AS_PAIR) ALGSIM_METRICS(AS_PAIR) ALGSIM_SELECTORS(AS_PAIR)
    ALGSIM_STATES(AS_PAIR) ALGSIM_DISCIPLINES(AS_PAIR)
};

/* Words that no program writes. */
static const WordPair other_pairs[] = {
    /* The names of arguments. */
    {"moda", "mode"}, {"fases", "phases"}, {"forma", "shape"}, {"escala", "scale"},
    {"valores", "values"}, {"probabilidades", "probabilities"}, {"arquivo", "file"},
    {"posicao", "position"}, {"vetor", "array"}, {"prazo", "timeout"}, {"tarefas", "tasks"},
    /* Those in CSV and JSON. */
    {"cenario", "scenario"}, {"cenarios", "scenarios"}, {"replicacao", "replication"},
    {"classe", "class"}, {"metrica", "metric"}, {"ic_inf", "ci_low"}, {"ic_sup", "ci_high"},
    {"exato", "exact"}, {"formato", "format"}, {"parametros", "parameters"},
    {"resultados", "results"}, {"solucao", "solution"}, {"objetivo", "objective"},
    {"folga", "slack"}, {"tempo", "time"}, {"evento", "event"}, {"servidor", "server"},
    {"chegada", "arrival"}, {"desistencia", "abandonment"}, {"preempcao", "preemption"},
    {"bloqueio", "blocking"}, {"desbloqueio", "unblocking"}, {"falha", "failure"},
    {"turno", "shift"}, {"atendido", "served"}, {"perdido", "lost"}, {"desistiu", "abandoned"},
    {"incompleto", "unfinished"}, {"trocou", "switched"}, {"desfecho", "outcome"},
    /* English prose calls a centro what the program does. */
    {"centre", "station"}, {"centres", "stations"}, {"Centre", "Station"}, {"Centres", "Stations"}
};
/* clang-format on */

const size_t word_pair_count = COUNT_OF(word_pairs);

static bool is_word(const char *text, size_t size, const char *word) {
    return strncmp(text, word, size) == 0 && !word[size];
}

static const char *english_of(const char *text, size_t size) {
    for (size_t i = 0; i < word_pair_count + COUNT_OF(other_pairs); i++) {
        const WordPair *pair =
            i < word_pair_count ? &word_pairs[i] : &other_pairs[i - word_pair_count];
        if (is_word(text, size, pair->portuguese)) return pair->english;
    }
    return NULL;
}

static size_t word_size(const char *text) {
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || text[size] == '_' || text[size] & 0x80) size++;
    return size;
}

/* Without the number of a name such as estado_3. */
static size_t stem_size(const char *word, size_t size) {
    size_t stem = size;
    while (stem && isdigit((unsigned char)word[stem - 1])) stem--;
    return stem > 1 && word[stem - 1] == '_' ? stem - 1 : size;
}

/* Of a printf conversion, or of one character that is in no word. */
static size_t gap_size(const char *text) {
    if (*text != '%') return 1;
    size_t size = 1 + strspn(text + 1, "0123456789$.*+-#lzh");
    return size + (text[size] != '\0');
}

/* Portuguese prose is full of se, para and de, so there only what is plainly code counts. */
static bool looks_like_code(const char *word, size_t size) {
    return memchr(word, '_', size) || word[size] == '(' || isupper((unsigned char)word[size - 1]);
}

/* For the article that ends at `text`: "a ator" becomes "an actor". NULL if it stays. */
static const char *article_before(const char *text) {
    if (*text != ' ') return NULL;
    text += 1 + (text[1] == '\'');
    const char *english = english_of(text, word_size(text));
    if (!english || !*english) return NULL;
    return strchr("aeio", *english) ? "an" : "a";
}

char *respell_except(Language language, const char *message,
                     bool (*keeps)(void *context, const char *word, size_t size), void *context) {
    MemoryFile result;
    FILE *out = memory_file_open(&result);
    bool is_quoted = false, in_range = false, after_list = false;
    for (size_t size; *message; message += size) {
        size = word_size(message);
        const char *english = NULL;
        if (!size) {
            size = gap_size(message);
            is_quoted ^= *message == '\'';
        } else if (in_english(language) || is_quoted || looks_like_code(message, size)) {
            size = stem_size(message, size);
            bool is_abbreviation = size == 1 && message[1] == '.';
            if (!is_abbreviation) english = english_of(message, size);
            if (in_english(language) &&
                (is_word(message, size, "a") || is_word(message, size, "an")))
                english = article_before(message + size);
            if (is_word(message, size, "de")) {
                if (after_list) english = ENGLISH_OF;
                in_range = !after_list;
            }
            if (in_range && is_word(message, size, "ate")) english = ENGLISH_TO;
            after_list = is_word(message, size, "lista");
        }
        if (english && !(keeps && keeps(context, message, size)))
            fputs(english, out);
        else
            fwrite(message, 1, size, out);
    }
    return memory_file_close(&result);
}

/* Callers take a result for a literal, so each is kept for good. Entries never change, and any
 * thread may add one. */
typedef struct Respelt {
    struct Respelt *next;
    Language language;
    char *original, *text;
} Respelt;

const char *respell_in_english(Language language, const char *text) {
    static _Atomic(Respelt *) buckets[1024];
    if (!text) return NULL;
    _Atomic(Respelt *) *bucket =
        &buckets[checksum_add(CHECKSUM_START, text, strlen(text)) % COUNT_OF(buckets)];
    for (const Respelt *known = atomic_load(bucket); known; known = known->next)
        if (known->language == language && strcmp(known->original, text) == 0) return known->text;
    Respelt *added = memory_zeroed(1, sizeof *added);
    *added = (Respelt){atomic_load(bucket), language, memory_printf("%s", text),
                       respell_except(language, text, NULL, NULL)};
    while (!atomic_compare_exchange_weak(bucket, &added->next, added)) {
    }
    return added->text;
}
