/* Source text, through to assembly without and with optimisation. */
#include "driver/pipeline.h"
#include "fuzz.h"

static bool compiles(const uint8_t *bytes, size_t size, bool optimise, FILE *assembly) {
    /* The length picks the remaining options, so that a corpus is plain programs. */
    CompilerOptions options = {.language = size & 1 ? LANGUAGE_EN : LANGUAGE_PT,
                               .goal = size & 2 ? GOAL_ASSEMBLY : GOAL_EXECUTABLE,
                               .debug = size % 5 == 0,
                               .dumps = size % 31 == 0 ? pipeline_dumps("all") : 0,
                               .optimise = optimise};
    Unit unit = {.language = options.language};
    unit_set_text(&unit, "amostra.alg", (const char *)bytes, size);
    bool compiled = pipeline_run(&unit, &options, assembly);
    unit_free(&unit);
    return compiled;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FILE *nowhere = fopen("/dev/null", "w");
    if (compiles(bytes, size, false, nowhere)) compiles(bytes, size, true, nowhere);
    fclose(nowhere);
    return 0;
}
