// What Clang's OpenMP code calls and Debian 12's older libomp lacks.
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
void __kmpc_omp_wait_deps(void* place, int32_t thread, int32_t count,
                          void* dependencies, int32_t noalias_count,
                          void* noalias_dependencies);

// The host's runtime has nothing to release after a loop.
void __kmpc_dispatch_deinit(void* place, int32_t thread) {
  (void)place, (void)thread;
}

// To wait is right even where the task need not.
void __kmpc_omp_taskwait_deps_51(void* place, int32_t thread, int32_t count,
                                 void* dependencies, int32_t noalias_count,
                                 void* noalias_dependencies, int32_t no_wait) {
  (void)no_wait;
  __kmpc_omp_wait_deps(place, thread, count, dependencies, noalias_count,
                       noalias_dependencies);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
