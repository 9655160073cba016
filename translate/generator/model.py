"""What the YAML files say, checked and ready to render."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

PREFIX = "gpurtc"
STREAM_TYPE = "gpurtcStream"
VERSION_SUFFIX = re.compile(r"_v\d$")


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str
    default: str = ""  # For C++ callers.


@dataclass(frozen=True)
class Call:
    """One behaviour of the core, written by hand in translate/calls/."""

    name: str
    parameters: list[Parameter]
    needs: str
    not_null: list[str]
    quiet: bool  # It neither sets nor logs an error.


@dataclass(frozen=True)
class Function:
    """An exported symbol, which forwards to a call."""

    name: str
    parameters: list[Parameter]
    call: Call
    arguments: list[str]  # C expressions, one for each of the call's parameters.
    doc: str = ""
    errors: tuple[tuple[str, int], ...] = ()  # Codes that differ in this function.
    # Set unless it returns a code: a C type, which the call stores in `result`.
    returns: str = ""
    otherwise: str = ""  # What it then returns for a failure.
    requires: tuple[str, ...] = ()  # C conditions on the arguments, which this vendor adds to the call's.
    refuses: tuple[tuple[str, str], ...] = ()  # A C expression, and a flag in it that is not supported.
    before: str = ""  # C statements around the call, for a struct that it fills in another layout.
    after: str = ""
    declared: bool = True
    in_archive: str = ""  # The shared library's symbol that the static library calls, if not this one.
    plain_name: str = ""  # The macro that expands to it.
    plain_name_macro: str = ""  # If set, only programs that define this macro get that one.
    family: str = ""  # What the list of calls names in place of it and its other types and forms.
    per_thread: bool = False  # The null stream is the thread's own.
    per_thread_twin: str = ""


@dataclass(frozen=True)
class Code:
    name: str
    value: int
    meanings: list[str]  # The unified errors that become this code.
    description: str


@dataclass(frozen=True)
class Result:
    type: str
    tag: str
    codes: list[Code]
    is_borrowed: bool = False  # Another library's header defines it.


@dataclass(frozen=True)
class Enumerator:
    name: str
    value: str
    meaning: str = ""  # The constant of the core that it is translated to.
    doc: str = ""
    is_refused: bool = False  # A function that is given it reports it as unsupported.
    acts_as: str = ""  # The enumerator that takes its place in an argument.


@dataclass(frozen=True)
class Enum:
    name: str
    tag: str
    values: list[Enumerator]
    partial: bool = False  # The vendors have more values, which the core ignores.
    decodes_to: str = ""  # The driver's C++ enum with the same members.
    unknown_is: str = ""  # The error for a number that is none of the values.
    prefix: str = ""
    guard: str = ""  # The macro that lets several vendors' headers define it.

    @property
    def is_translated(self) -> bool:
        return any(value.meaning for value in self.values)


@dataclass(frozen=True)
class Field:
    declaration: str
    name: str
    # Device attributes or constants: one, or one for each element of an array.
    sources: list[str]


@dataclass(frozen=True)
class Struct:
    name: str
    tag: str
    keyword: str  # "struct" or "union".
    guard: str  # Set if another header may define it too.
    fields: list[Field]
    in_arrays: bool = False

    @property
    def holds_attributes(self) -> bool:
        return any(field.sources for field in self.fields)


@dataclass(frozen=True)
class EntryPoint:
    """What GetProcAddress returns for `name`, from a version on."""

    name: str
    since: int
    per_thread: bool
    symbol: str


@dataclass(frozen=True)
class Wrapper:
    """A further header, which by default only includes the library's main one."""

    guards: list[str]
    appendix: str = ""
    stands_alone: bool = False  # It does not include the main header.
    only_macros: str = ""  # A pattern. The header defines these macros, and includes nothing.
    # "versioned": it has a pointer type for each entry point. "plain": also a name without the version for each.
    function_types: str = ""
    declares: str = ""  # A pattern. The names that contain it are declared here, and not in the main header.
    includes: tuple[str, ...] = ()  # Other wrappers that it needs.


@dataclass(frozen=True)
class Header:
    name: str
    guards: list[str]
    includes: list[str]
    # Built-in headers that it includes, with the types that it takes from each. The library needs only their names.
    element_headers: dict[str, list[str]]
    doc: str
    wrappers: dict[str, Wrapper]
    preamble: str
    appendix: list[str]
    before_guards: str  # In each of its headers.
    on_each_include: str  # After the guards.

    @property
    def names(self) -> list[str]:
        return [self.name, *self.wrappers]


@dataclass(frozen=True, eq=False)
class Library:
    name: str
    id: str  # Tells apart the generations of a library: "cudart", "cuda12_cudart".
    source: str
    api: str
    dialect: str  # The SDK whose folder holds its file.
    profile: str
    group: str  # The group of calls that it uses beside the core's own, if any.
    files: list[str]  # The soname, then the links to it.
    ambiguous_files: list[str]  # Links whose names mean another library in another SDK.
    archive: str  # The static library's file, if there is one.
    defers_to: str  # The call that may find a vendor's own function, to run in the place of each of ours.
    embedded: list[Library]  # It exports their functions too.
    quirks: list[str]
    header: Header
    result: Result
    macros: dict[str, str]
    views: dict[str, str]  # Each turns the struct at `p` into one of the core's.
    conversions: dict[str, str]  # Macros of C, with their parameters, that turn one number into another.
    link_options: dict[str, str]  # A glob, and the constant for its meaning.
    enums: list[Enum]
    types: dict[str, str]
    structs: list[Struct]
    functions: list[Function]
    refused: list[str]  # Exported names that only report being unsupported.
    entry_points: list[EntryPoint]
    per_thread_macro: str
    assertions: list[tuple[str, str]]  # Pairs of C expressions that must be equal.
    symbol_versions: dict[str, list[str]]  # The first takes all unlisted symbols.

    @property
    def soname(self) -> str:
        return self.files[0]

    @property
    def symbols(self) -> list[str]:
        own = [function.name for function in self.functions] + self.refused
        return own + [symbol for library in self.embedded for symbol in library.symbols]


@dataclass(frozen=True)
class Sdk:
    name: str
    api: str
    is_default: bool
    commands: list[str]  # The names of its compiler.
    libraries: list[Library]
    monitors: list[str]  # Its commands that list the devices, such as nvidia-smi.


@dataclass(frozen=True)
class Error:
    name: str
    value: int
    group: str
    description: str


@dataclass(frozen=True)
class Core:
    """What the unified API's file defines for all the others."""

    errors: dict[str, Error]
    attributes: list[str]
    calls: dict[str, Call]
    includes: list[str]  # The headers of the enums that its own decode to.
    public_enums: list[Enum]
    private_enums: list[Enum]
    private_structs: list[Struct]
    # The calls of each library family, such as BLAS. Each has generated files of its own.
    groups: dict[str, Core]

    def with_group(self, name: str) -> Core:
        group = self.groups[name]
        return replace(
            self,
            calls=self.calls | group.calls,
            private_enums=self.private_enums + group.private_enums,
            private_structs=self.private_structs + group.private_structs,
        )

    @property
    def quirks(self) -> list[str]:
        return [field.name for s in self.private_structs if s.name == f"{PREFIX}Quirks" for field in s.fields]


def all_libraries(sdks: list[Sdk]) -> list[Library]:
    """Each once, though SDKs may share one."""
    return list(dict.fromkeys(library for sdk in sdks for library in sdk.libraries))


def cxx_constant(name: str) -> str:
    """Turns THREAD_LOCAL into kThreadLocal."""
    return "k" + name.title().replace("_", "")


def error_constant(name: str) -> str:
    return "GPURTC_SUCCESS" if name == "success" else f"GPURTC_ERROR_{name.upper()}"


def attribute_constant(name: str) -> str:
    return f"GPURTC_DEVICE_{name.upper()}"
