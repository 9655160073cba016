// Random bytes that are the same in every run.
#ifndef GPURTC_TOOLS_DIFF_SAME_INPUT_RANDOM_H_
#define GPURTC_TOOLS_DIFF_SAME_INPUT_RANDOM_H_

#include <cstddef>

namespace gpurtc::same_input {

// Overwrites real ones, if it is the program that calls from there.
void ReplaceRandomBytes(void* return_address, void* bytes, size_t size);

}  // namespace gpurtc::same_input

#endif  // GPURTC_TOOLS_DIFF_SAME_INPUT_RANDOM_H_
