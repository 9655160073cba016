"""What the builtins of HIP, MUSA and PPU compute. The expected values follow the vendors' manuals, not hardware."""
from collections.abc import Callable
from pathlib import Path

from tests.conformance.kernels import check_kernels as kernels
from tests.language.expressions import MODES, THREADS, ExpressionTest

UNWRITTEN = 0xcdcdcdcd
MATRICES = """
    __device__ int A(int row, int k) { return row - 2 * k; }
    __device__ int B(int k, int column) { return column * k % 7 - 3; }
    __device__ int C(int row, int column) { return row * column; }"""


def product(row, column, depth):
    """An element of A * B + C, for the matrices of MATRICES."""
    return sum((row - 2 * k) * (column * k % 7 - 3) for k in range(depth)) + row * column


class BuiltinsTest(ExpressionTest):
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

    def test_amd_builtins_of_gfx11(self):
        self.check("hiprtc", {
            "__builtin_amdgcn_sudot4(true, 0xff02, false, 0x8000 | t, 1, false)": lambda t: 2 * t - 127,
            "__builtin_amdgcn_sudot4(false, 0xff02, true, 0x8000 | t, 1, false)": lambda t: 2 * t + 1 - 255 * 128,
            "__builtin_amdgcn_sudot8(true, 0xf, true, 0x7, 0x80000000 + t, true)": lambda t: max(t - 7, 0) - 2 ** 31,
            "__builtin_amdgcn_permlane16(0, t, 0x89abcdef, 0x01234567, false, false)": lambda t: t ^ 15,
            "__builtin_amdgcn_permlanex16(0, t, 0x76543210, 0xfedcba98, false, false)": lambda t: t ^ 16,
            "t % 32 < 16 ? __builtin_amdgcn_permlanex16(99, t, 0, 0, false, false) : 1":
                lambda t: 99 if t % 32 < 16 else 1,
            "__builtin_amdgcn_permlane64(t)": lambda t: t,
            "__builtin_amdgcn_mov_dpp8(t, 067452301)": lambda t: t ^ 1,
            "__builtin_amdgcn_mov_dpp(t, 0x163, 15, 15, false)": lambda t: t ^ 3,
            "(__builtin_amdgcn_global_atomic_fadd_f32(&sum, t), __syncthreads(), sum)": lambda t: 63 * 32,
        }, preamble="__device__ float sum;", profile="rocm:gfx1100")

    def test_permlane_fetches_from_inactive_lanes(self) -> None:
        for mode in MODES:
            self.check("hiprtc", {
                "ACROSS(t, ~t, 0x76543210, 0xfedcba98)": lambda t: ~(t ^ 16),
                "in_branch(t)": lambda t: 3 * (t + 16) if t % 32 < 16 else 1,
                "late_selectors(t)": lambda t: t // 16 * 16 + 15 if t % 16 < 4 else 1,
                "after_loop(t)": lambda t: (t + 16) % 5 * 7 if t % 32 < 16 else 1,
            }, profile="rocm:gfx1100", **mode, preamble="""
                #define ACROSS(old, value, low, high) __builtin_amdgcn_permlanex16(old, value, low, high, true, false)
                __device__ volatile unsigned last = ~0u, seven = 7;
                __device__ int in_branch(int t) {
                  const float x = 3.0f * t * (seven - 6);
                  return t % 32 < 16 ? __uint_as_float(ACROSS(0, __float_as_uint(x), 0x76543210, 0xfedcba98)) : 1;
                }
                __device__ int late_selectors(int t) {
                  const int x = t + seven - 7;
                  return t % 16 < 4 ? __builtin_amdgcn_permlane16(99, x, last, last, true, true) : 1;
                }
                __device__ int after_loop(int t) {
                  int x = -7, i = 0;
                  do x += seven; while (i++ < t % 5);
                  return t % 32 < 16 ? ACROSS(99, x, 0x76543210, 0xfedcba98) : 1;
                }""")

    def test_wide_wavefronts_by_option(self):
        lanes = {
            "warpSize": lambda t: 64,
            "__shfl_xor(t, 32)": lambda t: t ^ 32,
            "__ballot(t > 61) >> 32": lambda t: 0xc0000000,
            "__builtin_amdgcn_permlane64(t)": lambda t: t ^ 32,
        }
        for preamble in ("", 'static_assert(warpSize == 64, "");'):
            self.check("hiprtc", lanes, preamble, profile="rocm:gfx1100", options=["-mwavefrontsize64"])

    def test_fp8_has_the_format_of_the_architecture(self):
        for profile, one, bf8_one in (("rocm:gfx942", 0x40, 0x40), ("rocm:gfx1201", 0x38, 0x3c)):
            self.check("hiprtc", {
                "__builtin_amdgcn_cvt_pk_fp8_f32(1, -2, t, true)": lambda t: (0x88 + one) << 24 | one << 16 | t,
                "__builtin_amdgcn_cvt_pk_bf8_f32(1, 2, -1, false)": lambda t: -1 << 16 | (bf8_one + 4) << 8 | bf8_one,
                f"__builtin_amdgcn_cvt_f32_fp8(({one} + t % 4 * 8) << 16, 2)": lambda t: 1 << t % 4,
                f"__builtin_amdgcn_cvt_pk_f32_bf8(({bf8_one} + t % 4 * 4) << 24, true)[1]": lambda t: 1 << t % 4,
            }, profile=profile)

    def test_amd_buffers(self):
        self.check("hiprtc", {
            "(__builtin_amdgcn_raw_buffer_store_b32(t + 1, first(40), 4 * t, 0, 0), __syncthreads(), words[t])":
                lambda t: t + 1 if t < 40 else 0,
            "__builtin_amdgcn_raw_buffer_load_b128(first(10), 4 * t, 0, 0)[2]": lambda t: t + 3 if t < 8 else 0,
            "__builtin_amdgcn_raw_buffer_load_b8(first(10), t, 8, 0)": lambda t: (t // 4 + 3) * (t % 4 == 0 and t < 40),
            "__builtin_amdgcn_raw_buffer_load_b32(first(10), -4, 0, 0)": lambda t: 0,
        }, preamble="""
            __device__ unsigned words[64];
            __device__ __amdgpu_buffer_rsrc_t first(int count) {
              return __builtin_amdgcn_make_buffer_rsrc(words, 0, 4 * count, 0x27000);
            }""")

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

    def test_hip_rounding_intrinsics_fuse(self) -> None:
        """The square of 1 + 2^-12 is 1 + 2^-11 + 2^-24, and a float's product loses the last term."""
        preamble = "__device__ volatile float x = 1 + 0x1p-12f; __device__ volatile double y = 1 + 0x1p-27;"
        single = "__fadd_rn(__fmul_rn(x, x), -1 - 0x1p-11f) * 0x1p24f"
        double = "__dsub_rn(__dmul_rn(y, y), 1 + 0x1p-26) * 0x1p54"
        self.check("hiprtc", {single: lambda t: 1, double: lambda t: 1}, preamble)
        self.check("hiprtc", {single: lambda t: 0, double: lambda t: 0}, preamble, options=["-ffp-contract=off"])
        self.check("nvrtc", {single: lambda t: 0, double: lambda t: 0}, preamble)

    def test_hip_half_fuses(self) -> None:
        """The square of 1 + 2^-6 is 1 + 2^-5 + 2^-12, and a half's product loses the last term."""
        preamble = """
            __device__ volatile float numbers[] = {1 + 0x1p-6f, 1 + 0x1p-5f, 0x1p-24f, __builtin_nanf("")};
            #define X half(numbers[0])
            #define Y half(numbers[1])
            __device__ int lost(half sum) { return (float)sum * 4096; }
            __device__ half times(half a, half b) { return a * b; }"""
        sums = ["X * X - Y", "-(Y - X * X)", "__hadd(-Y, times(X, X))", "-(__hneg(X * X) + Y)",
                "__hsub_sat(__hmul(X, X), Y)", "(half2(Y, X) * half2(Y, X) - half2(X, Y)).y",
                "(_Float16)X * (_Float16)X - (_Float16)Y"]
        for mode in MODES:
            self.check("hiprtc", {
                **{f"lost({each})": lambda t: 1 for each in sums},
                # The product lies midway between two halves, and a float's sum would lose the other term.
                "__half_as_ushort(X * Y + half(numbers[2]))": lambda t: 0x3c31,
                "__half_as_ushort(X * Y - half(numbers[2]))": lambda t: 0x3c30,
                "__hisnan(__hadd_sat(X, half(numbers[3])))": lambda t: 1,
            }, preamble, **mode)
        self.check("hiprtc", {f"lost({each})": lambda t: 0 for each in sums}, preamble, options=["-ffp-contract=off"])

    def test_hip_short_pointers(self) -> None:
        """The sizes, and the values of null pointers, are those of hipRTC 6.3.3."""
        source = Path(__file__).with_name("short_pointers.hip").read_text()
        for mode in MODES:
            self.check("hiprtc", {
                "through_shared(t)": lambda t: 3 * (63 - t) + 1,
                "through_calls(t)": lambda t: 3 * (t ^ 1) + t + 100,
                "through_integers(t)": lambda t: 3 * (t ^ 2) + 3 * (t & ~3),
                "through_atomics(t)": lambda t: 3 * t,
                "through_tables(t)": lambda t: 3 * (t % 2) + 12,
                "orders(t)": lambda t: 1000 * (t < 5) + t + 64,
                "nulls(t)": lambda t: 0x1ff,
                "(int)(size_t)(Shared*)(t % 2 ? nullptr : (int*)(size_t)none)": lambda t: -1,
                "union_of(t * 0x9e3779b9).number": lambda t: t * 0x9e3779b9,
                "((int*)records)[5] + records[1].last + (&records[1].last - &records[0].first)": lambda t: 40 + 7 + 28,
            }, source, **mode)

    def test_hip_masks_name_exactly_the_callers(self) -> None:
        sync = ["-DHIP_ENABLE_WARP_SYNC_BUILTINS"]
        self.check("hiprtc", {
            "__shfl_xor_sync(~0ull, t, 33)": lambda t: t ^ 33,
            "t < 8 ? __ballot_sync(0xffull, t % 2) : 0": lambda t: 0xaa * (t < 8),
            "__shfl_sync(0xffffull << t / 16 * 16, t, 3, 16)": lambda t: t // 16 * 16 + 3,
            "t % 2 ? __all_sync(__activemask(), 1) : 7": lambda t: 1 if t % 2 else 7,
        }, options=sync)
        # With 32 lanes, the upper half of a mask is ignored.
        self.check("hiprtc", {"__shfl_xor_sync(~0ull, t, 1)": lambda t: t ^ 1}, profile="rocm:gfx1100", options=sync)
        half_mask = "__shfl_xor_sync(0xffffffffull, t, 1, 32)"
        for wrong in [half_mask, "t < 40 ? __any_sync(~0ull, t) : 0", "__ballot_sync(0ull, 1)",
                      "__match_any_sync(t == 0 ? 1ull : ~0ull, t)"]:
            with self.subTest(wrong), self.assertRaisesRegex(kernels.Failure, "hipDeviceSynchronize returned 719"):
                self.check("hiprtc", {wrong: lambda t: 0}, profile="dcu", options=sync)
        self.check("hiprtc", {half_mask: lambda t: t ^ 1}, options=[*sync, "-DNDEBUG"])

    def test_hip_half_and_vectors(self) -> None:
        self.check("hiprtc", {
            "(float)half(__half_raw{3})": lambda t: 3,
            "(int)(half(t) * half(0.5) - half(true))": lambda t: int(t / 2 - 1),
            "__hne(half(HIP_NAN_F), half(t)) + 2 * __hisinf(half(-HIP_INF_F))": lambda t: 3,
            "static_cast<__half2_raw>(half2(t, 1)).y.x": lambda t: 0x3c00,
            "(unsafeAtomicAdd(&total, half2(1, 2)), __syncthreads(), (int)total.y)": lambda t: 2 * THREADS,
            "(float)__hmax2(__hip_bfloat162(t, 9), __hip_bfloat162(5, t)).x": lambda t: max(t, 5),
            "(100 - int2(1, t) * int2(2, 3) / 2).y": lambda t: 100 - 3 * t // 2,
            "(~(uint2(t, t) << 2) % 7u).x": lambda t: (~(t << 2) & 0xffffffff) % 7,
            "(3 == int3(3, t, 3)) + 2 * (float2(t, 1) != float2(5, 1))": lambda t: (t == 3) + 2 * (t != 5),
            "(-(int4(t)++) - --int4(t)).w": lambda t: 1 - 2 * t,
            "t % 2 ? __ockl_wfred_add_i32(t) + __ockl_activelane_u32() : 0": lambda t: (32 * 32 + t // 2) * (t % 2),
            "__ocml_cvtrtp_f32_s32(0x1000001) - __ocml_len3_f32(2, 4, 4)": lambda t: 0x1000002 - 6,
        }, preamble="""
            #include <hip/hip_bf16.h>
            extern "C" __device__ int __ockl_wfred_add_i32(int);
            __device__ half2 total;""")

    def test_hip_7(self) -> None:
        def check(expectations: dict[str, Callable[[int], int]], profile: str = "rocm") -> None:
            self.check("hiprtc", expectations, "#include <hip/hip_fp4.h>", profile,
                       ["-DHIP_ENABLE_EXTRA_WARP_SYNC_TYPES"], "prefix/sdk-rocm-7/lib")

        check({
            "(__syncwarp(), __reduce_add_sync(~0ull, t) + warpSize)": lambda t: sum(range(64)) + 64,
            "t < 8 ? __reduce_min_sync(0xffull, t - 3) + __reduce_xor_sync(0xffull, 1u << t) : 0":
                lambda t: (255 - 3) * (t < 8),
            "2 * __reduce_max_sync(0xffffull << t / 16 * 16, t * 0.5f)": lambda t: t // 16 * 16 + 15,
            "__reduce_or_sync(~0ull, 1ull << t) >> 36": lambda t: 0xfffffff,
            "int4(t)[t % 2] + (int4(1, 2, 3, 4) + t)[3]": lambda t: t * (1 - t % 2) + 4 + t,
            "__hip_fp4_e2m1(t % 2 ? -100.0f : 2.5f).__x": lambda t: 0xf if t % 2 else 4,
            "__hip_cvt_float2_to_fp4x2(float2(0.9f, 6), __HIP_E2M1, hipRoundZero)": lambda t: 0x72,
            "(float)__shfl_xor(__hip_bfloat16(t), 1)": lambda t: t ^ 1,
        })
        check({"warpSize + __reduce_add_sync(~0ull, 1)": lambda t: 64}, "rocm:gfx1100")
        with self.assertRaisesRegex(kernels.Failure, "hipDeviceSynchronize returned 719"):
            check({"(__syncwarp(0xffffffffull), 0)": lambda t: 0})

    def test_hip_libraries_and_assembly(self):
        self.check("hiprtc", {
            "__ocml_fmax_f32(t, 9) + __ocml_exp2_f16(t % 4) + __ocml_sqrt_f64(t * t)":
                lambda t: max(t, 9) + 2 ** (t % 4) + t,
            "__ockl_get_local_id(0) + __ockl_get_local_size(0) + __ockl_get_num_groups(3)": lambda t: t + THREADS + 1,
            "(make_int4(1, t, 3, 4).data * 2).wzyx[2] + make_int3(1, 2, t).data[2]": lambda t: 3 * t,
            "reversed(t)": lambda t: 63 - t,
        }, preamble=r"""
            __device__ int reversed(int t) {
              __shared__ int slots[64];
              slots[t] = t;
              asm volatile("s_waitcnt lgkmcnt(%0) ; comment\n s_barrier" :: "n"(0) : "memory");
              return slots[63 - t];
            }""")

    def test_tix(self):
        self.check("hgrtc", {
            'TIX("ppu.cvt.irtn.s32.f32 %0, %1;", "f"(t / -4.0f))': lambda t: -t // 4,
            'TIX("ppu.cvt.%2.s32.f32 %0, %1;", "f"(t / 4.0f), "C"("irtp"))': lambda t: -(-t // 4),
            'TIX("{ .reg .pred p; ppu.cmpp.lt.s32 p, %1, 9; ppu.selp.s32 %0, 1, 2, p; }", "r"(t))':
                lambda t: 1 + (t >= 9),
            'TIX("ppu.mov.s32 %0, 5; @%1 ppu.mov.s32 %0, 6; ppu.fence.blk;", "b"(t > 3))': lambda t: 5 + (t > 3),
            'TIX("ppu.add.co.u32 %0, %1, -8; ppu.add.ci.u32 %0, 0, 0;", "r"(t))': lambda t: t >= 8,
            'TIX("ppu.mov.u32 %0, %%nwarpid;") + 10 * TIX("ppu.mov.u32 %0, %%nblkid.x;")': lambda t: 12,
            "bytes_of_b(t)": lambda t: t % 4 * 0x04040404 + 0x03020100 + t // 5 % 2 * 0x10101010 +
            (t % 32 // 4 + t // 10 % 2 * 8) // 2 * 0x20202020,
            "exchange(t)": lambda t: 63 - t,
        }, preamble="""
            #define TIX(text, ...) [=] { int d; asm volatile(text : "=r"(d) : __VA_ARGS__); return d; }()
            __device__ int bytes_of_b(int t) {
              __shared__ char rows[64][16];
              for (int n = 0; n < 16; ++n) rows[t][n] = t % 32 + n / 2 * 32;
              int r[4];
              asm volatile("ppu.tc01.ldmatrix.sync.aligned.m16n16.x2.diagswap.trans.b8 {%0, %1, %2, %3}, [%4];"
                           : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                           : "r"((int)__cvta_generic_to_shared(rows[t])) : "memory");
              return r[t / 5 % 4];
            }
            __device__ char bytes[64];
            __device__ int exchange(int t) {
              __shared__ long barrier;
              __shared__ char copies[64];
              const int gate = TIX("ppu.cvta.to.shared.u32 %0, %1;", "l"(&barrier));
              if (t == 0) asm volatile("ppu.awbar.init.shared::blk.b64 [%0], 64;" :: "r"(gate));
              bytes[t] = t;
              __syncthreads();
              asm volatile("ppu.cp.async.cr.shared.global.LLC::128B [%0], [%1], 1;" ::
                           "r"(TIX("ppu.cvta.to.shared.u32 %0, %1;", "l"(copies + t))), "l"(bytes + t) : "memory");
              asm volatile("ppu.awbar.arrive.shared.b64 _, [%0];" :: "r"(gate) : "memory");
              while (!TIX("ppu.awbar.test_wait.parity.shared.b64 %0, [%1], 0;", "r"(gate) : "memory")) {}
              return copies[63 - t];
            }""")

    def test_ppu_tensor_cell(self):
        """Multiplies the right half of A, whose last row is padding, by the right half of B's second square."""
        def expected(t):
            row, column = t % 32 // 4 + t // 3 % 8 // 4 * 8, t % 4 + t // 3 % 4 * 4
            return product(row, column, 16) - row * column if row < 15 else 0

        self.check("hgrtc", {"multiply(t)": expected}, preamble=MATRICES + r"""
            #include <hggc_fp16.h>
            __device__ half a[15][32], b[32][32];
            #define COPY(to, from, rows, first) asm volatile( \
              "ppu.cp.async.aiu.bulk.tensor.shared.global.cg.3d.padz.swzl.b16 [%0], [%1], {%2, 1, 32, %3, 0, 0}," \
              "{16, 1, 32, 1};" :: "r"((int)__cvta_generic_to_shared(to)), "l"(from), "r"(rows), "r"(first) : "memory")
            #define LOAD(shape, r, from) asm volatile( \
              "ppu.tc01.ldmatrix.swzl.sync.aligned." shape ".shared.b16 {%0, %1, %2, %3}, [%4], {0, 0, 16, 1, 1, 32};" \
              : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"((int)__cvta_generic_to_shared(from)) : "memory")
            __device__ int multiply(int t) {
              __shared__ __align__(128) half left[512], right[512];
              if (t == 0) {
                for (int i = 0; i < 256; ++i) {
                  if (i < 240) a[i / 16][16 + i % 16] = A(i / 16, i % 16);
                  b[16 + i / 16][16 + i % 16] = B(i / 16, i % 16);
                }
                COPY(left, a, 15, 0);
                COPY(right, b, 32, 16);
              }
              __syncthreads();
              int x[4], y[4];
              float c[8] = {};
              LOAD("m8n8.x4", x, left);
              LOAD("m16n16.x1.trans", y, right);
              asm("ppu.tc01.mma.sync.aligned.m16n16k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7},"
                  "{%8, %9, %10, %11}, {%12, %13, %14, %15}, {%0, %1, %2, %3, %4, %5, %6, %7};"
                  : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]), "+f"(c[4]), "+f"(c[5]), "+f"(c[6]), "+f"(c[7])
                  : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]), "r"(y[2]), "r"(y[3]));
              return c[t / 3 % 8];
            }""")

    def test_ppu_barrier_class(self):
        self.check("hgrtc", {"rounds(t)": lambda t: 1 if t >= 40 else 3}, preamble="""
            #include <hggc/barrier>
            __shared__ int phases;
            struct Count { __device__ void operator()() const { ++phases; } };
            __device__ int rounds(int t) {
              __shared__ hggc::barrier<hggc::thread_scope_block, Count> gate;
              if (t == 0) phases = 0, init(&gate, 64);
              __syncthreads();
              gate.wait(gate.arrive());
              const int after_first = phases;
              if (t >= 40) return gate.arrive_and_drop(), after_first;
              gate.arrive_and_wait();
              gate.arrive_and_wait();
              return phases;
            }""")

    def test_ppu_standard_library_and_bare_registers(self) -> None:
        self.check("hgrtc", {
            "lane()": lambda t: t % 32,
            "sum(make_index_sequence<5>())": lambda t: 10,
            "-numeric_limits<int16_t>::min() + numeric_limits<uint8_t>::max()": lambda t: 32768 + 255,
            "numeric_limits<const unsigned>::max()": lambda t: 0xffffffff,
            "__float_as_uint(numeric_limits<float>::lowest())": lambda t: 0xff7fffff,
        }, preamble="""
            #include <hggc/std/cstdint>
            #include <hggc/std/limits>
            #include <hggc/std/type_traits>
            #include <hggc/std/utility>
            using namespace hggc::std;
            static_assert(is_same_v<conditional_t<is_pointer_v<int*>, remove_extent_t<int[2]>, void>, int>);
            static_assert(extent_v<int[3]> == 3 && !is_integral<float>::value && numeric_limits<bool>::max());
            template <size_t... indices> __device__ int sum(index_sequence<indices...>) { return (indices + ...); }
            __device__ unsigned lane() {
              unsigned number;
              asm("ppu.mov.u32 %0, %laneid;" : "=r"(number));
              return number;
            }""")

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

    def test_ppu_stack_allocation(self) -> None:
        self.check("hgrtc", {"sum_below(t)": lambda t: t * (t - 1) // 2}, preamble="""
            __device__ int sum_below(int t) {
              volatile int* terms = (int*)alloca(4 * t + 4);
              int sum = 0;
              for (int i = 0; i < t; ++i) terms[i] = i;
              for (int i = 0; i < t; ++i) sum += terms[i];
              return sum;
            }""")

    def test_nvidia(self) -> None:
        self.check("nvrtc", {
            "__float_as_uint(__fadd2_ru(make_float2(0, 1), make_float2(0, t * 1e-10f)).y)":
                lambda t: 0x3f800000 + (t > 0),
            "__fmul2_rz(make_float2(t, 1), make_float2(3, 1)).x": lambda t: 3 * t,
            "__ffma2_rn(make_float2(1, t), make_float2(1, t), make_float2(1, 5)).y": lambda t: t * t + 5,
            "copied(t)": lambda t: 0x04030201 & (1 << t % 5 * 8) - 1,
            "kInfinity > 1e38f && isnan(kNan)": lambda t: 1,
        }, options=["-arch=compute_100"], profile="cuda:sm_100", preamble="""
            constexpr float kInfinity = 1.0f / 0.0f, kNan = 0.0f / 0.0f;
            __device__ unsigned bytes = 0x04030201;
            __device__ unsigned copied(int t) {
              __shared__ unsigned words[64];
              words[t] = ~0u;
              __nv_memcpy_async_shared_global_4(words + t, &bytes, t % 5);
              asm volatile("cp.async.wait_all;" ::: "memory");
              return words[t];
            }""")

    def test_musa_rounding_and_shuffles(self) -> None:
        self.check("mtrtc", {
            "__float2char_rn_sat(t * 8.5f - 200)": lambda t: max(-128, min(round(t * 8.5 - 200), 127)),
            "__musa_f2uc_rz_sat(t * 8.5f - 200)": lambda t: max(0, min(int(t * 8.5 - 200), 255)),
            "__float_as_uint(__musa_float_to_tf32(__uint_as_float(0x3f800000 + t * 0x800)))":
                lambda t: 0x3f800000 + round(t / 4) * 0x2000,
            "(__musa_nanosleep(1), __musa_shfl_xor_sync_i32(t, 5, 120 << 7 | 7))": lambda t: t ^ 5,
            "__musa_shfl_xor_sync_i32(t, 16, 127)": lambda t: t ^ 16,
        })

    def test_musa_lanes_fields_and_copies(self) -> None:
        self.check("mtrtc", {
            "__get_laneid()": lambda t: t % 32,
            "__get_lanemask_lt()": lambda t: (1 << t % 32) - 1,
            "__get_lanemask_le()": lambda t: (2 << t % 32) - 1,
            "~__get_lanemask_gt() - ~__get_lanemask_ge()": lambda t: 1 << t % 32,
            "__bfe_u32(0xabcd1234, t % 40, 63 - t)": lambda t: 0xabcd1234 >> t % 40 & (1 << 63 - t) - 1,
            "copied(t)": lambda t: 1 + t % 2,
            "(atomicAdd(&sums, make_float2(1, 2)), __syncthreads(), sums.x + sums.y)": lambda t: 3 * THREADS,
            "as_number(t)": lambda t: t,
        }, preamble="""
            #include <musa_fp16.h>
            __device__ unsigned words[2] = {1, 2};
            __device__ float2 sums;
            __device__ unsigned copied(int t) {
              __shared__ unsigned slots[64];
              __musa_memcpy_g2s((void __attribute__((address_space(3)))*)(slots + t),
                                (void __attribute__((address_space(1)))*)(words + t % 2), 4, 0);
              __musa_memcpy_g2s_wait();
              return slots[t];
            }
            __device__ int as_number(int t) { return __half_raw(__int2half_rn(t)).data; }""")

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
