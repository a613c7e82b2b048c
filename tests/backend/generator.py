"""Makes a random well-typed program from a seed, both in algSim and in GNU C.

No program fails or runs for long: integers and texts are kept within bounds, divisors and indices
are made safe, and recursion burns a shared fuel. The C spells out algSim's left-to-right order with
statement expressions, and mirrors its scopes with nested functions.
"""
import random
from dataclasses import dataclass, field

INT, REAL, LOGICAL, TEXT = "inteiro", "real", "logico", "texto"
C_TYPE = {INT: "long", REAL: "double", LOGICAL: "int", TEXT: "const char *", None: "void"}
STORED = 2**31  # no integer variable, argument or result reaches this
BUDGET = 1500  # roughly, statements that one call may run

C_PRELUDE = r"""
int printf(const char *, ...), asprintf(char **, const char *, ...);
int strcmp(const char *, const char *);
double fabs(double), sqrt(double), floor(double), ceil(double), round(double);
double sin(double), cos(double), exp(double), log(double);
long labs(long);
static const char *join(const char *a, const char *b) { char *s; asprintf(&s, "%s%s", a, b); return s; }
static long length(const char *s) { long n = 0; for (; *s; s++) n += (*s & 0xc0) != 0x80; return n; }
static void put_inteiro(long n) { printf("%ld ", n); }
static void put_real(double x) { printf("%.18f ", x != x ? fabs(x) : x); }
static void put_logico(int b) { printf("%s ", b ? "verdadeiro" : "falso"); }
static void put_texto(const char *s) { printf("%s ", s); }
"""


@dataclass
class Code:
    alg: str
    c: str
    bound: int = STORED  # of an integer's magnitude


@dataclass
class Variable:
    name: str
    type: str
    c: str
    sizes: tuple = ()  # C expressions, one per dimension
    writable: bool = True


@dataclass
class Routine:
    name: str
    result: str
    parameters: list = field(default_factory=list)  # (type, "value" | "ref" | "array")
    cost: int = 0


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.prefix, self.names = f"p{seed}_", 0
        self.variables, self.routines, self.open_routines = [], [], []
        self.alg, self.c = [], []
        self.cost, self.turns, self.in_loop = 0, 1, False
        self.types = self.random.choice([[INT] * 5 + [REAL, LOGICAL], [REAL] * 5 + [INT, LOGICAL],
                                         [INT, INT, REAL, REAL, LOGICAL, TEXT]])

    def chance(self, p):
        return self.random.random() < p

    def name(self, kind):
        self.names += 1
        return f"{self.prefix}{kind}{self.names}"

    def emit(self, alg, c):
        self.alg.append(alg)
        self.c.append(c)

    def in_order(self, operands, alg, c, bound=STORED):
        """Fills two templates; in C each operand is first evaluated into a variable."""
        names = [self.name("t") for _ in operands]
        steps = "".join(f"__auto_type {n} = {o.c}; " for n, o in zip(names, operands))
        return Code(alg.format(*(o.alg for o in operands)), f"({{ {steps}{c.format(*names)}; }})",
                    bound)

    # Expressions.

    def literal(self, type_):
        pick = self.random.choice
        if type_ == INT:
            n = pick([0, 1, 2, -1, self.random.randint(-99, 99), self.random.randint(-2**40, 2**40)])
            return Code(f"({n})", f"({n}L)", abs(n) + 1)
        if type_ == REAL:
            x = pick([0.0, 1.0, 0.5, -2.0, 1e300, round(self.random.uniform(-50, 50), 3), 2.5])
            return Code(f"({x!r})", f"({x!r})")
        if type_ == LOGICAL:
            return pick([Code("verdadeiro", "1"), Code("falso", "0")])
        text = pick(['""', '"a"', '"ação"', '"x\\"y"', '"%s#;"'])
        return Code(text, f"(const char *){text}")

    def within(self, code, bound):
        if code.bound <= bound:
            return code
        modulus = self.random.choice([1000003, 65536, 2147483647, 97, self.random.randint(2, bound)])
        return Code(f"({code.alg} mod {modulus})", f"({code.c} % {modulus}L)", modulus)

    def stored(self, type_, depth):
        code = self.expression(type_, depth)
        return self.within(code, STORED) if type_ == INT else code

    def place(self, type_, depth, writable=False):
        """A variable or an element; its C is an address."""
        choices = [v for v in self.variables if v.type == type_ and (v.writable or not writable)]
        if not choices:
            return None
        variable = self.random.choice(choices)
        if not variable.sizes:
            return Code(variable.name, f"&{variable.c}")
        indices, offset = [], "0"
        for i, size in enumerate(variable.sizes):
            raw = self.expression(INT, min(depth, 2) - 1)
            alg_size = size if size.isdigit() else f"tamanho({variable.name})"
            indices.append(Code(f"[abs({raw.alg}) mod {alg_size} + 1]", f"labs({raw.c}) % {size}"))
            offset = f"({offset}) * {size} + {{{i}}}"
        return self.in_order(indices, variable.name + "{}" * len(indices), f"{variable.c} + {offset}")

    def integer(self, depth):
        op = self.random.choice(["+", "+", "-", "*", "div", "mod", "unary", "extreme", "convert"])
        if op == "convert":
            if TEXT in self.types and self.chance(0.5):
                return self.in_order([self.expression(TEXT, depth)], "tamanho({})", "length({})")
            alg, c = self.random.choice([("piso", "floor"), ("teto", "ceil"), ("arredonde", "round")])
            return self.in_order([self.expression(REAL, depth)],
                                 alg + "(minimo(maximo({}, -1e9), 1e9))",
                                 f"(long){c}({{0}} > -1e9 ? {{0}} < 1e9 ? {{0}} : 1e9 : -1e9)")
        a = self.expression(INT, depth)
        if op == "unary":
            return self.in_order([a], *self.random.choice([("(-{})", "-{}"), ("abs({})", "labs({})")]),
                                 a.bound)
        if op in ("div", "mod"):
            return self.in_order([a, self.divisor(depth)], f"({{}} {op} {{}})",
                                 "{} / {}" if op == "div" else "{} % {}", a.bound)
        b = self.expression(INT, depth)
        if op == "extreme":
            return self.extreme(a, b)
        a, b = (self.within(x, STORED if op == "*" else 2**61) for x in (a, b))
        return self.in_order([a, b], f"({{}} {op} {{}})", f"{{}} {op} {{}}",
                             a.bound * b.bound if op == "*" else a.bound + b.bound)

    def divisor(self, depth):
        if self.chance(0.6):
            n = self.random.choice([1, -1, 2, 3, 7, -7, 10, 2**self.random.randint(1, 61),
                                    self.random.randint(2, 2**self.random.randint(2, 62))])
            return Code(f"({n})", f"({n}L)")
        n, sign = self.expression(INT, depth), self.random.choice(["", "-"])
        return Code(f"({sign}(abs({n.alg}) + 1))", f"({sign}(labs({n.c}) + 1))")

    def extreme(self, a, b):
        word, op = self.random.choice([("minimo", "<"), ("maximo", ">")])
        return self.in_order([a, b], word + "({}, {})", f"{{0}} {op} {{1}} ? {{0}} : {{1}}",
                             max(a.bound, b.bound))

    def real(self, depth):
        op = self.random.choice(["+", "+", "-", "*", "/", "unary", "unary", "extreme"])
        a = self.expression(REAL, depth)
        if op == "unary":
            return self.in_order([a], *self.random.choice([
                ("(-{})", "-{}"), ("abs({})", "fabs({})"), ("raiz(abs({}))", "sqrt(fabs({}))"),
                ("seno({})", "sin({})"), ("cosseno({})", "cos({})"), ("({} / 8)", "{} / 8"),
                ("exp(-abs({}))", "exp(-fabs({}))"), ("ln(abs({}) + 1)", "log(fabs({}) + 1)")]))
        if op == "extreme":
            return self.extreme(a, self.expression(REAL, depth))
        if op == "/":
            return self.in_order([a, self.expression(REAL, depth)], "({} / (abs({}) + 0.5))",
                                 "{} / (fabs({}) + 0.5)")
        operands = [a, self.expression(self.random.choice([REAL, REAL, INT]), depth)]
        self.random.shuffle(operands)
        return self.in_order(operands, f"({{}} {op} {{}})", f"{{}} {op} {{}}")

    def logical(self, depth):
        if self.chance(0.35):
            a, b = self.expression(LOGICAL, depth), self.expression(LOGICAL, depth)
            alg, c = self.random.choice([("({} e {})", "({} && {})"), ("({} ou {})", "({} || {})"),
                                         ("(nao {} ou {})", "(!{} || {})")])
            return Code(alg.format(a.alg, b.alg), c.format(a.c, b.c))
        type_ = self.random.choice(self.types)
        op = self.random.choice(["=", "<>"] + ["<", "<=", ">", ">="] * (type_ in (INT, REAL)))
        c_op = {"=": "==", "<>": "!="}.get(op, op)
        return self.in_order([self.expression(type_, depth) for _ in range(2)], f"({{}} {op} {{}})",
                             f"strcmp({{}}, {{}}) {c_op} 0" if type_ == TEXT else f"{{}} {c_op} {{}}")

    def text(self, depth):
        parts = [self.expression(TEXT, depth) for _ in range(3)]
        return self.in_order(parts, "({} + {} + {})", "join(join({}, {}), {})")

    def call(self, routine, depth):
        """None where no variable fits a parameter."""
        operands, c = [], []
        for type_, mode in routine.parameters:
            c.append(f"{{{len(operands)}}}")
            if mode == "array":
                arrays = [v for v in self.variables if v.type == type_ and len(v.sizes) == 1]
                array = self.random.choice(arrays) if arrays else None
                operands.append(array and Code(array.name, array.c))
                c.append(array.sizes[0] if array else "")
            elif mode == "ref":
                operands.append(self.place(type_, depth, writable=True))
            else:
                operands.append(self.stored(type_, depth if len(routine.parameters) < 5 else 0))
        if None in operands:
            return None
        self.cost += routine.cost * self.turns
        return self.in_order(operands, f"{routine.name}({', '.join(['{}'] * len(operands))})",
                             f"{routine.name}({', '.join(c)})")

    def affordable(self):
        return [r for r in self.routines if self.cost + r.cost * self.turns < BUDGET]

    def expression(self, type_, depth):
        if depth <= 0 or self.chance(0.15):
            place = self.place(type_, depth) if depth > -2 and self.chance(0.8) else None
            return Code(place.alg, f"(*{place.c})") if place else self.literal(type_)
        functions = [r for r in self.affordable() if r.result == type_]
        if functions and self.chance(0.25):
            return self.call(self.random.choice(functions), depth - 1) or self.literal(type_)
        if self.chance(0.06):
            test, a, b = (self.expression(t, depth - 1) for t in (LOGICAL, type_, type_))
            return Code(f"escolha({test.alg}, {a.alg}, {b.alg})", f"({test.c} ? {a.c} : {b.c})",
                        max(a.bound, b.bound))
        makers = {INT: self.integer, REAL: self.real, LOGICAL: self.logical, TEXT: self.text}
        return makers[type_](depth - 1)

    # Statements.

    def declare(self):
        type_, name = self.random.choice(self.types), self.name("v")
        zero = '""' if type_ == TEXT else "0"
        if self.chance(0.8):
            value = self.stored(type_, self.random.randint(0, 2)) if self.chance(0.9) else None
            self.emit(f"{type_} {name}{' <- ' + value.alg if value else ''};",
                      f"{C_TYPE[type_]} {name} = {value.c if value else zero};")
            self.variables.append(Variable(name, type_, name))
            return
        sizes = tuple(str(self.random.randint(1, 4)) for _ in range(self.random.choice([1, 1, 2, 3])))
        alg, c = "", f"[0 ... {'*'.join(sizes)} - 1] = {zero}"
        if len(sizes) == 1 and self.chance(0.5):
            items = [self.stored(type_, 0) for _ in range(int(sizes[0]))]
            alg, c = f" <- [{', '.join(i.alg for i in items)}]", ", ".join(i.c for i in items)
        self.emit(f"{type_} {name}{''.join(f'[{s}]' for s in sizes)}{alg};",
                  f"{C_TYPE[type_]} {name}[{'*'.join(sizes)}] = {{{c}}};")
        self.variables.append(Variable(name, type_, name, sizes))

    def assign(self):
        type_ = self.random.choice(self.types)
        place = self.place(type_, 2, writable=True)
        if not place:
            return
        value = self.stored(type_, self.random.randint(0, 1 if type_ == TEXT else 3))
        if type_ == TEXT and "[" not in place.alg and self.chance(0.5):
            value = self.in_order([Code(place.alg, f"*{place.c}"), value], "{} + {}", "join({}, {})")
        if type_ == TEXT and "[" in place.alg:
            value = self.in_order([value], self.prefix + "short({})", 'length({0}) > 30 ? "z" : {0}')
        code = self.in_order([place, value], "{} <- {};", "*{} = {}")
        self.emit(code.alg, code.c + ";")
        if type_ == TEXT and "[" not in place.alg:
            self.emit(f'se tamanho({place.alg}) > 30 entao {place.alg} <- "z"; fimse',
                      f'if (length(*{place.c}) > 30) *{place.c} = "z";')

    def write(self, values):
        alg = ", ".join('{}:0:18, " "' if t == REAL else '{}, " "' for t, _ in values)
        c = "".join(f"put_{t}({{}}); " for t, _ in values) + 'printf("\\n")'
        code = self.in_order([value for _, value in values], f"escreva({alg});", c)
        self.emit(code.alg, code.c + ";")

    def write_some(self):
        types = self.random.choices(self.types, k=self.random.randint(1, 3))
        self.write([(t, self.expression(t, 2)) for t in types])

    def write_variables(self, first):
        """Keeps every variable of a block alive to its end."""
        self.write([(v.type, Code(v.name + "[1]" * len(v.sizes), v.c + "[0]" * bool(v.sizes)))
                    for v in self.variables[first:]])

    def branch(self, depth):
        for arm in range(self.random.choice([1, 1, 2, 3])):
            test = self.expression(LOGICAL, 2)
            self.emit(f"{'senao ' * bool(arm)}se {test.alg} entao",
                      f"{'} else ' * bool(arm)}if ({test.c}) {{")
            self.block(depth)
        if self.chance(0.5):
            self.emit("senao", "} else {")
            self.block(depth)
        self.emit("fimse", "}")

    def loop(self, depth):
        outer, scope = (self.turns, self.in_loop), len(self.variables)
        counter, kind = self.name("i"), self.random.choice(["para", "para", "enquanto", "repita"])
        if kind == "para":
            ends = [self.expression(INT, 1) for _ in range(2)]
            step = self.random.choice([Code(f"({n})", f"({n})") for n in (1, 1, 1, -1, 2, -3)] +
                                      [Code(f"(2 * ({s.alg} mod 2) + 1)", f"(2 * ({s.c} % 2) + 1)")
                                       for s in [self.expression(INT, 0)]])
            self.emit(f"para {counter} de {ends[0].alg} mod 3 ate {ends[1].alg} mod 5 "
                      f"passo {step.alg} faca",
                      f"for (long {counter} = {ends[0].c} % 3, end = {ends[1].c} % 5, by = {step.c};"
                      f" by > 0 ? {counter} <= end : {counter} >= end; {counter} += by) {{")
        else:
            self.emit(f"inteiro {counter};", f"long {counter} = 0;")
        self.variables.append(Variable(counter, INT, counter, writable=False))
        self.turns, self.in_loop = self.turns * 4, True
        test = self.expression(LOGICAL, 1)
        if kind == "enquanto":
            self.emit(f"enquanto {counter} < 2 ou {counter} < 4 e {test.alg} faca",
                      f"while ({counter} < 2 || ({counter} < 4 && {test.c})) {{")
        if kind == "repita":
            self.emit("repita", "do {")
        if kind != "para":
            self.emit(f"{counter} <- {counter} + 1;", f"{counter}++;")
        self.block(depth)
        if kind == "repita":
            self.emit(f"ate {counter} > 3 ou {test.alg};", f"}} while (!({counter} > 3 || {test.c}));")
        else:
            self.emit("fim" + kind, "}")
        self.turns, self.in_loop = outer
        del self.variables[scope:]

    def give_back(self):
        result = self.open_routines[-1].result
        value = self.stored(result, 2) if result else Code("", "")
        self.emit(f"retorne {value.alg};", f"return {value.c};")

    def leave(self):
        if not (self.in_loop or self.open_routines):
            return
        test = self.expression(LOGICAL, 1)
        self.emit(f"se {test.alg} entao", f"if ({test.c}) {{")
        if self.in_loop and not (self.open_routines and self.chance(0.3)):
            self.emit("pare;", "break;")
        else:
            self.give_back()
        self.emit("fimse", "}")

    def use(self, routine):
        call = self.call(routine, 2)
        if call and routine.result:
            self.write([(routine.result, call)])
        elif call:
            self.emit(call.alg + ";", call.c + ";")

    def invoke(self):
        if self.open_routines and self.chance(0.4):
            fuel = self.prefix + "fuel"
            self.emit(f"se {fuel} > 0 entao {fuel} <- {fuel} - 1;", f"if ({fuel} > 0) {{ {fuel}--;")
            self.use(self.random.choice(self.open_routines))
            self.emit("fimse", "}")
        elif self.affordable():
            self.use(self.random.choice(self.affordable()))

    def parameter(self, routine):
        type_, name = self.random.choice(self.types), self.name("a")
        mode = self.random.choice(["value"] * 10 + ["ref", "ref", "array"])
        routine.parameters.append((type_, mode))
        self.variables.append(Variable(name, type_, f"(*{name})" if mode == "ref" else name,
                                       (name + "_size",) * (mode == "array")))
        c_type = C_TYPE[type_]
        return {"value": Code(f"{type_} {name}", f"{c_type} {name}"),
                "ref": Code(f"ref {type_} {name}", f"{c_type} *{name}"),
                "array": Code(f"{type_} {name}[]", f"{c_type} *{name}, long {name}_size")}[mode]

    def routine(self):
        routine = Routine(self.name("f"), self.random.choice(self.types + [None]))
        outer, scope = (self.cost, self.turns, self.in_loop), len(self.variables)
        self.cost, self.turns, self.in_loop = 1, 1, False
        parameters = [self.parameter(routine) for _ in range(self.random.choice([0, 1, 2, 3, 8, 18]))]
        word = "funcao" if routine.result else "procedimento"
        self.emit(f"{word} {routine.name}({', '.join(p.alg for p in parameters)})"
                  + (f": {routine.result}" if routine.result else ""),
                  f"{C_TYPE[routine.result]} {routine.name}({', '.join(p.c for p in parameters)}) {{")
        self.open_routines.append(routine)
        if self.chance(0.45):  # small enough to be inlined
            for _ in range(self.random.randint(0, 2)):
                self.random.choice([self.assign, self.assign, self.leave, self.invoke])()
        else:
            self.block(2, subprograms=self.random.randint(0, 1) * (len(self.open_routines) < 4))
            self.write_variables(scope)
        self.give_back()
        self.emit("fim" + word, "}")
        self.routines.append(self.open_routines.pop())
        routine.cost = self.cost
        self.cost, self.turns, self.in_loop = outer
        del self.variables[scope:]

    def block(self, depth, subprograms=0):
        scope, routines = len(self.variables), len(self.routines)
        self.emit("", "{")
        for _ in range(self.random.choice([1, 2, 4, 20] if depth == 2 else [0, 0, 1])):
            self.declare()
        for _ in range(subprograms):
            self.routine()
            self.use(self.routines[-1])
        for _ in range(self.random.randint(1, 2 + 2 * depth)):
            self.cost += self.turns
            if depth > 0 and self.chance(0.35):
                self.random.choice([self.branch, self.loop])(depth - 1)
            else:
                self.random.choice([self.assign] * 5 +
                                   [self.declare, self.write_some, self.invoke, self.leave])()
        if depth == 2:
            self.write_variables(scope)
        self.emit("", "}")
        del self.variables[scope:], self.routines[routines:]


def program(seed):
    """The statements in algSim, and a block of C. Several programs can share one file."""
    generator = Generator(seed)
    fuel = generator.prefix + "fuel"
    generator.emit(f'escreva("seed {seed}"); inteiro {fuel} <- 4;',
                   f'printf("seed {seed}\\n"); long {fuel} = 4;')
    generator.emit(f"funcao {generator.prefix}short(texto t): texto "
                   'retorne escolha(tamanho(t) > 30, "z", t); fimfuncao', "")
    generator.block(2, subprograms=generator.random.randint(1, 3))
    return "\n".join(filter(None, generator.alg)), "{\n" + "\n".join(generator.c) + "\n}"
