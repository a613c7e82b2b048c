/* The messages of failed checks, and the mathematics that can fail. */
#include "algsim/runtime.h"
#include "base/context.h"

#include <inttypes.h>
#include <math.h>

static const char *fault_text(Language language, AlgSimFault fault) {
    switch (fault) {
    case ALGSIM_FAULT_OVERFLOW:
        return TR(language, "estouro: o resultado não cabe em um inteiro de 64 bits",
                  "overflow: the result does not fit in a 64-bit integer");
    case ALGSIM_FAULT_ZERO_DIVISOR: return TR(language, "divisão por zero", "division by zero");
    case ALGSIM_FAULT_RECURSION:
        return TR(language, "recursão profunda demais: falta um caso que a encerre?",
                  "recursion too deep: is a case that ends it missing?");
    case ALGSIM_FAULT_NEGATIVE_ROOT:
        return TR(language, "raiz de um número negativo", "square root of a negative number");
    case ALGSIM_FAULT_NOT_INTEGER:
        return TR(language, "estouro: este real não cabe em um inteiro de 64 bits",
                  "overflow: this real does not fit in a 64-bit integer");
    case ALGSIM_FAULT_ZERO_STEP:
        return TR(language, "o passo de um 'para' não pode ser zero",
                  "the step of a 'para' cannot be zero");
    default:
        return TR(language, "a função terminou sem 'retorne'",
                  "the function ended without 'retorne'");
    }
}

void algsim_fault(AlgSim *sim, AlgSimFault fault, int line, int64_t detail, int64_t other_detail) {
    if (fault == ALGSIM_FAULT_INDEX && other_detail == 0)
        FAIL(sim, line, "índice %" PRId64 " fora dos limites: o vetor está vazio",
             "index %" PRId64 " out of range: the array is empty", detail);
    if (fault == ALGSIM_FAULT_INDEX)
        FAIL(sim, line, "índice %" PRId64 " fora dos limites, que vão de 1 a %" PRId64,
             "index %" PRId64 " out of range, which is 1 to %" PRId64, detail, other_detail);
    if (fault == ALGSIM_FAULT_UNDECLARED)
        FAIL(sim, line, "'%s' foi usada antes de sua declaração ser executada",
             "'%s' was used before its declaration had run", (const char *)detail);
    context_fail(sim, line, "%s", fault_text(sim->language, fault));
}

int64_t algsim_power_integer(AlgSim *sim, int64_t base, int64_t exponent, int line) {
    if (exponent < 0)
        FAIL(sim, line, "expoente negativo entre inteiros: use uma base real, como 2.0 ^ n",
             "negative exponent between integers: use a real base, as in 2.0 ^ n");
    int64_t result = 1;
    for (; exponent > 0; exponent /= 2)
        if ((exponent % 2 && __builtin_mul_overflow(result, base, &result)) ||
            (exponent > 1 && __builtin_mul_overflow(base, base, &base)))
            algsim_fault(sim, ALGSIM_FAULT_OVERFLOW, line, 0, 0);
    return result;
}

double algsim_power(AlgSim *sim, double base, double exponent, int line) {
    if (base == 0 && exponent < 0) algsim_fault(sim, ALGSIM_FAULT_ZERO_DIVISOR, line, 0, 0);
    double result = pow(base, exponent);
    if (isnan(result) && base < 0)
        FAIL(sim, line, "%.10g ^ %.10g não é um número real", "%.10g ^ %.10g is not a real number",
             base, exponent);
    return result;
}

double algsim_log(AlgSim *sim, double x, int line) {
    if (x <= 0)
        FAIL(sim, line, "ln só existe para números positivos, e recebeu %.10g",
             "ln exists only for positive numbers, and was given %.10g", x);
    return log(x);
}

int64_t algsim_whole_index(AlgSim *sim, double index, int line) {
    if (index != trunc(index) || fabs(index) >= 0x1p63)
        FAIL(sim, line, "um índice deve ser inteiro, mas este é %.17g",
             "an index must be whole, but this one is %.17g", index);
    return (int64_t)index;
}

void algsim_check_pairing(AlgSim *sim, int64_t values, int64_t chances, int line) {
    if (values != chances)
        FAIL(sim, line, "discreta tem %" PRId64 " valores para %" PRId64 " probabilidades",
             "discreta has %" PRId64 " values for %" PRId64 " probabilities", values, chances);
}
