// A library in the one folder that LD_LIBRARY_PATH names.
#ifndef GPURTC_TESTS_BENCHMARKS_LIBRARY_H_
#define GPURTC_TESTS_BENCHMARKS_LIBRARY_H_

#include <dlfcn.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace gpurtc::bench {

// Arguments must have exactly the widths of the function's parameters.
class Library {
 public:
  explicit Library(const char* name) : name_(name) {}

  void* Find(const char* function) {
    if (handle_ == nullptr) {
      // By full path, lest another copy on this machine be measured instead.
      const char* folder = std::getenv("LD_LIBRARY_PATH");
      const std::string path = folder != nullptr ? folder : ".";
      handle_ = dlopen((path + "/" + name_).c_str(), RTLD_NOW);
    }
    void* address = handle_ == nullptr ? nullptr : dlsym(handle_, function);
    if (address == nullptr) throw std::runtime_error(dlerror());
    return address;
  }

  template <typename... Arguments>
  static void Call(const char* function, void* address,
                   Arguments... arguments) {
    const auto typed = reinterpret_cast<int (*)(Arguments...)>(address);
    if (const int status = typed(arguments...); status != 0) {
      throw std::runtime_error(function + (" gave " + std::to_string(status)));
    }
  }

  template <typename... Arguments>
  void operator()(const char* function, Arguments... arguments) {
    Call(function, Find(function), arguments...);
  }

 private:
  const char* name_;
  void* handle_ = nullptr;
};

}  // namespace gpurtc::bench

#endif  // GPURTC_TESTS_BENCHMARKS_LIBRARY_H_
