#include "core/problems.h"

#include "core/build_folder.h"

enum { LONGEST_MESSAGE = 2000 };

/* A message opens with the source and a place in it, or with the program that complains. */
static const char OPENING[] = "^\\s*(?:\\Q" BUILD_SOURCE "\\E(?::(\\d{1,9}))?(?::(\\d{1,9}))?: "
                              "|/.*/" BUILD_PROGRAM ": |algsimc: )";
/* The quoted source line, then the caret under it. */
static const char EXCERPT[] = "^ *(?:\\d+ \\||\\| *(\\^~*))";
static const char ADVICE_FOR_A_TERMINAL[] = "^(Veja|See) .* --help\\.$";

static void free_problem(void *data) {
    Problem *problem = data;
    g_string_free(problem->message, TRUE);
    g_free(problem);
}

static Gravity gravity_of(const char *message) {
    if (g_regex_match_simple("^(aviso|warning):", message, 0, 0)) return GRAVITY_WARNING;
    return g_regex_match_simple("^(erro[^:]*|(\\w+ )?error):", message, 0, 0) ? GRAVITY_ERROR
                                                                              : GRAVITY_NOTE;
}

static int number_in(const GMatchInfo *match, int group) {
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits ? (int)g_ascii_strtoll(digits, NULL, 10) : 0;
}

/* NULL unless it matches. */
static GMatchInfo *match_of(const char *pattern, const char *line) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, line, 0, &match) ? g_steal_pointer(&match) : NULL;
}

static void add_problem(GPtrArray *problems, const char *line, const GMatchInfo *opening) {
    Problem problem = {0};
    int message_start = 0;
    if (opening) {
        g_match_info_fetch_pos(opening, 0, NULL, &message_start);
        problem.line = number_in(opening, 1);
        problem.column = number_in(opening, 2);
    }
    problem.message = g_string_new(line + message_start);
    problem.gravity = gravity_of(problem.message->str);
    g_ptr_array_add(problems, g_memdup2(&problem, sizeof problem));
}

static void read_line(GPtrArray *problems, const char *line) {
    if (!*line || g_regex_match_simple(ADVICE_FOR_A_TERMINAL, line, 0, 0)) return;
    Problem *last = problems->len ? problems->pdata[problems->len - 1] : NULL;
    g_autoptr(GMatchInfo) excerpt = match_of(EXCERPT, line);
    g_autoptr(GMatchInfo) opening = match_of(OPENING, line);
    int start, end;
    if (last && excerpt) {
        if (g_match_info_fetch_pos(excerpt, 1, &start, &end)) last->width = end - start;
    } else if (last && !opening && *line == ' ') {
        if (last->message->len < LONGEST_MESSAGE)
            g_string_append_printf(last->message, "\n%s", line);
    } else {
        add_problem(problems, line, opening);
    }
}

GPtrArray *problems_read(const char *errors) {
    GPtrArray *problems = g_ptr_array_new_with_free_func(free_problem);
    g_auto(GStrv) lines = g_strsplit(errors, "\n", -1);
    for (char **line = lines; *line && problems->len < 2 * MOST_PROBLEMS; line++) {
        /* What ended a run comes after any number of warnings, and always has room. */
        if (problems->len < MOST_PROBLEMS || strstr(*line, ": erro")) read_line(problems, *line);
    }
    return problems;
}
