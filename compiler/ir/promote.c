/* Keeps in temporaries the variables in memory that an innermost loop reads: those of the program,
 * of an enclosing subprogram or behind a `ref`. Each is loaded before the loop. Stores stay, and
 * update the temporary too, so memory is right however the loop ends. */
#include "ir/passes.h"

/* More would not find registers. */
enum { MOST_STORES = 24, MOST_PROMOTED = 8 };

typedef struct Promotion {
    IrFunction *function;
    IrAssignments assignments;
    const IrLoop *loop;
    IrInstruction *stores[MOST_STORES], *loads[MOST_PROMOTED]; /* the loads before the loop */
    size_t store_count, load_count;
} Promotion;

static IrType type_moved(const IrInstruction *access) {
    return access->op == IR_LOAD ? access->result.type : access->operands[2].type;
}

static bool same_variable(const IrInstruction *a, const IrInstruction *b) {
    return ir_same(a->operands[0], b->operands[0]) && ir_same(a->operands[1], b->operands[1]) &&
           a->access.offset == b->access.offset && a->access.width == b->access.width &&
           type_moved(a) == type_moved(b);
}

/* A variable or a field reached by name has one offset, whichever base leads to it. */
static bool may_overlap(const IrInstruction *a, const IrInstruction *b) {
    if (a->access.regions != IR_VARIABLES || b->access.regions != IR_VARIABLES)
        return a->access.regions & b->access.regions;
    if (a->operands[0].kind == IR_SLOT && b->operands[0].kind == IR_SLOT &&
        !ir_same(a->operands[0], b->operands[0]))
        return false;
    return a->access.offset == b->access.offset;
}

/* False if the loop may write anywhere, as a call does. */
static bool find_stores(Promotion *p) {
    IR_EACH_BLOCK_OF_LOOP (block, p->loop)
        IR_EACH_INSTRUCTION (instruction, block) {
            unsigned regions = ir_regions_written(instruction);
            if (!regions) continue;
            if (regions & IR_HANDLES || p->store_count == MOST_STORES) return false;
            p->stores[p->store_count++] = instruction;
        }
    return true;
}

/* A `ref` that is not the function's own argument may point to an element not yet checked. */
static bool can_load_early(const Promotion *p, const IrInstruction *load) {
    IrValue base = load->operands[0];
    if (!(load->access.regions & IR_VARIABLES) || load->access.regions & IR_HANDLES ||
        load->operands[1].kind != IR_NOTHING)
        return false;
    if (base.kind != IR_TEMPORARY) return base.kind == IR_SLOT;
    if (ir_assigned_in(&p->assignments, base.index, p->loop)) return false;
    /* Parameters are a function's first temporaries. */
    return load->access.regions == IR_VARIABLES || base.index < p->function->parameters.count;
}

static IrInstruction *load_before_loop(Promotion *p, const IrInstruction *load) {
    IrInstruction *early = ir_instruction(p->function, IR_LOAD, load->line, 2);
    early->access = load->access;
    early->operands[0] = load->operands[0];
    early->result = ir_temporary(p->function, load->result.type, NULL);
    ir_insert(p->loop->preheader, early, p->loop->preheader->last);
    return p->loads[p->load_count++] = early;
}

static const IrInstruction *promoted(const Promotion *p, const IrInstruction *access) {
    for (size_t i = 0; i < p->load_count; i++)
        if (same_variable(p->loads[i], access)) return p->loads[i];
    return NULL;
}

static bool can_promote(const Promotion *p, const IrInstruction *load) {
    if (p->load_count == MOST_PROMOTED || !can_load_early(p, load)) return false;
    for (size_t i = 0; i < p->store_count; i++)
        if (may_overlap(p->stores[i], load) && !same_variable(p->stores[i], load)) return false;
    return true;
}

static void replace_loads(Promotion *p) {
    IR_EACH_BLOCK_OF_LOOP (block, p->loop)
        IR_EACH_INSTRUCTION (load, block) {
            if (load->op != IR_LOAD) continue;
            const IrInstruction *early = promoted(p, load);
            if (!early && can_promote(p, load)) early = load_before_loop(p, load);
            if (early) ir_become_copy(load, early->result);
        }
}

static void follow_stores(Promotion *p) {
    IR_EACH_BLOCK_OF_LOOP (block, p->loop)
        IR_EACH_INSTRUCTION (store, block) {
            const IrInstruction *early = store->op == IR_STORE ? promoted(p, store) : NULL;
            if (!early) continue;
            IrInstruction *copy = ir_instruction(p->function, IR_COPY, store->line, 1);
            copy->operands[0] = store->operands[2];
            copy->result = store->operands[2] = early->result;
            ir_insert(block, copy, store);
        }
}

bool ir_promote(IrFunction *function, Arena *scratch) {
    IrAssignments assignments = ir_find_assignments(function, scratch);
    bool changed = false;
    IR_EACH_BLOCK (block, function) {
        if (!ir_heads_innermost_loop(block)) continue;
        Promotion p = {.function = function, .assignments = assignments, .loop = block->loop};
        if (!find_stores(&p)) continue;
        replace_loads(&p);
        follow_stores(&p);
        changed |= p.load_count > 0;
    }
    return changed;
}
