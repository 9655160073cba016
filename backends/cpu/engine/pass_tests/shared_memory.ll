; RUN: run_pass %s --passes=shared-memory | FileCheck %s

; Arrays start on cache lines, and all dynamic ones are the same memory.
; CHECK: dynamic at 1024
; CHECK: @cpu.shared = external global [0 x i8], align 64 #[[FIRST:[0-9]+]]
; CHECK: @cpu.shared.1 = external global [0 x i8], align 64 #[[SECOND:[0-9]+]]
; CHECK: store i8 3, ptr addrspace(3) addrspacecast (ptr @cpu.shared.2 to
; CHECK: store i8 4, ptr addrspace(3) addrspacecast (ptr @cpu.shared.2 to
; CHECK: attributes #[[FIRST]] = { "shared-offset"="0" }
; CHECK: attributes #[[SECOND]] = { "shared-offset"="128" }
@first = addrspace(3) global [65 x i8] undef
@second = addrspace(3) global i32 undef
@dynamic_bytes = external addrspace(3) global [0 x i8]
@dynamic_words = external addrspace(3) global [0 x i32]

define void @test() {
  store i8 1, ptr addrspace(3) @first
  store i8 2, ptr addrspace(3) @second
  store i8 3, ptr addrspace(3) @dynamic_bytes
  store i8 4, ptr addrspace(3) @dynamic_words
  ret void
}
