// What the sanitizers' runtimes must know about the libraries that we link.

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __asan_default_options() {
  // LLVM's allocators are inline, and poison memory only in our copies of them:
  // its prebuilt code would hand that memory out still poisoned.
  return "allow_user_poisoning=0";
}
