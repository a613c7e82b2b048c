/* The grammar of algSim. Tokens in, syntax tree out: the actions only build nodes. Each `error`
 * rule hands over to recovery.c, which decides where parsing goes on. */
%require "3.8"
%expect 0
%define api.pure full
%define api.prefix {grammar_}
%define api.header.include {"syntax/parser.h"}
%define api.token.prefix {T_}
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%locations
%param {Parser *parser}

%code requires {
#include "syntax/declaration.h"

typedef struct Parser Parser;
typedef struct Signature {
    SymbolList arguments;
    TypeKind result; /* TYPE_ERROR after a syntax error */
} Signature;
}

%code {
#include "syntax/build.h"

#include <string.h>

/* A warning about bison's own code. */
#pragma GCC diagnostic ignored "-Wconversion"

#define YYMAXDEPTH (40 * MAX_NESTING)
#define YYLLOC_DEFAULT(result, parts, count)                                                       \
    ((result) = (count) ? span_join((parts)[1], (parts)[count])                                    \
                        : (Span){(parts)[0].end, (parts)[0].end, (parts)[0].line})

#define RESUME() do { yyclearin; yyerrok; if (parser->stopped) YYABORT; } while (0)
#define PUSH(list, ...) ARENA_PUSH(&parser->unit->arena, list, __VA_ARGS__)
#define STMT(...) new_stmt(parser, (Stmt){__VA_ARGS__})
#define DECLARE(what, where, ...)                                                                  \
    new_declaration(parser, (ModelDeclaration){.kind = MODEL_##what, .span = where, __VA_ARGS__})
#define OPERATE(left, op, at, right) new_operation(parser, left, OPERATOR_##op, at, right)
#define LITERAL(type, where, ...) new_literal(parser, TYPE_##type, (Constant){__VA_ARGS__}, where)
#define NO_EXPRS ((ExprList){0})

static int yylex(GRAMMAR_STYPE *value, Span *span, Parser *parser);
static void yyerror(const Span *span, Parser *parser, const char *message);
}

%token END 0 "fim do arquivo"
%token <Name *> NAME "nome"
%token <Constant> INTEGER_LITERAL "literal inteiro" REAL_LITERAL "literal real"
  TEXT_LITERAL "literal de texto"
%token ASSIGN "<-" ARROW "->" NOT_EQUAL "<>" LESS_EQUAL "<=" GREATER_EQUAL ">=" ELSE_IF "senao se"
%token <Name *> TYPE_NAME "nome de tipo" /* see find_type_names */
%token INVALID "erro"              /* the scanner has reported it */
%token MISSING_END "fim do bloco"  /* supplied after an error */

/* These two lists follow words.h. */
%token <Name *> ALGORITHM "algoritmo" END_ALGORITHM "fimalgoritmo" LIBRARY "biblioteca"
  DEFINE "defina" SIMULATE "simule" IF "se" THEN "entao" ELSE "senao" END_IF "fimse"
  WHILE "enquanto" DO "faca" END_WHILE "fimenquanto" FOR "para" END_FOR "fimpara" REPEAT "repita"
  UNTIL "ate" BREAK "pare" RETURN "retorne" END_FUNCTION "fimfuncao" END_PROCEDURE "fimprocedimento"
  END_PROCESS "fimprocesso" ACTIVATE "ative" AND "e" OR "ou" NOT "nao" DIV "div" MOD "mod"
  TRUE "verdadeiro" FALSE "falso" END_RECORD "fimregistro" END_MONITOR "fimmonitor"
  END_ACTOR "fimator" END_ATOMIC "fimatomico"
%token <Name *> RECORD "registro" MONITOR "monitor" ACTOR "ator" LIST "lista"
  BEHAVIOUR "comportamento" ACCEPTS "aceita" ATOMIC "atomico" OR_ELSE "ou_entao" CONDITION "condicao"
%token <Name *> MODEL "modelo" RESOURCE "recurso" EVENTS "eventos" LINES "filas"
  DISCIPLINE "disciplina" SOURCE "fonte" POPULATION "populacao" CENTRE "centro" ROUTE "rota"
  ATTRIBUTE "atributo" ON_LEAVING "ao_sair" DRAWN "sorteio" MEASURE "medida" OVER_TIME "no_tempo"
  RESULT "resultado" SEMAPHORE "semaforo" CHANNEL "canal" CAPACITY "capacidade" CONSTANT "constante"
  PARAMETER "parametro" FUNCTION "funcao" PROCEDURE "procedimento" PROCESS "processo" REF "ref"
  OPTIMISE "otimize" MINIMISE "minimize" MAXIMISE "maximize" VARY "varie" REQUIRE "exija"
  TEAM "equipe" CLASS "classe" SERVES "atende" ASSEMBLES "monta" WITH "com"
  FROM "de" STEP "passo" INTEGER "inteiro" REAL "real" LOGICAL "logico" TEXT "texto" TASK "tarefa"

%type <Name *> reserved contextual plain_contextual
%type <Identifier> name new_name any_name setting property_name library file_name
%type <TypeKind> type parameter_type
%type <Record *> record monitor actor
%type <Stmt *> alternatives
%type <Expr *> owner
%type <ExprList> messages
%type <int> rank
%type <bool> by_reference over_time
%type <Block *> block otherwise variables clauses
%type <Stmt *> statement branches counter variable one_queue network route_tail
  clause repeatable
%type <Function *> function procedure process
%type <Symbol *> argument
%type <Signature> result no_result
%type <SymbolList> arguments argument_list
%type <PropertyList> properties property_list
%type <Property *> property receivers
%type <ClassList> classes class_list
%type <ClassName> with
%type <Expr *> expr primary place call actual option destination if_condition while_condition
  until step label count first_value channel_capacity
%type <ExprList> exprs actuals actual_list options places destinations sizes

%left "ou"
%left "e"
%precedence "nao"
%nonassoc '=' "<>" '<' "<=" '>' ">="
%left '+' '-'
%left '*' '/' "div" "mod"
%precedence NEGATION
%right '^'

%%

file: program | file ';' ;
program: heading block end_algorithm  { parser->program->main->body = $block; } ;
heading:
  "algoritmo" any_name
    { parser->program->name = $any_name; parser->program->main->span = @$;
      open_block(parser, T_END_ALGORITHM, @$); }
| error
    { if (parser->program->main->body) YYACCEPT;
      recover_program(parser); RESUME(); open_block(parser, T_END_ALGORITHM, @$); }
;
end_algorithm: "fimalgoritmo" { parser->program->main->end = @$; } | MISSING_END ;

block:
  %empty               { $$ = new_block(parser); }
| block statement      { $$ = with_stmt(parser, $1, $2); }
| block variables ';'  { $$ = $1; LIST_EACH (each, $2->statements) with_stmt(parser, $$, *each); }
| block error          { $$ = $1; recover_statement(parser, @2); RESUME(); }
;

/* Programs. */

statement:
  ';'                      { $$ = NULL; }
| place "<-" expr ';'      { $$ = new_assignment(parser, $1, $3, @$); }
| place '=' expr ';'
    { report_equals(parser, $1, @2); $$ = new_assignment(parser, $1, $3, @$); }
| call ';'                 { $$ = STMT(STMT_EVALUATE, @$, .value = $1); }
| "pare" ';'               { $$ = STMT(.kind = STMT_BREAK, .span = @$); }
| "retorne" ';'            { $$ = STMT(.kind = STMT_RETURN, .span = @$); }
| "retorne" expr ';'       { $$ = STMT(STMT_RETURN, @$, .value = $2); }
| "simule" ';'             { $$ = STMT(.kind = STMT_SIMULATE, .span = @$); }
| "simule" any_name ';'    { $$ = STMT(STMT_SIMULATE, @$, .name = $2); }
| branches otherwise end_if
    { $$ = $1; $$->body = $2; close_block(parser); }
| while while_condition block end_while
    { $$ = STMT(STMT_WHILE, @$, .value = $2, .body = $3); close_block(parser); }
| for counter block end_for
    { $$ = $2; $$->span = span_join(@1, @2); $$->body = $3; close_block(parser); }
| repeat block until
    { $$ = STMT(STMT_REPEAT, @$, .value = $3, .body = $2); close_block(parser); }
| "constante" new_name '=' expr ';'
    { $$ = new_variable(parser, SYMBOL_CONSTANT, TYPE_VOID, $2, (Stmt){.span = @$, .value = $4}); }
| "constante" "tarefa" new_name '=' expr ';'
    { $$ = new_variable(parser, SYMBOL_CONSTANT, TYPE_TASK, $3, (Stmt){.span = @$, .value = $5}); }
| "constante" parameter_type new_name '=' expr ';'
    { $$ = new_variable(parser, SYMBOL_CONSTANT, $2, $3, (Stmt){.span = @$, .value = $5}); }
| "parametro" new_name sizes '=' expr ';'
    { $$ = new_variable(parser, SYMBOL_PARAMETER, TYPE_VOID, $2,
                        (Stmt){.span = @$, .sizes = $3, .value = $5}); }
| "parametro" parameter_type new_name sizes '=' expr ';'
    { $$ = new_variable(parser, SYMBOL_PARAMETER, $2, $3,
                        (Stmt){.span = @$, .sizes = $4, .value = $6}); }
| function result block end_function      { $$ = finish_function(parser, $1, $2, $3, @4); }
| procedure no_result block end_procedure { $$ = finish_function(parser, $1, $2, $3, @4); }
| process no_result block end_process     { $$ = finish_function(parser, $1, $2, $3, @4); }
| "otimize" '{' { open_block(parser, '}', @2); parser->in_clauses = true; } clauses end_brace
    { $$ = STMT(STMT_OPTIMISE, @1, .body = $clauses); close_block(parser);
      parser->in_clauses = false; }
| record block end_record    { $$ = finish_record(parser, $1, (SymbolList){0}, $2); }
| monitor block end_monitor  { $$ = finish_record(parser, $1, (SymbolList){0}, $2); }
| actor no_result block end_actor
    { $$ = finish_record(parser, $1, $2.arguments, $3);
      $1->initialiser->damaged = $2.result == TYPE_ERROR; }
| "comportamento" new_name "aceita" messages ';'
    { $$ = STMT(STMT_BEHAVIOUR, @$,
                new_symbol(parser, SYMBOL_BEHAVIOUR, (Type){TYPE_VOID, 0}, $2), .messages = $4); }
| atomic block alternatives  { $$ = finish_atomic(parser, $3, $2, @1); }
| one_queue
| network
;

if:     "se"       { open_block(parser, T_END_IF, @1); } ;
while:  "enquanto" { open_block(parser, T_END_WHILE, @1); } ;
for:    "para"     { open_block(parser, T_END_FOR, @1); } ;
repeat: "repita"   { open_block(parser, T_UNTIL, @1); } ;
atomic: "atomico"  { open_block(parser, T_END_ATOMIC, @1); } ;
brace:  '{'        { open_block(parser, '}', @1); }
      | error      { recover_brace(parser); RESUME(); open_block(parser, '}', @1); } ;

end_if:        "fimse"           | MISSING_END ;
end_while:     "fimenquanto"     | MISSING_END ;
end_for:       "fimpara"         | MISSING_END ;
end_function:  "fimfuncao"       | MISSING_END ;
end_procedure: "fimprocedimento" | MISSING_END ;
end_process:   "fimprocesso"     | MISSING_END ;
end_record:    "fimregistro"     | MISSING_END ;
end_monitor:   "fimmonitor"      | MISSING_END ;
end_actor:     "fimator"         | MISSING_END ;
end_atomic:    "fimatomico"      | MISSING_END ;
end_brace:     '}'               | MISSING_END ;

skipped: error { recover_heading(parser, @1); RESUME(); } ;

branches:
  if if_condition block
    { $$ = with_branch(parser, STMT(.kind = STMT_IF, .span = span_join(@1, @2)), $2, $3); }
| branches "senao se" if_condition block  { $$ = with_branch(parser, $1, $3, $4); }
;
otherwise: %empty { $$ = NULL; } | "senao" block { $$ = $2; } ;
if_condition:    expr "entao" | skipped { $$ = new_leaf(parser, EXPR_INVALID, @$); } ;
while_condition: expr "faca"  | skipped { $$ = new_leaf(parser, EXPR_INVALID, @$); } ;
until:
  "ate" expr ';'  { $$ = $2; }
| "ate" skipped   { $$ = new_leaf(parser, EXPR_INVALID, @$); }
| MISSING_END     { $$ = new_leaf(parser, EXPR_INVALID, @$); }
;
counter:
  new_name "de" expr[from] "ate" expr[to] step "faca"
    { $$ = STMT(STMT_FOR, @$, new_symbol(parser, SYMBOL_COUNTER, (Type){TYPE_INTEGER, 0}, $1),
                .value = $from, .limit = $to, .step = $step); }
| skipped  { $$ = STMT(STMT_WHILE, @$, .value = new_leaf(parser, EXPR_INVALID, @$)); }
;
step: %empty { $$ = NULL; } | "passo" expr { $$ = $2; } ;

/* From the last branch back, since only the token after ou_entao tells it from a name. */
alternatives:
  end_atomic                     { $$ = STMT(.kind = STMT_ATOMIC); }
| "ou_entao" block alternatives  { $$ = with_branch(parser, $3, NULL, $2); }
;

record:  "registro" TYPE_NAME     { $$ = new_record(parser, RECORD_PLAIN, (Identifier){$2, @2}, NULL, @$); } ;
monitor: "monitor" new_name count { $$ = new_record(parser, RECORD_MONITOR, $2, $3, @$); } ;
actor:   "ator" TYPE_NAME         { $$ = new_record(parser, RECORD_ACTOR, (Identifier){$2, @2}, NULL, @$); } ;
messages:
  name               { $$ = appended(parser, NO_EXPRS, with_name(new_leaf(parser, EXPR_NAME, @1), $1)); }
| messages ',' name  { $$ = appended(parser, $1, with_name(new_leaf(parser, EXPR_NAME, @3), $3)); }
;

type:
  parameter_type
| "tarefa"           { $$ = TYPE_TASK; }
| "condicao"         { $$ = TYPE_CONDITION; }
| TYPE_NAME          { $$ = (TypeKind)$1->type; }
| "lista" "de" type  { $$ = list_type(parser, $3, @$); }
;
parameter_type:
  "inteiro" { $$ = TYPE_INTEGER; } | "real"  { $$ = TYPE_REAL; }
| "logico"  { $$ = TYPE_LOGICAL; } | "texto" { $$ = TYPE_TEXT; }
;
variables:
  type variable
    { $2->symbol->type.kind = $1; $$ = with_stmt(parser, new_block(parser), $2); }
| variables ',' variable
    { $3->symbol->type.kind = $1->statements.items[0]->symbol->type.kind;
      $$ = with_stmt(parser, $1, $3); }
;
variable: new_name sizes first_value
    { $$ = new_variable(parser, SYMBOL_VARIABLE, TYPE_VOID, $1,
                        (Stmt){.span = @$, .sizes = $2, .value = $3}); }
;
sizes:
  %empty              { $$ = NO_EXPRS; }
| sizes '[' expr ']'  { $$ = appended(parser, $1, $3); }
| sizes '[' ']'       { $$ = appended(parser, $1, NULL); }
;
first_value: %empty { $$ = NULL; } | "<-" expr { $$ = $2; } ;

function: "funcao" new_name
    { $$ = new_function(parser, FUNCTION_SUBPROGRAM, $2, @$);
      open_block(parser, T_END_FUNCTION, @$); } ;
procedure: "procedimento" new_name
    { $$ = new_function(parser, FUNCTION_SUBPROGRAM, $2, @$);
      open_block(parser, T_END_PROCEDURE, @$); } ;
process: "processo" new_name
    { $$ = new_function(parser, FUNCTION_PROCESS, $2, @$);
      open_block(parser, T_END_PROCESS, @$); } ;
result:
  arguments ':' type  { $$ = (Signature){$1, $3}; }
| skipped             { $$ = (Signature){.result = TYPE_ERROR}; }
;
no_result:
  arguments           { $$ = (Signature){$1, TYPE_VOID}; }
| skipped             { $$ = (Signature){.result = TYPE_ERROR}; }
;
arguments: '(' ')' { $$ = (SymbolList){0}; } | '(' argument_list ')' { $$ = $2; } ;
argument_list:
  argument                    { $$ = (SymbolList){0}; PUSH($$, $1); }
| argument_list ',' argument  { $$ = $1; PUSH($$, $3); }
;
argument: by_reference type new_name rank
    { $$ = new_symbol(parser, SYMBOL_ARGUMENT, (Type){$type, $rank}, $new_name);
      $$->by_reference = ($by_reference || type_class($type) == TYPE_LIST) && !$rank; }
;
by_reference: %empty { $$ = false; } | "ref" { $$ = true; } ;
rank: %empty { $$ = 0; } | rank '[' ']' { $$ = $1 + 1; } ;

/* One queue. A lone ';' is a statement, which makes it optional after the first two. */

one_queue:
  "biblioteca" library                     { $$ = DECLARE(LIBRARY, @$, .name = $2); }
| "recurso" any_name                       { $$ = DECLARE(RESOURCE, @$, .name = $2); }
| "modelo" any_name '{' exprs '}' ';'      { $$ = DECLARE(QUEUE, @$, .name = $2, .items = $4); }
| "eventos" any_name '{' exprs '}' ';'     { $$ = DECLARE(EVENTS, @$, .name = $2, .items = $4); }
| "filas" any_name '{' options '}' ';'     { $$ = DECLARE(LINES, @$, .name = $2, .items = $4); }
| "defina" setting expr ';'                { $$ = DECLARE(SETTING, @$, .name = $2, .value.expr = $3); }
| "defina" "disciplina" any_name expr[n] '{' expr[rule] '}' ';'
    { $$ = DECLARE(DISCIPLINE, @$, .name = $3, .count.expr = $n, .value.expr = $rule); }
;
library:
  TEXT_LITERAL       { $$ = library_name(parser, $1.text, "", @$); }
| file_name
| '<' file_name '>'  { $$ = $2; }
;
file_name: NAME { $$ = (Identifier){$1, @1}; }
| NAME '.' NAME { $$ = library_name(parser, $1->text, $3->text, @$); }
;
setting: NAME { $$ = (Identifier){$1, @1}; } | plain_contextual { $$ = (Identifier){$1, @1}; } ;

/* Networks and processes. */

network:
  "fonte" new_name properties      { $$ = DECLARE(SOURCE, @$, .name = $2, .properties = $3); }
| "populacao" new_name properties  { $$ = DECLARE(POPULATION, @$, .name = $2, .properties = $3); }
| "fonte" new_name '[' expr ']' properties
    { $$ = DECLARE(SOURCE, @$, .name = $2, .count.expr = $4, .properties = $6); }
| "populacao" new_name '[' expr ']' properties
    { $$ = DECLARE(POPULATION, @$, .name = $2, .count.expr = $4, .properties = $6); }
| "centro" new_name properties     { $$ = DECLARE(CENTRE, @$, .name = $2, .properties = $3); }
| "centro" new_name '[' expr ']' properties
    { $$ = DECLARE(CENTRE, @$, .name = $2, .count.expr = $4, .properties = $6); }
| "equipe" new_name count properties
    { $$ = DECLARE(TEAM, @$, .name = $2, .count.expr = $3, .properties = $4); }
| "classe" new_name ';'            { $$ = DECLARE(CLASS, @$, .name = $2); }
| "rota" places destinations route_tail ';'
    { $$ = $4; $$->span = $$->declaration->span = @$;
      $$->declaration->origins = $2; $$->declaration->items = $3; }
| "sorteio" new_name '=' expr ';'    { $$ = DECLARE(DRAWN, @$, .name = $2, .value.expr = $4); }
| "resultado" new_name count '=' expr ';'
    { $$ = DECLARE(RESULT, @$, .name = $2, .count.expr = $3, .value.expr = $5); }
| "medida" new_name count over_time ';'
    { $$ = DECLARE(MEASURE, @$, .name = $2, .count.expr = $3, .over_time = $4); }
| "semaforo" new_name count '=' expr ';'
    { $$ = DECLARE(SEMAPHORE, @$, .name = $2, .count.expr = $3, .value.expr = $5); }
| "canal" new_name count ':' type channel_capacity ';'
    { $$ = DECLARE(CHANNEL, @$, .name = $2, .count.expr = $3, .carries = $5, .value.expr = $6); }
;
count:            %empty { $$ = NULL; }  | '[' expr ']'      { $$ = $2; } ;
over_time:        %empty { $$ = false; } | "no_tempo"        { $$ = true; } ;
channel_capacity: %empty { $$ = NULL; }  | "capacidade" expr { $$ = $2; } ;

properties: brace property_list end_brace  { $$ = $2; close_block(parser); } ;
property_list:
  %empty                  { $$ = (PropertyList){0}; }
| property_list property  { $$ = $1; PUSH($$, $2); }
| property_list ';'
| property_list error     { $$ = $1; recover_statement(parser, @2); RESUME(); }
;
property:
  property_name expr ';'
    { $$ = new_property(parser, (Property){PROPERTY_VALUE, $1, .value.expr = $2}); }
| property_name expr receivers ';'  { $$ = $3; $$->name = $1; $$->value.expr = $2; }
| "atende" class_list ';'
    { $$ = new_property(parser, (Property){PROPERTY_SERVES, {$1, @1}, .classes = $2}); }
| "monta" '{' options '}' ';'
    { $$ = new_property(parser, (Property){PROPERTY_VALUE, {$1, @1},
                                           .value.expr = new_list(parser, EXPR_SELECTOR, $3, @3)}); }
| "atributo" new_name '=' expr ';'
    { $$ = new_property(parser, (Property){PROPERTY_ATTRIBUTE, $2, .value.expr = $4}); }
| "ao_sair" brace block end_brace
    { $$ = new_property(parser, (Property){PROPERTY_ACTION, {$1, @1}, .action = $3});
      close_block(parser); }
;
property_name:
  NAME          { $$ = (Identifier){$1, @1}; }
| "capacidade"  { $$ = (Identifier){$1, @1}; }
| "disciplina"  { $$ = (Identifier){$1, @1}; }
;
receivers:
  classes       { $$ = new_property(parser, (Property){.classes = $1}); }
| with          { $$ = new_property(parser, (Property){.team = $1}); }
| classes with  { $$ = new_property(parser, (Property){.classes = $1, .team = $2}); }
| with classes  { $$ = new_property(parser, (Property){.classes = $2, .team = $1}); }
;
with: "com" name count { $$ = (ClassName){.name = $2, .index.expr = $3}; } ;
classes: "para" class_list { $$ = $2; } ;
class_list:
  name count  { $$ = (ClassList){0}; PUSH($$, (ClassName){.name = $1, .index.expr = $2}); }
| class_list ',' name count  { $$ = $1; PUSH($$, (ClassName){.name = $3, .index.expr = $4}); }
;

places:
  place             { $$ = appended(parser, NO_EXPRS, $1); }
| places ',' place  { $$ = appended(parser, $1, $3); }
;
destinations:
  "->" destination               { $$ = appended(parser, NO_EXPRS, $2); }
| destinations "->" destination  { $$ = appended(parser, $1, $3); }
;
destination: place | call | '{' options '}' { $$ = new_list(parser, EXPR_SELECTOR, $2, @$); } ;
options:
  option              { $$ = appended(parser, NO_EXPRS, $1); }
| options ',' option  { $$ = appended(parser, $1, $3); }
;
option:
  label           { $$ = new_pair(parser, EXPR_OPTION, $1, NULL, @$); }
| label ':' expr  { $$ = new_pair(parser, EXPR_OPTION, $1, $3, @$); }
;
label: destination | TEXT_LITERAL { $$ = LITERAL(TEXT, @$, .text = $1.text); } ;
route_tail:
  %empty             { $$ = DECLARE(ROUTE, @$); }
| classes            { $$ = DECLARE(ROUTE, @$, .classes = $1); }
| "se" expr          { $$ = DECLARE(ROUTE, @$, .value.expr = $2); }
| classes "se" expr  { $$ = DECLARE(ROUTE, @$, .classes = $1, .value.expr = $3); }
| "se" expr classes  { $$ = DECLARE(ROUTE, @$, .classes = $3, .value.expr = $2); }
;

/* otimize. A clause with `para` is a loop around it. */

clauses:
  %empty              { $$ = new_block(parser); }
| clauses clause ';'  { $$ = with_stmt(parser, $1, $2); }
| clauses ';'
| clauses error       { $$ = $1; recover_statement(parser, @2); RESUME(); }
;
clause:
  "minimize" expr  { $$ = STMT(STMT_CLAUSE, @$, .value = $2, .clause = CLAUSE_MINIMISE); }
| "maximize" expr  { $$ = STMT(STMT_CLAUSE, @$, .value = $2, .clause = CLAUSE_MAXIMISE); }
| NAME actuals
    { $$ = STMT(STMT_EVALUATE, @$,
                .value = with_name(new_list(parser, EXPR_APPLY, $2, @$), (Identifier){$1, @1})); }
| repeatable
| repeatable "para" new_name "de" expr[from] "ate" expr[to] step
    { $1->symbol = new_symbol(parser, SYMBOL_COUNTER, (Type){.kind = TYPE_INTEGER}, $new_name);
      $$ = STMT(STMT_FOR, @$, $1->symbol, .value = $from, .limit = $to, .step = $step,
                .body = with_stmt(parser, new_block(parser), $1)); }
;
repeatable:
  "exija" expr  { $$ = STMT(STMT_CLAUSE, @$, .value = $2, .clause = CLAUSE_REQUIRE); }
| "varie" place "de" expr[from] "ate" expr[to] step
    { $$ = STMT(STMT_CLAUSE, @$, .target = $2, .value = $from, .limit = $to, .step = $step,
                .clause = CLAUSE_VARY); }
;

/* Expressions. */

expr:
  primary
| expr "ou" expr            { $$ = new_logical(parser, EXPR_OR, $1, $3); }
| expr "e" expr             { $$ = new_logical(parser, EXPR_AND, $1, $3); }
| "nao" expr                { $$ = new_pair(parser, EXPR_NOT, $2, NULL, @$); }
| expr '=' expr             { $$ = OPERATE($1, EQUAL, @2, $3); }
| expr "<>" expr            { $$ = OPERATE($1, NOT_EQUAL, @2, $3); }
| expr '<' expr             { $$ = OPERATE($1, LESS, @2, $3); }
| expr "<=" expr            { $$ = OPERATE($1, LESS_EQUAL, @2, $3); }
| expr '>' expr             { $$ = OPERATE($1, GREATER, @2, $3); }
| expr ">=" expr            { $$ = OPERATE($1, GREATER_EQUAL, @2, $3); }
| expr '+' expr             { $$ = OPERATE($1, ADD, @2, $3); }
| expr '-' expr             { $$ = OPERATE($1, SUBTRACT, @2, $3); }
| expr '*' expr             { $$ = OPERATE($1, MULTIPLY, @2, $3); }
| expr '/' expr             { $$ = OPERATE($1, DIVIDE, @2, $3); }
| expr "div" expr           { $$ = OPERATE($1, DIV, @2, $3); }
| expr "mod" expr           { $$ = OPERATE($1, MOD, @2, $3); }
| '-' expr %prec NEGATION   { $$ = new_pair(parser, EXPR_NEGATE, $2, NULL, @$); }
| expr '^' expr             { $$ = OPERATE($1, POWER, @2, $3); }
;
primary:
  place
| call
| INTEGER_LITERAL  { $$ = LITERAL(INTEGER, @$, .integer = $1.integer); }
| REAL_LITERAL     { $$ = LITERAL(REAL, @$, .real = $1.real); }
| TEXT_LITERAL     { $$ = LITERAL(TEXT, @$, .text = $1.text); }
| "verdadeiro"     { $$ = LITERAL(LOGICAL, @$, .integer = 1); }
| "falso"          { $$ = LITERAL(LOGICAL, @$, .integer = 0); }
| '(' expr ')'     { $$ = parenthesised(parser, $2, @$); }
| '[' exprs ']'    { $$ = new_list(parser, EXPR_LIST, $2, @$); }
;
place:
  name                { $$ = with_name(new_leaf(parser, EXPR_NAME, @$), $1); }
| owner '[' expr ']'  { $$ = new_pair(parser, EXPR_SUBSCRIPT, $1, $3, @$); }
| owner '.' name      { $$ = with_name(new_pair(parser, EXPR_MEMBER, $1, NULL, @$), $3); }
;
owner: place | call ;
call:
  owner '.' name actuals  { $$ = with_name(new_method_call(parser, $1, $4, @$), $3); }
| name actuals          { $$ = with_name(new_list(parser, EXPR_APPLY, $2, @$), $1); }
| "ative" name actuals  { $$ = with_name(new_list(parser, EXPR_ACTIVATE, $3, @$), $2); }
;
actuals: '(' ')' { $$ = NO_EXPRS; } | '(' actual_list ')' { $$ = $2; } ;
actual_list:
  actual                  { $$ = appended(parser, NO_EXPRS, $1); }
| actual_list ',' actual  { $$ = appended(parser, $1, $3); }
;
actual:
  expr
| expr ':' expr           { $$ = new_pair(parser, EXPR_FORMAT, $1, $3, @$); }
| expr ':' expr ':' expr  { $$ = with_operand(parser, new_pair(parser, EXPR_FORMAT, $1, $3, @$), $5); }
;
exprs:
  expr            { $$ = appended(parser, NO_EXPRS, $1); }
| exprs ',' expr  { $$ = appended(parser, $1, $3); }
;

/* Names. */

name: NAME { $$ = (Identifier){$1, @1}; } | contextual { $$ = (Identifier){$1, @1}; } ;
any_name: name | reserved { $$ = (Identifier){$1, @1}; } ;
new_name: name | reserved { $$ = (Identifier){$1, @1}; report_reserved(parser, $$); } ;

contextual: plain_contextual | "disciplina" ;
plain_contextual: TYPE_NAME | "registro" | "monitor" | "ator" | "lista" | "comportamento" | "aceita"
  | "atomico" | "ou_entao" | "condicao"
  | "modelo" | "recurso" | "eventos" | "filas" | "fonte" | "populacao" | "centro"
  | "rota" | "atributo" | "ao_sair" | "sorteio" | "medida" | "no_tempo" | "resultado" | "semaforo"
  | "canal" | "capacidade" | "constante" | "parametro" | "funcao" | "procedimento" | "processo"
  | "ref" | "de" | "passo" | "inteiro" | "real" | "logico" | "texto" | "tarefa"
  | "otimize" | "minimize" | "maximize" | "varie" | "exija"
  | "equipe" | "classe" | "atende" | "monta" | "com" ;
reserved: "algoritmo" | "fimalgoritmo" | "biblioteca" | "defina" | "simule" | "se" | "entao"
  | "senao" | "fimse" | "enquanto" | "faca" | "fimenquanto" | "para" | "fimpara" | "repita" | "ate"
  | "pare" | "retorne" | "fimfuncao" | "fimprocedimento" | "fimprocesso" | "ative" | "e" | "ou"
  | "nao" | "div" | "mod" | "verdadeiro" | "falso" | "fimregistro" | "fimmonitor" | "fimator"
  | "fimatomico" ;

%%

static int yylex(GRAMMAR_STYPE *value, Span *span, Parser *parser) {
    const Token *token = parser_read(parser);
    /* Whichever member the parser reads, it is at the start of its union as it is of the token's. */
    memcpy(value, &token->value, sizeof token->value);
    *span = parser->current->span;
    return token->kind;
}

/* Only a full stack comes here. */
static void yyerror(const Span *span, Parser *parser, const char *message) {
    (void)message;
    report_nesting(parser, *span);
}

const char *token_spelling(int kind) {
    static const char signs[] = "-\0+\0*\0/\0^\0=\0<\0>\0(\0)\0{\0}\0[\0]\0,\0;\0:\0.";
    return kind > 0 && kind < 128 ? memchr(signs, kind, sizeof signs)
                                  : yysymbol_name(YYTRANSLATE(kind));
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t symbols[YYNTOKENS];
    int found = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    if (found < 0) return found;
    int kinds[YYNTOKENS];
    size_t count = 0;
    for (int kind = 0; kind <= YYMAXUTOK; kind++)
        for (int i = 0; i < found; i++)
            if (YYTRANSLATE(kind) == symbols[i]) kinds[count++] = kind;
    report_unexpected(parser, kinds, count);
    return 0;
}

void parse(Unit *unit) {
    if (!unit->tokens.count) return;
    Parser parser = {.unit = unit, .program = NEW(&unit->arena, Program), .next = unit->tokens.items};
    parser.program->main = new_function(&parser, FUNCTION_MAIN, (Identifier){0}, (Span){0});
    LIST_EACH (token, unit->tokens) parser.unclosed_braces += (token->kind == '{') - (token->kind == '}');
    find_type_names(&parser);
    if (yyparse(&parser) == 0 && !parser.stopped) unit->program = parser.program;
    parser.program->misshapen = parser.unsure;
}
