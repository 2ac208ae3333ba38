package dev.failpath.eval.function;

import dev.failpath.eval.value.Type;

/** How many arguments a function takes, and the type of its result even if the arguments are unknown. */
record Signature(int fewest, int most, Type result) {
    private static final int ANY = Integer.MAX_VALUE;

    /** The signature of a function. A function that is not modelled may take any number of arguments. */
    static Signature of(String function) {
        return switch (function) {
            case "lower",
                    "upper",
                    "title",
                    "trimspace",
                    "chomp",
                    "strrev",
                    "tostring",
                    "cidrnetmask",
                    "file",
                    "abspath",
                    "basename",
                    "dirname",
                    "jsonencode",
                    "yamlencode",
                    "base64encode",
                    "base64decode",
                    "urlencode",
                    "md5",
                    "sha1",
                    "sha256",
                    "sha512",
                    "base64sha256",
                    "base64sha512",
                    "filemd5",
                    "filesha1",
                    "filesha256",
                    "filesha512",
                    "filebase64sha256",
                    "filebase64sha512" -> new Signature(1, 1, Type.STRING);
            case "indent", "trim", "trimprefix", "trimsuffix", "cidrhost" -> new Signature(2, 2, Type.STRING);
            case "replace", "substr", "cidrsubnet" -> new Signature(3, 3, Type.STRING);
            case "format" -> new Signature(1, ANY, Type.STRING);
            case "join" -> new Signature(2, ANY, Type.STRING);
            case "length", "abs", "ceil", "floor", "sum", "tonumber" -> new Signature(1, 1, Type.NUMBER);
            case "index" -> new Signature(2, 2, Type.NUMBER);
            case "min", "max" -> new Signature(1, ANY, Type.NUMBER);
            case "alltrue", "anytrue", "tobool", "fileexists" -> new Signature(1, 1, Type.BOOL);
            case "startswith", "endswith", "strcontains", "contains" -> new Signature(2, 2, Type.BOOL);
            case "compact", "sort" -> new Signature(1, 1, Type.listOf(Type.STRING));
            case "split" -> new Signature(2, 2, Type.listOf(Type.STRING));
            case "formatlist" -> new Signature(1, ANY, Type.listOf(Type.STRING));
            case "range" -> new Signature(1, 3, Type.listOf(Type.NUMBER));
            case "tolist", "distinct" -> new Signature(1, 1, Type.listOf(Type.UNDECIDED));
            case "regexall" -> new Signature(2, 2, Type.listOf(Type.UNDECIDED));
            case "tomap" -> new Signature(1, 1, Type.mapOf(Type.UNDECIDED));
            case "toset" -> new Signature(1, 1, Type.setOf(Type.UNDECIDED));
            case "fileset" -> new Signature(2, 2, Type.setOf(Type.STRING));
            case "setsubtract" -> new Signature(2, 2, Type.setOf(Type.UNDECIDED));
            case "setunion", "setintersection" -> new Signature(1, ANY, Type.setOf(Type.UNDECIDED));
            case "flatten",
                    "reverse",
                    "one",
                    "keys",
                    "values",
                    "jsondecode",
                    "yamldecode",
                    "csvdecode",
                    "sensitive",
                    "nonsensitive" -> new Signature(1, 1, Type.UNDECIDED);
            case "element", "zipmap", "regex", "templatefile", "templatestring" -> new Signature(2, 2, Type.UNDECIDED);
            case "lookup" -> new Signature(2, 3, Type.UNDECIDED);
            case "slice" -> new Signature(3, 3, Type.UNDECIDED);
            case "concat", "coalesce", "coalescelist" -> new Signature(1, ANY, Type.UNDECIDED);
            case "setproduct" -> new Signature(2, ANY, Type.UNDECIDED);
            default -> new Signature(0, ANY, Type.UNDECIDED);
        };
    }
}
