// The text of hip/hip_profile.h. AMD's macros are empty too.

#define HIP_SCOPED_MARKER(name, group)
#define HIP_BEGIN_MARKER(name, group)
#define HIP_END_MARKER()
