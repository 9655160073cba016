// Where the vendors' Lt libraries differ. unified/lt.yaml explains each.
#ifndef GPURTC_LIBRARIES_LT_RULES_H_
#define GPURTC_LIBRARIES_LT_RULES_H_

#include <string_view>

namespace gpurtc::lt {

struct Rules {
  int no_transpose = 0;
  int first_compute_type = 0;
  std::string_view compute_types;
  std::string_view product_types;
  std::string_view transform_types;
  std::string_view epilogues;
  std::string_view pointer_modes;
  bool relu_keeps_mask = false;
  bool aux_is_packed = false;
  bool has_kernel_limits = false;

  // What the current device's architecture has.
  bool has_fp8 = false;
  bool has_fnuz_fp8 = false;
  bool has_tiled_products = false;
  bool fp8_needs_transposed_a = false;
};

}  // namespace gpurtc::lt

#endif  // GPURTC_LIBRARIES_LT_RULES_H_
