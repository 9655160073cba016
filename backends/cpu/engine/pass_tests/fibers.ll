; RUN: run_pass %s --passes=fibers --entry=spins | FileCheck %s --check-prefix=SPINS
; RUN: run_pass %s --passes=fibers --entry=votes | FileCheck %s --check-prefix=VOTES

; A thread that may be waiting for another gives way.
; SPINS: call void @cpu.yield()
; SPINS-NEXT: load volatile
define void @spins(ptr %flag) {
  br label %wait
wait:
  %seen = load volatile i32, ptr %flag
  %clear = icmp eq i32 %seen, 0
  br i1 %clear, label %wait, label %done
done:
  ret void
}

; VOTES: [[STATE:%.*]] = call ptr @cpu.thread_state()
; VOTES: getelementptr i8, ptr [[STATE]]
; VOTES: %{{.*}} = call i64 @cpu.meet(i32 {{[0-9]+}}, i64 -1,
define i64 @votes() {
  %x = call i32 @gpurtc.thread_id.x()
  %votes = call i64 @gpurtc.warp.ballot(i64 -1, i32 %x)
  ret i64 %votes
}

declare i32 @gpurtc.thread_id.x()
declare i64 @gpurtc.warp.ballot(i64, i32)
