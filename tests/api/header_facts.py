"""What a header says of each name that one of our libraries describes: its value, layout, signature or symbol."""
import re
import subprocess

CLANG = ["clang-22", "-w", "-ferror-limit=0", "-D__HIP_PLATFORM_AMD__"]
MISSING = "undeclared"
# Fields that only fill a gap, and whose names a program has no use for.
PADDING = re.compile(r"alignment|pad|_*[rR]eserved\w*")
# The vendors keep some of what our main headers declare in these.
DECLARING = re.compile(r"[pP]rofiler|deprecated|library_types|Config")
PUBLIC_NAME = re.compile(r"\b(?:(?:make_|PFN_)?(?:cuda|cu|hip)[A-Z_]\w*|CU[a-zA-Z_]\w+|HIP[a-z_]\w+)\b")
# The vendors declare these only for C++.
NOT_IN_C = re.compile(r"hip(Ext|Hcc)ModuleLaunchKernel|cublas(Hgemm|[HT]S[HST]gemv).*")


def numbers(library):
    """C expressions whose values are part of the ABI."""
    yield from (f"(int){code.name}" for code in library.result.codes)
    yield from (value.name for enum in library.enums for value in enum.values)
    yield from (f"sizeof({name})" if value.startswith('"') else name for name, value in library.macros.items()
                if value and "(" not in name and not re.fullmatch(r"\w*[a-z]\w*_(v\d|R\d+)|\w+R\d+", value)
                and value not in library.symbols)
    yield from (f"sizeof({name})" for name, definition in library.types.items()
                if name[0] != "_" and ("*" in definition or not definition.startswith(("struct", "union"))))
    yield from (f"sizeof({enum.name})" for enum in library.enums if enum.name[0] != "_")
    for struct in library.structs:
        yield f"sizeof({struct.name})"
        for field in (field for field in struct.fields if not PADDING.fullmatch(field.name)):
            if " : " not in field.declaration:
                yield f"__builtin_offsetof({struct.name}, {field.name})"
                yield f"sizeof((({struct.name}*)0)->{field.name})"


def functions(library):
    """The names by which a program calls the library. Those with an underscore are for compilers."""
    declared = [function for function in library.functions if function.declared and function.name[0] != "_"]
    names = {function.plain_name or function.name for function in declared}
    return sorted(name for name in names if not NOT_IN_C.fullmatch(name))


def _includes(header):
    """Includes the headers that declare something, where they exist, and numbers the next line 0."""
    names = [header.name, *(name for name, wrapper in header.wrappers.items()
                            if wrapper.declares or DECLARING.search(name))]
    return "".join(f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in names) + "#line 0"


def _compile(language, header, flags, lines):
    """The IR of those lines that compile, and the indices of the others."""
    def run(kept, *options):
        source = "\n".join([_includes(header), *kept])
        return subprocess.run([*CLANG, f"-x{language}", *flags, *options, "-"], input=source, capture_output=True,
                              text=True)

    errors = run(lines, "-fsyntax-only").stderr
    failed = {int(line) for line in re.findall(r"(?m)^<stdin>:(\d+):\d+: error", errors)}
    done = run((line for i, line in enumerate(lines) if i not in failed), "-S", "-emit-llvm", "-o-")
    if done.returncode != 0:
        raise AssertionError(done.stderr)
    return done.stdout, failed


def _values(expressions, header, flags):
    ir, failed = _compile("c++", header, flags, [f"long long fact{i} = (long long)({e});"
                                                 for i, e in enumerate(expressions)])
    values = dict(re.findall(r"(?m)^@fact(\d+) = .*?global i64 (-?\d+)", ir))
    return {e: MISSING if i in failed else values[str(i)] for i, e in enumerate(expressions)}


def _signatures(names, header, flags):
    """In C, which has no overloads. An overloadable function's mangled name spells out a type with no typedefs."""
    ir, failed = _compile("c", header, ["-std=c23", *flags], [
        f"void* symbol{i} = (void*){name}; __attribute__((overloadable)) void type{i}(typeof({name})* f) {{}}"
        for i, name in enumerate(names)])
    symbols = dict(re.findall(r'(?m)^@symbol(\d+) = .*?global ptr @"?(?:\\01)?(\w+)', ir))
    mangled = "\n".join(re.findall(r"@(_Z\d+type\w*)", ir))
    demangled = subprocess.run(["c++filt"], input=mangled, capture_output=True, text=True, check=True).stdout
    types = dict(re.findall(r"type(\d+)(\(.*\))", demangled))
    return {name: MISSING if i in failed else symbols[str(i)] + types[str(i)] for i, name in enumerate(names)}


def facts(library, flags):
    """Maps each fact to what the header that `flags` find makes of it."""
    header = library.header
    return _values(list(numbers(library)), header, flags) | _signatures(functions(library), header, flags)


def differences(library, our_flags, their_flags):
    """Each fact on which the two headers disagree, with ours and theirs."""
    ours, theirs = (facts(library, flags) for flags in (our_flags, their_flags))
    return {fact: (ours[fact], theirs[fact]) for fact in ours if ours[fact] != theirs[fact]}


def _run(language: str, names: list[str], flags: list[str], *options: str) -> str:
    source = "".join(f"#include <{name}>\n" for name in names)
    command = [*CLANG, f"-x{language}", *flags, *options, "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout


def public_names(names: list[str], flags: list[str]) -> set[str]:
    """The macros, types, enumerators, functions and templates that these headers give a C++ program."""
    text = re.sub(r'"[^"\n]*"', "", _run("c++", names, flags, "-E", "-P", "-dD"))
    removed = set(re.findall(r"(?m)^#undef (\w+)", text))
    text = re.sub(r"(?m)^#undef .*", "", text)
    kept = set(re.findall(r"(?m)^#define (\w+)", _run("c++", names, flags, "-E", "-dM")))
    return set(PUBLIC_NAME.findall(text)) - (removed - kept)


def member_offsets(names: list[str], flags: list[str]) -> dict[str, str]:
    """The offset of each member of each public struct, at any depth: {"cudaResourceDesc.res.linear.devPtr": "8"}."""
    dump = _run("c", names, flags, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
    offsets = {}
    for record in dump.split("*** Dumping AST Record Layout")[1:]:
        path: list[str] = []
        for offset, indent, declaration in re.findall(r"(?m)^ *([\d:-]+) \| ( *)(.*)$", record):
            # An anonymous member's line ends in a space.
            path[len(indent) // 2:] = [declaration.rpartition(" ")[2]]
            if PUBLIC_NAME.fullmatch(path[0]) and path[-1] and not any(map(PADDING.fullmatch, path)):
                offsets[".".join(filter(None, path))] = offset
    return offsets
