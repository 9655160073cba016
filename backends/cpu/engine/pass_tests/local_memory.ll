; RUN: run_pass %s --passes=local-memory --entry=indexed | FileCheck %s --check-prefix=INDEXED
; RUN: run_pass %s --passes=local-memory --entry=escapes | FileCheck %s --check-prefix=ESCAPES

; The 32 lanes' copies of an element lie side by side.
; INDEXED-NOT: alloca
; INDEXED: mul i64 {{%.*}}, 32
; INDEXED: [[LANE:%.*]] = call i64 @cpu.packet_lane()
; INDEXED: mul i64 [[LANE]], 4{{$}}
; INDEXED: store i32 1
define void @indexed(i64 %index) {
  %array = alloca [10 x i32]
  %element = getelementptr i32, ptr %array, i64 %index
  store i32 1, ptr %element
  ret void
}

; Each lane gets a whole array once its address is seen.
; ESCAPES: [[LANE:%.*]] = call i64 @cpu.packet_lane()
; ESCAPES: mul i64 [[LANE]], 40
define void @escapes(ptr %out) {
  %array = alloca [10 x i32]
  store ptr %array, ptr %out
  ret void
}
