// HCL's native syntax. It has no predicates and needs no context, so SLL prediction decides every input.
// Runs of newlines arrive as one NEWLINE, and a file always ends in one.
parser grammar HclParser;

options { tokenVocab = HclLexer; }

@header { package dev.failpath.hcl.grammar; }

file           : NEWLINE? (item NEWLINE)* EOF ;
templateFile   : part* EOF ;
expressionFile : NEWLINE? expression NEWLINE? EOF ;

item      : name (ASSIGN expression | label* LBRACE blockBody RBRACE) ;
blockBody : NEWLINE (item NEWLINE)* | (name ASSIGN expression)? ;
label     : name | QUOTE_OPEN (TEXT | ESCAPE | ESCAPED_OPEN)* QUOTE_CLOSE ;
name      : NAME | FOR | IN | IF | ELSE | ENDIF | ENDFOR ;

expression
    : primary step*                                                    # term
    | operator=(MINUS | NOT) expression                                # unary
    | expression operator=(STAR | SLASH | PERCENT) expression          # binary
    | expression operator=(PLUS | MINUS) expression                    # binary
    | expression operator=COMPARISON expression                        # binary
    | expression operator=EQUALITY expression                          # binary
    | expression operator=AND expression                               # binary
    | expression operator=OR expression                                # binary
    | <assoc=right> expression QUESTION expression COLON expression    # conditional
    ;

step : DOT (name | NUMBER | STAR) | LBRACK (STAR | expression) RBRACK ;

primary
    : NUMBER                                                           # number
    | name ((SCOPE name)* arguments)?                                  # named
    | QUOTE_OPEN part* QUOTE_CLOSE                                     # quoted
    | HEREDOC_OPEN part* HEREDOC_CLOSE                                 # heredoc
    | LPAREN expression RPAREN                                         # parenthesized
    | LBRACK (tupleFor | expression (COMMA expression)* COMMA?)? RBRACK # tuple
    | LBRACE (objectFor | entry ((COMMA | NEWLINE) entry)* (COMMA | NEWLINE)?)? RBRACE # object
    ;

arguments : LPAREN (expression (COMMA expression)* (COMMA | ELLIPSIS)?)? RPAREN ;
entry     : expression (ASSIGN | COLON) expression ;
loop      : FOR name (COMMA name)? IN expression ;
tupleFor  : loop COLON value=expression (IF filter=expression)? ;
objectFor : loop COLON key=expression ARROW value=expression ELLIPSIS? (IF filter=expression)? ;

// Directives are flat here. TemplateBuilder nests them, after it has trimmed the text between them.
part
    : TEXT | ESCAPE | ESCAPED_OPEN
    | INTERPOLATION_OPEN expression TEMPLATE_CLOSE
    | DIRECTIVE_OPEN (IF expression | ELSE | ENDIF | loop | ENDFOR) TEMPLATE_CLOSE
    ;
