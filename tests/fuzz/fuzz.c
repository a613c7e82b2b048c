#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { RATE, SERVERS, WITH_STATES, UNIT, PARAMETER_COUNT };
static const AlgSimParameter parameters[PARAMETER_COUNT] = {
    [RATE] = {"taxa", "1.5", ALGSIM_TYPE_REAL},
    [SERVERS] = {"caixas", "2", ALGSIM_TYPE_INTEGER},
    [WITH_STATES] = {"estados", "falso", ALGSIM_TYPE_LOGICAL},
    [UNIT] = {"serviço", "\"s\"", ALGSIM_TYPE_TEXT}};

enum { CUSTOMERS, TILLS, MOMENT }; /* in the order of their declarations */

static void configure(AlgSim *sim) { algsim_define(sim, ALGSIM_SETTING_HORIZON, 3, 1); }

static void on_leaving(AlgSim *sim) { algsim_observe(sim, MOMENT, algsim_clock(sim), 1); }

static void describe(AlgSim *sim) {
    double rate = algsim_parameter_real(sim, RATE, 1.5), mean = 1;
    double servers = (double)algsim_parameter_integer(sim, SERVERS, 2);
    algsim_source(sim, "clientes", 1);
    algsim_set(sim, CUSTOMERS, ALGSIM_WHOLE, ALGSIM_PROPERTY_RATE, algsim_number(sim, rate, 1));
    algsim_centre(sim, "caixa", 1);
    algsim_set(sim, TILLS, ALGSIM_WHOLE, ALGSIM_PROPERTY_SERVERS, algsim_number(sim, servers, 1));
    algsim_set(sim, TILLS, ALGSIM_WHOLE, ALGSIM_PROPERTY_SERVICE,
               algsim_distribution(sim, ALGSIM_DISTRIBUTION_EXPONENTIAL, &mean, 1, 1));
    algsim_measure(sim, "momento", false, 1);
    algsim_on_leaving(sim, TILLS, on_leaving);
    algsim_route(sim, 1);
    algsim_route_from(sim, CUSTOMERS, ALGSIM_WHOLE, ALGSIM_OUTLET_SERVED);
    algsim_route_to(sim, algsim_to(sim, TILLS, ALGSIM_WHOLE, 1));
}

static void study(AlgSim *sim) {
    algsim_simulate(sim, 1);
    algsim_print_report(sim, 1);
}

const AlgSimProgram fuzz_program = {.name = "amostra",
                                    .file = "amostra.alg",
                                    .main = study,
                                    .configure = configure,
                                    .describe = describe,
                                    .parameters = parameters,
                                    .parameter_count = PARAMETER_COUNT};

char *fuzz_file(const void *bytes, size_t size) {
    static int file;
    static char path[32];
    if (!file) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    if (ftruncate(file, 0) || pwrite(file, bytes, size, 0) != (ssize_t)size) abort();
    return path;
}
