#ifndef GPURTC_TOOLS_REDIRECT_VARIABLES_H_
#define GPURTC_TOOLS_REDIRECT_VARIABLES_H_

// Files, with colons between, that stand in for the libraries of their names.
#define GPURTC_NEWER_LIBRARIES_VARIABLE "GPURTC_NEWER_LIBRARIES"

// The names of the chosen SDKs, with commas between.
#define GPURTC_SDK_VARIABLE "GPURTC_SDK"

#endif  // GPURTC_TOOLS_REDIRECT_VARIABLES_H_
