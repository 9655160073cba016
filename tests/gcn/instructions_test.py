"""What GCN instructions compute. The expected values follow AMD's ISA guides, not hardware."""
import struct
from types import SimpleNamespace

from tests.conformance.kernels import check_kernels as kernels
from tests.language.expressions import LIBRARIES, MODES, ExpressionTest

PREAMBLE = """
    typedef unsigned Two __attribute__((ext_vector_type(2)));
    typedef unsigned Four __attribute__((ext_vector_type(4)));
    __device__ unsigned table[1024];
    __device__ unsigned F(float x) { return __float_as_uint(x); }
    __device__ unsigned H(float low, float high) {
      return __half_as_ushort(__float2half(low)) | __half_as_ushort(__float2half(high)) << 16;
    }
    __device__ unsigned* Table() {
      __syncthreads();
      for (int i = threadIdx.x; i < 1024; i += 64) table[i] = 0x80808080 + i;
      __syncthreads();
      return table;
    }
    __device__ Four Buffer(void* base, unsigned count, unsigned stride = 0) {
      return Four{unsigned(size_t(base)), unsigned(size_t(base) >> 32) | stride << 16, count, 0x20000};
    }
    __device__ unsigned* Tile() {
      __shared__ __attribute__((aligned(16))) unsigned tile[512];
      __syncthreads();
      for (int i = threadIdx.x; i < 512; i += 64) tile[i] = i;
      __syncthreads();
      return tile;
    }
    __device__ unsigned Lds(void* address) { return size_t(address); }"""
ENTRY = 0x80808080  # Of the table, at index 0.


def block(code):
    return f"[&] {{ {code} }}()"


def word(text, *inputs, start=0):
    """Operand 0 is a word that begins as `start`. An input without a constraint is in a vector register."""
    operands = ", ".join(each if each.startswith('"') else f'"v"({each})' for each in inputs)
    text = text.replace(" / ", "\\n")
    return block(f'unsigned d = {start}; asm volatile("{text}" : "+&v"(d) : {operands} : "vcc", "memory"); return d;')


def wide(kind, text, *inputs, result):
    operands = ", ".join(each if each.startswith('"') else f'"v"({each})' for each in inputs)
    text = text.replace(" / ", "\\n")
    return block(f'{kind} d; asm volatile("{text}" : "=&v"(d) : {operands} : "vcc", "memory"); return {result};')


def bits(number):
    return struct.unpack("<I", struct.pack("<f", number))[0]


def halves(low, high):
    return struct.unpack("<I", struct.pack("<2e", low, high))[0]


def signed(number, width):
    number &= (1 << width) - 1
    return number - (number >> width - 1 << width)


INTEGERS = {
    word("v_add3_u32 %0, %1, 5, %2", "t", '"s"(100)'): lambda t: t + 105,
    word("v_sub_u32 %0, %1, 9 clamp", "t"): lambda t: max(t - 9, 0),
    word("v_subrev_u32_e32 %0, 9, %1", "t"): lambda t: t - 9,
    word("v_lshlrev_b32 %0, %1, %2", "t", "3"): lambda t: 3 << t % 32,
    word("v_ashrrev_i32 %0, 2, %1", "t - 30"): lambda t: t - 30 >> 2,
    word("v_bfe_i32 %0, %1, 1, 3", "t"): lambda t: signed(t >> 1, 3),
    word("v_bfi_b32 %0, 15, %1, -1", "t"): lambda t: t | ~15,
    word("v_perm_b32 %0, %1, %2, %3", "t", "0x11223344", "0x0c040300"): lambda t: t << 16 | 0x1144,
    word("v_ffbh_u32 %0, %1", "t"): lambda t: 32 - t.bit_length() if t else -1,
    word("v_med3_i32 %0, %1, -3, 7", "t - 20"): lambda t: min(max(t - 20, -3), 7),
    word("v_mad_i32_i24 %0, %1, %2, 1", "t | 0x7800000", "3"): lambda t: (t - 0x800000) * 3 + 1,
    word("v_mul_hi_u32 %0, %1, %2", "t << 26", "1000"): lambda t: t * 1000 >> 6,
    word("v_sad_u8 %0, %1, %2, 1", "t << 8", "0x2005"): lambda t: abs(t - 32) + 6,
    word("v_dot4_i32_i8 %0, %1, %2, 7", "t << 8 | 255", "0xfe03"): lambda t: 7 - 3 - 2 * t,
    word("v_add_co_u32 %0, vcc, -9, %1 / v_addc_co_u32 %0, vcc, 5, %1, vcc", "t"): lambda t: 5 + t + (t >= 9),
    word("v_add_u16 %0, %1, %1", "t + 0x18000", start=-1): lambda t: 2 * t,
    word("v_mad_u16 %0, %1, 2, 1 op_sel:[1,0,0,1]", "t << 16", start=7): lambda t: (2 * t + 1) << 16 | 7,
    word("v_pk_sub_i16 %0, %1, %2 op_sel:[1,0] op_sel_hi:[0,1]", "t << 16 | 9", "0x20001"):
        lambda t: 7 << 16 | (t - 1) & 0xffff,
    word("v_pk_lshrrev_b16 %0, 1, %1", "t << 16 | t"): lambda t: t << 16 | t >> 1,
    wide("unsigned long", "v_mad_u64_u32 %0, vcc, %1, %1, 1", "t << 20", result="unsigned(d >> 32) + unsigned(d)"):
        lambda t: (t * t << 8) + 1,
    word("v_mul_i32_i24 %0, sext(%1), sext(%2) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_1 src1_sel:BYTE_3",
         "t << 10", "0xfd000000"): lambda t: signed(4 * t, 8) * -3,
    word("v_mov_b32_sdwa %0, %1 dst_sel:BYTE_2 src0_sel:WORD_1", "t << 16", start=-1): lambda t: ~0xff0000 | t << 16,
    word("v_mov_b32_sdwa %0, %1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", "4 * t", start=1):
        lambda t: signed(4 * t, 8) << 8,
}

FLOATS = {
    word("v_fma_f32 %0, -%1, |%2|, 0.5", "F(t)", "F(-2)"): lambda t: bits(0.5 - 2 * t),
    word("v_mul_f32_e64 %0, %1, %2 clamp", "F(t - 8)", "F(0.125)"): lambda t: bits(min(max(t - 8, 0) / 8, 1)),
    word("v_fmac_f32 %0, -2.5e-1, %1", "F(t)", start="F(100)"): lambda t: bits(100 - t / 4),
    word("v_max_f32 %0, %1, %2", "F(t)", "0x7fc00000"): lambda t: bits(t),
    word("v_exp_f32 %0, %1 / v_rcp_f32 %0, %0", "F(t)"): lambda t: bits(2.0 ** -t),
    word("v_sqrt_f32 %0, %1", "t"): lambda t: 0,  # Denormals are flushed.
    word("v_cvt_i32_f32 %0, %1", "F((t - 32) * 1e8f)"): lambda t: min(max((t - 32) * 10**8, -2**31), 2**31 - 1),
    word("v_cvt_f32_ubyte1 %0, %1", "t << 8 | 5"): lambda t: bits(t),
    word("v_cvt_f16_f32 %0, %1", "F(2049 + 2 * t)"): lambda t: halves(2049 + 2 * t, 0),
    word("v_cvt_pkrtz_f16_f32 %0 %1 1.0", "F(2049 + 2 * t)"): lambda t: halves(2048 + 2 * t, 1),
    word("v_pk_fma_f16 %0, %1, %2, 1.0 op_sel_hi:[1,0,0] neg_hi:[1,0,0]", "H(t, 3)", "H(2, 9)"):
        lambda t: halves(2 * t + 1, -5),
    word("v_dot2_f32_f16 %0, %1, %2, %0", "H(t, 2)", "H(3, 4)", start="F(0.5)"): lambda t: bits(3 * t + 8.5),
    word("v_fma_mix_f32 %0, %1, -%1, %2 op_sel:[0,1,0] op_sel_hi:[1,1,0]", "H(t, 2)", "F(0.25)"):
        lambda t: bits(0.25 - 2 * t),
    word("v_fma_mixhi_f16 %0, %1, 2.0, 0", "F(t)", start=5): lambda t: halves(0, 2 * t) | 5,
    wide("double", "v_fma_f64 %0, %1, -4.0, 1.0", "double(t)", result="int(d)"): lambda t: 1 - 4 * t,
    word("v_cmp_lt_f32 vcc, %1, %2 / v_cndmask_b32 %0, 3, 4, vcc", "F(t)", "F(9)"): lambda t: 4 if t < 9 else 3,
    word("v_cmp_class_f32 vcc, %1, %2 / v_cndmask_b32 %0, 0, 1, vcc", "F(t - 5)", "8"): lambda t: t < 5,
}

LANES = {
    word("v_mov_b32_dpp %0, %1 quad_perm:[3,2,1,0]", "t"): lambda t: t ^ 3,
    word("v_add_u32 %0, %1, %1 row_shr:2", "t", start=99): lambda t: 2 * t - 2 if t % 16 > 1 else 99,
    word("v_add_u32 %0, %1, %1 row_shr:2 bound_ctrl:0", "t", start=99): lambda t: 2 * t - 2 if t % 16 > 1 else t,
    word("v_mov_b32 %0, %1 row_bcast:15 row_mask:0xa", "t", start=99): lambda t: (99, 15, 99, 47)[t // 16],
    word("v_mov_b32 %0, %1 wave_ror:1 bank_mask:1", "t", start=99): lambda t: (t - 1) % 64 if t % 16 < 4 else 99,
    "t < 40 ? " + word("v_mov_b32 %0, %1 row_shl:4", "t", start=99) + " : 7":
        lambda t: 7 if t >= 40 else t + 4 if t % 16 < 12 and t < 36 else 99,
    word("ds_bpermute_b32 %0, %1, %2 offset:8 / s_waitcnt lgkmcnt(0)", "4 * t", "t"): lambda t: (t + 2) % 64,
    word("ds_swizzle_b32 %0, %1 offset:swizzle(SWAP,4)", "t"): lambda t: t ^ 4,
    word("ds_swizzle_b32 %0, %1 offset:swizzle(BROADCAST,8,3)", "t"): lambda t: t & ~7 | 3,
    word('ds_swizzle_b32 %0, %1 offset:swizzle(BITMASK_PERM,\\"01pip\\")', "t"): lambda t: (t & 39 | 8) ^ 2,
    word("v_readlane_b32 s4, %1, 9 / v_writelane_b32 %0, s4, 2", "t + 1", start=1): lambda t: 10 if t == 2 else 1,
    "t > 4 ? " + word("v_readfirstlane_b32 s4, %1 / v_mov_b32 %0, s4", "t") + " : 0": lambda t: 5 * (t > 4),
    word("v_cmp_gt_u32 vcc, 5, %1 / s_bcnt1_i32_b64 s4, vcc / v_mov_b32 %0, s4", "t % 32"): lambda t: 10,
    block('unsigned long m; asm("v_cmp_eq_u32 %0, 33, %1" : "=s"(m) : "v"(t)); return m >> 32;'): lambda t: 2,
}

CONTROL = {
    word("s_mov_b32 s4, %2 / 1: v_add_u32 %0, %0, %1 / s_sub_u32 s4, s4, 1 / s_cmp_lg_u32 s4, 0 / s_cbranch_scc1 1b",
         "t", '"n"(5)'): lambda t: 5 * t,
    word("s_add_u32 s4, -1, 2 / s_addc_u32 s4, s4, 8 / v_mov_b32 %0, s4"): lambda t: 10,
    word("s_mov_b64 s[4:5], exec / v_cmpx_gt_u32 vcc, 9, %1 / v_mov_b32 %0, 1 / s_mov_b64 exec, s[4:5]", "t", start=2):
        lambda t: 1 if t < 9 else 2,
    word("v_cmp_gt_u32_e32 %1, %2 / v_cndmask_b32 %0, 3, 4, vcc", "9", "t"): lambda t: 3 + (t < 9),
    word("s_mov_b64 s[4:5], exec / s_mov_b64 exec, 1 / v_writelane_b32 %0, 7, 2 / s_mov_b64 exec, s[4:5]"):
        lambda t: 7 * (t == 2),
    # The other lanes' addresses are null.
    word("v_cmp_ne_u64 vcc, 0, %1 / s_and_saveexec_b64 s[4:5], vcc / global_load_dword %0, %1, off / "
         "s_mov_b64 exec, s[4:5]", "(Table(), t % 2 ? table + t : nullptr)"): lambda t: (ENTRY + t) * (t % 2),
    block('unsigned d = 0; for (int i = 0; i < 30; ++i) '
          'asm("v_add_u32 %0, 2*%1+1, %0" : "+v"(d) : "I"(i + i * i % 5)); return d;'):
        lambda t: sum(2 * (i + i * i % 5) + 1 for i in range(30)),
    block('unsigned d; asm("v_add_u32 %[sum], 1, %[sum]" : [sum] "=v"(d) : "0"(t)); return d;'): lambda t: t + 1,
    block('unsigned d; asm("v_not_b32 v9, v8 ; v_nop" : "={v9}"(d) : "{v8}"(t)); return d;'): lambda t: ~t,
    block('struct { short a, b; int c; } x = {1, 2, t}, y; asm("v_lshrrev_b64 %0, 16, %1" : "=v"(y) : "v"(x)); '
          "return y.a + y.b;"): lambda t: 2 + t,
}

MEMORY = {
    word("ds_read_b32 %0, %1 offset:%2", "Lds(Tile() + t)", '"n"(8)'): lambda t: t + 2,
    word("ds_read_b32 %0, %1", "(__attribute__((address_space(3))) unsigned*)Tile() + t"): lambda t: t,
    wide("uint4", "ds_read_b128 %0, %1", "Lds(Tile() + 4 * t)", result="d.x + d.w"): lambda t: 8 * t + 3,
    wide("Two", "ds_read2st64_b32 %0, %1 offset0:1 offset1:3", "Lds(Tile() + t)", result="d.x * 1000 + d.y"):
        lambda t: (t + 64) * 1000 + t + 192,
    block('Two d = {}; asm volatile("ds_read2_b32 %0, %1 offset1:4" :: "v"(d), "v"(Lds(Tile() + t))); return d.y;'):
        lambda t: t + 4,
    block('unsigned* tile = Tile(); asm volatile("ds_write_b16 %0, %1 offset:2\\ns_waitcnt lgkmcnt(0)\\ns_barrier" '
          ':: "v"(Lds(tile + t)), "v"(0x70005) : "memory"); return tile[63 - t];'): lambda t: 0x50000 + 63 - t,
    word("ds_add_u32 %1, %2 / s_barrier / ds_read_b32 %0, %1", "Lds(Tile() + 1)", "t"): lambda t: 2017,
    word("global_load_sbyte %0, %1, off offset:-3", "Table() + t + 1"): lambda t: -128,
    word("global_load_dword %0, %1, %2 glc", "4 * t", '"s"(Table())'): lambda t: ENTRY + t,
    word("flat_store_dword %1, %2 / flat_load_ushort %0, %1 offset:2", "Table() + t", "t << 16"): lambda t: t,
    word("global_atomic_add %0, %1, %2, off glc", "Table() + t", "5") + " + table[t]": lambda t: 2 * (ENTRY + t) + 5,
    word("s_load_dword s4, %1, 0x8 / v_mov_b32 %0, s4", '"s"(Table())'): lambda t: ENTRY + 2,
    # Each word is checked against the size alone, and the scalar offset does not count.
    wide("Two", "buffer_load_dwordx2 %0, %1, %2, 16 offen offset:4", "4 * t", '"s"(Buffer(Table(), 40))',
         result="d.x % 256 + d.y % 256 * 256"): lambda t: (t < 9) * (133 + t) + (t < 8) * (134 + t) * 256,
    word("buffer_load_dword %0, %1, %2, 0 idxen offen", "Two{unsigned(t), 4}", '"s"(Buffer(Table(), 10, 12))'):
        lambda t: (ENTRY + 3 * t + 1) * (t < 10),
    word("buffer_store_dword %1, %2, %3, 0, offen", "7", "4 * t", '"s"(Buffer(Table(), 16))') + " + table[t]":
        lambda t: 7 if t < 4 else ENTRY + t,
    block('unsigned* tile = Tile(); asm volatile("s_mov_b32 m0, %0\\nbuffer_load_dword %1, %2, 0 offen lds\\n'
          's_waitcnt vmcnt(0)" :: "s"(Lds(tile + 3)), "v"(8 * t), "s"(Buffer(Table(), 400)) : "memory"); '
          "return tile[t + 3];"): lambda t: (ENTRY + 2 * t) * (t < 50),
    "load_two(Buffer(Table(), 64), 4 * t, 0, 0).y": lambda t: (ENTRY + t + 1) * (t < 15),
}
INTRINSICS = '__device__ Two load_two(Four, int, int, int) __asm("llvm.amdgcn.raw.buffer.load.v2i32");'


class InstructionsTest(ExpressionTest):
    def test_gfx906(self):
        for mode in MODES:
            with self.subTest(**mode):
                self.check("hiprtc", INTEGERS | FLOATS | LANES | CONTROL | MEMORY, PREAMBLE + INTRINSICS, "dcu", **mode)

    def test_wavefronts_of_32(self):
        self.check("hiprtc", {
            word("v_cmp_lt_u32 vcc_lo, 9, %1 / v_cndmask_b32 %0, 3, 4, vcc_lo", "t"): lambda t: 3 + (t > 9),
            word("v_add_nc_u32 %0, %1, %1 row_xmask:5", "t"): lambda t: t + (t ^ 5),
            word("v_mov_b32 %0, %1 dpp8:[1,1,1,1,7,6,5,4]", "t"): lambda t: t & ~7 | (1, 1, 1, 1, 7, 6, 5, 4)[t % 8],
            word("v_permlanex16_b32 %0, %1, %2, %3", "t", '"s"(0x76543210)', '"s"(0xfedcba98)'): lambda t: t ^ 16,
            word("v_dot4_i32_iu8 %0, %1, %1, 0 neg_lo:[1,0,0]", "t + 128"): lambda t: (t - 128) * (t + 128),
            word("v_add_f16 %0, %1, 1.0", "H(t, 0)", start=0x50000): lambda t: 0x50000 | halves(t + 1, 0),
            word("ds_load_b32 %0, %1", "Lds(Tile() + t)"): lambda t: t,
        }, PREAMBLE, "rocm:gfx1100")

    def test_dcu(self):
        lds = "(__attribute__((address_space(3))) int*)"
        self.check("hiprtc", {
            wide("float2", "v_pk_mul_f32 %0, %1, %1 op_sel:[1,0] neg_hi:[0,1]", "make_float2(t, 3)",
                 result="int(d.x + d.y)"): lambda t: 3 * t - 9,
            block('unsigned* tile = Tile(); asm volatile("s_mov_b32 m0, %0\\nbuffer_load_dwordx4 %1, %2, 0, offen, lds"'
                  ':: "s"(Lds(tile)), "v"(32 * t), "s"(Buffer(Table(), 4096))); return tile[4 * t + 3];'):
            lambda t: ENTRY + 8 * t + 3,
            block(f"unsigned* tile = Tile(); __builtin_hcu_raw_buffer_load_lds(Buffer(Table(), 256), {lds}(tile + t),"
                  "8, 8 * t, 4, 0, 0); return tile[2 * t + 1];"): lambda t: (ENTRY + 2 * t + 2) * (t < 32),
            "__builtin_bit_cast(unsigned, __builtin_hcu_cvt_pk_f16_f32(0, 2049 + 2 * t, 0, t, false, 0))":
                lambda t: halves(2049 + 2 * t, t),
            "__builtin_bit_cast(unsigned, __builtin_hcu_cvt_pk_bf16_f32(0, t, 0, 259, false))":
                lambda t: bits(260) | bits(t) >> 16,
            "__builtin_hcu_cvt_pk_fp8_f32(448, 1, t, true)": lambda t: 0x387e0000 | t,
            "__builtin_hcu_cvt_f32_bf8(0x4400, false, 0, 1) + __builtin_hcu_cvt_pk_f32_fp8(0x7e000000, false, 0, 2)[1]":
                lambda t: 452,
            wide("Four", "v_mmac_f32_16x16x16_f16 %0, %1, %2, 0", "Two{H(t % 16, 1), 0}", "Two{H(1, t % 16), 0}",
                 result="int(__uint_as_float(d.y))"): lambda t: 4 * (t % 16 + t // 16 + 4),
            "__ockl_bfe_u32(t << 4, 5, 3)": lambda t: t >> 1 & 7,
        }, PREAMBLE, "dcu:gfx938")

    def test_cdna(self):
        self.check("hiprtc", {
            wide("Four", "v_mfma_f32_16x16x4_f32 %0, %1, %2, 0", "F(t % 16)", "F(t % 16 + 1)",
                 result="int(__uint_as_float(d.y))"): lambda t: 4 * (t // 16 * 4 + 1) * (t % 16 + 1),
            word("v_cvt_pk_fp8_f32 %0, %1, 2.0 op_sel:[0,0,1]", "F(1)", start=5): lambda t: 0x48400005,
            word("v_accvgpr_write_b32 a3, %1 / v_accvgpr_read_b32 %0, a3", "t"): lambda t: t,
        }, PREAMBLE, "rocm:gfx942")

    def test_bfloat16_from_bits(self):
        """Only DTK takes the integer as bits."""
        for sdk, number in ("dtk-26.04", 1.5), ("rocm-6", 0x3fc0):
            self.check("hiprtc", {"F(__bfloat162float((unsigned short)0x3fc0))": lambda t: bits(number)},
                       "#include <hip/hip_bf16.h>" + PREAMBLE, "dcu", libraries=f"prefix/sdk-{sdk}/lib")

    def test_errors(self):
        for text, message in {
            "v_mqsad_u32_u8 %0, %0": "'v_mqsad_u32_u8': gpurtc does not support this instruction",
            "v_pk_add_f32 %0, %0, %0": "'v_pk_add_f32' is supported only on gfx90a, .* not on gfx906",
            "v_mov_b32 %0, %0 row_share:1": "'v_mov_b32.row_share' is supported only on gfx1",
            "mov.b32 %0, 1;": "not a GCN instruction",
            "v_add_f32 %0, %0": "must be 3 operands, not 2",
            "v_add_f64 %0, %0, %0": "operand 2 must have 64 bits, not 32",
            "s_not_b32 %0, 1": "operand 1 must be a scalar register",
            "v_and_b32 %0, -%0, %0": "source 1 cannot have that modifier",
            "v_add_f32 %0, %0, %0 glc": "'glc' is no operand or modifier",
            "v_add_f32 %0, %0, %0 mul:2": "does not support the modifier 'mul'",
            "ds_read_b32 %0, %0 offset:65536": "'offset' must be a number from 0 to 65535",
            "v_mov_b32 %0, v0": "cannot read 'v0'",
            "v_mov_b32 %0, 1/0": "divides by zero",
            "v_mov_b32 %1, 1": "writes an operand that is only an input",
            "s_branch away": "no label 'away'",
        }.items():
            source = f'__global__ void k(int* p) {{ asm volatile("{text}" : "+v"(p[0]) : "v"(p[1])); }}'
            case = SimpleNamespace(name="k", source=source, options=["--offload-arch=gfx906"])
            with self.subTest(text), self.assertRaisesRegex(kernels.Failure, message):
                kernels.compile_case("hiprtc", LIBRARIES, case, [])
