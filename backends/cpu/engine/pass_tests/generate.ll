; RUN: GPURTC_DUMP=%t run_pass %s --passes=vectorize,generate --cpu=x86-64-v2
; RUN: llvm-objdump -d %t/*.o | FileCheck %s --check-prefix=SSE4
; RUN: GPURTC_DUMP=%t run_pass %s --passes=vectorize,generate --cpu=x86-64-v3
; RUN: llvm-objdump -d %t/*.o | FileCheck %s --check-prefix=AVX2
; RUN: GPURTC_DUMP=%t run_pass %s --passes=vectorize,generate --cpu=x86-64-v4
; RUN: llvm-objdump -d %t/*.o | FileCheck %s --check-prefix=AVX512

; SSE4: {{[[:space:]]}}sqrtps {{.*}}%xmm
; AVX2: vsqrtps {{.*}}%ymm
; AVX512: vsqrtps {{.*}}%zmm
@data = external global [0 x float]

define void @cpu.entry() {
  %x = call i32 @gpurtc.thread_id.x()
  %address = getelementptr float, ptr @data, i32 %x
  %value = load float, ptr %address
  %root = call float @llvm.sqrt.f32(float %value)
  store float %root, ptr %address
  ret void
}

declare i32 @gpurtc.thread_id.x() memory(none) nounwind willreturn
