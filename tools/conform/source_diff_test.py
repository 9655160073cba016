"""gpurtc diff KERNEL.cu. Columns are cuda, ppu, musa and dcu."""
import unittest

from tools.conform.command import gpurtc, report, write

KERNEL = 'extern "C" __global__ void k(int* p) { p[threadIdx.x] = 1; }\n'
SIZES = """// __shared__ char not_this[1 << 20];
__constant__ int one;
__constant__ char table[CONSTANT];
extern "C" __global__ void k(char* p) {
  __shared__ int flag;
  __shared__ char tile[SHARED - 4];
  char scratch[LOCAL];
  scratch[p[0] * 999] = tile[p[1]] = table[p[2]] + one;
  flag = p[3];
  __syncthreads();
  *p = tile[flag] + scratch[p[4] * 999];
}
"""


def diff(source, *options, flags=(), status=0, name="k.cu"):
    return report("diff", *flags, write(name, source), "--", *options, status=status)


def sized(shared=1024, constant=1024, local=1024, **keywords):
    return diff(SIZES, f"-DSHARED={shared}", f"-DCONSTANT={constant}", f"-DLOCAL={local}", **keywords)


def places(findings):
    return [(finding["profile"], finding["line"]) for finding in findings]


class SourceTest(unittest.TestCase):
    def test_a_portable_kernel_gives_no_finding_though_its_names_differ(self):
        write("folder/scale.h", "template <class T> __global__ void scale(T* p) { *p = T(); }")
        findings, rows = diff('#include "scale.h"\n__global__ void k(float4*) {}', name="folder/k.cu",
                              flags=["--name", "scale<int>"])
        self.assertEqual(findings, [])
        self.assertEqual(rows["k"], ["_Z1kP6float4"] * 3 + ["_Z1kP15HIP_vector_typeIfLj4EE"])
        self.assertEqual(rows["scale<int>"], ["_Z5scaleIiEvPT_"] * 4)

    def test_each_dialect_refuses_its_own_line(self):
        findings, rows = diff("__global__ void k(int* p) {\n  *p = __shfl_sync(~0u, *p, 0);\n  *p = __shfl(*p, 0);\n}",
                              "-DHIP_ENABLE_WARP_SYNC_BUILTINS", status=1)
        self.assertEqual(places(findings), [("cuda", 3), ("ppu", 3), ("musa", 3), ("dcu", 2)])
        self.assertEqual({(finding["kind"], finding["file"]) for finding in findings}, {("compile", "k.cu")})
        self.assertIn("__shfl", findings[0]["message"])
        self.assertEqual(rows["source"], ["refused"] * 4)

    def test_an_error_is_placed_in_its_header(self):
        write("bad.h", "\n__device__ uint32_t x;")
        findings, _ = diff(KERNEL, "-include", "bad.h", "-I.", flags=["--profiles", "cuda,dcu"], status=1)
        self.assertEqual(places(findings), [("cuda", 2)])
        self.assertRegex(findings[0]["file"], "bad.h$")

    def test_bad_input_is_a_usage_error(self):
        self.assertIn("absent.cu", gpurtc("diff", "absent.cu", status=2).stderr)
        self.assertIn("nowhere", gpurtc("diff", "--profiles", "cuda,nowhere", write("k.cu", KERNEL), status=2).stderr)


class OptionTest(unittest.TestCase):
    def test_options_are_translated(self):
        findings, rows = diff("#if X != 2 || __cplusplus != 202002L\n#error\n#endif\n__device__ __int128 x;", "-D=X=2",
                              "--std=c++20", "--use_fast_math", "-arch=sm_80", "--device-int128")
        self.assertEqual(findings, [])
        self.assertEqual(rows["-D=X=2"], ["as written"] * 3 + ["-DX=2"])
        self.assertEqual(rows["--use_fast_math"][3], "-ffast-math")
        self.assertEqual(rows["architecture"], ["sm_80", "ppu001", "mp_31", "gfx906"])
        self.assertEqual(rows["--device-int128"][2:], ["not needed"] * 2)

    def test_a_refused_option_is_left_out_so_that_the_source_is_still_checked(self):
        findings, rows = diff(KERNEL, "-rdc=true", "--fmad=false", "--maxrregcount", "32", status=1)
        self.assertEqual([(finding["profile"], finding["option"]) for finding in findings],
                         [("musa", "-rdc=true"), ("musa", "--fmad=false"), ("musa", "--maxrregcount 32"),
                          ("dcu", "--maxrregcount 32")])
        self.assertEqual(rows["-rdc=true"], ["as written", "as written", "refused", "-fgpu-rdc"])
        self.assertEqual(rows["source"], ["accepted"] * 4)

    def test_the_suffix_says_whose_spelling_they_are_in(self):
        _, rows = diff(KERNEL, "-ffp-contract=off", name="k.hip", flags=["--profiles", "dcu,cuda"])
        self.assertEqual(rows["-ffp-contract=off"], ["as written", "-fmad=false"])


class LimitTest(unittest.TestCase):
    def test_what_just_fits_everywhere(self):
        findings, rows = sized(shared=48 << 10, constant=(8 << 10) - 4, local=100_000)
        self.assertEqual(findings, [])
        self.assertEqual(rows["k: shared memory"], ["49152 of 49152"] * 2 + ["49172 of 196608", "49152 of 65536"])
        self.assertEqual(rows["constant memory"][2], "8192 of 8192")

    def test_shared_memory(self):
        findings, _ = sized(shared=(48 << 10) + 4, status=1)
        self.assertEqual(places(findings), [("cuda", 6), ("ppu", 6)])
        self.assertEqual(["assumed" in finding["message"] for finding in findings], [False, True])
        self.assertEqual(findings[0]["kernel"], "k")

    def test_another_kernels_array_is_not_blamed(self):
        findings, _ = diff("__global__ void other(int* p) { __shared__ int a[9000]; *p = a[*p]; }\n"
                           "__device__ double get(int i) { __shared__ double b[7000]; b[i] = 1; return b[0]; }\n"
                           "__global__ void k(int* p) { *p = get(*p); }", flags=["--profiles", "cuda,dcu"], status=1)
        self.assertEqual((places(findings), findings[0]["related"]), ([("cuda", 2)], []))

    def test_shared_memory_that_compiles_but_would_not_load(self):
        findings, rows = sized(shared=72 << 10, flags=["--profiles", "musa,musa:mp_22"], status=1)
        self.assertEqual((places(findings), rows["source"]), ([("musa:mp_22", 6)], ["accepted"] * 2))

    def test_constant_memory(self):
        self.assertEqual(places(sized(constant=8 << 10, status=1)[0]), [("musa", 3)])

    def test_local_memory(self):
        self.assertEqual(places(sized(local=200_000, status=1)[0]), [("dcu", 7)])

    def test_parameters(self):
        findings, _ = diff("struct Big { char c[5000]; };\n__global__ void k(Big) {}", status=1)
        self.assertEqual(places(findings), [("musa", 2)])
