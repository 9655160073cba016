; RUN: run_pass %s --passes=gpu-semantics | FileCheck %s

; CHECK-LABEL: @division_by_zero_gives_all_ones
; CHECK: [[ZERO:%.*]] = icmp eq i32 %b, 0
; CHECK: [[SAFE:%.*]] = select i1 [[ZERO]], i32 1, i32 %b
; CHECK: %quotient = udiv i32 %a, [[SAFE]]
; CHECK: select i1 [[ZERO]], i32 -1, i32 %quotient
define i32 @division_by_zero_gives_all_ones(i32 %a, i32 %b) {
  %quotient = udiv i32 %a, %b
  ret i32 %quotient
}

; CHECK-LABEL: @a_constant_divisor_needs_nothing
; CHECK-NEXT: sdiv i32 %a, 7
; CHECK-NEXT: ret
define i32 @a_constant_divisor_needs_nothing(i32 %a) {
  %quotient = sdiv i32 %a, 7
  ret i32 %quotient
}

; CHECK-LABEL: @only_volatile_accesses_are_checked
; CHECK-NEXT: store i32 1
; CHECK: and i64 {{%.*}}, 3
; CHECK: call void @cpu.misaligned()
; CHECK: store volatile i32 2
define void @only_volatile_accesses_are_checked(ptr %out) {
  store i32 1, ptr %out
  store volatile i32 2, ptr %out
  ret void
}

; CHECK-LABEL: @operand_and_result_are_flushed
; CHECK: and i32 {{%.*}}, 2139095040
; CHECK: %root = call float @llvm.sqrt
; CHECK: and i32 {{%.*}}, 2139095040
define float @operand_and_result_are_flushed(float %x) "denormal-fp-math-f32"="preserve-sign" {
  %root = call float @llvm.sqrt.f32(float %x)
  ret float %root
}
