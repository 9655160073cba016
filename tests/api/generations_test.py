"""Programs that are built with each SDK get that generation's compiler, headers, libraries and rules."""
import re
import unittest
from pathlib import Path

from tests.api.sdk import PREFIX, SCRATCH, SDKS, run

GPURTC = PREFIX / "bin/gpurtc"
PROGRAMS = Path("tests/api/generations")
HIP_VERSIONS = {"rocm-6": 60342134, "rocm-7": 70125424, "dtk-26.04": 60326093, "dtk-26.10": 70226365}


def within(sdk, *command, **options):
    return run(GPURTC, "run", "--sdk", sdk, "--", *command, **options)


def answers(done):
    return dict(line.split(": ") for line in done.stdout.splitlines())


def needed(program):
    return re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", program).stdout)


class ChoiceTest(unittest.TestCase):
    def test_profiles_lists_each_and_marks_the_defaults(self):
        listed = run(GPURTC, "profiles").stdout
        for sdk in SDKS:
            self.assertRegex(listed, rf"(?m)^{sdk.name}{' [*]' if sdk.is_default else ''} +{sdk.api} ")

    def test_a_shell_keeps_its_choice_for_one_api_when_it_chooses_for_another(self):
        script = f'''eval "$({GPURTC} env --sdk cuda-12,rocm-6)"; eval "$(gpurtc env --sdk rocm-7)"
                     gpurtc run -- nvcc --version; hipconfig --version; echo; echo "$CUDA_HOME $MUSA_HOME"'''
        self.assertRegex(run("sh", "-c", script).stdout, r"(?s)release 12\.9.*\n7\.1\.25424\n\S*/sdk-cuda-12 \S*/sdk\n")

    def test_the_chosen_headers_win_even_if_the_build_names_them_as_system_headers(self):
        source = "#include <cuda.h>\n#include <musa.h>\n#include <hip/hip_version.h>\nCUDA_VERSION HIP_VERSION_MAJOR"
        folders = [f"-isystem{PREFIX.resolve()}/sdk-{sdk}/include" for sdk in ("cuda-12", "rocm-7")]
        for language in ("c", "c++"):
            done = run(GPURTC, "run", "--", GPURTC, "run", "--sdk", "cuda-12,rocm-7", "--",
                       "gcc", "-E", "-P", "-x", language, *folders, "-", stdin=source)
            self.assertEqual(done.stdout.split()[-2:], ["12090", "7"])

    def test_bad_choices_are_refused(self):
        for option, variable, message in [("cuda-11", "", "no SDK 'cuda-11'. The choices are cuda-13, cuda-12"),
                                          ("rocm-6,rocm-7", "", "rocm-6 and rocm-7 are both SDKs of hip"),
                                          ("cuda-12", "../x", "GPURTC_SDK: There is no SDK '../x'")]:
            done = run(GPURTC, "env", "--sdk", option, GPURTC_SDK=variable, check=False)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(message, done.stderr)

    def test_a_users_link_to_a_compiler_keeps_its_sdk(self):
        link = SCRATCH / "nvcc"
        link.symlink_to(PREFIX / "sdk-cuda-12/bin/nvcc")
        self.assertIn("release 12.9", run(link, "--version").stdout)
        self.assertIn("release 13.0", run(PREFIX / "sdk/bin/nvcc", "--version", GPURTC_SDK="cuda-12").stdout)

    def test_compile_takes_the_sdks_language(self):
        source = ("static_assert(HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH "
                  '== %d, "");')
        for sdk, version in HIP_VERSIONS.items():
            run(GPURTC, "compile", "-", "--sdk", sdk, stdin=source % version)
        run(GPURTC, "compile", "-", "--dialect", "hip", stdin=source % 70125424, GPURTC_SDK="cuda-12,rocm-7")
        run(GPURTC, "compile", "-", "--dialect", "hip", stdin=source % HIP_VERSIONS["dtk-26.04"])
        done = run(GPURTC, "compile", "-", "--dialect", "hip", "--sdk", "cuda-12", check=False)
        self.assertIn("cuda-12 is not one of its SDKs", done.stderr)

    def test_a_name_that_several_sdks_have_is_the_chosen_ones(self):
        script = ("import ctypes, sys; version = ctypes.c_int(); "
                  "ctypes.CDLL(sys.argv[1]).hipRuntimeGetVersion(ctypes.byref(version)); print(version.value)")
        for sdk, file, owner in [("rocm-7", "libamdhip64.so", "rocm-7"), ("rocm-7", "libamdhip64.so.6", "rocm-6"),
                                 ("rocm-6", "libgalaxyhip.so.5", "dtk-26.04"),
                                 ("dtk-26.10", "libgalaxyhip.so.5", "dtk-26.10"),
                                 ("dtk-26.04", "libamdhip64.so.5", "dtk-26.04")]:
            self.assertEqual(int(within(sdk, "python3", "-c", script, file).stdout), HIP_VERSIONS[owner], (sdk, file))
        (SCRATCH / "libamdhip64.so.7.1.70100").touch()
        (SCRATCH / "libamdhip64.so").symlink_to("libamdhip64.so.7.1.70100")
        done = run(GPURTC, "run", "--", "python3", "-c", script, SCRATCH / "libamdhip64.so")
        self.assertEqual(int(done.stdout), HIP_VERSIONS["rocm-7"])
        done = within("dtk-26.10", "gpurtc", "run", "--sdk", "rocm-7", "--", "python3", "-c", script,
                      "libamdhip64.so.5", check=False)
        self.assertIn("cannot open shared object file", done.stderr)

    def test_conform_compares_two_generations(self):
        done = run(GPURTC, "conform", "--sdk", "rocm-6,rocm-7", "--only", "generation:", check=False)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stdout, r"scenario +rocm-6 +rocm-7\n")
        self.assertRegex(done.stdout, r"freeing null on a stream +invalid value \(1\) +ok")


class HipTest(unittest.TestCase):
    def build(self, sdk, name, *options):
        program = SCRATCH / f"{sdk}-{name}{len(options)}"
        within(sdk, "hipcc", "--offload-arch=gfx906", PROGRAMS / f"{name}.hip", "-o", program, *options)
        return program

    def test_each_has_its_versions_rules(self):
        for sdk, version in HIP_VERSIONS.items():
            with self.subTest(sdk=sdk):
                program, is_6 = self.build(sdk, "hip_rules"), version < 70000000
                self.assertIn("libgalaxyhip.so.5" if "dtk" in sdk else f"libamdhip64.so.{sdk[-1]}", needed(program))
                self.assertEqual(answers(run(GPURTC, "run", "--", program))["version"], str(version))
                self.assertEqual(answers(run(program)), {
                    "version": str(version),
                    "peek at once": "hipErrorInvalidDevice",
                    "extension after a success": "hipSuccess",
                    "last after a success": "hipSuccess" if is_6 else "hipErrorInvalidDevice",
                    "last again": "hipSuccess",
                    "attributes of null": "hipErrorInvalidValue" if is_6 else "hipSuccess",
                    "free null": "hipErrorInvalidValue" if is_6 else "hipSuccess",
                    "large block": "hipErrorInvalidValue" if is_6 else "hipErrorInvalidConfiguration",
                    "has hipRTC": str(int(is_6)),
                })

    def test_descriptors_extensions_and_new_calls_work(self):
        image = self.build("rocm-7", "hip_calls", "--genco", "-fgpu-rdc")
        for sdk in ("dtk-26.04", "rocm-7"):
            with self.subTest(sdk=sdk):
                self.assertEqual(run(self.build(sdk, "hip_calls"), image).stdout, "done\n")

    def test_the_per_thread_macro_binds_the_symbols_that_amd_has(self):
        source = "#include <hip/hip_runtime_api.h>\nvoid* uses[] = {hipMemcpy, hipStreamQuery, hipFreeAsync};"
        assembly = within("rocm-6", "gcc", "-S", "-o-", "-xc", "-D__HIP_PLATFORM_AMD__",
                          "-DHIP_API_PER_THREAD_DEFAULT_STREAM", "-", stdin=source).stdout
        self.assertEqual(re.findall(r"\bhip[A-Z]\w+", assembly),
                         ["hipMemcpy_spt", "hipStreamQuery_spt", "hipFreeAsync"])


class RuntimeTest(unittest.TestCase):
    """The answers are those of NVIDIA's runtimes 12.9 and 13.0 on an H100."""

    def test_each_has_its_generations_layouts_and_signatures(self):
        for sdk, prefix, link, soname, is_older in [
            ("cuda-13", "cuda", "cudart", "libcudart.so.13", False),
            ("cuda-12", "cuda", "cudart", "libcudart.so.12", True),
            ("cuda-12", "cuda", "cudart_static", "libc.so.6", True),
            ("musa-5", "musa", "musart", "libmusart.so.5", True),
            ("musa-5", "musa", "musart_static", "libc.so.6", True),
            ("hggc-v3", "hggc", "hggcrt1", "libhggcrt.13.0.so", False),
            ("hggc-v2", "hggc", "hggcrt1", "libhggcrt.12.0.so", True),
            ("hggc-v2", "hggc", "hggc_wrapper", "libhggcrt.12.0.so", True),
        ]:
            with self.subTest(sdk=sdk, link=link):
                program = SCRATCH / "runtime"
                within(sdk, "g++", "-xc++", "-", f"-DOLDER={int(is_older)}", f"-l{link}", "-o", program,
                       stdin=(PROGRAMS / "runtime.cc").read_text().replace("cuda", prefix))
                self.assertIn(soname, needed(program))
                # The soname alone decides, with no SDK chosen.
                self.assertEqual(answers(run(GPURTC, "run", "--", program)), {
                    "size of properties": "1032" if is_older else "1008", "properties agree": "1", "prefetch": "0",
                    "advice": "0", "edges": "1", "batch": "0", "copied": "65", "batch on the null stream": "1",
                    "batch with an empty copy": "1", "batch with a gap": "1",
                })

    def test_an_architecture_that_only_cuda_12_has_is_known_by_its_number_and_to_its_linker(self):
        source = """#include <cstdio>
            #include <nvJitLink.h>
            __global__ void k() {}
            int main() {
              cudaFuncAttributes attributes;
              cudaFuncGetAttributes(&attributes, k);
              nvJitLinkHandle link;
              const char* option = "-arch=sm_70";
              std::printf("%d %d", attributes.ptxVersion, nvJitLinkCreate(&link, 1, &option));
            }"""
        within("cuda-12", "nvcc", "-w", "-arch=sm_70", "-x", "cu", "-", "-lnvJitLink", "-o", SCRATCH / "old",
               stdin=source)
        self.assertEqual(run(SCRATCH / "old").stdout, "70 0")

    def test_older_symbols_fill_the_layout_of_their_own_generation(self):
        script = ("import ctypes, sys; words = (ctypes.c_int * 300)(*[-1] * 300); "
                  "getattr(ctypes.CDLL(sys.argv[1]), sys.argv[2])(words, 0); "
                  "print(words[388 // 4] > 0, 4 * max(i + 1 for i, word in enumerate(words) if word != -1))")
        for file, symbol, size in [("libcudart.so.12", "cudaGetDeviceProperties", 728),
                                   ("libmusart.so.5", "musaGetDeviceProperties_v2", 1032),
                                   ("libhggc_wrapper.so", "hggcGetDeviceProperties_v2", 1032)]:
            self.assertEqual(run(GPURTC, "run", "--", "python3", "-c", script, file, symbol).stdout, f"True {size}\n")

    def test_the_drivers_plain_names_are_their_generations(self):
        for sdk, header, prefix, expected in [
            ("cuda-13", "cuda.h", "cu", ["CtxCreate_v4", "StreamGetCaptureInfo_v3", "EventElapsedTime_v2"]),
            ("hggc-v3", "hggc.h", "hg", ["CtxCreate_v4", "StreamGetCaptureInfo_v3", "EventElapsedTime_v2"]),
            ("hggc-v2", "hggc.h", "hg", ["CtxCreate_v2", "StreamGetCaptureInfo_v2", "EventElapsedTime"]),
            ("musa-5", "musa.h", "mu", ["CtxCreate_v2", "StreamGetCaptureInfo_v2", "EventElapsedTime"]),
        ]:
            names = ", ".join(prefix + name.partition("_")[0] for name in expected)
            assembly = within(sdk, "gcc", "-S", "-o-", "-xc", "-",
                              stdin=f"#include <{header}>\nvoid* u[] = {{{names}}};")
            self.assertEqual(re.findall(rf"\b{prefix}([A-Z]\w+)", assembly.stdout), expected, sdk)
