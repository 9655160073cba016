"""Whether an instruction is refused for exactly the architectures that lack it, and at the vendor's stage."""
import itertools
import re
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parent))
from drive import LIBRARIES, Device, Failure, try_load  # noqa: E402
from check_kernels import compile_case  # noqa: E402

ARCHITECTURES = "50 52 53 60 61 62 70 72 75 80 86 89 90 90a 100 100f 120 121a".split()
PTXAS = Path("/usr/local/cuda/bin/ptxas")
OLDEST_OF_PTXAS = 75
INVALID_PTX = 218
HEAD_LINES = 4
REGISTER = dict(zip("phrlfdnmFDHBEq", "phrlrlrlrlrrrq"))
LETTER = re.compile(r"(?<![.%\w])([phrlfdnmFDHBEq])\b(?:\*(\d))?")


def instructions() -> Iterator[tuple[str, str]]:
    """Each instruction with its heading."""
    for section in (Path(__file__).parent / "architectures.txt").read_text().split("\n== ")[1:]:
        heading, *lines = section.splitlines()
        for line in lines:
            parts = [part.split(",") if i % 2 else [part] for i, part in enumerate(re.split("<(.*?)>", line))]
            yield from ((heading, "".join(choice)) for choice in itertools.product(*parts))


def is_under(heading: str, architecture: str) -> bool:
    if heading == "variants":
        return not architecture.isdigit()
    number = int(architecture.rstrip("af"))
    return number >= int(heading[:-1]) if heading.endswith("+") else number <= int(heading[:-1])


def module_of(architecture: str, forms: list[str]) -> str:
    """Has one instruction on each line after the head, in a function that no kernel calls."""
    def spell(form: str) -> str:
        opcode, _, operands = form.partition(" ")
        operands = LETTER.sub(lambda m: ", ".join(f"{REGISTER[m[1]]}{i}" for i in range(int(m[2] or 1))), operands)
        return f"{{ {'.reg .b128 q<1>;' if 'b128' in opcode else ''} {opcode} {operands}; }}\n"

    return (f".version 8.8\n.target sm_{architecture}\n.address_size 64\n"
            ".func unused() { .reg .pred p<8>; .reg .b16 h<8>; .reg .b32 r<8>; .reg .b64 l<8>;\n" +
            "".join(map(spell, forms)) + "}\n")


def compiled(body: str, *options: str) -> bytes:
    source = f'extern "C" __global__ void test() {{ {body} }}'
    return compile_case("nvrtc", LIBRARIES, SimpleNamespace(name="test", source=source, options=list(options)), [])


class ArchitecturesTest(unittest.TestCase):
    def setUp(self) -> None:
        self.device = Device("nvrtc", LIBRARIES)

    def log_of(self, architecture: str, forms: list[str]) -> str:
        return try_load(self.device, module_of(architecture, forms))[2]

    def test_a_module_may_use_all_that_its_target_has(self) -> None:
        for architecture in ARCHITECTURES:
            forms = [form for heading, form in instructions() if is_under(heading, architecture)]
            self.assertNotRegex(self.log_of(architecture, forms), r"line \d+", architecture)

    def test_a_module_may_use_nothing_that_came_after_its_target(self) -> None:
        accepted = []
        for heading, form in instructions():
            lacking = [each for each in ARCHITECTURES if not is_under(heading, each)]
            if lacking and not heading.endswith("-") and "supported only on" not in self.log_of(lacking[-1], [form]):
                accepted.append(f"{form} on sm_{lacking[-1]}")
        self.assertEqual(accepted, [])

    def test_inline_assembly_is_refused_when_it_is_assembled(self) -> None:
        copy = 'asm volatile("cp.async.wait_all;");'
        with self.assertRaisesRegex(Failure, "'cp.async.wait_all' is supported only on sm_80 and later, not on sm_75"):
            compiled(copy, "-arch=sm_75")
        status, _, log = try_load(self.device, compiled(copy, "-arch=compute_75"))
        self.assertEqual(status, INVALID_PTX)
        self.assertIn("'cp.async.wait_all' is supported only on sm_80", log)
        self.assertEqual(try_load(self.device, compiled(copy, "-arch=compute_80"))[0], 0)

    @unittest.skipUnless(PTXAS.exists(), f"there is no {PTXAS}")
    def test_the_headings_are_nvidias(self) -> None:
        headings, forms = zip(*instructions())
        for architecture in ARCHITECTURES[ARCHITECTURES.index(str(OLDEST_OF_PTXAS)):]:
            with self.subTest(architecture), tempfile.TemporaryDirectory() as folder:
                Path(folder, "all.ptx").write_text(module_of(architecture, list(forms)))
                log = subprocess.run([PTXAS, f"-arch=sm_{architecture}", "all.ptx"], cwd=folder, capture_output=True,
                                     text=True).stderr
                refused = {forms[int(line) - HEAD_LINES - 1] for line in re.findall(r"line (\d+); error", log)}
                self.assertEqual(refused, {form for heading, form in zip(headings, forms)
                                           if not is_under(heading, architecture)})
