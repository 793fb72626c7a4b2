# Turns rustdoc's JSON for a release into Rust that uses every public item as it was declared, a
# line for each. The compiler then judges what is a break: a more general signature is none.

.index as $index | .paths as $paths |

def item: $index[tostring];
def kind: if type == "object" then keys[0] else . end;
def unknown: error("uses.jq cannot write \(tojson)");
def enclosed($open; $close): if length > 0 then $open + join(", ") + $close else "" end;
def is_open: any(.attrs[]; . == "non_exhaustive");

# Each item below a module, with the path by which it is public.
def exports($parent):
  .inner.module.items[] | item
  | (if .inner.use then .inner.use as $use | $use.id | item // ($use | unknown) | .name = $use.name else . end)
  | "\($parent)::\(.name)" as $path
  | (.path = $path), (select(.inner.module) | exports($path));

[.root | item | exports("crownhead")] as $exports |
($exports | map({key: (.id | tostring), value: .path}) | from_entries) as $public |

# Other crates' items are listed where they are defined, and are public one module below the root.
def path_of:
  $public[.id | tostring] // ($paths[.id | tostring].path
    | [(.[0] | sub("^(core|alloc)$"; "std") | sub("_core$"; ""))] + .[1:-1][:1] + .[-1:] | join("::"));

# A type, a path, a bound or a generic argument.
def rust:
  def arguments:
    if . == null then ""
    elif .parenthesized then .parenthesized
      | "(\(.inputs | map(rust) | join(", ")))" + (.output | if . then " -> \(rust)" else "" end)
    else .angle_bracketed
      | (.args | map(rust)) + (.constraints | map("\(.name) = \(.binding.equality | rust)"))
      | enclosed("<"; ">")
    end;
  if type == "string" then .
  elif has("id") then path_of + (.args | arguments)
  else kind as $kind | .[$kind] |
    if $kind | IN("primitive", "generic", "lifetime", "outlives", "param", "type", "resolved_path") then rust
    elif $kind == "borrowed_ref" then "&\(.lifetime // "'_") \(if .is_mutable then "mut " else "" end)\(.type | rust)"
    elif $kind == "tuple" then "(\(map(rust + ",") | join(" ")))"
    elif $kind == "slice" then "[\(rust)]"
    elif $kind == "array" then "[\(.type | rust); \(.len)]"
    elif $kind == "impl_trait" then "impl " + (map(rust) | join(" + "))
    elif $kind == "dyn_trait" then "(dyn \([(.traits[].trait | rust), .lifetime // empty] | join(" + ")))"
    elif $kind == "trait_bound" then (if .modifier == "maybe" then "?" else "" end) + (.trait | rust)
    elif $kind == "use" then "use<\(map(rust) | join(", "))>"
    elif $kind == "qualified_path" then "<\(.self_type | rust) as \(.trait | rust)>::\(.name)"
    elif $kind == "function_pointer" then "fn" + ({parenthesized: (.sig | .inputs |= map(.[1]))} | arguments)
    else {($kind): .} | unknown
    end
  end;

def bounds: map(rust) | join(" + ");

# These two take a list of generics: those of an impl, and those of a function in it.
def parameters($more):
  $more + (map(.params[] | select(.kind.type.is_synthetic | not)
    | "\(.name): \(.kind | .type.bounds // .lifetime.outlives // unknown | bounds)"))
  | sort_by(startswith("'") | not) | enclosed("<"; ">");
def conditions:
  map(.where_predicates[] | .bound_predicate // unknown | "\(.type | rust): \(.bounds | bounds)")
  | enclosed(" where "; "");

# A function with the same signature that calls this one. Without `self`, its lifetime needs a name.
def call($path; $outer):
  .inner.function | ($outer + [.generics]) as $generics
  | (.sig.inputs[0] | .[0] == "self" and (.[1].borrowed_ref | . and .lifetime == null)) as $borrows
  | def tied: if $borrows then gsub("'_"; "'this") else . end;
    (.sig.inputs | to_entries) as $inputs
  | (if .header.is_const then "const " else "" end)
  + "fn f\($generics | parameters(["'this" | select($borrows)]))("
  + ($inputs | map(.key as $n | "a\($n): \(.value[1] | rust | if $n == 0 then tied else . end)") | join(", "))
  + ") -> \(.sig.output // "()" | rust | tied)\($generics | conditions)"
  + " { \($path)(\($inputs | map("a\(.key)") | join(", "))) }";

def constant($path): "const C: \(.inner | (.constant // .assoc_const).type | rust) = \($path);";

# Traits that the compiler implements, and that stable Rust cannot name.
def is_unstable: .path | IN("Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin");

def implementation:
  (.for | rust) as $type | [.generics] as $generics
  | if .trait == null then
      .items[] | item | "<\($type)>::\(.name)" as $path
      | if .inner.function then call($path; $generics) else constant($path) end
    elif .blanket_impl or .is_negative or (.trait | is_unstable) then empty
    else
      [.items[] | item | select(.inner.assoc_type) | {name, binding: {equality: .inner.assoc_type.type}}] as $types
      | (.trait | .args.angle_bracketed |= {args: (.args // []), constraints: $types} | rust) as $trait
      | "fn f\($generics | parameters(["'any"]))(x: \($type)) -> impl \($trait)\($generics | conditions) { x }"
      | gsub("'_"; "'any")
    end
  | gsub("\\bSelf\\b"; $type);

# A match arm that takes a struct or a variant apart. Without `..`, a new field would break it.
def arm($path):
  (.inner | .struct // .variant | .kind) as $shape
  | if $shape | type == "string" then "\($path) \(if is_open then "{ .. } " else "" end)=> {}"
    else ($shape | .plain // .struct // {fields: .tuple, has_stripped_fields: any(.tuple[]; . == null)}) as $body
      | [$body.fields[] | values | item] as $fields
      | [($fields[] | "\(.name): f\(.name)"), (select(is_open or $body.has_stripped_fields) | "..")] as $patterns
      | "\($path) { \($patterns | join(", ")) } => { "
      + ($fields | map("let _: \(.inner.struct_field | rust) = f\(.name); ") | join("")) + "}"
    end;

def taken_apart:
  .path as $path | (.inner | .struct // .enum | .generics) as $generics
  | if .inner.struct then [arm($path)]
    else [(.inner.enum.variants[] | item | arm("\($path)::\(.name)")), (select(is_open) | "_ => {}")]
    end
  | "fn f\([$generics] | parameters([]))(x: \($path)\($generics.params | map(.name) | enclosed("<"; ">")))"
  + "\([$generics] | conditions) { match x { \(join(" ")) } }";

# A trait is implemented with only what it then required, and each of its methods is called.
def trait:
  .path as $path | .inner.trait | [.items[] | item | if .inner.function then . else unknown end] as $methods
  | ($methods | map(select(.inner.function.has_body | not) | .name as $name | .inner.function
      | "fn \($name)\([.generics] | parameters([]))("
      + (.sig.inputs | map("\(.[0]): \(.[1] | rust)") | join(", "))
      + ") -> \(.sig.output // "()" | rust)\([.generics] | conditions) { loop {} }")) as $required
  | "struct Own<T>(T); impl<T> \($path) for Own<T> where Self: \(.bounds | bounds) { \($required | join(" ")) }",
    (select(.is_dyn_compatible) | "fn f(_: &dyn \($path)) {}"),
    ({params: [{name: "Own", kind: {type: {bounds: [$path]}}}], where_predicates: []} as $own
      | $methods[] | call("Own::\(.name)"; [$own]) | gsub("\\bSelf\\b"; "Own"));

def uses:
  .path as $path | (.inner | kind) as $kind
  | "use \($path);",
    if $kind == "module" or $kind == "type_alias" then empty
    elif $kind == "function" then call($path; [])
    elif $kind == "constant" then constant($path)
    elif $kind == "trait" then trait
    elif $kind == "struct" or $kind == "enum" then taken_apart, (.inner[$kind].impls[] | item.inner.impl | implementation)
    else unknown
    end;

# The samples in some Markdown, each as a closure so that it may end in a result. They may need any
# feature, so they are written only when the manual is given.
def samples($languages):
  scan("(?:^|\n)```([^\n]*)\n((?:.*\n)*?)```")
  | select(.[0] | IN($languages[])) | .[1]
  | "fn f() { let _ = || {\n\(split("\n") | map(sub("^ *#( |$)"; "")) | join("\n"))}; }";

($exports[] | uses),
($ARGS.named.manual | values | samples(["rust"]), ($index[].docs | values | samples(["", "rust", "no_run"])))
| "const _: () = { \(.) };"
