// Instructions that move data between the lanes of a wavefront.
#include "device/gcn/instruction.h"

using __gpurtc::lane_id;

HELPER bool IsEnabled(u64 exec, int lane) {
  return lane >= 0 && (exec >> (lane & 63) & 1);
}

INSTRUCTION(" active lanes", u64& d) { d = __gpurtc::active_mask(); }
INSTRUCTION(" ballot", u64& d, u32 bit) { d = __ballot(bit); }
INSTRUCTION(" own bit", u32& d, u64 bits) { d = bits >> lane_id() & 1; }
INSTRUCTION(" check exec", u64 exec) {
  if (!IsEnabled(exec, lane_id()))
    __gpurtc::assert_fail(
        "gpurtc does not support an asm statement that leaves lanes disabled "
        "in exec",
        "", 0, "");
}

// A first source under DPP, and whether the instruction writes its result.
INSTRUCTION(" dpp", u32& d, u32& writes, u32 a, u64 exec, i32 control, u32 rows,
            u32 banks, u32 fills_zeros) {
  const int source = __gpurtc::dpp_source(control);
  const bool has_source = IsEnabled(exec, source);
  d = __gpurtc::read_if_active(a, has_source ? source : -1, 0);
  writes =
      __gpurtc::dpp_changes_lane(rows, banks) && (has_source || fills_zeros);
}
INSTRUCTION(" dpp8", u32& d, u32 a, u64 exec, u32 selectors) {
  const int source = __gpurtc::dpp8_source(selectors);
  d = __gpurtc::read_if_active(a, IsEnabled(exec, source) ? source : -1, 0);
}

INSTRUCTION("v_readlane_b32", b32& scalar, b32 a, u32 lane) {
  scalar = __builtin_amdgcn_readlane(a, lane);
}
INSTRUCTION("v_readfirstlane_b32", b32& scalar, b32 a, u64 exec) {
  scalar = __builtin_amdgcn_readlane(a, __builtin_ctzg(exec, 0));
}
INSTRUCTION("v_writelane_b32", b32& unmasked, b32 a, u32 lane, b32 old) {
  unmasked = lane % __gpurtc::warp_size() == lane_id() ? a : old;
}
INSTRUCTION("v_mbcnt_lo_u32_b32", u32& d, u32 bits, u32 sum) {
  d = __builtin_amdgcn_mbcnt_lo(bits, sum);
}
INSTRUCTION("v_mbcnt_hi_u32_b32", u32& d, u32 bits, u32 sum) {
  d = __builtin_amdgcn_mbcnt_hi(bits, sum);
}

// The bits of op_sel ask to fetch from inactive lanes, and to fill with zeros.
HELPER u32 Permute(u32 a, int source, u32 old, u64 exec, int op_sel) {
  const bool fetches = op_sel & 1;
  if (fetches && !IsEnabled(__gpurtc::active_mask(), source))
    __gpurtc::assert_fail(
        "gpurtc does not support assembly that fetches from an inactive lane",
        "", 0, "");
  return __gpurtc::read_if_active(
      a, fetches || IsEnabled(exec, source) ? source : -1,
      op_sel & 2 ? 0 : old);
}
#define PERMLANE(name, flip)                                                  \
  INSTRUCTION(name, b32& d, b32 a, u32 first, u32 second, b32 old, u64 exec,  \
              field op_sel) {                                                 \
    d = Permute(a, __gpurtc::permlane_source(first, second, flip), old, exec, \
                op_sel);                                                      \
  }
PERMLANE("v_permlane16_b32", 0)
PERMLANE("v_permlanex16_b32", 16)
INSTRUCTION("v_permlane64_b32", b32& d, b32 a) {
  d = __builtin_amdgcn_permlane64(a);
}

INSTRUCTION("ds_bpermute_b32", b32& d, u32 address, b32 a, field offset) {
  d = __builtin_amdgcn_ds_bpermute(address + offset, a);
}
INSTRUCTION("ds_permute_b32", b32& d, u32 address, b32 a, field offset) {
  d = __builtin_amdgcn_ds_permute(address + offset, a);
}
INSTRUCTION("ds_swizzle_b32", b32& d, b32 a, field offset) {
  d = __gpurtc::read_if_active(a, __gpurtc::swizzle_source(offset), 0);
}
