package dev.failpath.hcl;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.dfa.DFAState;

/** Walks the automaton that ANTLR has built so far straight over the characters, and counts no lines or columns. */
final class QuickScanner extends LexerATNSimulator {
    private final char[] units;

    QuickScanner(Lexer lexer, DFA[] automata, PredictionContextCache cache, char[] units) {
        super(lexer, lexer.getATN(), automata, cache);
        this.units = units;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public int match(CharStream input, int mode) {
        int start = input.index();
        int end = start;
        DFAState accepted = null;
        DFAState state = decisionToDFA[mode].s0;
        for (int at = start; state != null && at < units.length; at++) {
            DFAState[] edges = state.edges;
            state = edges == null || units[at] >= edges.length ? null : edges[units[at]];
            if (state == ERROR && accepted != null) {
                accept(input, accepted.lexerActionExecutor, start, end, 0, 0);
                return accepted.prediction;
            }
            if (state != null && state.isAcceptState) {
                accepted = state;
                end = at + 1;
            }
        }
        // At the end of the text, or at a move that the automaton does not have yet.
        return super.match(input, mode);
    }

    @Override
    public void consume(CharStream input) {
        input.consume();
    }
}
