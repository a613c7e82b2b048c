/* Value numbering, in one sweep. Every value that the function computes gets a number, and every
 * cell (a temporary, or a region of memory) remembers the number that it holds. Equal numbers are
 * equal values, which gives constant and copy propagation and the removal of repeated expressions,
 * loads and checks. */
#include "ir/passes.h"
#include "ir/ranges.h"

#include <string.h>

typedef struct Cell {
    size_t number;     /* 0 if unknown */
    IrBlock *since;    /* where it was seen to hold that */
    size_t next_write; /* an index into IrAssignments.blocks */
} Cell;

typedef struct Key {
    uint64_t what, left, right, memory;
} Key;

typedef struct AvailableExpression {
    Key key;
    size_t number;
    IrBlock *block;
} AvailableExpression;

typedef struct Numbering {
    Arena *arena;
    IrAssignments assignments;
    Cell *cells;
    LIST(IrValue) holders; /* by number: a constant, or a temporary that may still hold it */
    AvailableExpression *table;
    size_t table_mask;
    IrBlock *block;
    Ranges ranges;
} Numbering;

static size_t new_number(Numbering *n, IrValue holder) {
    ARENA_PUSH(n->arena, n->holders, holder);
    return n->holders.count - 1;
}

/* Assignments that the sweep has passed replaced the number. One still ahead matters only inside a
 * loop that was entered since. */
static bool is_current(const Numbering *n, size_t index) {
    const Cell *cell = &n->cells[index];
    if (!cell->number || !ir_dominates(cell->since, n->block)) return false;
    if (cell->next_write == n->assignments.start[index + 1]) return true;
    size_t written_at = n->assignments.blocks[cell->next_write];
    for (IrLoop *loop = n->block->loop; loop && loop->first > cell->since->number;
         loop = loop->outer)
        if (written_at <= loop->last) return false;
    return true;
}

static void set_cell(Numbering *n, size_t index, size_t number) {
    n->cells[index].number = number;
    n->cells[index].since = n->block;
}

static void assign_cell(Numbering *n, size_t index, size_t number) {
    set_cell(n, index, number);
    n->cells[index].next_write++;
}

static size_t cell_number(Numbering *n, size_t index) {
    bool lasts = n->cells[index].number && index < n->assignments.first_region &&
                 ir_assignment_count(&n->assignments, index) == 1;
    if (!lasts && !is_current(n, index)) set_cell(n, index, new_number(n, ir_nothing()));
    return n->cells[index].number;
}

/* The entry with this key, or else the empty one where it goes. */
static AvailableExpression *find(Numbering *n, Key key) {
    const uint64_t golden = 0x9e3779b97f4a7c15;
    uint64_t hash = key.what;
    for (int i = 0; i < 4; i++) {
        hash = (hash ^ hash >> 32) * golden;
        hash += i == 0 ? key.left : i == 1 ? key.right : i == 2 ? key.memory : 0;
    }
    for (size_t at = hash >> 32;; at++) {
        AvailableExpression *entry = &n->table[at & n->table_mask];
        if (!entry->number) entry->key = key;
        if (memcmp(&entry->key, &key, sizeof key) == 0) return entry;
    }
}

static size_t value_number(Numbering *n, IrValue value) {
    if (value.kind == IR_NOTHING) return 0;
    if (value.kind == IR_TEMPORARY) return cell_number(n, value.index);
    AvailableExpression *entry = find(n, (Key){IR_OP_COUNT, value.kind, value.type, value.index});
    if (!entry->number) entry->number = new_number(n, value);
    return entry->number;
}

/* What can stand for this number here, or no value. */
static IrValue holder_of(const Numbering *n, size_t number) {
    IrValue holder = n->holders.items[number];
    if (holder.kind != IR_TEMPORARY) return holder;
    bool holds = n->cells[holder.index].number == number && is_current(n, holder.index);
    return holds ? holder : ir_nothing();
}

static IrValue best_holder(Numbering *n, size_t number, IrValue candidate) {
    if (holder_of(n, number).kind == IR_NOTHING) n->holders.items[number] = candidate;
    return n->holders.items[number];
}

/* New numbers are always larger, so the largest stands for the state of several regions. */
static size_t memory_number(Numbering *n, unsigned regions) {
    size_t latest = 0;
    for (size_t region = 0; region < IR_REGION_COUNT; region++) {
        if (!(regions >> region & 1)) continue;
        size_t number = cell_number(n, n->assignments.first_region + region);
        if (number > latest) latest = number;
    }
    return latest;
}

static AvailableExpression *find_load(Numbering *n, const IrInstruction *instruction, IrType type) {
    IrAccess access = instruction->access;
    uint64_t what = IR_LOAD | type << 8 | (unsigned)access.width << 16 |
                    (unsigned)access.regions << 24 | (uint64_t)(uint32_t)access.offset << 32;
    size_t base = value_number(n, instruction->operands[0]);
    size_t index = value_number(n, instruction->operands[1]);
    return find(n, (Key){what, base, index, memory_number(n, access.regions)});
}

static AvailableExpression *find_expression(Numbering *n, const IrInstruction *instruction) {
    if (instruction->op == IR_LOAD) return find_load(n, instruction, instruction->result.type);
    size_t left = value_number(n, instruction->operands[0]);
    size_t right = instruction->operand_count == 2 ? value_number(n, instruction->operands[1]) : 0;
    bool swap = ir_has(instruction, IR_COMMUTES) && right < left;
    return find(n, (Key){instruction->op, swap ? right : left, swap ? left : right, 0});
}

static OperandNumbers operand_numbers(Numbering *n, const IrInstruction *instruction) {
    OperandNumbers numbers = {0};
    for (size_t i = 0; i < instruction->operand_count; i++)
        numbers.operands[i] = value_number(n, instruction->operands[i]);
    return numbers;
}

static void apply_ranges(Numbering *n, IrInstruction *instruction, size_t result) {
    if (instruction->operand_count < 2 || instruction->operands[1].type != IR_INT) return;
    OperandNumbers numbers = operand_numbers(n, instruction);
    numbers.result = result;
    if (ranges_visit(&n->ranges, instruction, numbers)) ir_remove(n->block, instruction);
}

static size_t number_expression(Numbering *n, IrInstruction *instruction) {
    AvailableExpression *entry = find_expression(n, instruction);
    if (!entry->number || !ir_dominates(entry->block, n->block)) {
        entry->number = new_number(n, ir_nothing());
        entry->block = n->block;
        apply_ranges(n, instruction, entry->number);
    } else if (instruction->result.kind == IR_NOTHING) {
        ir_remove(n->block, instruction);
    } else {
        IrValue holder = holder_of(n, entry->number);
        if (holder.kind != IR_NOTHING) ir_become_copy(instruction, holder);
    }
    return entry->number;
}

static void note_writes(Numbering *n, const IrInstruction *instruction) {
    unsigned regions = ir_regions_written(instruction);
    for (size_t region = 0; region < IR_REGION_COUNT; region++)
        if (regions >> region & 1)
            assign_cell(n, n->assignments.first_region + region, new_number(n, ir_nothing()));
    if (instruction->op != IR_STORE) return;
    size_t stored = value_number(n, instruction->operands[2]);
    AvailableExpression *load = find_load(n, instruction, instruction->operands[2].type);
    load->number = stored;
    load->block = n->block;
}

static void fold_branch(IrBlock *block) {
    IrInstruction *branch = block->last;
    IrValue outcome = ir_evaluate(branch->comparison, branch->operands[0], branch->operands[1]);
    if (outcome.kind != IR_CONSTANT) return;
    branch->op = IR_JUMP;
    branch->operand_count = 0;
    block->successors[0] = block->successors[outcome.integer ? 0 : 1];
    block->successors[1] = NULL;
}

static void visit(Numbering *n, IrInstruction *instruction) {
    IR_EACH_OPERAND (operand, instruction)
        if (operand->kind == IR_TEMPORARY)
            *operand = best_holder(n, cell_number(n, operand->index), *operand);
    ir_fold(instruction);
    if (instruction->op == IR_BRANCH) fold_branch(n->block);
    if (instruction->op == IR_WITHIN) apply_ranges(n, instruction, 0);

    size_t number = 0;
    if (instruction->op == IR_COPY)
        number = value_number(n, instruction->operands[0]);
    else if (instruction->op == IR_LOAD || ir_has(instruction, IR_PURE))
        number = number_expression(n, instruction);
    note_writes(n, instruction);

    if (instruction->result.kind != IR_TEMPORARY) return;
    if (!number) number = new_number(n, ir_nothing());
    assign_cell(n, instruction->result.index, number);
    best_holder(n, number, instruction->result);
}

static void enter(Numbering *n, IrBlock *block, const IrBlock *from) {
    n->ranges.block = n->block = block;
    if (from && block->predecessor_count == 1 && from->last->operands[0].type == IR_INT)
        ranges_enter(&n->ranges, from, operand_numbers(n, from->last));
}

static size_t table_size(const IrFunction *function) {
    size_t entries = 0, size = 2;
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block) {
            entries++;
            IR_EACH_OPERAND (operand, instruction) entries += operand->kind != IR_TEMPORARY;
        }
    /* Operands that become constants were numbered before, or are the result of a fold. */
    while (size < 2 * entries) size *= 2;
    return size;
}

void ir_propagate(IrFunction *function, Arena *scratch) {
    size_t cell_count = function->temporaries.count + IR_REGION_COUNT, size = table_size(function);
    Numbering n = {.arena = scratch,
                   .assignments = ir_find_assignments(function, scratch),
                   .cells = NEW_ARRAY(scratch, Cell, cell_count),
                   .table = NEW_ARRAY(scratch, AvailableExpression, size),
                   .table_mask = size - 1,
                   .block = function->entry,
                   .ranges.arena = scratch};
    new_number(&n, ir_nothing());
    for (size_t cell = 0; cell < cell_count; cell++)
        n.cells[cell].next_write = n.assignments.start[cell];
    LIST_EACH (parameter, function->parameters)
        assign_cell(&n, parameter->index, new_number(&n, *parameter));

    IrBlock **branch_into = NEW_ARRAY(scratch, IrBlock *, function->block_count);
    IR_EACH_BLOCK (block, function) {
        enter(&n, block, branch_into[block->number]);
        IR_EACH_INSTRUCTION (instruction, block) visit(&n, instruction);
        if (block->last->op == IR_BRANCH)
            branch_into[block->successors[0]->number] = branch_into[block->successors[1]->number] =
                block;
    }
    ir_simplify_flow(function);
}
