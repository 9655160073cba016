#ifndef GPURTC_TOOLS_REDIRECT_VARIABLES_H_
#define GPURTC_TOOLS_REDIRECT_VARIABLES_H_

// Files, with colons between, that stand in for the libraries of their names.
#define GPURTC_NEWER_LIBRARIES_VARIABLE "GPURTC_NEWER_LIBRARIES"

#endif  // GPURTC_TOOLS_REDIRECT_VARIABLES_H_
