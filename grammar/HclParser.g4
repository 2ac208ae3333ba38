// HCL's native syntax. It has no predicates and needs no context, so SLL prediction decides every input.
// Runs of newlines arrive as one NEWLINE, and a file always ends in one.
// No parse tree is built, for speed: TreeBuilder sees what has a label, and the first and last token of each rule.
parser grammar HclParser;

options { tokenVocab = HclLexer; }

@header { package dev.failpath.hcl.grammar; }

file           : NEWLINE? (items+=item NEWLINE)* EOF ;
templateFile   : parts+=part* EOF ;
expressionFile : NEWLINE? value=expression NEWLINE? EOF ;

item      : name (ASSIGN value=expression | labels+=label* LBRACE body=blockBody RBRACE) ;
blockBody : NEWLINE (items+=item NEWLINE)* | (name ASSIGN value=expression)? ;
label     : name | QUOTE_OPEN pieces+=(TEXT | ESCAPE | ESCAPED_OPEN)* QUOTE_CLOSE ;
name      : NAME | FOR | IN | IF | ELSE | ENDIF | ENDFOR ;

// Operators are flat here, so that one token decides each choice. TreeBuilder ranks them.
expression : first=operand rest+=operation* (QUESTION whenTrue=expression COLON whenFalse=expression)? ;
operation  : (STAR | SLASH | PERCENT | PLUS | MINUS | COMPARISON | EQUALITY | AND | OR) right=operand ;
operand    : base=primary traversers+=traverser* | (MINUS | NOT) negated=operand ;
traverser  : DOT (name | NUMBER | STAR) | LBRACK (STAR | key=expression) RBRACK ;

// Its first token tells which it is.
primary
    : NUMBER
    | name call=arguments?
    | QUOTE_OPEN parts+=part* QUOTE_CLOSE
    | HEREDOC_OPEN parts+=part* HEREDOC_CLOSE
    | LPAREN inner=expression RPAREN
    | LBRACK (eachItem=tupleFor | items=list COMMA?)? RBRACK
    | LBRACE (eachEntry=objectFor | entries=entryList)? RBRACE
    ;

arguments : (SCOPE scoped+=name)* LPAREN (items=list (COMMA | expands=ELLIPSIS)?)? RPAREN ;
list      : items+=expression (COMMA items+=expression)* ;
entryList : entries+=entry ((COMMA | NEWLINE) entries+=entry)* (COMMA | NEWLINE)? ;
entry     : key=expression (ASSIGN | COLON) value=expression ;
loop      : FOR first=name (COMMA second=name)? IN collection=expression ;
tupleFor  : head=loop COLON value=expression (IF filter=expression)? ;
objectFor : head=loop COLON key=expression ARROW value=expression groups=ELLIPSIS? (IF filter=expression)? ;

// Directives are flat here. TemplateBuilder nests them, after it has trimmed the text between them.
part
    : TEXT | ESCAPE | ESCAPED_OPEN
    | INTERPOLATION_OPEN value=expression TEMPLATE_CLOSE
    | DIRECTIVE_OPEN (IF condition=expression | head=loop | ending=(ELSE | ENDIF | ENDFOR)) TEMPLATE_CLOSE
    ;
