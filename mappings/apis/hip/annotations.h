// The text of roctx.h, with which a program marks ranges for a profiler. With
// none attached, they are only counted.

#pragma GCC system_header
#include <stdint.h>

#define ROCTX_VERSION_MAJOR 4
#define ROCTX_VERSION_MINOR 1

typedef uint64_t roctx_range_id_t;

/* Weak, so that a program's files share them. */
__attribute__((weak)) __thread int __roctx_depth;
__attribute__((weak)) roctx_range_id_t __roctx_last_range;

static inline uint32_t roctx_version_major(void) { return ROCTX_VERSION_MAJOR; }
static inline uint32_t roctx_version_minor(void) { return ROCTX_VERSION_MINOR; }
static inline void roctxMarkA(const char* text) {}
static inline int roctxRangePushA(const char* text) { return __roctx_depth++; }
static inline int roctxRangePop(void) {
  return __roctx_depth == 0 ? -1 : --__roctx_depth;
}
static inline roctx_range_id_t roctxRangeStartA(const char* text) {
  return __atomic_add_fetch(&__roctx_last_range, 1, __ATOMIC_RELAXED);
}
static inline void roctxRangeStop(roctx_range_id_t range) {}

#define roctxMark(text) roctxMarkA(text)
#define roctxRangePush(text) roctxRangePushA(text)
#define roctxRangeStart(text) roctxRangeStartA(text)
