// Tokens of HCL's native syntax. What a regular language cannot say is in dev.failpath.hcl.HclTokens:
// which newlines count, which brace ends an interpolation, and which line ends a heredoc.
// Every character belongs to some token, so that all errors surface in the parser, in order.
lexer grammar HclLexer;

@header { package dev.failpath.hcl.grammar; }

tokens { TEMPLATE_CLOSE, HEREDOC_CLOSE }

BLANK         : [ \t]+ -> skip ;
BLOCK_COMMENT : '/*' .*? '*/' -> skip ;
LINE_COMMENT  : ('#' | '//') ~'\n'* -> skip ;
NEWLINE       : '\r'? '\n' ;

// None of these is reserved: the parser's `name` admits them all.
FOR    : 'for' ;
IN     : 'in' ;
IF     : 'if' ;
ELSE   : 'else' ;
ENDIF  : 'endif' ;
ENDFOR : 'endfor' ;
NAME   : Name ;
NUMBER : [0-9]+ ('.' [0-9]+)? ([eE] [+-]? [0-9]+)? ;

QUOTE_OPEN   : '"' -> pushMode(QUOTED) ;
HEREDOC_OPEN : '<<' '-'? Name '\r'? '\n' -> pushMode(RAW) ;

LBRACE : '{' ;
RBRACE : '}' ;
STRIP_RBRACE : '~}' ;
LBRACK : '[' ;
RBRACK : ']' ;
LPAREN : '(' ;
RPAREN : ')' ;

ASSIGN   : '=' ;
ARROW    : '=>' ;
COMMA    : ',' ;
COLON    : ':' ;
SCOPE    : '::' ;
DOT      : '.' ;
ELLIPSIS : '...' ;
QUESTION : '?' ;

OR      : '||' ;
AND     : '&&' ;
EQUALITY   : '==' | '!=' ;
COMPARISON : [<>] '='? ;
PLUS    : '+' ;
MINUS   : '-' ;
STAR    : '*' ;
SLASH   : '/' ;
PERCENT : '%' ;
NOT     : '!' ;

OPEN_COMMENT : '/*' ;
BAD_CHARACTER : . ;

// HclTokens checks the characters beyond ASCII; Unicode classes here would slow every start.
fragment Name : [a-zA-Z_\u0080-\uFFFF] [a-zA-Z0-9_\u0080-\uFFFF-]* ;
fragment Hex  : [0-9a-fA-F] ;

mode QUOTED;

QUOTE_CLOSE        : '"' -> popMode ;
INTERPOLATION_OPEN : '${' '~'? -> pushMode(DEFAULT_MODE) ;
DIRECTIVE_OPEN     : '%{' '~'? -> pushMode(DEFAULT_MODE) ;
ESCAPED_OPEN       : '$${' | '%%{' ;
ESCAPE             : '\\' ([nrt"\\] | 'u' Hex Hex Hex Hex | 'U' Hex Hex Hex Hex Hex Hex Hex Hex) ;
TEXT               : ~[$%"\\\r\n]+ | [$%] ;
BAD_ESCAPE         : '\\' ~[\r\n]? ;
BAD_NEWLINE        : [\r\n] ;

// Heredocs and template files: a backslash is an ordinary character, and no token passes a line end.
mode RAW;

RAW_INTERPOLATION_OPEN : '${' '~'? -> type(INTERPOLATION_OPEN), pushMode(DEFAULT_MODE) ;
RAW_DIRECTIVE_OPEN     : '%{' '~'? -> type(DIRECTIVE_OPEN), pushMode(DEFAULT_MODE) ;
RAW_ESCAPED_OPEN       : ('$${' | '%%{') -> type(ESCAPED_OPEN) ;
RAW_TEXT               : (~[$%\n]* '\n' | ~[$%\n]+ | [$%]) -> type(TEXT) ;
