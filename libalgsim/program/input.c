#include "program/input.h"

#include "data/cell.h"
#include "model/complaint.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

const char *input_type_word(const AlgSimParameter *parameter) {
    static const char *const words[][2] = {[ALGSIM_TYPE_INTEGER] = {"inteiro", "inteiro[]"},
                                           [ALGSIM_TYPE_REAL] = {"real", "real[]"},
                                           [ALGSIM_TYPE_LOGICAL] = {"logico"},
                                           [ALGSIM_TYPE_TEXT] = {"texto"}};
    return words[parameter->type % ALGSIM_ARRAY_OF][parameter->type / ALGSIM_ARRAY_OF];
}

bool input_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end) + 0.0;
    return end != text && !*end && !text[strspn(text, "0123456789+-.eE")] && isfinite(*number);
}

char *input_trimmed(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length && text[length - 1] == ' ';) text[--length] = '\0';
    return text;
}

bool input_is_word(const char *text, const char *word) {
    char *folded = cell_fold(text);
    bool same = folded && strcmp(folded, word) == 0;
    free(folded);
    return same;
}

static bool complain_of_number(Complaint *why, const Input *input, const char *text) {
    Excerpt shown = cell_excerpt(text);
    if (!input->is_array && strpbrk(text, ",:") && !text[strspn(text, "0123456789+-.eE,:; ")])
        return COMPLAIN(why,
                        "'%s' não é um número para %.80s: os decimais vêm depois de um ponto "
                        "decimal, não de vírgula (1.5); para vários valores, use --sweep %.80s=%s",
                        "'%s' is not a number for %.80s: decimals follow a decimal point, not a "
                        "comma (1.5); for several values, use --sweep %.80s=%s",
                        shown.text, input->name, input->name, shown.text);
    return COMPLAIN(why, "%.80s pede um número, e não '%s'", "%.80s takes a number, not '%s'",
                    input->name, shown.text);
}

static bool read_real(Complaint *why, const Input *input, const char *text, double *number) {
    if (input_number(text, number)) return true;
    *number = INFINITY;
    return input_is_word(text, spelt(why->language, "infinito")) ||
           complain_of_number(why, input, text);
}

static bool read_integer(Complaint *why, const Input *input, const char *text, int64_t *integer) {
    double number;
    if (!read_real(why, input, text, &number)) return false;
    char *end;
    errno = 0;
    *integer = strtoll(text, &end, 10);
    if (!*end && !errno) return true;
    if (number != floor(number) || fabs(number) >= 0x1p63)
        return COMPLAIN(why, "%.80s pede um inteiro de 64 bits, e não '%s'",
                        "%.80s takes a 64-bit integer, not '%s'", input->name,
                        cell_excerpt(text).text);
    *integer = (int64_t)number;
    return true;
}

static bool read_logical(Complaint *why, const Input *input, const char *text, int64_t *logical) {
    static const char *const words[] = {"falso", "verdadeiro", "false", "true", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *logical = (int64_t)(i % 2);
        if (input_is_word(text, words[i])) return true;
    }
    return COMPLAIN(why, "%.80s pede verdadeiro ou falso, e não '%s'",
                    "%.80s takes verdadeiro or falso, not '%s'", input->name,
                    cell_excerpt(text).text);
}

/* Where semicolons part the numbers a comma is a decimal one, and is refused as such. */
bool input_read_array(Complaint *why, const Input *input, const char *text, AlgSimWord *elements,
                      int64_t *count) {
    size_t length = strlen(text);
    bool bracketed = length > 1 && *text == '[' && text[length - 1] == ']';
    char *copy = memory_printf("%.*s", (int)length - 2 * bracketed, text + bracketed);
    const char *separator = strchr(copy, ';') ? ";" : strchr(copy, ',') ? "," : " ";
    bool good = true;
    *count = 0;
    for (char *rest = copy; rest && good;) {
        char *item = input_trimmed(strsep(&rest, separator));
        if (!*item && *separator == ' ' && (rest || *count)) continue;
        AlgSimWord word = {0};
        good = input->element_type == ALGSIM_TYPE_REAL
                   ? read_real(why, input, item, &word.real)
                   : read_integer(why, input, item, &word.integer);
        if (elements) elements[*count] = word;
        ++*count;
    }
    free(copy);
    return good;
}

bool input_read(Complaint *why, const Input *input, const char *text, ReportValue *value) {
    *value = (ReportValue){true, input->type, {.pointer = (void *)text}};
    if (input->setting == ALGSIM_SETTING_WARMUP &&
        input_is_word(text, spelt(why->language, "automatico"))) {
        *value = (ReportValue){
            true, ALGSIM_TYPE_TEXT, {.pointer = (void *)spelt(why->language, "automatico")}};
        return true;
    }
    if (input->is_array) return input_read_array(why, input, text, NULL, &(int64_t){0});
    AlgSimWord *word = &value->word;
    bool read = false;
    switch (input->type) {
    case ALGSIM_TYPE_LOGICAL: return read_logical(why, input, text, &word->integer);
    case ALGSIM_TYPE_TEXT:
        return cell_is_utf8(text) || COMPLAIN(why, "o valor de %.80s não está em UTF-8",
                                              "the value of %.80s is not in UTF-8", input->name);
    case ALGSIM_TYPE_INTEGER: read = read_integer(why, input, text, &word->integer); break;
    case ALGSIM_TYPE_REAL: read = read_real(why, input, text, &word->real); break;
    }
    if (!read || input->setting == NO_SETTING) return read;
    double number = input->type == ALGSIM_TYPE_REAL ? word->real : (double)word->integer;
    if (!rule_setting(why, (AlgSimSetting)input->setting, number)) return false;
    /* A column of reals would show only ten digits of a seed. */
    if (input->setting == ALGSIM_SETTING_SEED && !input->is_parameter)
        *value = (ReportValue){true, ALGSIM_TYPE_INTEGER, {.integer = (int64_t)number}};
    return true;
}
