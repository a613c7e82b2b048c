/* An M/M/2 queue, described by hand through libalgsim. See libalgsim(3).
 *
 *     cc queue.c $(pkg-config --cflags --libs algsim) -o queue
 *     ./queue --sweep taxa=1:1.8:0.2
 *
 * The program gets every option of a compiled model. The last argument of most calls is the line
 * that an error will name. */
#include <algsim.h>

enum { RATE, PARAMETER_COUNT };
static const AlgSimParameter parameters[PARAMETER_COUNT] = {
    [RATE] = {.name = "taxa", .default_text = "1.5", .type = ALGSIM_TYPE_REAL}};

/* What `defina` would say. */
static void configure(AlgSim *sim) {
    algsim_define(sim, ALGSIM_SETTING_HORIZON, 20000, __LINE__);
    algsim_define(sim, ALGSIM_SETTING_WARMUP, 500, __LINE__);
    algsim_define(sim, ALGSIM_SETTING_REPLICATIONS, 100, __LINE__);
}

/* What `fonte`, `centro` and `rota` would say. */
static void describe(AlgSim *sim) {
    double rate = algsim_parameter_real(sim, RATE, 1.5);
    AlgSimName customers = algsim_source(sim, "clientes", __LINE__);
    algsim_set(sim, customers, ALGSIM_WHOLE, ALGSIM_PROPERTY_RATE,
               algsim_number(sim, rate, __LINE__));

    double mean = 1;
    AlgSimName tills = algsim_centre(sim, "caixa", __LINE__);
    algsim_set(sim, tills, ALGSIM_WHOLE, ALGSIM_PROPERTY_SERVERS, algsim_number(sim, 2, __LINE__));
    algsim_set(sim, tills, ALGSIM_WHOLE, ALGSIM_PROPERTY_SERVICE,
               algsim_distribution(sim, ALGSIM_DISTRIBUTION_EXPONENTIAL, &mean, 1, __LINE__));

    algsim_route(sim, __LINE__);
    algsim_route_from(sim, customers, ALGSIM_WHOLE, ALGSIM_OUTLET_SERVED);
    algsim_route_to(sim, algsim_to(sim, tills, ALGSIM_WHOLE, __LINE__));
}

/* The main program, which runs once per scenario. */
static void study(AlgSim *sim) {
    algsim_simulate(sim, __LINE__);
    algsim_print_report(sim, __LINE__);
}

int main(int argc, char **argv) {
    static const AlgSimProgram program = {.name = "fila",
                                          .file = __FILE__,
                                          .main = study,
                                          .configure = configure,
                                          .describe = describe,
                                          .parameters = parameters,
                                          .parameter_count = PARAMETER_COUNT};
    return algsim_main(&program, argc, argv);
}
