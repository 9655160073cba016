// Starts HIP's headers. hipcc defines the macro, and other compilers need it
// on their command line.

#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_NVIDIA__)
#error "Define __HIP_PLATFORM_AMD__, or compile this file with hipcc."
#elif defined(__HIP_PLATFORM_NVIDIA__)
#error "gpurtc has HIP for __HIP_PLATFORM_AMD__ only."
#endif
