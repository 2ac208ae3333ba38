// Tokens of POSIX shell and bash. What depends on position is in dev.failpath.shell.ShellTokens: where words end,
// which words are reserved, comments, heredoc bodies and arithmetic.
// U+FFFC stands for a hole: text that Terraform fills in before the shell runs.
lexer grammar ShellLexer;

@header { package dev.failpath.shell.grammar; }

tokens {
    WORD_END, DESCRIPTOR, FUNCTION_HEAD, SUBSTITUTION_CLOSE, ARRAY_OPEN, ARITHMETIC, ARITHMETIC_COMMAND,
    IF, THEN, ELIF, ELSE, FI, WHILE, UNTIL, FOR, IN, DO, DONE, CASE, ESAC, LBRACE, RBRACE, BANG, TEST_OPEN, TEST_CLOSE
}

BLANK        : [ \t]+ ;
CONTINUATION : '\\\n' -> skip ;
NEWLINE      : '\n' ;

AND      : '&&' ;
OR       : '||' ;
PIPE     : '|' '&'? ;
SEMI     : ';' ;
AMP      : '&' ;
CASE_END : ';;' '&'? | ';&' ;
LPAREN   : '(' ;
RPAREN   : ')' ;

HEREDOC  : '<<' '-'? [ \t]* (~[ \t\n;&|<>()'"] | Single | '"' ~["\n]* '"')+ ;
REDIRECT : '<' [&>]? | '>' [>&|]? | '<<<' | '&>' '>'? ;

PROCESS_OPEN      : [<>] '(' -> pushMode(DEFAULT_MODE) ;
SUBSTITUTION_OPEN : '$(' -> pushMode(DEFAULT_MODE) ;
PARAMETER_OPEN    : ParameterOpen -> pushMode(PARAMETER) ;
QUOTE_OPEN        : '$'? '"' -> pushMode(QUOTED) ;
VARIABLE          : Variable ;
BACKTICKS         : Backticks ;
SINGLE_QUOTED     : Single ;
ANSI_QUOTED       : '$\'' ('\\' . | ~['\\])* '\'' ;
ESCAPED           : '\\' . ;
HOLE              : '\uFFFC' ;
LITERAL           : ~[ \t\n;&|<>()$`'"\\\uFFFC]+ | [$\\] ;
UNCLOSED          : ['`] ;

fragment Name          : [a-zA-Z_] [a-zA-Z0-9_]* ;
fragment Variable      : '$' (Name | [0-9@*#?$!-]) ;
fragment ParameterOpen : '${' ([#!]? (Name | [0-9]+ | [@*#?$!-]))? ;
fragment Single        : '\'' ~'\''* '\'' ;
fragment Backticks     : '`' ('\\' . | ~[`\\])* '`' ;

mode QUOTED;

QUOTE_CLOSE    : '"' -> popMode ;
Q_CONTINUATION : '\\\n' -> skip ;
Q_SUBSTITUTION : '$(' -> type(SUBSTITUTION_OPEN), pushMode(DEFAULT_MODE) ;
Q_PARAMETER    : ParameterOpen -> type(PARAMETER_OPEN), pushMode(PARAMETER) ;
Q_VARIABLE     : Variable -> type(VARIABLE) ;
Q_BACKTICKS    : Backticks -> type(BACKTICKS) ;
Q_ESCAPED      : '\\' [$`"\\] -> type(ESCAPED) ;
Q_HOLE         : '\uFFFC' -> type(HOLE) ;
Q_LITERAL      : (~[$`"\\\uFFFC]+ | [$\\]) -> type(LITERAL) ;
Q_UNCLOSED     : '`' -> type(UNCLOSED) ;

// After the name in ${...}: an index, an operator and its word, which WordBuilder tells apart.
mode PARAMETER;

PARAMETER_CLOSE : '}' -> popMode ;
P_CONTINUATION  : '\\\n' -> skip ;
P_SUBSTITUTION  : '$(' -> type(SUBSTITUTION_OPEN), pushMode(DEFAULT_MODE) ;
P_PARAMETER     : ParameterOpen -> type(PARAMETER_OPEN), pushMode(PARAMETER) ;
P_QUOTE         : '"' -> type(QUOTE_OPEN), pushMode(QUOTED) ;
P_VARIABLE      : Variable -> type(VARIABLE) ;
P_BACKTICKS     : Backticks -> type(BACKTICKS) ;
P_SINGLE        : '\'' ~['\n]* '\'' -> type(SINGLE_QUOTED) ;
P_ESCAPED       : '\\' . -> type(ESCAPED) ;
P_HOLE          : '\uFFFC' -> type(HOLE) ;
P_LITERAL       : (~[}$`'"\\\uFFFC]+ | [$'\\]) -> type(LITERAL) ;
P_UNCLOSED      : '`' -> type(UNCLOSED) ;

// The body of a heredoc or of an arithmetic expression: like QUOTED, but a quote is an ordinary character.
mode BODY;

B_CONTINUATION : '\\\n' -> skip ;
B_SUBSTITUTION : '$(' -> type(SUBSTITUTION_OPEN), pushMode(DEFAULT_MODE) ;
B_PARAMETER    : ParameterOpen -> type(PARAMETER_OPEN), pushMode(PARAMETER) ;
B_VARIABLE     : Variable -> type(VARIABLE) ;
B_BACKTICKS    : Backticks -> type(BACKTICKS) ;
B_ESCAPED      : '\\' [$`\\] -> type(ESCAPED) ;
B_HOLE         : '\uFFFC' -> type(HOLE) ;
B_LITERAL      : (~[$`\\\uFFFC]+ | [$\\`]) -> type(LITERAL) ;
