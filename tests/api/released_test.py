"""What earlier releases gave their users must keep working. Never regenerate the stored files."""
import ctypes
import os
import re
import struct
import unittest
from pathlib import Path

from tests.api.released_interface import current, recorded
from tests.api.sdk import PREFIX, SCRATCH, UNIFIED, run

STORED = Path("tests/api/released")
IMAGES = Path("ir/testdata")
MULTIPROCESSORS = 10
os.environ.pop("GPURTC_DATA_DIR", None)
CORE = ctypes.CDLL(str(PREFIX / "lib/libgpurtc.so"))
CORE.gpurtcGetErrorDetail.restype = ctypes.c_char_p


def call(name, *arguments):
    if getattr(CORE, "gpurtc" + name)(*arguments) != 0:
        raise AssertionError(f"{name}: {CORE.gpurtcGetErrorDetail().decode()}")


def make(name, *arguments, kind=ctypes.c_void_p):
    result = kind()
    call(name, ctypes.byref(result), *arguments)
    return result


def launch(path, profile):
    """Runs the kernel of ir/testdata/version1.cu on the numbers up to 64."""
    call("SetDevice", make("DeviceOpen", bytes(profile), kind=ctypes.c_int))
    values = (ctypes.c_uint * 64)(*range(64))
    size = ctypes.c_size_t(ctypes.sizeof(values))
    buffers = [make("MemAlloc", size) for _ in range(2)]
    kernel = make("ModuleGetFunction", make("ModuleLoad", bytes(path)), b"test")
    call("Memcpy", buffers[0], values, size)
    call("LaunchKernel", kernel, 1, 1, 1, 64, 1, 1, 0, None, (ctypes.c_void_p * 2)(*map(ctypes.addressof, buffers)))
    call("Memcpy", values, buffers[1], size)
    return list(values)


class ReleasedTest(unittest.TestCase):
    EXPECTED = [3 * (63 - (thread ^ 1)) for thread in range(64)]

    def test_files_symbols_and_options_only_grow(self):
        self.assertIn(("libcuda.so.1", "cuLaunchKernel"), recorded())
        self.assertEqual(recorded() - current(PREFIX), set(), "These were released, so they must stay.")

    def test_no_private_symbol_is_promised(self):
        self.assertEqual([name for _, name in recorded() if name.startswith(("_", "gpurtcForward"))], [])

    def test_the_unified_api_is_unchanged(self):
        current = {f"{f.name}({', '.join(p.type for p in f.parameters)})" for f in UNIFIED.functions}
        current |= {f"{code.name} = {code.value}" for code in UNIFIED.result.codes}
        current |= {f"{v.name} = {v.value}" for enum in UNIFIED.enums for v in enum.values}
        released = set((STORED / "unified_api.txt").read_text().splitlines())
        self.assertEqual(released - current, set(), "These were released, so they must stay.")
        self.assertEqual(current - released, set(), "Add these to released/unified_api.txt.")

    def test_stored_code_runs(self):
        files = [*IMAGES.glob("version*.bin"), *IMAGES.glob("version*.ptx"), *STORED.glob("*.fatbin")]
        self.assertGreaterEqual(len(files), 3)
        for path in files:
            for profile in (b"cuda", b"dcu"):
                with self.subTest(path=path, profile=profile):
                    self.assertEqual(launch(path, profile), self.EXPECTED)

    def test_stored_profiles_load(self):
        files = list(STORED.glob("profile_*.yaml"))
        self.assertGreaterEqual(len(files), 2)
        for path in files:
            device = make("DeviceOpen", bytes(path), kind=ctypes.c_int)
            self.assertEqual(make("DeviceGetAttribute", MULTIPROCESSORS, device, kind=ctypes.c_int64).value, 7)
            self.assertEqual(launch(IMAGES / "version1.bin", path), self.EXPECTED)

    def test_each_format_version_has_a_stored_file(self):
        source = IMAGES / "version1.cu"
        run(PREFIX / "bin/gpurtc", "compile", source, "-o", SCRATCH / "image")
        run(PREFIX / "sdk/bin/nvcc", "-fatbin", source, "-o", SCRATCH / "bundle")
        profile = (PREFIX / "share/gpurtc/mappings/devices/cuda.yaml").read_text()
        for pattern, latest in [
            (f"{IMAGES}/version%d.bin", struct.unpack_from("<Q", (SCRATCH / "image").read_bytes(), 72)[0]),
            (f"{STORED}/bundle_version%d.fatbin", struct.unpack_from("<I", (SCRATCH / "bundle").read_bytes(), 16)[0]),
            (f"{STORED}/profile_format%d.yaml", int(re.search(r"(?m)^format: (\d+)", profile)[1])),
        ]:
            self.assertGreaterEqual(latest, 1)
            for version in range(1, latest + 1):
                self.assertTrue(Path(pattern % version).exists(), f"Save a file as {pattern % version}.")
