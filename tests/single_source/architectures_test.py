"""Builds for several architectures: each compiler's default set, and the device pass that they may share."""
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

BIN = Path("prefix/sdk/bin").absolute()
HIP = "#include <hip/hip_runtime.h>\n"
# Prints the number that the device's code holds, or -1 if there is none for it.
PROGRAM = """
__global__ void k(int* out) {
#ifdef NUMBER
  *out = NUMBER;
#endif
}
int main() {
  int* out;
  apiMallocManaged(&out, 4);
  k<<<1, 1>>>(out);
  printf("%d", apiGetLastError() || apiDeviceSynchronize() ? -1 : *out);
}"""


def program(api: str, macro: str) -> str:
    return PROGRAM.replace("api", api).replace("NUMBER", macro)


def kernel(body: str) -> str:
    return f"__global__ void k(int* p) {{\n{body}\n}}\n"


def images_in(bundle: bytes) -> list[bytes]:
    preamble_size, entry_size = 32, 16
    images, offset = [], preamble_size
    while offset < len(bundle):
        size, = struct.unpack_from("<Q", bundle, offset)
        offset += entry_size + size
        images.append(bundle[offset - size:offset])
    return images


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))

    def start(self, command: str, profile: str = "", fails: bool = False) -> subprocess.CompletedProcess[str]:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
        environment |= {"PATH": f"{BIN}:{os.environ['PATH']}", "GPURTC_PROFILE": profile}
        done = subprocess.run(command.split(), cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode != 0, fails, done.stderr)
        return done

    def build(self, command: str, source: str, profile: str = "", fails: bool = False) -> str:
        """The command's last word names the source. Returns the log."""
        (self.folder / command.split()[-1]).write_text(source)
        return self.start(command, profile, fails).stderr

    def check_outputs(self, expected: dict[str, int]) -> None:
        self.assertEqual({profile: int(self.start("./a.out", profile).stdout) for profile in expected}, expected)


class DefaultSetTest(Case):
    def test_hipcc_adds_the_chosen_device_to_hygons_set(self) -> None:
        source = HIP + program("hip", "__HIP_DEVICE_COMPILE__")
        self.build("hipcc -w k.hip", source, "dcu:gfx936")
        self.check_outputs({"dcu:gfx906": 1, "dcu:gfx926": 1, "dcu:gfx928": 1, "dcu:gfx936": 1, "dcu:gfx938": -1})
        self.assertEqual(self.build("hipcc --genco k.hip", source, "rocm:gfx1100"), "")

    def test_each_musa_device_runs_its_own_code(self) -> None:
        self.build("mcc k.mu", program("musa", "__MUSA_ARCH__"))
        self.check_outputs({"": 310, "musa:mp_21": 210, "musa:mp_22": 220, "musa:mp_32": 320, "musa:mp_10": -1})

    def test_each_ppu_runs_its_own_code(self) -> None:
        self.build("hgcc k.hg", program("hggc", "__HGGC_ARCH__"))
        self.check_outputs({"": 100, "ppu": 100, "ppu:ppu0015": 150})
        self.start("hgcc --hgbin k.hg")

    def test_all_must_build_unless_a_device_is_chosen(self) -> None:
        source = kernel("__shared__ int big[8192]; big[*p] = 1; *p = big[p[1]];")
        self.assertRegex(self.build("mcc --genco k.mu", source, fails=True),
                         "(?s)mp_21 is one of the default.*too much shared data")
        self.assertRegex(self.build("mcc --genco k.mu", source, "musa"), "warning: .* mp_21.*too much shared data")
        self.assertEqual(len(images_in((self.folder / "k.fatbin").read_bytes())), 3)
        self.assertEqual(self.build("mcc --genco --offload-arch=mp_31 k.mu", source), "")

    def test_rules_for_make_cover_every_architecture_that_builds(self) -> None:
        (self.folder / "old.h").touch()
        source = '#if __MUSA_ARCH__ == 210\n#error\n#elif __MUSA_ARCH__ == 220\n#include "old.h"\n#endif\n'
        for phase in ("-MM", "-MMD --genco -w"):
            self.assertEqual(self.build(f"mcc {phase} -MF rule.d k.mu", source, "musa"), "")
            self.assertIn("old.h", (self.folder / "rule.d").read_text())
            (self.folder / "rule.d").unlink()

    def test_mcc_links_relocatable_code(self) -> None:
        (self.folder / "f.mu").write_text("__device__ int seven() { return 7; }")
        self.build("mcc -fgpu-rdc f.mu k.mu", "__device__ int seven();\n#define N seven()\n" + program("musa", "N"))
        self.check_outputs({"": 7, "musa:mp_22": 7})


class GenerationTest(Case):
    def test_relocatable_code_must_link_for_each_architecture(self) -> None:
        (self.folder / "f.hip").write_text(HIP + "#ifdef __gfx906__\n__device__ int seven() { return 7; }\n#endif\n")
        caller = "__device__ int seven();\n" + kernel("*p = seven();") + "int main() {}"
        (self.folder / "k.hip").write_text(HIP + caller)
        self.assertIn("seven", self.start("hipcc -fgpu-rdc f.hip k.hip", fails=True).stderr)

    def test_nvcc_12_builds_ptx_for_sm_52_that_todays_devices_run(self) -> None:
        source = program("cuda", "__CUDA_ARCH__")
        self.build(f"{BIN}/../../sdk-cuda-12/bin/nvcc k.cu", source)
        self.check_outputs({"": 520, "cuda:sm_75": 520, "cuda:sm_120": 520})
        self.build(f"{BIN}/../../sdk-cuda-12/bin/nvcc -gencode arch=compute_70,code=sm_70 k.cu", source)
        self.check_outputs({"cuda:sm_75": 700, "cuda:sm_80": -1})

    def test_rocms_hipcc_builds_for_the_device_alone(self) -> None:
        source = HIP + program("hip", "HIP_VERSION_MAJOR")
        self.build(f"{BIN}/../../sdk-rocm-7/bin/hipcc -w k.hip", source, "rocm:gfx950")
        self.check_outputs({"rocm:gfx950": 7, "rocm:gfx906": -1})

    def test_hgcc_names_its_runtime(self) -> None:
        for command, version in (("hgcc", 3), (f"{BIN}/../../sdk-hggc-v2/bin/hgcc", 2)):
            self.assertIn(f"Runtime API version v{version}\n", self.start(f"{command} --version").stdout)


class OptionTest(Case):
    def test_only_machine_code_is_held_to_the_architectures_instructions(self) -> None:
        """The verdicts are those of nvcc 13.0."""
        source = kernel('asm volatile("cp.async.wait_all;");')
        for options, fails in (("-fatbin -arch=compute_75", False), ("-ptx -arch=sm_75", False),
                               ("-fatbin -gencode arch=compute_75,code=sm_80", True)):
            self.build(f"nvcc {options} k.cu", source, fails=fails)

    def test_hipcc_launches_on_the_threads_own_stream(self) -> None:
        source = HIP + """__global__ void k() {}
            int main() {
              hipGraph_t graph;
              size_t nodes = 0;
              hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeRelaxed);
              k<<<1, 1>>>();
              if (hipStreamEndCapture(hipStreamPerThread, &graph) == hipSuccess) hipGraphGetNodes(graph, 0, &nodes);
              printf("%zu", nodes);
            }"""
        for stream, nodes in (("per-thread", 1), ("legacy", 0)):
            self.build(f"hipcc -w -fgpu-default-stream={stream} k.hip", source)
            self.check_outputs({"": nodes})

    def test_hipcc_reads_an_architectures_switches(self) -> None:
        source = "static_assert(__amdgcn_feature_xnack__ == 1);"
        self.build("hipcc --genco --offload-arch=gfx906:xnack+ k.hip", source)
        self.assertIn("xnack", self.build("hipcc --genco --offload-arch=gfx1100:xnack+ k.hip", "", fails=True))


class SharedPassTest(Case):
    def passes(self, command: str, architectures: list[str], source: str) -> int:
        """Also checks that the last image is the one that a build for its architecture alone gives."""
        name, file = command.split()
        images, logs = [], []
        for wanted in (architectures, architectures[-1:]):
            logs.append(self.build(f"{name} -v --genco --offload-arch={','.join(wanted)} {file}", source))
            images.append(images_in((self.folder / "k.fatbin").read_bytes())[-1])
        self.assertTrue(images[0] == images[1], source)
        return logs[0].count(" -x cuda ")

    def test_architectures_that_read_the_same_share_a_pass(self) -> None:
        for source in (kernel("*p = 1;"), kernel("#if __MUSA_ARCH__ >= 210\n*p = 1;\n#endif")):
            self.assertEqual(self.passes("mcc k.mu", ["mp_21", "mp_22", "mp_31"], source), 1)
        source = HIP + kernel("__shared__ int lanes[warpSize]; *p = sizeof lanes;")
        self.assertEqual(self.passes("hipcc k.hip", ["gfx906", "gfx1100", "gfx928"], source), 2)

    def test_any_difference_gets_a_pass_of_its_own(self) -> None:
        for source in (kernel("*p = __MUSA_ARCH__;"),
                       kernel("#pragma unroll __MUSA_ARCH__\nfor (int i = 0; i < *p; ++i) p[i] = 0;"),
                       "#define P(x) _Pragma(#x)\n#define Q(x) P(x)\n"
                       + kernel("Q(unroll __MUSA_ARCH__) for (int i = 0; i < *p; ++i) p[i] = 0;"),
                       kernel("#if __MUSA_ARCH__ < 300\n*p = __builtin_LINE();\n#else\n*p = __builtin_LINE();\n#endif"),
                       "#if __MUSA_ARCH__ > 300\n#line 50\n#endif\n" + kernel("*p = __builtin_LINE();")):
            self.assertEqual(self.passes("mcc k.mu", ["mp_22", "mp_31"], source), 2, source)

    def test_a_macro_counts_even_if_it_is_pasted_or_behind_has_builtin(self) -> None:
        for source in ("#define GFX(n) __gfx##n##__\n" + kernel("#if GFX(928)\n*p = 1;\n#endif"),
                       kernel("#if __has_builtin(__builtin_amdgcn_s_sleep)\n"
                              "#ifdef __gfx928__\n*p = 1;\n#endif\n#endif")):
            self.assertEqual(self.passes("hipcc k.hip", ["gfx906", "gfx928"], HIP + source), 2, source)

    def test_what_a_later_architecture_lacks_is_still_refused(self) -> None:
        for command, body, named in (
                ("hipcc --genco --offload-arch=gfx906,gfx900 k.hip",
                 "*p = __builtin_amdgcn_sdot4(1, 2, *p, false);", "sdot4"),
                (f"{BIN}/../../sdk-cuda-12/bin/nvcc -fatbin -gencode arch=compute_60,code=sm_60 "
                 "-gencode arch=compute_53,code=sm_53 k.cu", "atomicAdd((double*)p, 1.0);", "atomicAdd"),
                ("nvcc -fatbin -gencode arch=compute_89,code=sm_89 -gencode arch=compute_86,code=sm_86 k.cu",
                 'asm volatile("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(*p) : "h"(short(*p)));', "sm_86")):
            self.assertIn(named, self.build(command, kernel(body), fails=True))


if __name__ == "__main__":
    unittest.main()
