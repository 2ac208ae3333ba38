package dev.failpath.terraform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes expressions from a grammar. Most fit their types, and some do not, so that errors are compared too. */
final class ExpressionGenerator {
    /** The files that the expressions read. */
    static final Map<String, String> FILES = Map.of(
            "data/a.sh", "echo a\n",
            "data/b.txt", "\uFEFFmarked\r\n",
            "data/.hidden.sh", "",
            "data/sub/c.sh", "echo é\n",
            "data/sub/deep/d.txt", "d",
            "data/t.tftpl", "%{ for x in xs ~}\n- ${x}\n%{ endfor ~}\n",
            "data/rows.csv", "\uFEFFa,b\r\n1,\"x\r\ny\"\r\n",
            "data/doc.yaml", """
            base: &base {a: 1, b: 'it''s'}
            one:
              a: 2
              <<: *base
              run: |
                mkdir out
                  # indented

                cd out
              long: >-
                one
                two

                three
            """);

    /**
     * Each line is a symbol and what it may become. {@code <s>} is a string, {@code <n>} a number, {@code <b>} a bool,
     * {@code <l>} a sequence, {@code <m>} a mapping and {@code <a>} any of them. In capitals, they are their leaves.
     */
    private static final String GRAMMAR = """
            S "" ¦ "a" ¦ "b" ¦ "c" ¦ "1" ¦ "10" ¦ "true" ¦ "a,b" ¦ " Two words\\n" ¦ "é😀ß" ¦ "e\\u0301" ¦ "ﬁ" ¦ "x/y.sh" ¦ "<\\"&>" ¦ "01" ¦ "1e2"
            N 0 ¦ 1 ¦ 1 ¦ 2 ¦ 2 ¦ 3 ¦ 9 ¦ 10 ¦ (-1) ¦ (-7) ¦ 0.5 ¦ 0.1 ¦ 2.675 ¦ 12345678 ¦ 1e21
            B true ¦ false
            L [] ¦ ["a"] ¦ ["b", "a", "b"] ¦ [10, 9] ¦ [1, "1"] ¦ [true, "a"] ¦ ["", null] ¦ [[1], []] ¦ [{a = 1}, {a = "x"}] ¦ tolist([]) ¦ tolist(["a"]) ¦ toset(["a", "b"]) ¦ tolist([1, 2])
            M {} ¦ {a = 1} ¦ {a = "x", b = 2} ¦ {a = [], b = ["c"]} ¦ {b = null} ¦ {a = {b = true}} ¦ tomap({}) ¦ tomap({a = "x"}) ¦ tomap({a = 1, c = 2})
            A <S> ¦ <N> ¦ <B> ¦ <L> ¦ <M> ¦ null ¦ tostring(null) ¦ tolist(null)
            I 0 ¦ 0 ¦ 1 ¦ 1 ¦ 2 ¦ 3
            K "a" ¦ "a" ¦ "b" ¦ "c" ¦ 1
            s "x${<s>}" ¦ "${<n>}-${<b>}" ¦ "${<s>}" ¦ "%{ if <b> }${<s>}%{ else }no%{ endif }" ¦ "%{ for k, v in <l> }${k}=${v};%{ endfor }"
            s lower(<s>) ¦ upper(<s>) ¦ title(<s>) ¦ trimspace(<s>) ¦ chomp(<s>) ¦ strrev(<s>) ¦ trim(<s>, <S>) ¦ trimprefix(<s>, <S>) ¦ trimsuffix(<s>, <S>)
            s substr(<s>, <N>, <N>) ¦ indent(<I>, <s>) ¦ replace(<s>, <S>, <s>) ¦ replace(<s>, "/<R>/", "[$1${"$"}{0}]") ¦ join(<S>, <l>) ¦ join("", <l>, <l>)
            s format("<F>", <a>) ¦ format("<G>", <n>) ¦ format("<G>", <n>) ¦ format("%s <F>", <s>, <s>) ¦ format("%[2]v%%", <a>, <a>) ¦ format("%s", <s>, <s>) ¦ tostring(<a>)
            s jsonencode(<a>) ¦ yamlencode(<a>) ¦ base64encode(<s>) ¦ base64decode(base64encode(<s>)) ¦ base64decode(<S>) ¦ urlencode(<s>) ¦ <H>(<s>) ¦ file<H>(<P>)
            s basename(<s>) ¦ dirname(<s>) ¦ file("data/sub/c.sh") ¦ templatefile("data/t.tftpl", {xs = <l>}) ¦ cidrhost(<C>, <N>) ¦ cidrnetmask(<C>) ¦ cidrsubnet(<C>, <N>, <N>)
            s (<b> ? <s> : <n>) ¦ (<b> ? <b> : <s>) ¦ coalesce(<s>, <n>) ¦ md5(file(<P>))
            F %s ¦ %v ¦ %#v ¦ %q ¦ %5s ¦ %-5s ¦ %05s ¦ %.1s ¦ %.1q ¦ %4v ¦ %t ¦ %d ¦ %z
            G %d ¦ %03d ¦ %+d ¦ % d ¦ %-4d ¦ %.3d ¦ %x ¦ %X ¦ %o ¦ %b ¦ %f ¦ %.2f ¦ %.0f ¦ %07.1f ¦ %-7.1f ¦ %v ¦ %s ¦ %e
            R a ¦ [a-z]+ ¦ (a)|(b) ¦ (?P<x>\\\\w)(?P<y>,)? ¦ x* ¦ ^ ¦ (\\\\d) ¦ (?P<x>a)(b)
            H md5 ¦ sha1 ¦ sha256 ¦ sha512 ¦ base64sha256 ¦ base64sha512
            P "data/a.sh" ¦ "data/b.txt" ¦ "${path.module}/data/sub/c.sh" ¦ "data/.hidden.sh"
            C "10.0.0.0/8" ¦ "192.168.1.77/28" ¦ "10.0.0.0/32" ¦ "300.0.0.0/8" ¦ "a"
            n (<n> + <n>) ¦ (<n> - <n>) ¦ (<n> * <n>) ¦ (<n> / <n>) ¦ (<n> % <n>) ¦ (-<n>) ¦ abs(<n>) ¦ ceil(<n>) ¦ floor(<n>) ¦ min(<n>, <n>) ¦ max([<n>, <n>]...)
            n sum([<n>, <n>]) ¦ sum(<l>) ¦ length(<l>) ¦ length(<m>) ¦ length(<s>) ¦ index(<l>, <A>) ¦ tonumber(<s>) ¦ (length(<l>) / length(<S>)) ¦ (<b> ? <n> : <n>)
            b (<a> == <a>) ¦ (<l> == <L>) ¦ (<m> != <M>) ¦ (<s> == <S>) ¦ (<n> == <N>) ¦ (<a> == null) ¦ (<n> < <n>) ¦ (<n> >= <n>) ¦ (!<b>) ¦ (<o> && <o>) ¦ (<o> || <o>)
            b can(<a>) ¦ contains(<l>, <A>) ¦ contains(<l>, <S>) ¦ alltrue([<b>, <b>]) ¦ anytrue([<b>, <A>]) ¦ alltrue(<l>) ¦ tobool(<s>)
            b startswith(<s>, <S>) ¦ endswith(<s>, <S>) ¦ strcontains(<s>, <S>) ¦ fileexists(<P>)
            l [<a>] ¦ [<s>, <n>] ¦ [<l>, <l>] ¦ [<m>, <m>] ¦ [<a>, <a>] ¦ tolist(<l>) ¦ tolist(<l>) ¦ toset(<l>) ¦ toset(<l>) ¦ (<b> ? <l> : <l>) ¦ (<b> ? <l> : <l>)
            l concat(<l>, <l>) ¦ concat(tolist(<l>), tolist(<l>)) ¦ compact(<l>) ¦ flatten(<l>) ¦ distinct(<l>) ¦ sort(<l>) ¦ reverse(<l>) ¦ slice(<l>, 0, <I>)
            l coalescelist(<l>, <l>) ¦ coalesce(<l>, <l>) ¦ keys(<m>) ¦ values(<m>) ¦ range(<I>) ¦ range(<N>, <N>) ¦ range(<I>, <N>, <N>) ¦ split(<S>, <s>) ¦ formatlist("<F>-%v", <l>, <a>)
            l setunion(<l>, <l>) ¦ setsubtract(<l>, <l>) ¦ setintersection(<l>, <l>) ¦ setproduct(<l>, <l>) ¦ regexall("<R>", <s>) ¦ (<a>[*]) ¦ (<l>[*].a) ¦ (tolist([<m>]).*.a)
            l [for v in <l> : v if <b>] ¦ [for k, v in <l> : [k, v]] ¦ [for k, v in <m> : v] ¦ fileset(<D>, "<W>") ¦ csvdecode("<V>\\n<V><E><V>") ¦ csvdecode(file("data/rows.csv"))
            D "data" ¦ "${path.module}/data/" ¦ "data/sub" ¦ "./data/sub/.."
            W * ¦ *.sh ¦ ** ¦ **/*.sh ¦ sub/** ¦ */* ¦ **.sh ¦ {a,b}.* ¦ [a-b].?h ¦ [^a]* ¦ a.sh ¦ ./sub/*.sh ¦ {sub/c,a}.sh ¦ **/deep/* ¦ *.none
            V a,b ¦ a,b ¦ c,d ¦ 1, 2 ¦ , ¦ \\"x,\\"\\"y\\",z ¦ \\"p\\r\\nq\\",\\"\\" ¦ a ¦ a\\"b,c ¦ \\"a\\"b,c ¦ a,a ¦ \\"a,b
            E \\n ¦ \\r\\n ¦ \\n\\n
            m {a = <a>} ¦ {a = <s>, b = <n>} ¦ {a = <l>, b = <l>} ¦ {a = <m>, c = <m>} ¦ {(<s>) = <a>, a = <a>} ¦ tomap(<m>) ¦ tomap(<m>) ¦ (<b> ? <m> : <m>) ¦ (<b> ? <m> : <m>)
            m merge(<m>, <m>) ¦ merge(tomap(<m>), tomap(<m>)) ¦ merge(<m>, null) ¦ zipmap(["a", <S>], <l>) ¦ coalesce(<m>, <m>) ¦ {for k, v in <m> : k => [v]} ¦ {for v in <l> : v => 1} ¦ {for v in <l> : v => v...}
            m yamldecode("a: <Y>\\nb:\\n  - <Y>\\n") ¦ yamldecode("<Y>: {c: <Y>}") ¦ yamldecode(file("data/doc.yaml"))
            Y a b ¦ yes ¦ n ¦ Off ¦ ~ ¦ 1 ¦ 010 ¦ -1.50 ¦ 1e3 ¦ .5 ¦ 0x1F ¦ 0o17 ¦ 1_000 ¦ 1:30 ¦ 1.2.3 ¦ 2020-01-02 ¦ '1' ¦ \\"a\\\\tb\\\\u00e9\\" ¦ !!str 1 ¦ !x a ¦ [1, on] ¦ &x é😀 ¦ a # c ¦ |\\n     x\\n      y\\n ¦ a\\n     b ¦ 1\\n---\\n2
            a <s> ¦ <n> ¦ <b> ¦ <l> ¦ <l> ¦ <m> ¦ <m> ¦ (<b> ? <a> : <a>) ¦ (<b> ? null : <a>) ¦ (<l>[<I>]) ¦ (<m>[<K>]) ¦ (<m>.a) ¦ try(<a>, <A>) ¦ try(tolist(<a>), tomap(<a>), <A>)
            a lookup(<m>, <K>, <a>) ¦ lookup(<m>, <K>) ¦ element(<l>, <I>) ¦ one(<l>) ¦ coalesce(<a>, <a>) ¦ regex("<R>", <s>) ¦ jsondecode(jsonencode(<a>)) ¦ jsondecode(<S>) ¦ yamldecode(yamlencode(<a>))
            """;

    /** The type of a variable, and a value that fits it. */
    private static final String VARIABLES = """
            s string = <S> ¦ string = <N> ¦ any = <S> ¦ string = null
            n number = <N> ¦ number = "2"
            b bool = <B> ¦ bool = "true"
            l list(string) = [] ¦ list(string) = [<S>, <N>, <B>] ¦ set(string) = [<S>, <N>, <S>] ¦ set(number) = [<N>, "9"] ¦ list(any) = [<N>, <S>] ¦ list(any) = [] ¦ list(string) = null ¦ any = <J>
            l tuple([string, number]) = [<N>, "1"] ¦ list(list(any)) = [[<N>], [<S>]] ¦ set(object({a = number, b = optional(string, "d")})) = [{a = <N>}, {a = <N>, b = <S>}] ¦ list(object({a = bool})) = []
            m map(string) = {} ¦ map(string) = {a = <N>, b = <S>} ¦ map(any) = {a = <N>, c = <S>} ¦ map(list(number)) = {a = [], b = ["1"]} ¦ map(string) = null ¦ object({a = string}) = {a = <N>, extra = 1}
            m object({a = optional(list(string), [1]), b = optional(number), c = optional(any)}) = {} ¦ object({a = optional(object({b = optional(string, 5)}), {})}) = {a = null}
            m map(object({a = optional(set(string), []), b = any})) = {a = {b = <N>}, b = {a = ["z", <S>], b = <S>}}
            """;

    private static final Pattern SYMBOL = Pattern.compile("(?<!\\?P)<([A-Za-z])>");
    private static final Map<String, List<String>> RULES = rulesIn(GRAMMAR + "J [] ¦ [<S>, <N>] ¦ [<S>]");
    private static final Map<String, List<String>> DECLARATIONS = rulesIn(VARIABLES);

    final StringBuilder variables = new StringBuilder();

    /** Values that only the engine is given. Whatever the evaluator claims to know must hold for them. */
    final StringBuilder hiddenValues = new StringBuilder();

    private final boolean shortCircuits;
    private Random random = new Random(0);
    private boolean hides;
    private int declared;

    /** Up to Terraform 1.11, an error on either side of {@code &&} is an error, so no operand may fail there. */
    ExpressionGenerator(boolean shortCircuits) {
        this.shortCircuits = shortCircuits;
    }

    static boolean hidesValues(int seed) {
        return seed % 4 == 3;
    }

    String expression(int seed) {
        random = new Random(new Random(seed).nextLong());
        hides = hidesValues(seed);
        String symbol = pick(List.of("s", "s", "n", "b", "l", "l", "m", "a"));
        return expand(pick(RULES.get(symbol)), random.nextInt(3));
    }

    private String expand(String form, int depth) {
        return SYMBOL.matcher(form).replaceAll(symbol -> Matcher.quoteReplacement(derive(symbol.group(1), depth)));
    }

    private String derive(String symbol, int depth) {
        if (symbol.equals("o")) {
            return expand(shortCircuits ? "<b>" : "try(<b> ? true : false, true)", depth);
        }
        if (Character.isUpperCase(symbol.charAt(0))) {
            return expand(pick(RULES.get(symbol)), 0);
        }
        if (!symbol.equals("a") && random.nextInt(25) == 0) {
            return derive("a", depth);
        }
        if (depth > 0 && random.nextInt(4) > 0) {
            return expand(pick(RULES.get(symbol)), depth - 1);
        }
        return random.nextInt(hides ? 2 : 4) == 0
                ? variable(symbol.equals("a") ? pick(List.of("s", "n", "b", "l", "m")) : symbol)
                : derive(String.valueOf(Character.toUpperCase(symbol.charAt(0))), 0);
    }

    private String variable(String symbol) {
        String name = "v" + declared++;
        String declaration = expand(pick(DECLARATIONS.get(symbol)), 0);
        int split = endOfType(declaration);
        String value = declaration.substring(split + " = ".length());
        boolean isHidden = hides && random.nextInt(3) > 0;
        variables.append("variable \"%s\" {%n  type = %s%n  %s%n}%n"
                .formatted(name, declaration.substring(0, split), isHidden ? "" : "default = " + value));
        hiddenValues.append(isHidden ? name + " = " + value + "\n" : "");
        return "var." + name;
    }

    /** The first space outside parentheses. */
    private static int endOfType(String declaration) {
        int at = 0;
        for (int open = 0; open > 0 || declaration.charAt(at) != ' '; at++) {
            open += declaration.charAt(at) == '(' ? 1 : declaration.charAt(at) == ')' ? -1 : 0;
        }
        return at;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Map<String, List<String>> rulesIn(String grammar) {
        Map<String, List<String>> rules = new HashMap<>();
        grammar.lines()
                .forEach(line -> rules.computeIfAbsent(line.substring(0, 1), unused -> new ArrayList<>())
                        .addAll(List.of(line.substring(2).split(" ¦ ", -1))));
        return rules;
    }
}
