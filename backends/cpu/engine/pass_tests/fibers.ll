; RUN: run_pass %s --passes=fibers --entry=spins | FileCheck %s --check-prefix=SPINS
; RUN: run_pass %s --passes=fibers --entry=votes | FileCheck %s --check-prefix=VOTES
; RUN: run_pass %s --passes=fibers --entry=rotates | FileCheck %s --check-prefix=ROTATES

; A thread that may be waiting for another stops on the loop's back edge.
; SPINS: load volatile
; SPINS: call void @cpu.suspend_in_loop(i32 {{[0-9]+}}, i32 1)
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
; VOTES: %{{.*}} = call i64 @cpu.suspend(i32 0, i32 {{[0-9]+}}, i64 -1,
define i64 @votes() {
  %x = call i32 @gpurtc.thread_id.x()
  %votes = call i64 @gpurtc.warp.ballot(i64 -1, i32 %x)
  ret i64 %votes
}

; Lanes reconverge before each access that may see another's, before a call,
; and before they go round again. Points rise in the order of the branches.
; ROTATES: call i64 @cpu.suspend(i32 0,
; ROTATES: load i32
; ROTATES: call i64 @cpu.suspend(i32 1,
; ROTATES-NOT: {{@cpu.suspend|store }}
; ROTATES: call void @cpu.guard(i1 true, ptr %to, i32 2)
; ROTATES-NOT: @cpu.suspend
; ROTATES: store i32
; ROTATES: call i64 @cpu.suspend(i32 2,
; ROTATES-NEXT: br i1
; ROTATES: call i64 @cpu.suspend(i32 3,
; ROTATES-NEXT: call void @cpu.enter_call(i32 4)
; ROTATES-NOT: call
; ROTATES: call void @cpu.foreign_call()
; ROTATES-NOT: call
; ROTATES: call void %then()
; ROTATES-NEXT: call void @cpu.leave_call()
define void @rotates(ptr %from, ptr %to, ptr %then) {
  br label %turn
turn:
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  %again = icmp ne i32 %value, 0
  br i1 %again, label %turn, label %done
done:
  call void %then()
  ret void
}

declare i32 @gpurtc.thread_id.x()
declare i64 @gpurtc.warp.ballot(i64, i32)
