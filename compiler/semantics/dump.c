/* --dump=symbols: every declaration, with its type and where it lives. */
#include "semantics/check.h"

static void dump_traits(const Symbol *symbol, FILE *out) {
    static const char *const storages[] = {"local", "frame", "program"};
    fputs(" : ", out);
    dump_type(symbol->type, out);
    if (symbol->known) {
        fputs(" = ", out);
        dump_constant(symbol->type.kind, symbol->value, out);
        return;
    }
    fprintf(out, ", %s%s%s%s%s", storages[symbol->storage], symbol->by_reference ? ", ref" : "",
            symbol->address_taken ? ", address taken" : "", symbol->needs_check ? ", checked" : "",
            symbol->watched ? ", watched" : "");
}

void dump_symbols(const Unit *unit, FILE *out) {
    static const char *const kinds[] = {
        "variable",   "argument", "counter",   "constant",  "parameter", "drawn",
        "subprogram", "record",   "behaviour", "process",   "source",    "line",
        "centre",     "measure",  "result",    "semaphore", "channel"};
    if (!unit->program) return;
    LIST_EACH (each, unit->program->symbols) {
        const Symbol *symbol = *each, *owner = symbol->owner->symbol;
        fprintf(out, "%5d  %-10s %s%s%s", symbol->span.line, kinds[symbol->kind],
                owner ? owner->name->text : "", owner ? "." : "", symbol->name->text);
        if (symbol->kind <= SYMBOL_DRAWN) dump_traits(symbol, out);
        if (symbol->function && symbol->function->result > TYPE_VOID)
            fprintf(out, " : %s", type_word(symbol->function->result));
        fputc('\n', out);
    }
}
