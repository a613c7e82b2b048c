/* A beginner's slips, as patterns of tokens with what to write instead. They are tried only on a
 * statement that has a syntax error, so no row can refuse a valid program. */
#include "syntax/slips.h"

#include "base/respell.h"
#include "model/rules.h"
#include "syntax/parsing.h"

#include <string.h>

/* A pattern is a list of items, with spaces between them, for the tokens of one line:
 *
 *   a|b     one of these words or signs, or of the classes in is_of_class
 *   ...     any tokens, as few as will do
 *   ?item   the item or nothing
 *   @item   the item, whose text is the message's next argument
 *   $       the end of the line
 *   ~       what follows may be on a later line
 *
 * It starts with ^ to match from the start of the statement; otherwise it must take in the token at
 * fault. The first row that matches is the one reported. */
typedef struct Slip {
    enum {
        STATEMENT,
        PROPERTY, /* only between the braces of a declaration */
        CLAUSE,   /* only between those of otimize */
        LAST      /* the blocks are those of another language, so nothing after it is read */
    } reach;
    const char *pattern, *portuguese, *english;
} Slip;

#define TYPES "inteiro|real|logico|texto"
#define FOREIGN_TYPES "int|long|float|double|bool|char|string|void|caractere|caracter|cadeia"
#define COUNTER "^ para ?inteiro|int @NAME de|<-|= @ANY"
#define KENDALL "^ ?modelo|fila|filas ?NAME ?=|:|(|{ @LETTER SLASH @LETTER SLASH @ANY"
#define KENDALL_HINT(items)                                                                        \
    "a notação de Kendall se escreve 'modelo m {" items "};', e os tempos vêm em 'defina "        \
    "tempo_entre_chegadas' e 'defina tempo_de_servico'",                                           \
        "Kendall's notation is written 'modelo m {" items "};', and the times go in 'defina "      \
        "tempo_entre_chegadas' and 'defina tempo_de_servico'"
#define VISUALG_HINT(declaration)                                                                     \
    "não há seções var e inicio, como no VisuAlg: tire essas palavras, declare com o tipo antes " \
    "do nome, como em '" declaration ";', e termine cada comando com ';'",                            \
        "there are no sections for variables and statements, as in VisuAlg: remove their "            \
        "headings, declare with the type before the name, as in '" declaration ";', and end each "    \
        "statement with ';'"
#define TYPE_HINT(declaration)                                                                     \
    "o tipo vem antes do nome: '" declaration "'",                                                 \
        "the type goes before the name: '" declaration "'"
#define RANGE_HINT                                                                                 \
    "um valor sorteado entre dois números se escreve uniforme(%1$s, %2$s) ou, se é inteiro, "    \
    "inteiro_aleatorio(%1$s, %2$s)",                                                               \
        "a value drawn between two numbers is written uniforme(%1$s, %2$s) or, if it is whole, "   \
        "inteiro_aleatorio(%1$s, %2$s)"
#define WRITE(text) "escreva '" text "'", "write '" text "'"
#define ROUTE_HINT(text) "uma rota se escreve '" text "'", "a route is written '" text "'"
#define CHOICE_HINT ROUTE_HINT("rota a -> {b: 0.3, saida: 0.7};")
#define IF_HINT                                                                                    \
    "uma decisão se escreve 'se x > 0 entao ... senao se x < 0 entao ... senao ... fimse', sem "  \
    "chaves nem dois-pontos",                                                                      \
        "a decision is written 'se x > 0 entao ... senao se x < 0 entao ... senao ... fimse', "    \
        "without braces or colons"
#define LOOP_HINT(text)                                                                            \
    "este laço se escreve '" text "', sem chaves nem dois-pontos",                                 \
        "this loop is written '" text "', without braces or colons"
#define FOR_HINT LOOP_HINT("para i de 1 ate 10 faca ... fimpara")
#define WHILE_HINT LOOP_HINT("enquanto x > 0 faca ... fimenquanto")
#define FUNCTION_HINT                                                                              \
    "um subprograma se escreve 'funcao f(inteiro n): real ... retorne x; fimfuncao' ou, sem "      \
    "resultado, 'procedimento p(inteiro n) ... fimprocedimento'",                                  \
        "a subprogram is written 'funcao f(inteiro n): real ... retorne x; fimfuncao' or, "        \
        "without a result, 'procedimento p(inteiro n) ... fimprocedimento'"
#define REFERENCE_HINT                                                                             \
    "um argumento por referência se escreve 'ref inteiro x'",                                      \
        "an argument by reference is written 'ref inteiro x'"
#define PLACE "centro|fonte|populacao|equipe"
#define BRACES_HINT                                                                                  \
    "uma declaração tem um nome, de uma só palavra e sem aspas, e as propriedades entre chaves: " \
    "'fonte f { taxa 1; }', 'centro meu_caixa { servico 2; }'",                                      \
        "a declaration has a name, of one word and without quotes, and its properties in braces: "   \
        "'fonte f { taxa 1; }', 'centro my_till { servico 2; }'"
#define COMMAS_HINT                                                                                \
    "separe os textos e os valores com vírgulas: escreva(\"x = \", x);",                           \
        "separate texts and values with commas: escreva(\"x = \", x);"
#define PROGRAM_HINT                                                                               \
    "um programa vai de 'algoritmo nome' a 'fimalgoritmo', sem main e sem nada a importar",        \
        "a program runs from 'algoritmo name' to 'fimalgoritmo', with no main and nothing to "     \
        "import"

static const Slip slips[] = {
    /* otimize. */
    {CLAUSE, "^ @... <- @... ;",
     "otimize não tem atribuições: ponha '%s <- %s;' num procedimento, e chame-o aqui",
     "otimize has no assignments: put '%s <- %s;' in a procedimento, and call it here"},
    {CLAUSE, "^ para|se|enquanto ... faca|entao",
     "otimize não tem blocos: uma cláusula se repete como em 'exija x[h] > 0 para h de 1 ate 3;', "
     "e o resto fica num procedimento",
     "otimize has no blocks: a clause is repeated as in 'exija x[h] > 0 para h de 1 ate 3;', and "
     "anything else goes in a procedimento"},
    {CLAUSE, "^ varie @... ?de @NUMBER a|. ?. @NUMBER", WRITE("varie %s de %s ate %s;")},

    /* VisuAlg and Pascal. */
    {LAST, "^ var ~ @... : @" TYPES, VISUALG_HINT("%2$s %1$s")},
    {LAST, "^ var ~ @... : caractere|caracter|literal", VISUALG_HINT("texto %s")},
    {LAST, "^ var ~ @NAME : vetor [ ANY . . @ANY ] de @" TYPES, VISUALG_HINT("%3$s %1$s[%2$s]")},
    {LAST, "^ var|variaveis|inicio|begin $", VISUALG_HINT("inteiro x")},
    {LAST, "^ var NAME", VISUALG_HINT("inteiro x")},
    {STATEMENT, "^ @NAME : @" TYPES, TYPE_HINT("%2$s %1$s;")},
    {STATEMENT, "^ @... , @NAME : @" TYPES, TYPE_HINT("%3$s %1$s, %2$s;")},
    {STATEMENT, "^ funcao|procedimento|processo ... @NAME : @" TYPES, TYPE_HINT("%2$s %1$s")},
    {STATEMENT, "^ leia|ler|input|scanf|cin NAME|TEXT|>|(", READ_HINT},
    {STATEMENT, "^ escreval|print|printf|println (", WRITE("escreva(\"x = \", x);")},
    {STATEMENT, "^ @limpatela|clrscr|cls|pausa ;", "não há '%s': tire esta linha",
     "there is no '%s': remove this line"},
    {STATEMENT, "^ @limpatela|clrscr|cls $", "não há '%s': tire esta linha",
     "there is no '%s': remove this line"},
    {STATEMENT, "^ @fimrepita|endrepeat", "um repita termina em 'ate x > 0;': tire '%s'",
     "a repita ends with 'ate x > 0;': remove '%s'"},
    {STATEMENT, "^ @procedimento|processo @NAME $", WRITE("%s %s()")},
    {STATEMENT, "^ funcao|procedimento ... (|, var|& ANY", REFERENCE_HINT},
    {STATEMENT, "^ funcao|procedimento ... " TYPES " &|* NAME", REFERENCE_HINT},
    {STATEMENT, "^ vetor|array @NAME", WRITE("real %s[10];")},
    {STATEMENT, "ANY \\ ANY", "a divisão inteira se escreve 'div'",
     "integer division is written 'div'"},
    {STATEMENT, "^ { NAME ... }", "um comentário começa com //", "a comment starts with //"},
    {LAST, "^ escolha|switch|troca ?( NAME ?) ?{ $", IF_HINT},

    /* C and Python. */
    {LAST, "^ ?# include|import|using|programa|program ANY", PROGRAM_HINT},
    {LAST, "^ from|de NAME ... import", PROGRAM_HINT},
    {LAST, "^ ?int|void main (", PROGRAM_HINT},
    {STATEMENT, "^ # define @NAME @ANY",
     "escreva 'constante %1$s = %2$s;' ou, para um ajuste, 'defina %1$s %2$s;'",
     "write 'constante %1$s = %2$s;' or, for a setting, 'defina %1$s %2$s;'"},
    {LAST, "^ def|function NAME (", FUNCTION_HINT},
    {LAST, "^ " FOREIGN_TYPES "|" TYPES " NAME ( ... ) {", FUNCTION_HINT},
    {LAST, "^ " FOREIGN_TYPES "|" TYPES " NAME ( ... ) $", FUNCTION_HINT},
    {LAST, "^ funcao|procedimento NAME ( ... ) ?: ?" TYPES " {", FUNCTION_HINT},
    {LAST, "^ if|elif|elsif|elseif|senaose ANY", IF_HINT},
    {LAST, "^ else", IF_HINT},
    {LAST, "^ se|senao ... {|: $", IF_HINT},
    {LAST, "^ se ... ) {", IF_HINT},
    {LAST, "se|senao|entao {|:", IF_HINT},
    {LAST, "^ while ANY", WHILE_HINT},
    {LAST, "^ enquanto ... {|:", WHILE_HINT},
    {LAST, "^ do {", LOOP_HINT("repita ... ate x > 0;")},
    {LAST, "^ faca", LOOP_HINT("repita ... ate x > 0;")},
    {LAST, "^ for ANY", FOR_HINT},
    {LAST, "^ para (", FOR_HINT},
    {LAST, "^ para ... {|:|in|em", FOR_HINT},
    {STATEMENT, COUNTER " a|.|ate ?. @... passo|by @... faca",
     WRITE("para %s de %s ate %s passo %s faca")},
    {STATEMENT, COUNTER " a|.|ate ?. @... faca", WRITE("para %s de %s ate %s faca")},
    {STATEMENT, COUNTER " downto @... faca", WRITE("para %s de %s ate %s passo -1 faca")},
    {STATEMENT, "^ break|interrompa", WRITE("pare;")},
    {STATEMENT, "^ continue", "não há continue: ponha o resto do laço dentro de um 'se'",
     "there is no continue: put the rest of the loop inside an 'se'"},
    {STATEMENT, "^ int|long @NAME =|<- @... ;", WRITE("inteiro %s <- %s;")},
    {STATEMENT, "^ float|double|let @NAME =|<- @... ;", WRITE("real %s <- %s;")},
    {STATEMENT, "^ @" TYPES " [ ] @NAME", WRITE("%s %s[] <- [1, 2];")},
    {STATEMENT, "^ @" TYPES " [ @... ] @NAME", WRITE("%1$s %3$s[%2$s];")},
    {STATEMENT, "( inteiro|int ) NAME|NUMBER", WRITE("piso(x)")},
    {STATEMENT,
     "^ @NAME , @NAME <-|=", "escreva uma atribuição por comando: '%s <- ...; %s <- ...;'",
     "write one assignment to a statement: '%s <- ...; %s <- ...;'"},
    {STATEMENT, "^ se|enquanto|ate ... =>", WRITE(">=")},
    {STATEMENT, "^ se|enquanto|ate ... = <", WRITE("<=")},
    {STATEMENT, "^ escreva ( ... NAME|) TEXT", COMMAS_HINT},
    {STATEMENT, "^ escreva ( ... TEXT NAME|NUMBER|mod", COMMAS_HINT},
    {STATEMENT, "^ @... + + ;|}", WRITE("%1$s <- %1$s + 1;")},
    {STATEMENT, "^ @... - - ;|}", WRITE("%1$s <- %1$s - 1;")},
    {STATEMENT, "^ @+|- +|- @NAME", WRITE("%2$s <- %2$s %1$s 1;")},
    {STATEMENT, "^ @... @+|- = @... ;", WRITE("%1$s <- %1$s %2$s %3$s;")},
    {STATEMENT, "^ @... @*|/ = @... ;", WRITE("%1$s <- %1$s %2$s (%3$s);")},
    {STATEMENT, "^ @NAME @+|-|*|/ = @ANY $", WRITE("%1$s <- %1$s %2$s %3$s;")},
    {STATEMENT, "^ cout < <", WRITE("escreva(\"x = \", x);")},
    {STATEMENT, "^ escreva|print|imprima @TEXT|NUMBER", WRITE("escreva(%s);")},
    {STATEMENT, "^ const ?" FOREIGN_TYPES "|" TYPES " @NAME =", WRITE("constante %s = ...;")},
    {STATEMENT, "^ @constante|parametro|resultado|sorteio|semaforo|atributo ?" TYPES " @NAME <-",
     "aqui o valor vem depois de '=': '%s %s = ...;'",
     "here the value goes after '=': '%s %s = ...;'"},
    {STATEMENT, "<-|= { @... }", "uma lista fica entre colchetes: [%s]",
     "a list goes in square brackets: [%s]"},
    {STATEMENT, "? ... :", WRITE("escolha(condicao, a, b)")},
    {STATEMENT, "ANY and ANY", "em vez de and, escreva 'e'", "write 'e'"},
    {STATEMENT, "ANY or ANY", "em vez de or, escreva 'ou'", "write 'ou'"},
    {STATEMENT, "not NAME", "em vez de not, escreva 'nao'", "write 'nao'"},

    /* The model. */
    {LAST, "^ centro NAME LETTER SLASH LETTER SLASH",
     "um centro não leva a notação de Kendall: escreva '{ servico exponencial(2); servidores 1; }' "
     "ou, para uma fila só, 'modelo m {\"M\", \"M\", 1};'",
     "a centre takes no Kendall's notation: write '{ servico exponencial(2); servidores 1; }' or, "
     "for one queue, 'modelo m {\"M\", \"M\", 1};'"},
    {LAST, "^ " PLACE " ?NAME NAME|TEXT {", BRACES_HINT},
    {LAST, "^ " PLACE " {", BRACES_HINT},
    {LAST, "^ " PLACE " NAME :|=|(", BRACES_HINT},
    {LAST, "^ " PLACE " NAME $", BRACES_HINT},
    {STATEMENT, "^ fila|servidor|estacao|caixa|no|queue|server|centre|center|facility|node @NAME {",
     WRITE("centro %s { servico exponencial(2); }")},
    {STATEMENT, "^ chegada|chegadas|gerador|clientes|entrada|arrival|arrivals|generator @NAME {",
     WRITE("fonte %s { taxa 1; }")},
    {STATEMENT, KENDALL " SLASH @ANY SLASH @ANY", KENDALL_HINT("\"%s\", \"%s\", %s, %s, %s")},
    {STATEMENT, KENDALL " SLASH @ANY", KENDALL_HINT("\"%s\", \"%s\", %s, %s")},
    {STATEMENT, KENDALL, KENDALL_HINT("\"%s\", \"%s\", %s")},
    {STATEMENT, "^ modelo ?NAME TEXT|NAME|(|=|:|; ?TEXT|NAME|{ ,|;|SLASH",
     KENDALL_HINT("\"M\", \"M\", 1")},
    {STATEMENT, "^ modelo NAME ;|=|(|:", KENDALL_HINT("\"M\", \"M\", 1")},
    {STATEMENT, "^ modelo {", KENDALL_HINT("\"M\", \"M\", 1")},
    {STATEMENT, "(|,|<- @NAME -> @NAME", "uma métrica se lê com um ponto: %s.%s",
     "a metric is read with a dot: %s.%s"},
    {STATEMENT, "(|,|<- @NAME de|do|da @NAME )|,|;", "uma métrica se lê com um ponto: %2$s.%1$s",
     "a metric is read with a dot: %2$s.%1$s"},
    {STATEMENT, "∞", WRITE("infinito")},
    {STATEMENT, "^ rota ?de @NAME para|a|ate|>|- ?-> @NAME ;", ROUTE_HINT("rota %s -> %s;")},
    {STATEMENT, "^ rota @NAME , @NAME ;", ROUTE_HINT("rota %s -> %s;")},
    {STATEMENT, "^ rota @NAME <- @NAME", ROUTE_HINT("rota %2$s -> %1$s;")},
    {STATEMENT, "^ rota ... -> ?NAME com|: ?probabilidade|probability|prob NUMBER", CHOICE_HINT},
    {STATEMENT, "^ NUMBER : NAME", CHOICE_HINT},
    {STATEMENT, "^ rota ... -> NAME ou|e|, NAME", CHOICE_HINT},
    {STATEMENT, "^ rota ... -> [", CHOICE_HINT},
    {LAST, "^ NAME : NUMBER ; NAME : NUMBER }", CHOICE_HINT},
    {LAST, "^ rota ... se ... senao", ROUTE_HINT("rota f -> a se a.na_fila < 3; rota f -> b;")},
    {STATEMENT, "^ rota ?NAME :|=|{", ROUTE_HINT("rota f -> a -> saida;")},
    {STATEMENT, "^ rota ... - >", WRITE("->")},
    {STATEMENT, "^ route|rotas|caminho|fluxo|ligue|conecte @... -> @... ;",
     ROUTE_HINT("rota %s -> %s;")},
    {STATEMENT, "^ @ORIGINS -> @... ;", ROUTE_HINT("rota %s -> %s;")},
    {STATEMENT, "^ @ORIGINS -> @... $", ROUTE_HINT("rota %s -> %s;")},
    {STATEMENT, "^ simule|simular|simula|run NUMBER|MEASURED|(|por|durante|ate|para",
     SIMULATE_HINT},
    {STATEMENT, "^ simular|simula|simulacao|execute|rode|run ;", SIMULATE_HINT},
    {STATEMENT, "^ yield", WRITE("espere(duracao);")},
    {STATEMENT, "^ @espere|requisite|libere @NAME|NUMBER ;", WRITE("%s(%s);")},
    {STATEMENT, "^ ative @NAME ;", WRITE("ative %s();")},
    {STATEMENT, "^ inicie|inicio|ativa|ativar|spawn @NAME (", WRITE("ative %s(...);")},
    {STATEMENT, "^ ?imprima|imprime|imprimir|mostre|escreva relatorio|imprimerelatorio|report ?; $",
     REPORT_HINT},
    {STATEMENT, "^ @SETTING ?: @NUMBER", WRITE("defina %s %s;")},
    {STATEMENT, "^ defina @SETTING <-|ate|para|como @... ;", WRITE("defina %s %s;")},
    {STATEMENT, "^ define|definir|set|seja|let @SETTING ?= @... ;", WRITE("defina %s %s;")},
    {STATEMENT, "^ defina @NAME @NAME NUMBER ;", "um nome não tem espaços: %s_%s",
     "a name has no spaces: %s_%s"},
    {STATEMENT, "^ defina @NAME @de|entre @NAME", "um nome não tem espaços: %s_%s_%s",
     "a name has no spaces: %s_%s_%s"},
    {PROPERTY, "^ taxa de servico|atendimento", SERVICE_RATE_HINT},
    {PROPERTY, "^ servico ?com taxa", SERVICE_RATE_HINT},
    {PROPERTY, "^ mu|mi|μ|taxa_de_servico|taxa_de_atendimento =|:", SERVICE_RATE_HINT},
    {PROPERTY, "^ taxa de chegada|chegadas", WRITE("taxa 2;")},
    {PROPERTY, "^ tempo de servico|atendimento", WRITE("servico exponencial(2);")},
    {PROPERTY, "^ arrival taxa", WRITE("taxa 2;")},
    {PROPERTY, "^ servico time", WRITE("servico exponencial(2);")},
    {PROPERTY, "^ tempo entre chegadas", WRITE("intervalo exponencial(2);")},
    {PROPERTY, "^ ?chegadas|chegada a cada @NUMBER", WRITE("intervalo %s;")},
    {PROPERTY, "^ numero|quantidade de NAME ?= @NUMBER", WRITE("servidores %s;")},
    {PROPERTY, "^ @NUMBER servidor|servidores|server|atendentes|caixas", WRITE("servidores %s;")},
    {PROPERTY, "^ @fifo|lifo|fcfs|lcfs|sjf|srpt|ps ;|}", WRITE("disciplina %s;")},
    {PROPERTY, "^ @NAME|capacidade|disciplina <- @... ;", WRITE("%s %s;")},
    {PROPERTY, ", NAME|capacidade|disciplina NAME|NUMBER", "cada propriedade termina com ';'",
     "each property ends with ';'"},
    {STATEMENT, "^ NAME ?= NUMBER , NAME ?= NUMBER", CHOICE_HINT},

    /* Ranges, units and large numbers. */
    {STATEMENT, "^ " TYPES " @NAME [ ANY . . @ANY ]", "um vetor vai de 1 ao seu tamanho: %s[%s]",
     "an array runs from 1 to its size: %s[%s]"},
    {STATEMENT, "@NUMBER|NAME . . @NUMBER|NAME|MEASURED", RANGE_HINT},
    {STATEMENT, "?de @NUMBER|MEASURED ?UNIT a|ate|to|~ @NUMBER|MEASURED", RANGE_HINT},
    {STATEMENT, "entre|between @NUMBER|MEASURED ?UNIT e|and @NUMBER|MEASURED", RANGE_HINT},
    {PROPERTY, "^ NAME ( @NUMBER , @NUMBER ) ;", RANGE_HINT},
    {STATEMENT, "uniforme|u [ @NUMBER , @NUMBER ]", RANGE_HINT},
    {STATEMENT, "@NUMBER ± @NUMBER",
     "escreva uniforme(%1$s - %2$s, %1$s + %2$s) ou, se %2$s é o desvio, normal(%1$s, %2$s)",
     "write uniforme(%1$s - %2$s, %1$s + %2$s) or, if %2$s is the deviation, normal(%1$s, %2$s)"},
    {STATEMENT, "@DISTRIBUTION ?com|de media ?de @NUMBER ;", WRITE("%s(%s)")},
    {STATEMENT, "exponencial ?com|de taxa ?de @NUMBER ;", WRITE("exponencial(1 / %s)")},
    {STATEMENT, "@DISTRIBUTION ( @NUMBER ; @NUMBER )", WRITE("%s(%s, %s)")},
    {PROPERTY, "^ @NAME ≈|~ @... ;", WRITE("%s %s;")},
    {PROPERTY, "^ @NAME { NUMBER", WRITE("%s discreta([1, 2], [0.3, 0.7]);")},
    {STATEMENT, "NUMBER|NAME|) nao ;|)|,|+|-|*|/",
     "não há fatorial: calcule-o numa funcao, com um laço",
     "there is no factorial: work it out in a funcao, with a loop"},
    {STATEMENT, "BAR @... BAR", WRITE("abs(%s)")},
    {STATEMENT, "@NUMBER x @NUMBER", WRITE("%s * %s")},
    {STATEMENT, "@NUMBER (", WRITE("%s * (...)")},
    {STATEMENT, "@NAME|NUMBER ²", WRITE("%s ^ 2")},
    {STATEMENT, "@DISTRIBUTION @NUMBER ... ;", "os argumentos ficam entre parênteses: %s(%s)",
     "the arguments go in parentheses: %s(%s)"},
    {STATEMENT, "^ defina hora_inicial MEASURED|NUMBER :|;|UNIT",
     "a hora é um número, sem unidade: 8.5 para 8h30",
     "the hour is a number, with no unit: 8.5 for 8:30"},
    {STATEMENT, "MEASURED", UNIT_HINT},
    {STATEMENT, "NUMBER|) UNIT ;|)|,|}|para|e|+|NUMBER", UNIT_HINT},
    {STATEMENT, "NUMBER|) UNIT $", UNIT_HINT},
    {STATEMENT, "NUMBER ?NAME por|per|/ UNIT", UNIT_HINT},
    {STATEMENT, "NUMBER : NUMBER ?: ?NUMBER ;", UNIT_HINT},
    {STATEMENT, "@ABBREVIATED",
     "não há abreviaturas como %s: escreva os dígitos, como 10000, ou 1e4",
     "there are no abbreviations such as %s: write the digits, as in 10000, or 1e4"},
    {STATEMENT, "@NUMBER mil|k|thousand", WRITE("%s * 1000")},
    {STATEMENT, "@NUMBER milhao|milhoes|million", WRITE("%s * 1000000")},
    {STATEMENT, "@NUMBER ?, @000", "não separe os milhares: escreva %s%s",
     "do not group thousands: write %s%s"},
    {STATEMENT, "GROUPED",
     "o ponto é decimal, e não separa milhares: escreva só os dígitos, como em 1000000",
     "the point is decimal, and does not group thousands: write the digits alone, as in 1000000"},
    {STATEMENT, "NUMBER @NAME ;",
     "um número não leva unidade: tire '%s' ou, se é um produto, escreva '*' antes",
     "a number takes no unit: remove '%s' or, if this is a product, write '*' before it"},
};

enum { MOST_ARGUMENTS = 5, LONGEST_STATEMENT = 40 };

typedef struct Match {
    Unit *unit;
    const Token *end; /* the token after it */
    Span arguments[MOST_ARGUMENTS];
} Match;

static bool is_among(const char *word, size_t size, const char *list) {
    for (size_t length;; list += length + 1) {
        length = strcspn(list, "| ");
        if (length == size && strncasecmp(list, word, size) == 0) return true;
        if (list[length] != '|') return false;
    }
}

static bool is_one_of(const Name *name, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (name_is(name, words[i])) return true;
    return false;
}

/* Whether the text, up to its first digit, is in the list. */
static bool starts_among(const char *text, const char *list) {
    return is_among(text, strcspn(text, "0123456789"), list);
}

/* Classes are in capitals, so they are looked for by their exact spelling. */
static bool asks_for(const char *item, const char *class) {
    return memmem(item, strcspn(item, " "), class, strlen(class));
}

static bool is_of_class(const Token *token, const char *text, const char *item) {
    int kind = token->kind;
    size_t digits = strspn(text, "0123456789.");
    if (asks_for(item, "ANY")) return kind != T_ASSIGN;
    if (kind == T_TEXT_LITERAL) return asks_for(item, "TEXT");
    if (kind == T_INTEGER_LITERAL || kind == T_REAL_LITERAL) return asks_for(item, "NUMBER");
    if (kind == T_INVALID && digits && !text[digits]) /* 1.000.000 */
        return asks_for(item, "GROUPED") && strchr(text, '.') != strrchr(text, '.');
    if (kind == T_INVALID && digits && starts_among(text + digits, "k|mil|mi")) /* 10k */
        return asks_for(item, "ABBREVIATED");
    if (kind == T_INVALID && digits) /* 8h, 1h30 */
        return asks_for(item, "MEASURED") && starts_among(text + digits, TIME_UNITS);
    if (asks_for(item, "BAR")) return *text == '|' && !text[1];
    if (asks_for(item, "SLASH") && strchr("/|\\", *text)) return true;
    if (asks_for(item, "LETTER")) return starts_among(text, "m|d|g|gi|e|ek|er|h|hk|u");
    if (kind != T_NAME) return false;
    return asks_for(item, "NAME") ||
           (asks_for(item, "UNIT") && is_among(text, strlen(text), TIME_UNITS)) ||
           (asks_for(item, "SETTING") &&
            is_one_of(token->name, setting_words, ALGSIM_SETTING_SERVERS)) ||
           (asks_for(item, "DISTRIBUTION") &&
            is_one_of(token->name, distribution_words, ALGSIM_DISTRIBUTION_COUNT));
}

/* Patterns have the language's words in Portuguese. */
static const char *in_portuguese(const Name *name) {
    for (size_t i = 0; has_english_words(name->language) && i < word_pair_count; i++)
        if (strcasecmp(name->folded, word_pairs[i].english) == 0) return word_pairs[i].portuguese;
    return name->folded;
}

/* A keyword is known by its kind, whatever its spelling in the source. */
static bool fits_item(Unit *unit, const Token *token, const char *item) {
    int kind = token->kind;
    bool is_raw = kind == T_INVALID || kind == T_INTEGER_LITERAL;
    const char *text = kind == T_NAME ? token->name->folded
                       : is_raw       ? diagnostic_quote(unit, token->span)
                                      : token_spelling(kind);
    if (kind == T_ELSE_IF) text = token_spelling(T_IF);
    const char *word = kind == T_NAME ? in_portuguese(token->name) : text;
    if (kind == T_ARROW && is_among("=>", 2, item))
        return unit->source.text[token->span.start] == '=';
    return is_of_class(token, text, item) || is_among(word, strlen(word), item);
}

/* The token after a list of names, each perhaps with an index, such as those that a route leaves.
 */
static const Token *after_origins(const Token *token) {
    const Token *limit = token + LONGEST_STATEMENT;
    for (int depth = 0; token->kind != T_END && token < limit; token++) {
        depth += (token->kind == '[') - (token->kind == ']');
        bool follows_name =
            token[1].kind == ',' || token[1].kind == '[' || token[1].kind == T_ARROW;
        if (depth <= 0 && token->kind != ']' && token->kind != ',' &&
            (token->kind == T_ARROW || !follows_name))
            break;
    }
    return token;
}

static bool matches(Match *match, const char *item, const Token *token, int line, size_t argument) {
    if (!*item) {
        match->end = token;
        return true;
    }
    size_t size = strcspn(item, " ");
    const char *rest = item + size + (item[size] == ' ');
    bool on_line = token->kind != T_END && token->span.line == line;
    if (*item == '$') return !on_line && matches(match, rest, token, line, argument);
    if (*item == '~') return matches(match, rest, token, token->span.line, argument);
    bool optional = *item == '?' && size > 1, kept = *item == '@';
    item += optional || kept;
    bool is_run = strncmp(item, "...", 3) == 0, is_origins = asks_for(item, "ORIGINS");
    if (is_run && !kept && matches(match, rest, token, line, argument)) return true;
    for (const Token *last = token; on_line && last < token + LONGEST_STATEMENT; last++) {
        if (last->kind == T_END || last->span.line != line) break;
        if (is_origins) last = after_origins(token) - 1;
        if (is_run       ? last->kind == ';' || last->kind == T_THEN || last->kind == T_DO
            : is_origins ? last < token
                         : !fits_item(match->unit, last, item))
            break;
        if (kept) match->arguments[argument] = span_join(token->span, last->span);
        if (matches(match, rest, last + 1, line, argument + kept)) return true;
        if (!is_run) break;
    }
    return optional && matches(match, rest, token, line, argument);
}

/* Where the row matches the statement that starts at `first`; or NULL. */
static const Token *find_slip(const Parser *parser, const Slip *slip, const Token *first,
                              Match *match) {
    if ((slip->reach == PROPERTY || slip->reach == CLAUSE) &&
        (innermost_closer(parser) != '}' || parser->in_clauses != (slip->reach == CLAUSE)))
        return NULL;
    if (*slip->pattern == '^')
        return matches(match, slip->pattern + 2, first, first->span.line, 0) ? first : NULL;
    for (const Token *token = first; token <= parser->current; token++)
        if (matches(match, slip->pattern, token, token->span.line, 0) &&
            match->end > parser->current)
            return token;
    return NULL;
}

static bool starts_statement(const Parser *parser, const Token *token) {
    const Token *tokens = parser->unit->tokens.items;
    if (token == tokens || (token == tokens + 2 && tokens->kind == T_ALGORITHM)) return true;
    int before = token[-1].kind;
    return before == ';' || before == '{' || before == '}' || before == T_THEN || before == T_DO ||
           before == T_ELSE || before == T_REPEAT;
}

/* The first token of the statement at fault, or of its last line. */
static const Token *statement_start(const Parser *parser, bool between_statements) {
    const Token *token = parser->current;
    if (between_statements || starts_statement(parser, token)) return token;
    token--;
    while (!starts_statement(parser, token) && token[-1].span.line == token->span.line &&
           token + LONGEST_STATEMENT > parser->current)
        token--;
    return token;
}

/* The scanner's errors in this part of the source belong to the same slip. */
static void withdraw_errors(Unit *unit, uint32_t start, uint32_t end) {
    size_t kept = 0;
    LIST_EACH (each, unit->diagnostics) {
        if ((*each)->severity == SEVERITY_LEXICAL && (*each)->position >= start &&
            (*each)->position < end) {
            unit->error_count--;
        } else {
            (*each)->order = kept;
            unit->diagnostics.items[kept++] = *each;
        }
    }
    unit->diagnostics.count = kept;
}

static uint32_t statement_end(const Token *token) {
    const Token *limit = token + LONGEST_STATEMENT;
    while (token < limit && token->kind != ';' && token->kind != T_END &&
           token[1].span.line == token->span.line)
        token++;
    return token->span.end;
}

/* The heading takes one word, so a name of several, or none, shows as an error a little later. */
static bool report_program_name(Parser *parser) {
    const Token *tokens = parser->unit->tokens.items, *last = tokens + 1;
    if (tokens->kind != T_ALGORITHM || parser->current <= last) return false;
    int line = tokens->span.line;
    while (last[1].span.line == line &&
           (token_is_word(last + 1) || last[1].kind == '-' || last[1].kind == T_INTEGER_LITERAL))
        last++;
    bool is_missing = tokens[1].span.line != line && tokens[2].span.line == tokens[1].span.line;
    int second = tokens[2].kind;
    bool starts_code = token_is_reserved(second) ||
                       (token_is_contextual(second) && second != T_FROM && last > tokens + 2);
    bool is_split = last > tokens + 1 && last[1].span.line != line && !starts_code;
    bool is_adorned =
        parser->current == tokens + 2 && second < 128 && second && strchr("{:(.", second);
    if (!(is_missing || is_split || is_adorned) || parser->current > last + 2) return false;
    SYNTAX_ERROR(parser, is_missing ? tokens->span : span_join(tokens[1].span, last->span),
                 "o programa vai de 'algoritmo meu_modelo', com um nome de uma só palavra e mais "
                 "nada, a 'fimalgoritmo'",
                 "the program runs from 'algoritmo my_model', with a name of one word and nothing "
                 "else, to 'fimalgoritmo'");
    return parser->stopped = true;
}

bool report_slip(Parser *parser, bool between_statements) {
    Unit *unit = parser->unit;
    if (unit->diagnostics.count >= MAX_DIAGNOSTICS) return false;
    if (report_program_name(parser)) return true;
    const Token *current = parser->current, *first = statement_start(parser, between_statements);
    /* VisuAlg also quotes the program's name, which is the lesser half of that slip. */
    bool quoted_name = first->kind == T_ALGORITHM && current->kind == T_TEXT_LITERAL;
    if (quoted_name) first = current + 1;
    for (const Slip *slip = slips; slip < slips + COUNT_OF(slips); slip++) {
        Match match = {.unit = unit};
        if (quoted_name && slip->reach != LAST) continue;
        const Token *start = find_slip(parser, slip, first, &match);
        if (!start) continue;
        parser->stopped = slip->reach == LAST;
        parser->program->damaged = true;
        withdraw_errors(unit, first->span.start,
                        parser->stopped ? UINT32_MAX : statement_end(match.end - 1));
        const char *texts[MOST_ARGUMENTS];
        for (size_t i = 0; i < MOST_ARGUMENTS; i++)
            texts[i] = diagnostic_quote(unit, match.arguments[i]);
        const Token *last = match.end[-1].span.line == start->span.line ? match.end - 1 : start;
        SYNTAX_ERROR(parser, span_join(start->span, last->span), slip->portuguese, slip->english,
                     texts[0], texts[1], texts[2], texts[3], texts[4]);
        if (quoted_name)
            APPEND(unit, "; o nome do programa não leva aspas",
                   "; the program's name takes no quotes");
        return true;
    }
    return false;
}

void report_equals(Parser *parser, const Expr *target, Span sign) {
    bool is_name = target->kind == EXPR_NAME;
    SYNTAX_ERROR(parser, sign, "'=' compara; para atribuir, use '<-'",
                 "'=' compares; to assign, use '<-'");
    if (!is_name) return;
    target->name->damaged = true; /* as in Python, this may have been meant to declare it */
    if (!is_one_of(target->name, setting_words, ALGSIM_SETTING_SERVERS)) return;
    APPEND(parser->unit, "; para o ajuste, escreva 'defina %s ...;'",
           "; for the setting, write 'defina %s ...;'", target->name->text);
    parser->program->damaged = true;
}
