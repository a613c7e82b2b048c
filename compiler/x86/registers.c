/* Linear-scan register allocation. A temporary's interval runs from its first assignment to its
 * last use, or to the end of a loop that it enters. In order of their starts, intervals take the
 * register that gains most, perhaps from another, which then lives in the frame. */
#include "x86/registers.h"

static const Register argument_registers[] = {RDI, RSI, RDX, RCX, R8, R9};
/* In order of preference. */
static const Register integer_registers[] = {R10, R11, R9,  R8,  RCX, RSI,
                                             RDI, RBX, RBP, R12, R13, R14};
enum { REAL_ARGUMENTS = 8, REAL_REGISTERS = XMM14 - XMM0, SAVE_AND_RESTORE = 2 };

Register next_argument(Arguments *arguments, IrType type) {
    if (type == IR_REAL && arguments->reals < REAL_ARGUMENTS)
        return (Register)(XMM0 + arguments->reals++);
    if (type == IR_INT && arguments->integers < (int)COUNT_OF(argument_registers))
        return argument_registers[arguments->integers++];
    arguments->on_stack++;
    return NO_REGISTER;
}

/* Costs are memory accesses, weighted by how often their block is likely to run. */
typedef struct RegisterCandidate {
    Interval *interval;
    IrType type;
    const IrBlock *first_block, *last_block;
    double uses, calls, gain;
    Register wanted;                   /* where it arrives or must go */
    struct RegisterCandidate *made_of; /* an operand whose register saves a move */
    struct RegisterCandidate *next_to_end;
} RegisterCandidate;

typedef struct Scan {
    Arena *arena;
    Allocation allocation;
    RegisterCandidate *candidates;
    LIST(RegisterCandidate *) order;
    LIST(double) calls_before; /* by instruction number */
    LIST(double) call_frequencies;
    size_t *block_end;
    RegisterCandidate *occupants[REGISTER_COUNT];
} Scan;

static double frequency(const IrBlock *block) {
    enum { TURNS_LOG2 = 3, DEEPEST = 6 };
    int depth = block->loop ? block->loop->depth : 0;
    return 1 << TURNS_LOG2 * (depth < DEEPEST ? depth : DEEPEST);
}

static RegisterCandidate *touch(Scan *scan, IrValue value, const IrBlock *block, size_t position) {
    RegisterCandidate *candidate = &scan->candidates[value.index];
    if (!candidate->interval) {
        *candidate = (RegisterCandidate){&scan->allocation.intervals[value.index], value.type,
                                         block, .wanted = NO_REGISTER};
        *candidate->interval = (Interval){.start = position, .held_in = NO_REGISTER};
        ARENA_PUSH(scan->arena, scan->order, candidate);
    }
    candidate->interval->end = position;
    candidate->last_block = block;
    candidate->uses += frequency(block);
    return candidate;
}

static void measure_instruction(Scan *scan, IrInstruction *instruction, const IrBlock *block) {
    size_t number = scan->calls_before.count - 1;
    bool is_call = instruction->op == IR_CALL;
    RegisterCandidate *first = NULL;
    Arguments arguments = {0};
    IR_EACH_OPERAND (operand, instruction) {
        Register wanted = is_call ? next_argument(&arguments, operand->type) : NO_REGISTER;
        if (operand->kind != IR_TEMPORARY) continue;
        RegisterCandidate *candidate = touch(scan, *operand, block, 2 * number);
        if (candidate->wanted == NO_REGISTER) candidate->wanted = wanted;
        if (!first) first = candidate;
    }
    if (instruction->result.kind == IR_TEMPORARY) {
        RegisterCandidate *result = touch(scan, instruction->result, block, 2 * number + 1);
        if (!result->made_of && !is_call) result->made_of = first;
    }
    if (is_call) ARENA_PUSH(scan->arena, scan->call_frequencies, frequency(block));
    double calls = scan->calls_before.items[number] + (is_call ? frequency(block) : 0);
    ARENA_PUSH(scan->arena, scan->calls_before, calls);
}

static double calls_outlived(const Scan *scan, const RegisterCandidate *candidate) {
    size_t first = candidate->interval->start / 2 + 1, past = candidate->interval->end / 2;
    if (first >= past) return 0;
    double calls = scan->calls_before.items[past] - scan->calls_before.items[first];
    if (calls == 0 || !scan->allocation.liveness.words) return calls;
    calls = 0;
    for (size_t call = 0; call < scan->call_frequencies.count; call++)
        if (outlives_call(scan->allocation.liveness, call, (size_t)(candidate - scan->candidates)))
            calls += scan->call_frequencies.items[call];
    return calls;
}

static void measure(Scan *scan, const IrFunction *function, bool keep_variables) {
    Arguments arguments = {.integers = function->linkage == IR_CALLBACK};
    LIST_EACH (parameter, function->parameters)
        touch(scan, *parameter, function->entry, 1)->wanted =
            next_argument(&arguments, parameter->type);
    for (int i = 0; i < 2; i++) ARENA_PUSH(scan->arena, scan->calls_before, 0);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INSTRUCTION (instruction, block) measure_instruction(scan, instruction, block);
        scan->block_end[block->number] = 2 * (scan->calls_before.count - 2) + 1;
    }
    LIST_EACH (each, scan->order) {
        RegisterCandidate *candidate = *each;
        Interval *interval = candidate->interval;
        for (const IrLoop *loop = candidate->last_block->loop;
             loop && loop->first > candidate->first_block->number; loop = loop->outer)
            interval->end = scan->block_end[loop->last];
        if (keep_variables && function->temporaries.items[candidate - scan->candidates].name)
            interval->end = scan->block_end[function->block_count - 1];
        candidate->calls = calls_outlived(scan, candidate);
    }
}

static RegisterCandidate *rival_for(const Scan *scan, Register r,
                                    const RegisterCandidate *candidate) {
    RegisterCandidate *occupant = scan->occupants[r];
    return occupant && occupant->interval->end >= candidate->interval->start ? occupant : NULL;
}

static double gain_in(const Scan *scan, Register r, const RegisterCandidate *candidate) {
    if (!survives_calls(r)) return candidate->uses - SAVE_AND_RESTORE * candidate->calls;
    return candidate->uses - (scan->allocation.used[r] ? 0 : SAVE_AND_RESTORE);
}

static double preference(Register r, const RegisterCandidate *candidate) {
    if (candidate->made_of && candidate->made_of->interval->held_in == r) return 0.2;
    return candidate->wanted == r ? 0.1 : 0;
}

static void choose_register(Scan *scan, RegisterCandidate *candidate) {
    size_t count = candidate->type == IR_REAL ? REAL_REGISTERS : COUNT_OF(integer_registers);
    Register best = NO_REGISTER;
    double best_score = 0.5;
    for (size_t i = 0; i < count; i++) {
        Register r = candidate->type == IR_REAL ? (Register)(XMM0 + i) : integer_registers[i];
        const RegisterCandidate *rival = rival_for(scan, r, candidate);
        double score =
            gain_in(scan, r, candidate) - (rival ? rival->gain : 0) + preference(r, candidate);
        if (score <= best_score) continue;
        best = r;
        best_score = score;
    }
    if (best == NO_REGISTER) return;
    RegisterCandidate *rival = rival_for(scan, best, candidate);
    if (rival) rival->interval->held_in = NO_REGISTER;
    scan->allocation.used[best] = true;
    scan->occupants[best] = candidate;
    candidate->gain = gain_in(scan, best, candidate);
    candidate->interval->held_in = best;
}

/* Intervals that do not overlap share a word, which keeps frames small. */
static void choose_spills(Scan *scan) {
    RegisterCandidate **ending =
        NEW_ARRAY(scan->arena, RegisterCandidate *, 2 * scan->calls_before.count);
    LIST(size_t) vacant = {0};
    size_t position = 0;
    LIST_EACH (each, scan->order) {
        RegisterCandidate *candidate = *each;
        Interval *interval = candidate->interval;
        if (interval->held_in != NO_REGISTER &&
            (survives_calls(interval->held_in) || candidate->calls == 0))
            continue;
        for (; position < interval->start; position++)
            for (RegisterCandidate *ended = ending[position]; ended; ended = ended->next_to_end)
                ARENA_PUSH(scan->arena, vacant, ended->interval->spill);
        interval->spill =
            vacant.count ? vacant.items[--vacant.count] : scan->allocation.spill_count++;
        candidate->next_to_end = ending[interval->end];
        ending[interval->end] = candidate;
    }
}

Allocation allocate_registers(const IrFunction *function, X86Options options, Arena *arena) {
    size_t count = function->temporaries.count + 1;
    Scan scan = {.arena = arena,
                 .allocation.intervals = NEW_ARRAY(arena, Interval, count),
                 .candidates = NEW_ARRAY(arena, RegisterCandidate, count),
                 .block_end = NEW_ARRAY(arena, size_t, function->block_count)};
    if (options.use_registers) scan.allocation.liveness = find_liveness(function, arena);
    measure(&scan, function, options.debug && !options.use_registers);
    if (options.use_registers) {
        LIST_EACH (candidate, scan.order) choose_register(&scan, *candidate);
    }
    choose_spills(&scan);
    return scan.allocation;
}
