#include "core/parameters.h"

enum { MOST_PARAMETERS = 200, METRICS_READ_BYTES = 128 << 10 };

static void free_parameter(void *data) {
    Parameter *parameter = data;
    g_free(parameter->name);
    g_free(parameter->standard);
    g_free(parameter);
}

static gboolean has_name(const void *parameter, const void *name) {
    return g_str_equal(((const Parameter *)parameter)->name, name);
}

/* A parameter hides the setting of the same name. */
static void add(GPtrArray *parameters, const char *name, ParameterKind kind, const char *standard) {
    if (g_ptr_array_find_with_equal_func(parameters, name, has_name, NULL)) return;
    Parameter parameter = {g_strdup(name), kind, g_strdup(standard)};
    g_ptr_array_add(parameters, g_memdup2(&parameter, sizeof parameter));
}

static ParameterKind kind_of(const char *type, Language words) {
    if (g_str_equal(type, spelt(words, "inteiro"))) return VALUE_WHOLE;
    if (g_str_equal(type, spelt(words, "logico"))) return VALUE_LOGICAL;
    return g_str_equal(type, spelt(words, "texto")) || g_str_has_suffix(type, "[]") ? VALUE_TEXT
                                                                                    : VALUE_REAL;
}

Language source_words(const char *source) {
    return g_regex_match_simple("\\A(?:[\\s\\x{FEFF}]++|//.*+|/\\*(?s:.*?)\\*/)*+algorithm\\b",
                                source, G_REGEX_CASELESS, 0)
               ? ENGLISH_WORDS
               : LANGUAGE_PT;
}

static bool is_one_queue(const char *source, Language words) {
    g_autofree char *pattern =
        g_strdup_printf("(^|;)\\h*%s\\s+\\w+\\s*\\{", spelt(words, "modelo"));
    return g_regex_match_simple(pattern, source, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

GPtrArray *parameters_read(const char *listing, const char *source) {
    Language words = source_words(source);
    GPtrArray *parameters = g_ptr_array_new_with_free_func(free_parameter);
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    for (char **line = lines; *line && parameters->len < MOST_PARAMETERS; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", 3);
        if (g_strv_length(cells) == 3)
            add(parameters, cells[0], kind_of(cells[1], words), cells[2]);
    }
    if (!parameters->len && is_one_queue(source, words)) {
        add(parameters, spelt(words, "tempo_entre_chegadas"), VALUE_REAL, "");
        add(parameters, spelt(words, "tempo_de_servico"), VALUE_REAL, "");
        add(parameters, spelt(words, "servidores"), VALUE_WHOLE, "");
        add(parameters, spelt(words, "tempo_de_simulacao"), VALUE_REAL, "");
    }
    add(parameters, spelt(words, "replicacoes"), VALUE_WHOLE, "");
    add(parameters, spelt(words, "semente"), VALUE_WHOLE, "");
    return parameters;
}

bool parameter_is_swept(const Parameter *parameter, const char *typed) {
    return parameter->kind != VALUE_TEXT && strpbrk(typed, ",:");
}

/* 1,2,3 and 0.5,1 are lists. 0,5 and 0,1:0,9 and "0,5, 0,7" are how Brazilians write fractions. */
static bool may_have_decimal_comma(const char *value) {
    bool has_one_comma = strchr(value, ',') == strrchr(value, ',');
    return g_regex_match_simple("\\d,\\d", value, 0, 0) && !strchr(value, '.') &&
           (has_one_comma || strpbrk(value, " :;") || g_regex_match_simple(",0", value, 0, 0));
}

bool parameter_add_option(const Parameter *parameter, const char *typed, GStrvBuilder *options,
                          GError **error) {
    g_autofree char *value = g_strdup(typed);
    if (parameter->kind != VALUE_TEXT) g_strstrip(value);
    if (!*value) return true;
    if (parameter->kind == VALUE_REAL && may_have_decimal_comma(value))
        return REFUSE(error,
                      "erro: '%s' é ambíguo em %s: escreva decimais com ponto (0.5), e listas com "
                      "um espaço depois de cada vírgula (1, 5)",
                      "error: '%s' is ambiguous in %s: write decimals with a point (0.5), and "
                      "lists with a space after each comma (1, 5)",
                      value, parameter->name);
    g_autofree char *assignment = g_strconcat(parameter->name, "=", value, NULL);
    g_strv_builder_add(options, parameter_is_swept(parameter, value) ? "--sweep" : "-D");
    g_strv_builder_add(options, assignment);
    return true;
}

static char *metric_name(Language words, const char *centre, const char *class,
                         const char *metric) {
    bool all_centres = g_str_equal(centre, "*"), all_classes = g_str_equal(class, "*");
    if (all_centres)
        return g_strjoin(".", all_classes ? spelt(words, "rede") : class, metric, NULL);
    return all_classes ? g_strjoin(".", centre, metric, NULL)
                       : g_strjoin(".", centre, class, metric, NULL);
}

GStrv parameters_metrics(GBytes *csv) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    size_t size;
    const char *bytes = g_bytes_get_data(csv, &size);
    g_autofree char *start =
        g_utf8_make_valid(size ? bytes : "", (gssize)MIN(size, METRICS_READ_BYTES));
    Language words = g_str_has_prefix(start, "cenario") ? LANGUAGE_PT : ENGLISH_WORDS;
    /* Rows whose names need quotes are of no name that a program could write. */
    g_autoptr(GRegex) row =
        g_regex_new("^1,([^,\"\\n]+),([^,\"\\n]+),(\\w+),", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(row, start, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) cells = g_match_info_fetch_all(match);
        g_autofree char *name = metric_name(words, cells[1], cells[2], cells[3]);
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}
