// nvcc, hipcc, mcc and hgcc: one program, which its name tells how to behave.
#include <filesystem>
#include <iostream>
#include <string>

#include "translate/generated/forward.h"

int main(int count, char** arguments) {
  constexpr gpurtcCallSite kSite = {GPURTC_LIBRARY_GPURTC, "The compiler", 0,
                                    nullptr};
  const std::string name = std::filesystem::path(arguments[0]).filename();
  if (gpurtcForwardRunCommand(&kSite, name.c_str(), arguments + 1, count - 1) ==
      GPURTC_SUCCESS)
    return 0;
  if (const std::string detail = gpurtcGetErrorDetail(); !detail.empty())
    std::cerr << name << ": error: " << detail << '\n';
  return 1;
}
