#include "lower/runtime.h"

#include "algsim.h"

#include <assert.h>
#include <math.h>

#define CHECK_ROW(id, symbol, effect, result, ...)                                                 \
    _Static_assert(__builtin_types_compatible_p(__typeof__(symbol), result(__VA_ARGS__)),          \
                   "the row of " #symbol " differs from its declaration");
RUNTIME_FUNCTIONS(CHECK_ROW)

enum { MOST_PARAMETERS = 10 };

typedef struct Signature {
    const char *symbol;
    enum { ACTS, PURE, WAITS } effect;
    IrType result, parameters[MOST_PARAMETERS + 1]; /* IR_VOID after the last */
} Signature;

#define IS(type, other) __builtin_types_compatible_p(type, other)
#define TYPE(type) (IS(type, void) ? IR_VOID : IS(type, double) ? IR_REAL : IR_INT)
#define TYPES(a, b, c, d, e, f, g, h, i, j, k, ...)                                                \
    TYPE(a), TYPE(b), TYPE(c), TYPE(d), TYPE(e), TYPE(f), TYPE(g), TYPE(h), TYPE(i), TYPE(j),      \
        TYPE(k)
#define AS_SIGNATURE(id, symbol, effect, result, ...)                                              \
    {#symbol,                                                                                      \
     effect,                                                                                       \
     TYPE(result),                                                                                 \
     {TYPES(__VA_ARGS__, void, void, void, void, void, void, void, void, void, void, void)}},
static const Signature signatures[] = {RUNTIME_FUNCTIONS(AS_SIGNATURE)};

IrValue runtime_call(IrBuilder *code, IrModule *module, RuntimeFunction function,
                     const IrValue *arguments, size_t count) {
    const Signature *signature = &signatures[function];
    assert(count <= MOST_PARAMETERS && signature->parameters[count] == IR_VOID);
    for (size_t i = 0; i < count; i++) assert(arguments[i].type == signature->parameters[i]);
    IrSymbol *symbol = ir_import(module, signature->symbol);
    symbol->pure = signature->effect == PURE;
    symbol->switches_stacks = signature->effect == WAITS;
    return ir_call(code, symbol, signature->result, arguments, count);
}

IrValue runtime_address(IrModule *module, RuntimeFunction function) {
    return ir_symbol(ir_import(module, signatures[function].symbol));
}
