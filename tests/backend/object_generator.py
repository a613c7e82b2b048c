"""Makes a random program of records, lists and atomic blocks from a seed, in algSim and in GNU C.

In C a list is a structure of fixed room, so that plain assignment copies any value, and an atomic
block saves every variable in sight. No list is ever empty, and a subprogram changes only its own
variables and its one shared argument, so no program fails.
"""
import random
from dataclasses import dataclass, field

ROOM = 12  # past the first growth of a list


@dataclass(eq=False)
class Type:
    alg: str
    c: str
    fields: list = field(default_factory=list)  # (name, type, size or 0)
    item: "Type" = None
    depth: int = 0  # of lists within lists


INT, REAL = Type("inteiro", "long"), Type("real", "double")
LOGICAL, TEXT = Type("logico", "int"), Type("texto", "const char *")


@dataclass
class Routine:
    name: str
    shared: Type
    is_method: bool
    value: Type
    result: Type
    may_fail: bool


class Generator:
    def __init__(self, seed):
        self.random, self.prefix, self.names = random.Random(seed), f"o{seed}_", 0
        self.types, self.routines, self.variables = [INT, REAL, LOGICAL, TEXT], [], []
        self.alg, self.c = [], []
        self.on_failure = None  # the C that leaves the branch or the subprogram

    def name(self, kind):
        self.names += 1
        return f"{self.prefix}{kind}{self.names}"

    def emit(self, alg, c=""):
        self.alg.append(alg)
        self.c.append(c)

    def chance(self, p):
        return self.random.random() < p

    # Expressions are pairs of algSim and C.

    def parts(self, type_, alg, c):
        """Every path from this one, with one choice of indices."""
        yield type_, alg, c
        n = self.random.randint(0, 40)
        if type_.item:
            yield from self.parts(type_.item, f"{alg}[{n} mod tamanho({alg}) + 1]", f"{c}.at[{n} % {c}.n]")
        for name, inner, size in type_.fields:
            yield from self.parts(inner, f"{alg}.{name}" + (f"[{n % size + 1}]" if size else ""),
                                  f"{c}.{name}" + (f"[{n % size}]" if size else ""))

    def place(self, fits):
        paths = [p for variable in self.variables for p in self.parts(*variable) if fits(p[0])]
        return self.random.choice(paths) if paths else None

    def literal(self, type_, depth=0):
        if type_.item:
            items = [self.value(type_.item, depth) for _ in range(self.random.randint(1, 2))]
            return (f"[{', '.join(a for a, _ in items)}]",
                    f"({type_.c}){{{len(items)}, {{{', '.join(c for _, c in items)}}}}}")
        if type_.fields:
            given = []
            for name, inner, size in type_.fields[:self.random.randint(0, 3)]:
                if size:
                    break
                given.append((name, *self.value(inner, depth)))
            made = self.name("t")
            return (f"{type_.alg}({', '.join(a for _, a, _ in given)})",
                    f"({{ {type_.c} {made} = {type_.c}_new(); "
                    + "".join(f"{made}.{n} = {c}; " for n, _, c in given) + f"{made}; }})")
        n = self.random.randint(0, 99)
        return {INT: (str(n), f"{n}L"), REAL: (f"{n}.5", f"{n}.5"), TEXT: (f'"t{n}"', f'"t{n}"'),
                LOGICAL: [("falso", "0"), ("verdadeiro", "1")][n % 2]}[type_]

    def value(self, type_, depth=2):
        place = self.place(lambda other: other is type_) if depth >= 0 else None
        if not place or self.chance(0.25):
            return self.literal(type_, depth - 1)
        _, alg, c = place
        if depth == 0 or self.chance(0.5):
            return alg, c
        other = self.value(INT if type_ is LOGICAL else type_, depth - 1)
        if type_ is INT:
            return f"(3 * {alg} + {other[0]}) mod 1009", f"((3 * {c} + {other[1]}) % 1009)"
        if type_ is REAL:
            return f"({alg} + {other[0]}) / 2", f"(({c} + {other[1]}) / 2)"
        if type_ is LOGICAL:
            return f"(({other[0]}) mod 3 = 0 ou nao {alg})", f"({other[1]} % 3 == 0 || !{c})"
        if type_ is TEXT:
            return f'escolha(tamanho({alg}) > 9, "z", {alg} + "x")', f'(length({c}) > 9 ? "z" : join({c}, "x"))'
        return alg, c

    # Statements.

    def declare(self, type_=None):
        type_, name = type_ or self.random.choice(self.types), self.name("v")
        alg, c = self.value(type_)
        self.emit(f"{type_.alg} {name} <- {alg};", f"{type_.c} {name} = {c};")
        self.variables.append((type_, name, name))

    def assign(self):
        type_, alg, c = self.place(lambda _: True)
        value = self.value(type_)
        self.emit(f"{alg} <- {value[0]};", f"{{ {type_.c} x = {value[1]}; {c} = x; }}")

    def change_list(self):
        place = self.place(lambda type_: type_.item)
        if not place:
            return
        type_, alg, c = place
        n, move = self.random.randint(0, 40), "__builtin_memmove"
        start = f"{{ {type_.c} *l = &{c}; long i, size = sizeof *l->at; "
        if self.chance(0.6):
            value = self.value(type_.item)
            where, i = self.random.choice([("", "l->n"), (", 1", "0"),
                                           (f", {n} mod tamanho({alg}) + 1", f"{n} % l->n")])
            turns, turn = self.random.choice([1, 1, 6]), self.name("i")
            self.emit(f"para {turn} de 1 ate {turns} faca se tamanho({alg}) < {ROOM} entao "
                      f"insira({alg}, {value[0]}{where}); fimse fimpara",
                      f"for (int k = 0; k < {turns}; k++) {start} if (l->n < {ROOM}) {{ "
                      f"{type_.item.c} x = {value[1]}; i = {i}; "
                      f"{move}(l->at + i + 1, l->at + i, (l->n++ - i) * size); l->at[i] = x; }} }}")
            return
        where, i = self.random.choice([("", "0"), (f", {n} mod tamanho({alg}) + 1", f"{n} % l->n")])
        kept = [name for other, name, c_name in self.variables if other is type_.item and name == c_name]
        self.emit(f"se tamanho({alg}) > 1 entao {kept[0] + ' <- ' if kept else ''}retire({alg}{where}); fimse",
                  f"{start} if (l->n > 1) {{ i = {i}; {type_.item.c} x = l->at[i]; "
                  f"{move}(l->at + i, l->at + i + 1, (--l->n - i) * size); {kept[0] + ' = x;' if kept else ''} }} }}")

    def call(self):
        routines = [r for r in self.routines if self.on_failure or not r.may_fail]
        routine = self.random.choice(routines) if routines else None
        place = routine and self.place(lambda type_: type_ is routine.shared)
        if not place:
            return
        value, name = self.value(routine.value), self.name("v")
        call = (f"{place[1]}.{routine.name}({value[0]})" if routine.is_method
                else f"{routine.name}({place[1]}, {value[0]})")
        self.emit(f"{routine.result.alg} {name} <- {call};",
                  f"{routine.result.c} {name} = {routine.name}(&{place[2]}, {value[1]});"
                  + (f" if (failed) {self.on_failure};" if routine.may_fail else ""))
        self.variables.append((routine.result, name, name))

    def require(self):
        if self.on_failure:
            alg, c = self.value(INT)
            self.emit(f"exija(({alg}) mod 3 <> 0);", f"if ({c} % 3 == 0) {{ failed = 1; {self.on_failure}; }}")

    def atomic(self, depth):
        outer, done = self.on_failure, self.name("done")
        saved = [(type_.c, c, self.name("s")) for type_, _, c in self.variables]
        self.emit("atomico", "{ " + "".join(f"{t} {copy} = {c}; " for t, c, copy in saved))
        count = self.random.randint(1, 3)
        for i in range(count):
            label = self.name("failed")
            # With nothing around it to fail, the block must not wait.
            self.on_failure = f"goto {label}" if outer or i < count - 1 else None
            self.emit("ou_entao" * bool(i), "{")
            self.block(depth - 1, blocks=bool(self.on_failure), calls=bool(self.on_failure))
            self.require()
            self.emit("", f"}} goto {done}; {label}: failed = 0; "
                      + "".join(f"{c} = {copy}; " for _, c, copy in saved))
        self.on_failure = outer
        self.emit("fimatomico", f"failed = 1; {outer or ''}; }} {done}:;")

    def block(self, depth, blocks=True, calls=True):
        scope = len(self.variables)
        for _ in range(self.random.randint(1, 5)):
            if blocks and depth > 0 and self.chance(0.25):
                self.atomic(depth)
            else:
                self.random.choice([self.assign] * 3 + [self.change_list] * 3 + [self.call] * 2 * calls
                                   + [self.declare, self.require])()
        del self.variables[scope:]

    def write(self, type_, alg, c):
        if type_.item:
            i = self.name("i")
            self.emit(f"para {i} de 1 ate tamanho({alg}) faca", f"for (long {i} = 0; {i} < {c}.n; {i}++) {{")
            self.write(type_.item, f"{alg}[{i}]", f"{c}.at[{i}]")
            self.emit('fimpara escreva("]");', '} printf("]\\n");')
        elif not type_.fields:
            self.emit(f'escreva({alg}{":0:18" * (type_ is REAL)}, " ");', f'put_{type_.alg}({c}); printf("\\n");')
        for name, inner, size in type_.fields:
            for i in range(size or 1):
                self.write(inner, f"{alg}.{name}" + f"[{i + 1}]" * bool(size), f"{c}.{name}" + f"[{i}]" * bool(size))

    # Declarations.

    def routine(self, shared, is_method):
        pick = self.random.choice
        value = pick([type_ for type_ in self.types if not type_.item])  # a list would be shared
        routine = Routine(self.name("f"), shared, is_method, value, pick(self.types), self.chance(0.4))
        first, second = self.name("a"), self.name("a")
        outer, self.variables = self.variables, [(routine.value, second, second)]
        self.variables += [(shared, "este" if is_method else first, f"(*{first})")]
        if is_method:
            self.variables += [(inner, name, f"{first}->{name}") for name, inner, size in shared.fields if not size]
        self.emit(f"funcao {routine.name}({'' if is_method else f'ref {shared.alg} {first}, '}"
                  f"{routine.value.alg} {second}): {routine.result.alg}",
                  f"{routine.result.c} {routine.name}({shared.c} *{first}, {routine.value.c} {second}) {{")
        self.on_failure = f"return ({routine.result.c}){{0}}" if routine.may_fail else None
        if self.chance(0.8):
            self.block(1, blocks=routine.may_fail)
        self.on_failure = None
        alg, c = self.value(routine.result)
        self.emit(f"retorne {alg}; fimfuncao", f"return {c}; }}")
        self.variables = outer
        self.routines.append(routine)

    def list_type(self):
        item = self.random.choice([type_ for type_ in self.types if type_.depth < 2])
        if all(type_.item is not item for type_ in self.types):
            self.types.append(Type(f"lista de {item.alg}", self.name("L"), item=item, depth=item.depth + 1))
            self.emit("", f"typedef struct {{ long n; {item.c} at[{ROOM}]; }} {self.types[-1].c};")

    def record_type(self):
        name, starts = self.name("R"), ""
        record = Type(name, name)
        self.emit(f"registro {name}", "typedef struct {")
        for _ in range(self.random.randint(1, 4)):
            inner, member = self.random.choice(self.types), self.name("c")
            size = 0 if inner.item else self.random.choice([0, 0, 2])
            alg, c = self.literal(inner) if not size and (inner.item or self.chance(0.5)) else (None, None)
            c = c or (f"{inner.c}_new()" if inner.fields else '""' if inner is TEXT else "0")
            self.emit(f"{inner.alg} {member}{f'[{size}]' * bool(size)}{f' <- {alg}' * bool(alg)};",
                      f"{inner.c} {member}{f'[{size}]' * bool(size)};")
            starts += "".join(f"x.{member}{f'[{i}]' * bool(size)} = {c}; " for i in range(size or 1))
            record.fields.append((member, inner, size))
            record.depth = max(record.depth, inner.depth)
        self.emit("", f"}} {name}; {name} {name}_new(void) {{ {name} x; {starts}return x; }}")
        self.types.append(record)
        self.routine(record, is_method=True)
        self.emit("fimregistro")


def program(seed):
    """The statements in algSim, and a block of C. Several programs can share one file."""
    generator = Generator(seed)
    generator.emit(f'escreva("seed {seed}");', f'printf("seed {seed}\\n"); int failed = 0;')
    for _ in range(3):
        generator.list_type()
        generator.record_type()
    for _ in range(3):
        generator.routine(generator.random.choice(generator.types), is_method=False)
    for type_ in [INT] + generator.types[4:]:
        generator.declare(type_)
    for _ in range(6):
        generator.block(2)
    for variable in generator.variables:
        generator.write(*variable)
    return "\n".join(filter(None, generator.alg)), "{\n" + "\n".join(generator.c) + "\n}"
