/* Source text in, unit->tokens out. The rules only match; lexemes.c makes the tokens. */
%option reentrant noyywrap nodefault noinput nounput never-interactive 8bit warn
%option noyyalloc noyyrealloc extra-type="Scanner *"

%top{
#include "syntax/tokens.h"

/* Warnings about flex's own code. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define YY_USER_ACTION scanner_advance(yyextra, (size_t)yyleng);
}

%x LINE_COMMENT BLOCK_COMMENT

TAIL    [\x80-\xBF]
WIDE    [\xC2-\xDF]{TAIL}|[\xE0-\xEF]{TAIL}{2}|[\xF0-\xF4]{TAIL}{3}
/* With the no-break space and the other spaces of word processors. */
SPACE   [ \t\r\n\f\v]|\xC2\xA0|\xE2\x80[\x80-\x8B\xAF]
/* Whatever lies outside the blocks of signs; emit_word asks Unicode about each character. */
LETTER2 \xC2[\xAA\xB5\xBA]|\xC3[\x80-\x96\x98-\xB6\xB8-\xBF]|[\xC4-\xDF]{TAIL}
LETTER3 \xE2[\x84\x85\xB0-\xBF]{TAIL}|[\xE0\xE1\xE3-\xEF]{TAIL}{2}
LETTER  [A-Za-z_]|{LETTER2}|{LETTER3}|[\xF0-\xF4]{TAIL}{3}
DECIMAL [0-9]+"."[0-9]*|"."[0-9]+
POWER   [eE][+-]?[0-9]+

OPEN    \xE2\x80\x9C
CLOSE   \xE2\x80\x9D
QUOTE   \"|{OPEN}|{CLOSE}
INSIDE  [^"\\\r\n\0\xE2]|\xE2[\x81-\xBF]|\xE2\x80[\x80-\x9B\x9E-\xBF]|\\[^\r\n\0]

%%

{SPACE}+                ;
"//"                    BEGIN(LINE_COMMENT);
"/*"                    { yyextra->comment = yyextra->span; BEGIN(BLOCK_COMMENT); }
<LINE_COMMENT>{
  [^\r\n\0]+|\0         ;
  [\r\n]                BEGIN(INITIAL);
}
<BLOCK_COMMENT>{
  [^*\0]+|[*\0]         ;
  "*/"                  BEGIN(INITIAL);
  <<EOF>>               { reject_comment(yyextra); yyterminate(); }
}

{LETTER}({LETTER}|[0-9])*                   emit_word(yyextra);
[0-9]+                                      emit_integer(yyextra);
{DECIMAL}{POWER}?|[0-9]+{POWER}             emit_real(yyextra);
"."?[0-9]("."?({LETTER}|[0-9]))*            reject_number(yyextra);

  /* A range, 2..5: the grammar takes no two dots in a row, and slips.c says what to write. */
[0-9]+/".."                                 emit_integer(yyextra);
"."{2,3}|…                                  { emit(yyextra, '.'); emit(yyextra, '.'); }

  /* Between plain quotes, a pair of typographic ones is part of the text. */
{QUOTE}{INSIDE}*{QUOTE}                     |
\"({INSIDE}|{OPEN}{INSIDE}*{CLOSE})*\"      emit_text(yyextra);
{QUOTE}{INSIDE}*\\?|'[^'\r\n\0]{0,40}'      reject_text(yyextra);

"<-"                    emit(yyextra, T_ASSIGN);
"->"                    emit(yyextra, T_ARROW);
"<>"                    emit(yyextra, T_NOT_EQUAL);
"<="                    emit(yyextra, T_LESS_EQUAL);
">="                    emit(yyextra, T_GREATER_EQUAL);
[-+*/^=<>(){}\[\],;:.]  emit(yyextra, yytext[0]);

  /* The habits of other languages, and of word processors. */
"#"[ #][^\r\n\0]*       reject_hash_comment(yyextra);
"=="                    emit_instead(yyextra, '=');
"!="|≠                  emit_instead(yyextra, T_NOT_EQUAL);
":="|←                  emit_instead(yyextra, T_ASSIGN);
"=>"|→                  emit_instead(yyextra, T_ARROW);
"&&"                    emit_instead(yyextra, T_AND);
"||"                    emit_instead(yyextra, T_OR);
"!"                     emit_instead(yyextra, T_NOT);
"%"/[ \t]*[,;)}]        reject_percentage(yyextra);
"%"                     emit_instead(yyextra, T_MOD);
"**"                    emit_instead(yyextra, '^');
≤                       emit_instead(yyextra, T_LESS_EQUAL);
≥                       emit_instead(yyextra, T_GREATER_EQUAL);
×                       emit_instead(yyextra, '*');
–|—|−                   emit_instead(yyextra, '-');

{WIDE}|.                { reject_character(yyextra); if (yyextra->stopped) yyterminate(); }

%%

void *yyalloc(yy_size_t size, yyscan_t state) { return memory_resize(NULL, 1, size); }

void *yyrealloc(void *block, yy_size_t size, yyscan_t state) {
    return memory_resize(block, 1, size);
}

void scan(Unit *unit) {
    Scanner scanner = {.unit = unit, .span.line = 1};
    if (unit->source.size > MAX_SOURCE_BYTES) {
        DIAGNOSE(unit, SEVERITY_LEXICAL, scanner.span, "o arquivo passa do limite de %d MiB",
                 "the file exceeds the limit of %d MiB", MAX_SOURCE_BYTES >> 20);
        return;
    }
    guess_language(unit);
    yyscan_t state;
    if (yylex_init_extra(&scanner, &state)) memory_exhausted();
    yy_scan_bytes(unit->source.text, (int)unit->source.size, state);
    yylex(state);
    yylex_destroy(state);

    /* The end of the file stands right after its last token, where a caret can show it. */
    Span last = unit->tokens.count ? unit->tokens.items[unit->tokens.count - 1].span
                                   : (Span){.line = 1};
    scanner.span = (Span){last.end, last.end, last.line};
    emit(&scanner, T_END);
    if (scanner.stopped) unit->tokens.count = 0;
}
