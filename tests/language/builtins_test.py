"""What the builtins of HIP, MUSA and PPU compute. The expected values follow the vendors' manuals, not hardware."""
import os
import struct
import unittest
from types import SimpleNamespace

from tests.conformance.kernels import check_kernels as kernels

LIBRARIES = "prefix/sdk/lib"
THREADS = 64
UNWRITTEN = 0xcdcdcdcd

os.environ.pop("GPURTC_DATA_DIR", None)


class BuiltinsTest(unittest.TestCase):
    def check(self, api, expectations, preamble=""):
        """Each key is an expression of the thread's index t, and its value gives the result for each t."""
        stores = "".join(f"out[{THREADS * i} + t] = {expression};\n" for i, expression in enumerate(expectations))
        source = f"""{preamble}
            extern "C" __global__ void test(const unsigned* in, unsigned* out) {{
              const int t = threadIdx.x;
              {stores}
            }}"""
        case = SimpleNamespace(name="test", source=source, options=[], grid=[1, 1, 1], block=[THREADS, 1, 1], shared=0,
                               launches=1, is_cooperative=False, fill=0xcd, size=4 * THREADS * len(expectations))
        device = kernels.Device(api, LIBRARIES)
        rows = struct.iter_unpack(f"<{THREADS}I", device.run(case, kernels.compile_case(api, LIBRARIES, case, [])))
        for row, (expression, expected) in zip(rows, expectations.items()):
            with self.subTest(expression):
                self.assertEqual(list(row), [expected(t) & 0xffffffff for t in range(THREADS)])

    def test_amd_lanes(self):
        self.check("hiprtc", {
            "__builtin_amdgcn_mov_dpp(t, 0x1b, 15, 15, true)": lambda t: t ^ 3,
            "__builtin_amdgcn_mov_dpp(t, 0x102, 15, 15, true)": lambda t: t + 2 if t % 16 < 14 else 0,
            "__builtin_amdgcn_update_dpp(99, t, 0x111, 15, 15, false)": lambda t: t - 1 if t % 16 else 99,
            "__builtin_amdgcn_update_dpp(99, t, 0x124, 15, 1, false)": lambda t: t + 12 if t % 16 < 4 else 99,
            "__builtin_amdgcn_update_dpp(99, t, 0x142, 0xa, 15, false)": lambda t: (99, 15, 99, 47)[t // 16],
            "__builtin_amdgcn_update_dpp(99, t, 0x143, 0xc, 15, false)": lambda t: 99 if t < 32 else 31,
            "__builtin_amdgcn_ds_swizzle(t, 0x401f)": lambda t: t ^ 16,
            "__builtin_amdgcn_ds_swizzle(t, 0x80aa)": lambda t: t // 4 * 4 + 2,
            "__builtin_amdgcn_ds_permute(t / 2 * 4, t)": lambda t: 2 * t + 1 if t < 32 else 0,
            "t < 40 ? __builtin_amdgcn_ds_bpermute(4 * (t + 8), t) : 7":
                lambda t: t + 8 if t < 32 else 0 if t < 40 else 7,
            "t > 40 ? __builtin_amdgcn_readfirstlane(t) : 0": lambda t: 41 * (t > 40),
            "__builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))": lambda t: t,
            "t % 2 ? __popcll(__lanemask_lt()) : 0": lambda t: t // 2 * (t % 2),
            "__builtin_amdgcn_ballot_w64(t > 61) >> 32": lambda t: 0xc0000000,
            "cooperative_groups::tiled_partition<64>(cooperative_groups::this_thread_block()).shfl_down(t, 33)":
                lambda t: t + 33 if t < 31 else t,
        })

    def test_hip_arithmetic(self):
        self.check("hiprtc", {
            "__builtin_amdgcn_sdot4(0xff02, t << 8 | 3, 1, false)": lambda t: 7 - t,
            "__builtin_amdgcn_udot8(0xf1, 0x20 | t % 16, ~0u - 40, true)": lambda t: min(t % 16 - 11, -1),
            "amd_mixed_dot(short2(-2, 3), short2(t, 1), 0, false)": lambda t: 3 - 2 * t,
            "__builtin_amdgcn_sbfe(t, 2, 3)": lambda t: (t // 4 + 4) % 8 - 4,
            "__builtin_amdgcn_alignbit(t, 0xf0000000, 28)": lambda t: 16 * t + 15,
            "__builtin_amdgcn_fmed3f(t, 10, 20)": lambda t: min(max(t, 10), 20),
            "__builtin_bit_cast(unsigned, __builtin_amdgcn_cvt_pkrtz(2051, 1e9f))": lambda t: 0x7bff6801,
            "__bitinsert_u32(~0u, __bitextract_u32(t, 1, 4), 28, 4)": lambda t: t // 2 % 16 << 28 | 0xfffffff,
            "__fns64(0x1111111111111111, t, 1)": lambda t: -(-t // 4) * 4 if t <= 60 else -1,
            "__builtin_powf(2, t % 8) + __builtin_fmod(t, 4.0)": lambda t: (1 << t % 8) + t % 4,
            "2 * min(t, 2.5f)": lambda t: min(2 * t, 5),
            "__hip_atomic_load(in, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT) == *in": lambda t: 1,
            "(hip_bfloat16(257.0f + 2 * t) + hip_bfloat16(0.0f)).data": lambda t: 0x4380 + (t + 1) // 2 * 2,
            "hip_bfloat16(259.0f, hip_bfloat16::truncate).data": lambda t: 0x4381,
            "__hip_fp8_e4m3_fnuz(t % 2 ? 1000.0f : -0.0f).__x": lambda t: 0x7f * (t % 2),
            "__hip_cvt_float_to_fp8(t % 2 ? 1e9f : 1, __HIP_NOSAT, __HIP_E5M2_FNUZ)": lambda t: 0x80 if t % 2 else 0x40,
            "(float)__hip_fp8_e4m3_fnuz(t % 16)": lambda t: t % 16,
        }, preamble="#include <hip/hip_fp8.h>")

    def test_ppu(self):
        self.check("hgrtc", {
            "__ppu_read_warpid() << 8 | __ppu_read_laneid()": lambda t: t // 32 << 8 | t % 32,
            "__ppu_read_firstlane(t) + __builtin_ppu_to_uniform_b64(t / 32)": lambda t: t // 32 * 33,
            "hand_over(t)": lambda t: t - 32 if t >= 32 else 0,
            "(__hg_atomic_add(&total, 2u, __ATOMIC_RELEASE, __ATOMIC_DEVICE), __syncthreads(), total)":
                lambda t: 2 * THREADS,
            "(size_t)__hg_aligned_device_malloc(t + 1, 256) % 256 + !__hg_aligned_device_malloc(1, 64)": lambda t: 0,
        }, preamble="""
            __device__ unsigned total;
            __device__ int hand_over(int t) {
              __shared__ int slots[32];
              if (t >= 32) return __ppu_barrier_sync(3, 64), slots[t - 32];
              slots[t] = t;
              return __ppu_barrier_arrive(3, 64), 0;
            }""")

    def test_musa(self):
        self.check("mtrtc", {
            "__musa_exp2_f(t % 8)": lambda t: 1 << t % 8,
            "__musa_isspacep_shared(t % 2 ? &word : in) + 2 * __musa_isspacep_global(__musa_ptr_gen_to_global(in))":
                lambda t: 2 + t % 2,
            "(__syncthreads_lm(), unless_odd(t))": lambda t: UNWRITTEN if t % 2 else t,
        }, preamble="""
            __shared__ unsigned word;
            __device__ __noinline__ int unless_odd(int t) {
              if (t % 2) __musa_exit();
              return t;
            }""")
