"""A vendor that gpurtc has never heard of, added with YAML alone: the files in acme/."""
import shutil
import subprocess
import unittest
from pathlib import Path

from tests.api.sdk import PREFIX, SCRATCH, run
from translate.generator.main import generate, list_for_bazel

ACME = Path("tests/api/acme")


def add_acme(data: Path, edit: str = "") -> Path:
    """Copies the installed mappings, adds Acme's files and returns the list of SDKs."""
    mappings = data / "mappings"
    shutil.copytree(PREFIX / "share/gpurtc/mappings", mappings, copy_function=shutil.copyfile)
    for folder in (mappings, *mappings.rglob("*/")):
        folder.chmod(0o755)
    for folder in ("apis", "devices"):
        shutil.copytree(ACME / folder, mappings / folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    with (mappings / "apis/acme/acme.yaml").open("a") as driver:
        driver.write(edit)
    index = mappings / "apis/sdks.yaml"
    index.write_text(index.read_text().partition("sdks:")[0] + "sdks:\n  acme-1: {title: Acme, api: acme, "
                     "folder: acme, libraries: [acme/acmertc.yaml, acme/acme.yaml]}\n")
    return index


def build_libraries(index: Path, output: Path) -> list[subprocess.CompletedProcess[str]]:
    """Generates Acme's two libraries, and links them to the installed core."""
    generated = output / "translate"
    for name, text in generate(index).items():
        (generated / name).parent.mkdir(parents=True, exist_ok=True)
        (generated / name).write_text(text)
    return [
        run("clang-22", "-shared", "-fPIC", "-fuse-ld=lld-22", generated / f"generated/{name}.c",
            "-o", output / f"lib{name}.so",
            "-I.", f"-I{output}", f"-I{generated}/include", f"-I{generated}/sdk/include",
            f"-Wl,--version-script={generated}/generated/{name}.lds", f"-L{PREFIX}/lib", "-lgpurtc",
            f"-Wl,-rpath,{PREFIX}/lib", check=False)
        for name in ("acmertc", "acme")
    ]


class NewVendorTest(unittest.TestCase):
    def test_a_program_compiles_and_runs_a_kernel(self) -> None:
        data = SCRATCH / "working"
        index = add_acme(data)
        self.assertIn("path = 'sdk/lib/libacme.so'", list_for_bazel(index)["libraries.bzl"])
        for done in build_libraries(index, data):
            self.assertEqual(done.returncode, 0, done.stderr)
        run("gcc", ACME / "program.c", "-o", data / "program", f"-I{data}/translate/sdk/include", f"-L{data}",
            "-lacmertc", "-lacme")
        done = run(data / "program", LD_LIBRARY_PATH=str(data), GPURTC_DATA_DIR=str(data))
        self.assertEqual(done.stdout.splitlines(),
                         ["without SCALE: 77", "Acme Anvil: 764", "512 threads: ACME_ERROR_INVALID_VALUE"])

    def test_numbers_and_layouts_that_the_core_would_misread_fail_the_build(self) -> None:
        data = SCRATCH / "broken"
        index = add_acme(data, """
macros: {AC_STREAM_LEGACY: [((ACstream)0x7), GPURTC_STREAM_LEGACY]}
enums: {ACstreamCaptureMode: {values: {RELAXED: 5}}}
structs: {ACmemLocation: {fields: [int id, ACmemLocationType type]}}
""")
        errors = build_libraries(index, data)[1].stderr
        for culprit in ("GPURTC_STREAM_LEGACY", "AC_STREAM_CAPTURE_MODE_RELAXED", "ACmemLocation_st, type"):
            self.assertRegex(errors, f"static assertion failed.*{culprit}")
