#include "data/labels.h"

#include "data/cell.h"

#include <stdlib.h>
#include <string.h>

/* Where in a label the word counts, besides standing alone. */
enum { ALONE = 0, FIRST = 1, LAST = 2, EITHER = FIRST | LAST };

typedef struct LabelWord {
    const char *text;
    Statistic statistic;
    int places;
} LabelWord;

/* In alphabetical order, for bsearch. */
static const LabelWord words[] = {
    {"amplitude", STATISTIC_OTHER, ALONE},
    {"assimetria", STATISTIC_OTHER, ALONE},
    {"average", STATISTIC_MEAN, EITHER},
    {"avg", STATISTIC_MEAN, EITHER},
    {"cnt", STATISTIC_COUNT, ALONE},
    {"coeficiente", STATISTIC_OTHER, FIRST},
    {"cont", STATISTIC_COUNT, FIRST},
    {"contagem", STATISTIC_COUNT, FIRST},
    {"count", STATISTIC_COUNT, EITHER},
    {"curtose", STATISTIC_OTHER, ALONE},
    {"cv", STATISTIC_FOLLOWER, ALONE},
    {"desv", STATISTIC_DEVIATION, FIRST},
    {"desvio", STATISTIC_DEVIATION, FIRST},
    {"desvpad", STATISTIC_DEVIATION, FIRST},
    {"dev", STATISTIC_DEVIATION, LAST},
    {"deviation", STATISTIC_DEVIATION, LAST},
    {"dp", STATISTIC_DEVIATION, ALONE},
    {"highest", STATISTIC_MAXIMUM, ALONE},
    {"kurtosis", STATISTIC_OTHER, ALONE},
    {"largest", STATISTIC_MAXIMUM, ALONE},
    {"lowest", STATISTIC_MINIMUM, ALONE},
    {"maior", STATISTIC_MAXIMUM, FIRST},
    {"max", STATISTIC_MAXIMUM, ALONE},
    {"maxima", STATISTIC_MAXIMUM, EITHER},
    {"maximo", STATISTIC_MAXIMUM, EITHER},
    {"maximum", STATISTIC_MAXIMUM, EITHER},
    {"mean", STATISTIC_MEAN, EITHER},
    {"med", STATISTIC_MEDIAN, ALONE},
    {"media", STATISTIC_MEAN, EITHER},
    {"median", STATISTIC_MEDIAN, EITHER},
    {"mediana", STATISTIC_MEDIAN, EITHER},
    {"medias", STATISTIC_MEAN, ALONE},
    {"medio", STATISTIC_MEAN, LAST},
    {"menor", STATISTIC_MINIMUM, FIRST},
    {"min", STATISTIC_MINIMUM, ALONE},
    {"minima", STATISTIC_MINIMUM, EITHER},
    {"minimo", STATISTIC_MINIMUM, EITHER},
    {"minimum", STATISTIC_MINIMUM, EITHER},
    {"moda", STATISTIC_FOLLOWER, ALONE},
    {"mode", STATISTIC_FOLLOWER, ALONE},
    {"n", STATISTIC_COUNT, ALONE},
    {"observacoes", STATISTIC_COUNT, ALONE},
    {"observations", STATISTIC_COUNT, ALONE},
    {"percentil", STATISTIC_OTHER, FIRST},
    {"percentile", STATISTIC_OTHER, EITHER},
    {"qtd", STATISTIC_COUNT, ALONE},
    {"qtde", STATISTIC_COUNT, ALONE},
    {"quantidade", STATISTIC_COUNT, FIRST},
    {"quartil", STATISTIC_OTHER, EITHER},
    {"quartile", STATISTIC_OTHER, EITHER},
    {"range", STATISTIC_FOLLOWER, ALONE},
    {"sd", STATISTIC_DEVIATION, ALONE},
    {"skewness", STATISTIC_OTHER, ALONE},
    {"smallest", STATISTIC_MINIMUM, ALONE},
    {"soma", STATISTIC_TOTAL, FIRST},
    {"somatoria", STATISTIC_TOTAL, FIRST},
    {"somatorio", STATISTIC_TOTAL, FIRST},
    {"std", STATISTIC_DEVIATION, FIRST},
    {"stddev", STATISTIC_DEVIATION, FIRST},
    {"stdev", STATISTIC_DEVIATION, FIRST},
    {"subtotal", STATISTIC_TOTAL, FIRST},
    {"sum", STATISTIC_TOTAL, FIRST},
    {"tot", STATISTIC_TOTAL, ALONE},
    {"totais", STATISTIC_TOTAL, FIRST},
    {"total", STATISTIC_TOTAL, EITHER},
    {"totals", STATISTIC_TOTAL, EITHER},
    {"var", STATISTIC_VARIANCE, ALONE},
    {"variance", STATISTIC_VARIANCE, EITHER},
    {"variancia", STATISTIC_VARIANCE, FIRST},
};

static int compare_word(const void *key, const void *word) {
    const char *a = key, *b = ((const LabelWord *)word)->text;
    return *a != *b ? *a - *b : strcmp(a, b);
}

static const LabelWord *find_word(const CellWord *word) {
    return bsearch(word->text, words, COUNT_OF(words), sizeof *words, compare_word);
}

static bool is_general(const CellWord *word) {
    return !strcmp(word->text, "geral") || !strcmp(word->text, "grand");
}

static Label read_label(const char *text, unsigned position, bool is_later) {
    Label label = {.position = position, .is_later = is_later};

    /* A unit in brackets is no part of it, and neither is a value after a colon. */
    CellWord first = cell_word(&text), last = first;
    size_t count = 1;
    if (is_digit(*text)) {
        bool is_quantile = !strcmp(first.text, "p") || !strcmp(first.text, "q");
        label.statistic = is_quantile ? STATISTIC_FOLLOWER : STATISTIC_NONE;
        return label;
    }
    while (*text && *text != '(' && *text != ':') {
        if (!is_letter(*text)) {
            text++;
            continue;
        }
        last = cell_word(&text);
        count++;
    }
    const LabelWord *opening = find_word(&first), *closing = count > 1 ? find_word(&last) : NULL;
    if (opening && (count == 1 || opening->places & FIRST || closing || is_general(&last)))
        label.statistic = opening->statistic;
    else if (closing && closing->places & LAST)
        label.statistic = closing->statistic;
    else if (count == 2 && !strcmp(first.text, "d") && !strcmp(last.text, "p"))
        label.statistic = STATISTIC_DEVIATION;
    label.is_plain = count == 1 || (count == 2 && (is_general(&first) || is_general(&last)));
    return label;
}

Label label_of(const Row *row) {
    Label opening = {0};
    bool is_later = false;
    for (size_t i = 0; i < row->filled; i++) {
        const char *cell = row_cell(row, i);
        if (is_letter(*cell)) {
            Label label = read_label(cell, (unsigned)i + 1, is_later);
            if (label.statistic) return label;
            if (!is_later) opening = label;
        }
        is_later |= *cell != '\0';
    }
    return opening;
}
