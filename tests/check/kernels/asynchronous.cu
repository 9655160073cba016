// Asynchronous copies, and the loads and stores of matrices.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>
#include <mma.h>
namespace cg = cooperative_groups;
namespace wmma = nvcuda::wmma;

#define SHARED(pointer) "r"((unsigned)__cvta_generic_to_shared(pointer))

KERNEL(own_element_read_before_the_wait, 2, 32) {
  __shared__ int row[32];
  row[T] = 0;
  __pipeline_memcpy_async(&row[T], &in[T], 4);  // finds shared-race
  __pipeline_commit();
  if (!BUG) __pipeline_wait_prior(0);
  out[G] = row[T];  // finds shared-race
}

KERNEL(wait_after_the_barrier, 1, 64) {
  __shared__ int row[64];
  if (T < 32) __pipeline_memcpy_async(&row[T], &in[T], 4);  // finds shared-race
  __pipeline_commit();
  if (BUG) __syncthreads();
  __pipeline_wait_prior(0);
  if (!BUG) __syncthreads();
  if (T >= 32) out[T] = row[T - 32];  // finds shared-race
}

KERNEL(commit_forgotten, 1, 32) {
  __shared__ int row[32];
  __pipeline_memcpy_async(&row[T], &in[T], 4);  // finds shared-race
  if (!BUG) __pipeline_commit();
  __pipeline_wait_prior(0);
  out[T] = row[T];  // finds shared-race
}

#define COPY(to, from) \
  asm("cp.async.cg.shared.global [%0], [%1], 16;" ::SHARED(to), "l"(from))

KERNEL(one_stage_too_few_awaited, 2, 64) {
  __shared__ int4 stages[3][64];
  for (int i = 0; i < 5; ++i) {
    COPY(&stages[i % 3][T], in + 4 * T);  // finds shared-race
    asm("cp.async.commit_group;");
    asm("cp.async.wait_group %0;" ::"n"(1 + BUG));
    __syncthreads();
    if (i > 0) out[G] += stages[(i - 1) % 3][63 - T].w;  // finds shared-race
  }
  asm("cp.async.wait_all;");
}

KERNEL(source_changed_too_soon, 1, 32) {
  __shared__ int row[32];
  zeros[T] = 1;
  __pipeline_memcpy_async(&row[T], &zeros[T], 4);  // finds global-race
  __pipeline_commit();
  if (!BUG) __pipeline_wait_prior(0);
  zeros[T] = 2;  // finds global-race
  __pipeline_wait_prior(0);
}

KERNEL(group_syncs_but_does_not_wait, 1, 64) {
  __shared__ int rows[2][100];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, rows[0], in, sizeof rows[0]);
  cg::memcpy_async(block, rows[1], in, sizeof rows[1]);  // finds shared-race
  cg::wait_prior<1>(block);
  out[T] = rows[0][99 - T];
  BUG ? block.sync() : cg::wait(block);
  out[T] += rows[1][99 - T];  // finds shared-race
}

KERNEL(barrier_not_told_of_the_copy, 1, 64) {
  __shared__ int row[64];
  __shared__ __mbarrier_t full;
  if (T == 0) __mbarrier_init(&full, 64);
  __syncthreads();
  __pipeline_memcpy_async(&row[T], &in[T], 4);  // finds shared-race
  if (!BUG) __pipeline_arrive_on(&full);
  const __mbarrier_token_t token = __mbarrier_arrive(&full);
  while (!__mbarrier_test_wait(&full, token)) continue;
  out[T] = row[63 - T];  // finds shared-race
}

__device__ void await(unsigned long long* barrier, int parity) {
  for (int has_ended = 0; !has_ended;)
    asm volatile(
        "{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; "
        "selp.b32 %0, 1, 0, p; }"
        : "=r"(has_ended)
        : SHARED(barrier), "r"(parity));
}

#define BULK_LOAD(to, from, barrier)                                       \
  asm("mbarrier.arrive.expect_tx.shared.b64 _, [%2], 256;"                 \
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes " \
      "[%0], [%1], 256, [%2];" ::SHARED(to),                               \
      "l"(from), SHARED(barrier))

KERNEL(only_one_warp_awaits_a_bulk_copy, 2, 64) {
  __shared__ __align__(16) int row[64];
  __shared__ unsigned long long full;
  if (T == 0) asm("mbarrier.init.shared.b64 [%0], 1;" ::SHARED(&full));
  for (int round = 0; round < 3; ++round) {
    if (T == 0) BULK_LOAD(row, in, &full);  // finds shared-race
    __syncthreads();
    if (!BUG || T < 32) await(&full, round % 2);
    out[G] += row[T];  // finds shared-race
    __syncthreads();
  }
}

#define BULK_STORE(to, from)                                         \
  asm("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 256;" \
      "cp.async.bulk.commit_group;" ::"l"(to),                       \
      SHARED(from))

KERNEL(row_reused_during_a_bulk_store, 1, 64) {
  __shared__ __align__(16) int row[64];
  for (int round = 0; round < 2; ++round) {
    row[T] = round;  // finds shared-race
    __syncthreads();
    if (T == 0) BULK_STORE(out + 64 * round, row);  // finds shared-race
    if (T == 0 && !BUG) asm("cp.async.bulk.wait_group.read 0;");
    __syncthreads();
  }
}

typedef wmma::fragment<wmma::accumulator, 16, 16, 16, float> Sums;

KERNEL(read_straight_after_a_matrix_store, 1, 32) {
  __shared__ __align__(32) float tile[256];
  Sums sums;
  wmma::fill_fragment(sums, 1);
  const auto rows = wmma::mem_row_major;
  wmma::store_matrix_sync(tile, sums, 16, rows);  // finds shared-race
  if (!BUG) __syncwarp();
  out[T] = tile[255 - T];  // finds shared-race
}

KERNEL(write_straight_after_a_matrix_load, 1, 32) {
  __shared__ __align__(32) float tile[256];
  for (int i = T; i < 256; i += 32) tile[i] = i;
  __syncwarp();
  Sums sums;
  const auto rows = wmma::mem_row_major;
  wmma::load_matrix_sync(sums, tile, 16, rows);  // finds shared-race
  if (!BUG) __syncwarp();
  tile[T] = 0;  // finds shared-race
  wmma::store_matrix_sync((float*)out, sums, 16, rows);
}

#define LOAD_MATRIX(word, row)                                        \
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" \
               : "=r"(word)                                           \
               : SHARED(row))

KERNEL(matrix_loaded_straight_after_writes, 1, 32) {
  __shared__ __align__(16) int rows[8][4];
  rows[T % 8][T / 8] = T;  // finds shared-race
  if (!BUG) __syncwarp();
  LOAD_MATRIX(out[T], rows[T % 8]);  // finds shared-race
}

// It looks suspicious, and is right.
KERNEL(threads_copy_the_same_last_element, 1, 64) {
  __shared__ int row[40];
  __pipeline_memcpy_async(&row[min(T, 39)], &in[min(T, 39)], 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  out[T] = row[T % 40];
}
