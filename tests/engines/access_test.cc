// Which accesses and calls are faults, on each engine.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "tests/engines/harness.h"

namespace gpurtc::cpu {
namespace {

using ::testing::HasSubstr;

constexpr char kDeclarations[] = R"(
struct __attribute__((packed)) Packed { char tag; unsigned word; };
__constant__ unsigned table[64];
__device__ unsigned variable[64];
__device__ unsigned* volatile slots[64];
)";

uint32_t host_words[64];

// `host` is ordinary host memory.
absl::StatusOr<Words> RunBody(const std::string& body, EngineChoice engine,
                              const std::string& functions = "") {
  ASSIGN_OR_RETURN(const Image image,
                   CompileKernel(kDeclarations + functions +
                                 KernelWith(absl::StrCat(
                                     "unsigned* host = (unsigned*)(out[999] + ",
                                     reinterpret_cast<uintptr_t>(host_words),
                                     "ull);", body))));
  return RunKernel(image, engine, {.block = {64, 1, 1}});
}

class AccessTest : public testing::TestWithParam<EngineChoice> {
 protected:
  static void ExpectFault(const char* body, ErrorKind kind, const char* words) {
    const absl::Status status = RunBody(body, GetParam()).status();
    ASSERT_FALSE(status.ok()) << body;
    EXPECT_EQ(KindOf(status), kind) << body;
    EXPECT_THAT(std::string(status.message()), HasSubstr(words)) << body;
  }
};

INSTANTIATE_TEST_SUITE_P(Both, AccessTest,
                         testing::Values(EngineChoice::kReference,
                                         EngineChoice::kVector));

TEST_P(AccessTest, HostMemoryIsOutOfReach) {
  for (const char* body : {
           "host[t] = 1;",
           "out[t] = *host;",
           "atomicAdd(host, 1);",
           "(t == 37 ? host : out)[t] = 1;",
           "slots[t] = t == 37 ? host : out; *slots[t] = 1;",
           "memset(host, 1, 1 + out[998]);",
           "memcpy(out, host, 100 + out[998]);",
       })
    ExpectFault(body, ErrorKind::kIllegalAddress, "host memory");
  EXPECT_THAT(host_words, testing::Each(0));
}

TEST_P(AccessTest, MisalignedAccessesFault) {
  for (const char* body : {
           "uint4 v = ((uint4*)(in + 1))[t]; out[t] = v.x + v.y + v.z + v.w;",
           "((uint2*)(out + 1 + out[998]))[t] = make_uint2(t, t);",
           "((uint4*)out)[t] = ((const uint4*)(in + 2))[t];",
           "out[t] = *(unsigned*)((char*)in + t * 4 + (t == 37));",
           "out[t] = *(unsigned*)((char*)in + t);",
           // A cast that is applied straight to a variable.
           ("__shared__ unsigned s[99]; s[t] = t; __syncthreads();"
            "((uint4*)out)[t] = *(uint4*)&s[1];"),
           ("__shared__ unsigned s[64][5];"
            "reinterpret_cast<uint4&>(s[t][0]) = ((const uint4*)in)[t];"
            "__syncthreads(); out[t] = s[0][t];"),
           "reinterpret_cast<uint2*>(&variable[1])[0] = make_uint2(t, t);",
           ("__shared__ short s[99]; char* bytes = (char*)s;"
            "((short*)(bytes + 1))[t] = t;"
            "__syncthreads(); out[t] = s[t];"),
       })
    ExpectFault(body, ErrorKind::kMisalignedAddress, "misaligned");
}

TEST_P(AccessTest, ConstantMemoryIsNotWritten) {
  for (const char* body : {"((unsigned*)table)[t] = 1;",
                           "(t == 37 ? (unsigned*)table : out)[t] = 1;",
                           "slots[t] = (unsigned*)table; unsigned* p = "
                           "slots[t]; p[t] = p[0] + 1;"})
    ExpectFault(body, ErrorKind::kIllegalAddress, "constant memory");
}

TEST_P(AccessTest, LocalMemoryHasNoAtomics) {
  for (const char* body :
       {"unsigned own = t; atomicAdd(&own, 1); out[t] = own;",
        "unsigned own = t; slots[t] = &own; out[t] = atomicCAS(slots[t], 1, "
        "2);"})
    ExpectFault(body, ErrorKind::kInvalidAddressSpace, "local memory");
}

TEST_P(AccessTest, ValidKernelsDoNotFault) {
  for (const char* body : {
           // Pointers that are not followed.
           "out[t] = in[0] == 1 ? host[t] : t;",
           "slots[t] = host; out[t] = slots[t] == host ? t : 0;",
           "memcpy(out, host, out[998]); out[t] = t;",
           "out[t] = t > 63 ? *(unsigned*)((char*)in + 1) : t;",
           "(in[0] == 1 ? (unsigned*)table : out)[t] = t;",
           // Only the sum has to be valid.
           "slots[t] = host; slots[t][out - host + t] = t;",
           "slots[t] = (unsigned*)((char*)out + 1);"
           "((unsigned*)((char*)slots[t] - 1 + out[998]))[t] = t;",
           // A device would make these with narrower instructions.
           "((Packed*)(out + 100))[t].word = t; __syncthreads();"
           "out[t] = ((Packed*)(out + 100))[63 - t].word ^ 63;",
           "out[t] = t + ((uint4*)(out + 101))[t].x;",
           "__shared__ unsigned s[64 * 4 + 1]; uint4 v = make_uint4(t, t, t, "
           "t);"
           "memcpy(&s[t * 4 + 1], &v, 16); __syncthreads(); out[t] = s[t * 4 + "
           "2];",
           "unsigned own[4]; *(uint4*)own = make_uint4(t, t, t, t);"
           "out[t] = own[in[0] % 4];",
           // Each kind of memory, through a pointer that says nothing of it.
           "__shared__ unsigned s[64]; s[t] = 0; slots[t] = s + t;"
           "atomicAdd(slots[t], t); out[t] = *slots[t];",
           "unsigned own[2] = {0, t}; slots[t] = own; out[t] = slots[t][1];",
           "slots[t] = variable; slots[t][t] = t; out[t] = variable[t];",
           "slots[t] = (unsigned*)table; out[t] = t + slots[t][t];",
           "slots[t] = (unsigned*)malloc(4); *slots[t] = t; out[t] = "
           "*slots[t];",
       }) {
    const absl::StatusOr<Words> out = RunBody(body, GetParam());
    ASSERT_TRUE(out.ok()) << body << "\n" << out.status();
    for (uint32_t t = 0; t < 64; ++t) ASSERT_EQ((*out)[t], t) << body;
  }
}

TEST(StackTest, OnlyRecursionIsHeldToTheLimit) {
  constexpr char kFunctions[] = R"(
template <int kWords> __device__ unsigned descend(unsigned depth) {
  volatile unsigned frame[kWords];
  frame[depth % kWords] = depth;
  return depth == 0 ? 0 : descend<kWords>(depth - 1) ^ frame[depth % kWords];
}
__device__ __forceinline__ char* grow(unsigned long long size) {
  char* bytes;
  asm volatile("alloca.u64 %0, %1, 8; cvta.local.u64 %0, %0;" : "=l"(bytes) : "l"(size));
  return bytes;
}
__device__ unsigned sum(unsigned n) { return n == 0 ? 0 : n + sum(n - 1); }
)";
  const auto run = [&](const char* body) {
    return RunBody(body, EngineChoice::kAuto, kFunctions).status();
  };
  EXPECT_TRUE(run("out[t] = descend<16>(10 + out[998]);").ok());
  EXPECT_TRUE(run("out[t] = descend<4096>(out[998]);").ok());
  EXPECT_TRUE(run("out[t] = sum(1000 + out[998]);").ok());
  for (const char* body : {"out[t] = descend<16>(40 + out[998]);",
                           "volatile char* p = grow(9000 + "
                           "out[998]); p[t] = 1;"}) {
    EXPECT_THAT(std::string(run(body).message()),
                HasSubstr("overflowed its stack"))
        << body;
  }
}

}  // namespace
}  // namespace gpurtc::cpu
