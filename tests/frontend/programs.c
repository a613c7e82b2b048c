/* Runs the files in programs/. Each holds many small programs, separated by empty lines; one that
 * does not say `algoritmo` is put inside one. A line that must get a diagnostic ends in
 * `//! part of its text`, and no other line may get any, which is what rules out cascades. */
#include "suite.h"
#include "syntax/tokens.h"

#include <stdlib.h>
#include <string.h>

static const char *const files[] = {"text",       "syntax",  "programs", "queue",   "network",
                                    "operations", "process", "accepted", "objects", "slips"};

typedef LIST(const char *) Texts;

static Texts read_programs(Unit *file, const char *name) {
    const char *root = getenv("SOURCE");
    *file = (Unit){0};
    char *path =
        arena_printf(&file->arena, "%s/tests/frontend/programs/%s.txt", root ? root : ".", name);
    ck_assert_msg(unit_read(file, path), "cannot read %s", path);
    Texts programs = {0};
    for (const char *at = file->source.text, *end; *at; at = end + strspn(end, "\n")) {
        end = strstr(at, "\n\n");
        if (!end) end = at + strlen(at);
        char *body = arena_printf(&file->arena, "%.*s", (int)(end - at), at);
        if (!strcasestr(body, "algoritmo"))
            body = arena_printf(&file->arena, "algoritmo t %s\nfimalgoritmo", body);
        ARENA_PUSH(&file->arena, programs, body);
    }
    ck_assert_uint_gt(programs.count, 0);
    return programs;
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static bool was_reported(Unit *unit, const char *printed, int line, const char *part) {
    const char *place = arena_printf(&unit->arena, "t.alg:%d:", line);
    for (const char *at = printed; (at = strstr(at, place)); at++)
        if (memmem(at, strcspn(at, "\n"), part, strlen(part))) return true;
    return false;
}

static bool behaves(const char *program) {
    Unit unit, english;
    compile_text(&unit, LANGUAGE_PT, program, strlen(program));
    compile_text(&english, LANGUAGE_EN, program, strlen(program));
    const char *printed = printed_diagnostics(&unit);
    bool right = occurrences(printed, "t.alg:") - occurrences(printed, ": nota: ") ==
                     occurrences(program, "//!") &&
                 occurrences(printed, "\n") == occurrences(printed_diagnostics(&english), "\n");
    for (int line = 1; (size_t)line <= unit.source.line_starts.count; line++) {
        const char *mark =
            strstr(source_text(&unit.source, &unit.arena, source_line(&unit.source, line)), "//! ");
        if (mark) right &= was_reported(&unit, printed, line, mark + 4);
    }
    if (!right) fprintf(stderr, "-----\n%s\n%s", program, printed);
    require_lowering(&unit);
    unit_free(&unit);
    unit_free(&english);
    return right;
}

START_TEST(each_program_gets_exactly_its_diagnostics) {
    Unit file;
    Texts programs = read_programs(&file, files[_i]);
    int wrong = 0;
    LIST_EACH (program, programs) wrong += !behaves(*program);
    unit_free(&file);
    ck_assert_msg(!wrong, "%d programs of %s.txt went wrong", wrong, files[_i]);
}
END_TEST

/* Puts one of the program's tokens, or nothing, in the place of another. */
static void compile_mutant(const Unit *original, unsigned short *seed) {
    const Token *tokens = original->tokens.items;
    const char *text = original->source.text;
    Span removed = tokens[(size_t)nrand48(seed) % original->tokens.count].span;
    Span added = tokens[(size_t)nrand48(seed) % original->tokens.count].span;
    long edit = nrand48(seed) % 4;
    if (edit == 0) added.end = added.start;
    if (edit == 1) removed.end = removed.start;
    char *mutant =
        memory_printf("%.*s %.*s %s", (int)removed.start, text, (int)(added.end - added.start),
                      text + added.start, text + removed.end);
    Unit unit;
    compile_text(&unit, LANGUAGE_PT, mutant, strlen(mutant));
    const char *printed = printed_diagnostics(&unit);
    ck_assert_msg(unit.error_count || (unit.program && !unit.program->damaged), "%s", mutant);
    ck_assert_msg(!strstr(printed, "(null)"), "%s", printed);
    require_lowering(&unit);
    unit_free(&unit);
    free(mutant);
}

START_TEST(a_damaged_program_is_either_refused_or_lowered) {
    const char *rounds = getenv("ALGSIM_MUTANTS");
    unsigned short seed[3] = {1, 2, (unsigned short)_i};
    Unit file;
    Texts programs = read_programs(&file, files[_i]);
    LIST_EACH (program, programs) {
        Unit original;
        compile_text(&original, LANGUAGE_PT, *program, strlen(*program));
        for (long i = rounds ? strtol(rounds, NULL, 10) : 50; i > 0; i--)
            compile_mutant(&original, seed);
        unit_free(&original);
    }
    unit_free(&file);
}
END_TEST

void add_program_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_program_gets_exactly_its_diagnostics, 0, COUNT_OF(files));
    tcase_add_loop_test(tests, a_damaged_program_is_either_refused_or_lowered, 0, COUNT_OF(files));
}
