// Less common integer instructions, warp instructions and atomics.
// grid: 1
// block: 64
// shared: 0
// options: none
// output: u32 2560
// tolerance: exact
// tier: extended
// portable: no

#define OP(text) \
  asm volatile("{" text "}" : "=r"(*o++) : "r"(a), "r"(b), "r"(c), "r"(n))

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x;
  const unsigned a = t < 4 ? 0x7fffffffu * t : in[t], b = in[t + 64],
                 c = in[t + 128], n = c % 40;
  unsigned* o = out + 40 * t;
  OP("mul.hi.s32 %0, %1, %2;");
  OP("mad.hi.u32 %0, %1, %2, %3;");
  OP("mad.hi.sat.s32 %0, %1, %2, %3;");
  OP("add.sat.s32 %0, %1, %2;");
  OP("sub.sat.s32 %0, %1, %2;");
  OP("mul24.hi.s32 %0, %1, %2;");
  OP("mad24.lo.u32 %0, %1, %2, %3;");
  OP("sad.s32 %0, %1, %2, %3;");
  OP("mad.lo.cc.u32 %0, %1, %2, %3; madc.hi.u32 %0, %1, %2, %0;");
  OP("bfind.s32 %0, %1;");
  OP("bfind.shiftamt.u32 %0, %4;");
  OP("shf.l.clamp.b32 %0, %1, %2, %4;");
  OP("shf.r.wrap.b32 %0, %1, %2, %4;");
  OP("bmsk.clamp.b32 %0, %4, 9;");
  OP("dp4a.u32.s32 %0, %1, %2, %3;");
  OP("dp2a.hi.s32.u32 %0, %1, %2, %3;");
  OP("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;");
  OP("set.hi.u32.u32 %0, %1, %2;");
  OP("slct.b32.s32 %0, %1, %2, %3;");
  OP("cnot.b32 %0, %1;");
  OP("abs.s32 %0, %1;");
  OP("cvt.sat.u8.s32 %0, %1;");
  OP("cvt.s32.s8 %0, %1;");
  OP(".reg .b64 w; mov.b64 w, {%1, %2}; bfe.s64 w, w, %4, 30; cvt.u32.u64 %0, "
     "w;");
  OP(".reg .b64 w; mov.b64 w, {%1, %2}; mul.hi.s64 w, w, w; shr.u64 w, w, %4; "
     "cvt.u32.u64 %0, w;");
  OP(".reg .b16 h<2>; mov.b32 {h0, h1}, %1; mul.hi.s16 h0, h0, h1; neg.s16 h1, "
     "h1; mov.b32 %0, {h1, h0};");
  OP(".reg .pred p, q; setp.lt.s32 p|q, %1, %2; selp.u32 %0, 1, 0, p; @q "
     "add.u32 %0, %0, 2;");
  OP("shfl.sync.idx.b32 %0, %1, %4, 0x101f, -1;");
  OP("shfl.sync.bfly.b32 %0, %1, 9, 0x181f, -1;");
  OP(".reg .pred p; shfl.sync.up.b32 %0|p, %1, 3, 0x1800, -1; @!p mov.u32 %0, "
     "7;");
  OP("match.any.sync.b32 %0, %4, -1;");
  OP("redux.sync.min.s32 %0, %1, -1;");
  OP("redux.sync.xor.b32 %0, %1, -1;");
  OP(".reg .pred p; setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p;");
  OP(".reg .pred p; setp.lt.u32 p, %4, 39; vote.sync.all.pred p, p, -1; "
     "selp.u32 %0, 1, 0, p;");
  OP("mov.u32 %0, %%lanemask_gt;");
  o[0] = a;
  asm volatile("atom.acq_rel.gpu.global.xor.b32 %0, [%1], %2;"
               : "=r"(o[1])
               : "l"(o), "r"(b)
               : "memory");
  asm volatile("red.relaxed.gpu.max.s32 [%0], %1;" ::"l"(o), "r"(c) : "memory");
  asm volatile("atom.cas.b32 %0, [%1+-4], %2, %3;"
               : "=r"(o[2])
               : "l"(o + 1), "r"(c), "r"(n)
               : "memory");
  asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(o[3]) : "l"(o) : "memory");
}
