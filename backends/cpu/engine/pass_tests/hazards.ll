; RUN: not run_pass %s --passes=vectorize --entry=spins | FileCheck %s --check-prefix=SPINS
; RUN: run_pass %s --passes=vectorize --entry=retries | FileCheck %s --check-prefix=RETRIES

@word = external global i32

; SPINS: error: a loop may wait for another thread
define void @spins() {
  br label %again
again:
  %try = cmpxchg ptr @word, i32 0, i32 1 monotonic monotonic
  %locked = extractvalue { i32, i1 } %try, 1
  br i1 %locked, label %done, label %again
done:
  ret void
}

; Retrying with the value that was seen needs no other thread's help.
; RETRIES: define void @cpu.entry(ptr
; RETRIES: cmpxchg
define void @retries() {
entry:
  br label %again
again:
  %old = phi i32 [ 0, %entry ], [ %seen, %again ]
  %new = mul i32 %old, 3
  %try = cmpxchg ptr @word, i32 %old, i32 %new monotonic monotonic
  %seen = extractvalue { i32, i1 } %try, 0
  %stored = extractvalue { i32, i1 } %try, 1
  br i1 %stored, label %done, label %again
done:
  ret void
}
