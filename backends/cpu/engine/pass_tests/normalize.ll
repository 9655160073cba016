; RUN: run_pass %s --passes=normalize --entry=sized --block=96 | FileCheck %s
; RUN: not run_pass %s --passes=normalize --entry=recursive | FileCheck %s --check-prefix=RECURSIVE
; RUN: not run_pass %s --passes=normalize --entry=indirect | FileCheck %s --check-prefix=INDIRECT

; Calls are inlined, and the block's shape decides the comparison.
; CHECK-LABEL: define {{.*}}@cpu.entry
; CHECK-NEXT: store i32 96, ptr %out
; CHECK-NEXT: ret void
define void @sized(ptr %out) {
  %x = call i32 @gpurtc.thread_id.x()
  %inside = icmp ult i32 %x, 100
  %size = call i32 @size()
  %value = select i1 %inside, i32 %size, i32 0
  store i32 %value, ptr %out
  ret void
}

define internal i32 @size() {
  %size = call i32 @gpurtc.block_dim.x()
  ret i32 %size
}

; RECURSIVE: error: it is recursive
define void @recursive() {
  call void @recursive()
  ret void
}

; INDIRECT: error: it calls a function through a pointer
define void @indirect(ptr %function) {
  call void %function()
  ret void
}

declare i32 @gpurtc.thread_id.x() memory(none) nounwind willreturn
declare i32 @gpurtc.block_dim.x()
