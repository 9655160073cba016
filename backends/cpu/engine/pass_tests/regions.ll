; RUN: run_pass %s --passes=regions | FileCheck %s

; The loaded value crosses the barrier in a slot; the address is computed again.
; CHECK: define void @cpu.region()
; CHECK: [[VALUE:%.*]] = load i32
; CHECK-NEXT: @cpu.arrive(i64 1, i32 [[VALUE]])
; CHECK: define void @cpu.region.1(i32 [[KEPT:%.*]])
; CHECK: call i32 @gpurtc.thread_id.x()
; CHECK: store i32 [[KEPT]]
@data = external global [64 x i32]

define void @cpu.entry() {
  %x = call i32 @gpurtc.thread_id.x()
  %address = getelementptr i32, ptr @data, i32 %x
  %value = load i32, ptr %address
  call void @gpurtc.barrier()
  store i32 %value, ptr %address
  ret void
}

declare i32 @gpurtc.thread_id.x() memory(none) nounwind willreturn
declare void @gpurtc.barrier()
