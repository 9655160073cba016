; RUN: run_pass %s --passes=shapes | FileCheck %s

@data = external global [64 x i32]
@out = external global i32

define void @cpu.entry() {
entry:
; CHECK: x: stride 1
  %x = call i32 @gpurtc.thread_id.x()
; CHECK: warp: uniform
  %warp = lshr i32 %x, 5
; CHECK: in_group: varying
  %in_group = and i32 %x, 7
; CHECK: tripled: stride 3
  %tripled = mul nsw i32 %x, 3
; CHECK: address: stride 12
  %index = sext i32 %tripled to i64
  %address = getelementptr i32, ptr @data, i64 %index
; CHECK: loaded: varying
  %loaded = load i32, ptr %address
; CHECK: first_warp: uniform
  %first_warp = icmp ult i32 %x, 32
; CHECK: first_few: varying
  %first_few = icmp ult i32 %x, 5
  br i1 %first_few, label %few, label %join
few:
  store i1 %first_warp, ptr @out
  store i32 %in_group, ptr @out
  store i32 %loaded, ptr %address
  br label %join
join:
; CHECK: merged: varying
  %merged = phi i32 [ %warp, %entry ], [ 0, %few ]
  store i32 %merged, ptr @data
  ret void
}

declare i32 @gpurtc.thread_id.x() memory(none) nounwind willreturn
