// POSIX shell with the bash superset. Only newlines that end a command reach the parser, and every word is
// followed by WORD_END, so two tokens decide every choice.
parser grammar ShellParser;

options { tokenVocab = ShellLexer; }

@header { package dev.failpath.shell.grammar; }

script : list? EOF ;
body   : part* EOF ;

list      : andOr (separator andOr)* separator? ;
separator : SEMI | AMP | NEWLINE ;
andOr     : pipeline (operators+=(AND | OR) pipeline)* ;
pipeline  : BANG* command (PIPE command)* ;

command
    : (word | redirect)+                   # simple
    | FUNCTION_HEAD? compound redirect*    # structured
    ;

compound
    : LBRACE list RBRACE                                                # group
    | LPAREN list RPAREN                                                # subshell
    | IF list THEN list (ELIF list THEN list)* (ELSE list)? FI          # if
    | (WHILE | UNTIL) list DO list DONE                                 # loop
    | FOR variable=word (IN word*)? (SEMI | NEWLINE)? loopBody          # for
    | FOR ARITHMETIC_COMMAND (SEMI | NEWLINE)? loopBody                 # countingFor
    | CASE word IN (caseItem (CASE_END caseItem)* CASE_END?)? ESAC      # case
    | TEST_OPEN condition TEST_CLOSE                                    # test
    | ARITHMETIC_COMMAND                                                # arithmetic
    ;

loopBody : DO list DONE | LBRACE list RBRACE ;
caseItem : LPAREN? word (PIPE word)* RPAREN list? ;

condition
    : word+                                # comparison
    | LPAREN condition RPAREN              # parenthesized
    | BANG condition                       # negation
    | condition operator=AND condition     # junction
    | condition operator=OR condition      # junction
    ;

redirect : DESCRIPTOR? (REDIRECT word | HEREDOC) ;

word : part+ WORD_END ;

part
    : LITERAL | ESCAPED | SINGLE_QUOTED | ANSI_QUOTED | HOLE | VARIABLE | BACKTICKS | ARITHMETIC
    | QUOTE_OPEN part* QUOTE_CLOSE
    | PARAMETER_OPEN part* PARAMETER_CLOSE
    | (SUBSTITUTION_OPEN | PROCESS_OPEN) list? SUBSTITUTION_CLOSE
    | ARRAY_OPEN word* SUBSTITUTION_CLOSE
    ;
