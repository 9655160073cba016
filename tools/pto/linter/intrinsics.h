// Stand-ins for the names that only the vendor's compiler declares. There is no
// list of them: each is learned from the error that its absence causes.
#ifndef GPURTC_TOOLS_PTO_LINTER_INTRINSICS_H_
#define GPURTC_TOOLS_PTO_LINTER_INTRINSICS_H_

#include <cstdint>
#include <map>
#include <string>

namespace gpurtc::pto {

struct UndeclaredName {
  std::string name;
  std::string file{};
  std::string scope{};      // The stand-in that it was looked for in, if any.
  std::string following{};  // The source text after it.
  bool used_as_type = false;
  bool global = false;  // Written ::name.
};

class Intrinsics {
 public:
  // Does nothing for a name that looks like a mistake rather than an intrinsic.
  void Learn(const UndeclaredName& use);

  // Grows with each name learned.
  size_t size() const;
  // Each function, and the file that first called it.
  const std::map<std::string, std::string>& functions() const {
    return functions_;
  }
  std::string Declarations() const;

 private:
  enum class Kind : uint8_t { kFunction, kConstant, kType, kScope };
  using Names = std::map<std::string, Kind>;

  Names names_;
  std::map<std::string, std::string> functions_;
  std::map<std::string, Names> members_;
};

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_INTRINSICS_H_
