# expected.jsonl holds what Terraform makes of each case; docs/architecture.md has the command.

variable "settings" {
  type = object({
    port  = optional(number, 8080)
    names = optional(set(string), ["b", "a"])
    tls   = optional(object({ on = optional(bool, true) }), {})
    note  = optional(string)
  })
  default = {}
}

variable "count_as_text" {
  type    = number
  default = "12"
}

locals {
  hosts = [{ name = "a", ports = [1, 2] }, { name = "b", ports = [3] }]
  tags  = { env = "prod", "team name" = "ops" }

  cases = [
    # Operators
    1 + 2 * 3 - 4 / 8,
    -7 % 3,
    "3" + 4,
    1e3,
    0.1 + 0.2,
    !true || 1 < 2 && 2 >= 2,
    1 == "1",
    [1, "a"] == [1, "a"],
    { a = 1 } != { a = 2 },
    null == null,
    true ? "a" : false ? "b" : "c",
    "true" ? 1 : 2,
    true ? 1 : "b",
    false ? "a" : true,

    # Traversals
    local.hosts[1].ports[0],
    local.hosts.0.name,
    local.hosts[*].name,
    local.hosts[*].ports[0],
    local.hosts.*.ports[0],
    local.tags["team name"],
    local.tags[*].env,
    null[*],
    local.hosts["1"].name,
    var.settings,
    var.count_as_text,
    path.module,
    path.root,

    # for
    [for i, host in local.hosts : "${i}:${host.name}"],
    [for key, value in local.tags : key if value != "ops"],
    { for host in local.hosts : host.name => length(host.ports) },
    { for word in ["ab", "ac", "b"] : substr(word, 0, 1) => word... },
    [for key, value in toset(["z", "y"]) : "${key}${value}"],
    { (local.tags.env) = 1, "b" : 2, 3 = 4 },

    # Templates
    "a\tb\n\"c\" \\ \u00e9 \U0001F600",
    "$${x} %%{y} $ % $$ %% $$${z}",
    "${1}",
    "${1}${true}",
    "a ${~"b"~} c",
    "%{if 1 < 2}yes%{else}no%{endif}",
    "%{for i, n in [5, 6]}${i}=${n} %{endfor}",
    "${"${"deep"}"}",
    <<-EOT
      two
        four

      ${local.tags.env} \n
    EOT
    ,
    <<-EOT
      a
${"b"}
      c
    EOT
    ,
    <<EOT
  kept
  %{~for n in [1, 2]~}
  line ${n}
  %{~endfor~}
  EOT
    ,
    <<-EOT
      %{if true~}
      on
      %{endif~}
      end
    EOT
    ,
    templatefile("${path.module}/greeting.tftpl", { name = "x", ports = [80, 443], secure = false }),

    # Strings
    format("%s-%03d-%5s|%-5s|%q %%", "a", 7, "b", "c", "d\"e"),
    format("%.2f %x %o %b %t %+d", 3.14159, 255, 8, 5, true, 3),
    format("%[2]s %[1]s %v %v", "a", "b", [1, "x"]),
    format("%v %#v %.2s", { a = 1 }, "s", "hello"),
    formatlist("%s=%s", ["a", "b"], "x"),
    formatlist("%s", []),
    join(", ", ["a", 1, true]),
    join("-", ["a"], ["b"]),
    split(",", "a,,b"),
    split(",", ""),
    split("", "ab"),
    replace("a.b.c", ".", "/"),
    replace("abc123", "/([a-z]+)(\\d+)/", "$2-$1"),
    replace("a b", "/(?P<w>\\w)/", "<$${w}>"),
    replace("abc", "/x*/", "-"),
    replace("a/b", "/", "_"),
    regex("[a-z]+", "12ab3"),
    regex("(\\d)(\\d)", "x12"),
    regex("(?P<a>\\d)", "x12"),
    regexall("\\d", "a1b2"),
    indent(2, "a\nb\n"),
    [lower("ÀB"), upper("àb"), title("hello wide-world_x")],
    [trimspace(" a \n"), chomp("a\n\n"), trim("?!a!", "!?")],
    [trimprefix("aab", "a"), trimsuffix("abb", "b"), trimsuffix("a", "x")],
    [substr("hello", 1, 3), substr("hello", -3, -1), substr("hello", 2, 99)],
    [strrev("abc"), startswith("abc", "ab"), endswith("abc", "b"), strcontains("abc", "b")],
    [length("héllo"), length([1]), length(local.tags), length("")],

    # Collections
    concat(["a"], [], ["b", "c"]),
    compact(["a", "", null, "b"]),
    flatten([["a", ["b"]], [], "c"]),
    distinct(["b", "a", "b"]),
    sort(["b", "10", "9", "A"]),
    reverse([1, 2, 3]),
    slice(["a", "b", "c"], 1, 3),
    element(["a", "b"], 5),
    [one([]), one(["a"])],
    [index(["a", "b"], "b"), contains(["a"], "a"), contains([1], "1")],
    [range(3), range(1, 7, 2), range(3, 0), range(0)],
    [alltrue([]), alltrue([true, "false"]), anytrue([false, true])],
    [coalesce("", null, "a"), coalescelist([], ["b"])],
    [keys(local.tags), values(local.tags)],
    [lookup(local.tags, "env", "x"), lookup(local.tags, "nope", "x")],
    merge({ a = 1, b = 2 }, null, { b = 3 }),
    merge([{ a = 1 }, { b = 2 }]...),
    zipmap(["a", "b"], [1, 2]),
    [toset(["b", "a", "b"]), toset([10, 9]), tolist(["x"]), tomap({ a = "b" })],
    tolist(["a", 1, true]),
    [setunion(["a"], ["b", "a"]), setsubtract(["a", "b"], ["a"]), setintersection(["a", "b"], ["b"])],
    setproduct(["a", "b"], ["x", "y"]),
    [try(local.tags.nope, local.hosts[9], "fallback"), can(local.tags.env), can(tonumber("x"))],

    # Numbers, networks and types
    [abs(-2), ceil(1.2), floor(-1.2), min(3, 1), max([1, 5]...), sum([1, 2.5])],
    [tostring(1.50), tonumber("07"), tobool("true"), tostring(null)],
    [cidrhost("10.0.0.0/24", 5), cidrhost("10.0.0.0/24", -2), cidrnetmask("10.0.0.0/12")],
    cidrsubnet("10.1.0.0/16", 4, 15),
    nonsensitive(upper("a")),

    # Encodings and files
    jsonencode({ b = [1, null, true], a = "<\"\n>" }),
    jsondecode("{\"a\": [1.5, \"\\u0041\"]}"),
    yamlencode({ a = [1, { b = "c" }], d = { e = [] }, f = null }),
    [base64encode("é"), base64decode("w6k="), urlencode("a b/c*~é")],
    [md5("a"), sha1("a"), sha256("a")],
    [basename("a/b/c.sh"), basename("a/b/"), dirname("a/b/c.sh"), dirname("c.sh"), dirname("/c")],
    [file("greeting.tftpl"), fileexists("${path.module}/greeting.tftpl")],
  ]
}
