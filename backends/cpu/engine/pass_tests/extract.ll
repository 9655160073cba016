; RUN: run_pass %s --passes=retarget,extract | FileCheck %s

; The copy imports variables, keeps only the code that the kernel reaches, and
; gets an entry that unpacks the arguments.
; CHECK: @device.counter = external addrspace(1) global i32
; CHECK: define internal void @device.test
; CHECK: define internal void @device.called
; CHECK: declare void @device.unrelated
; CHECK: define void @cpu.entry()
; CHECK-NEXT: [[OUT:%.*]] = load ptr, ptr @cpu.arguments
; CHECK-NEXT: [[N:%.*]] = load i64, ptr getelementptr {{.*}}@cpu.arguments, i64 8)
; CHECK-NEXT: call void @device.test(ptr [[OUT]], i64 [[N]])
; CHECK: end of the copy
@counter = addrspace(1) global i32 5

define ptx_kernel void @test(ptr %out, i64 %n) {
  call void @called()
  ret void
}

define void @called() {
  store i32 0, ptr addrspace(1) @counter
  ret void
}

define void @unrelated() {
  ret void
}
