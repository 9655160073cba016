// Values from unwritten local variables and shared memory. The first are blamed
// where they are used, and the second where they are read.

KERNEL(flags_never_cleared, 1, 4) {
  bool seen[16];
  for (int i = 0; i < 16 && !BUG; ++i) seen[i] = false;
  for (int i = 0; i < 4; ++i) seen[in[i + T]] = true;
  int count = 0;
  for (int i = 0; i < 16; ++i) {
    if (seen[i]) ++count;
  }
  out[T] = count;  // finds uninitialized
}

KERNEL(sum_starts_from_nothing, 1, 4) {
  float sum;
  if (!BUG) sum = 0;
  for (int i = 0; i < 4; ++i) sum += in[i];
  ((float*)out)[T] = sqrtf(sum);  // finds uninitialized
}

__device__ void find(const int* list, int wanted, int& place) {
  for (int i = 0; i < 4; ++i) {
    if (list[i] == wanted) place = i;
  }
}
KERNEL(result_set_on_one_path, 1, 8) {
  int place;
  find(in, BUG ? T : T % 4, place);
  out[place] = 1;  // finds uninitialized
}

KERNEL(local_decides_an_atomic, 1, 1) {
  int pair[2];
  pair[in[1 - BUG]] = 5;
  if (pair[1] > 0) atomicAdd(out, 1);  // finds uninitialized
}

struct Hit {
  char kind;
  double distance;
  int id;
};
KERNEL(member_left_out, 1, 4) {
  Hit hit;
  hit.kind = 1;
  hit.distance = 2;
  if (!BUG) hit.id = T;
  ((Hit*)out)[T] = hit;  // finds uninitialized
}

KERNEL(local_passed_on_through_shared_memory, 1, 8) {
  __shared__ int row[8];
  int value;
  if (T < 8 - BUG) value = T;
  row[T] = value;
  __syncthreads();
  if (T == 0) out[0] = row[7] + 1;  // finds uninitialized
}

KERNEL(array_walked_by_pointer, 1, 4) {
  int items[4], sum = 0;
  for (int* at = items; at != items + 4 - BUG; ++at) *at = T;
  for (const int item : items) sum += item;
  out[T] = sum;  // finds uninitialized
}

KERNEL(spare_rows_of_a_tile, 1, 64) {
  __shared__ float tile[8][8];
  const int row = T / 8, column = T % 8;
  if (row < 5) tile[row][column] = in[T];
  __syncthreads();
  float sums[2] = {};
  for (int k = 0; k < 8; ++k)
    sums[k % 2] += tile[row][k] * in[k];  // finds uninitialized
  if (row < 5 + BUG) ((float*)out)[T] = sums[0] + sums[1];
}

KERNEL(unwritten_times_zero_may_be_nan, 1, 1) {
  __shared__ float cell;
  if (!BUG) cell = 1;
  *(float*)out = cell * zeros[0];  // finds uninitialized
}

KERNEL(spare_lanes_of_a_scan, 1, 32) {
  __shared__ int items[32], sums[32];
  if (T < 20) items[T] = T;
  int sum = items[T];  // finds uninitialized
  for (int step = 1; step < 32; step *= 2) {
    const int before = __shfl_up_sync(FULL, sum, step);
    if (T >= step) sum = before > sum ? before : sum;
  }
  sums[T] = sum;
  __syncthreads();
  if (T == 0) out[0] = sums[19 + BUG];
}

KERNEL(shuffled_from_a_lane_that_read_nothing, 1, 32) {
  __shared__ int items[32];
  if (T < 31) items[T] = T;
  const int own = items[T];  // finds uninitialized
  const int other = __shfl_sync(FULL, own, 30 + BUG);
  if (T == 0) out[0] = other;
}

KERNEL(spare_elements_of_a_vector, 1, 4) {
  __shared__ __attribute__((aligned(16))) int rows[4][4];
  for (int i = 0; i < 3; ++i) rows[T][i] = i;
  const int4 four = *(const int4*)rows[T];  // finds uninitialized
  out[T] = four.x + (BUG ? four.w : four.z);
}

KERNEL(spare_bytes_of_a_word, 1, 1) {
  __shared__ unsigned word;
  ((char*)&word)[0] = ((char*)&word)[1] = 1;
  out[0] = word >> (BUG ? 16 : 8) & 0xff;  // finds uninitialized
}

KERNEL(flag_decides_a_store, 1, 8) {
  __shared__ int flags[8];
  if (T < 8 - BUG) flags[T] = 0;
  if (flags[T] != 0) out[T] = 1;  // finds uninitialized
}

KERNEL(count_decides_a_loop, 1, 1) {
  __shared__ int count;
  if (!BUG) count = 2;
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += in[i];  // finds uninitialized
  out[0] = sum;
}

KERNEL(upper_half_left_out_of_a_product, 1, 1) {
  long long wide;
  for (int i = 0; i < 2 - BUG; ++i) ((int*)&wide)[i] = in[i];
  *(long long*)out = wide * 3;  // finds uninitialized
}

// The rest look suspicious, and are right.

KERNEL(read_and_ignored, 1, 8) {
  __shared__ int row[8];
  const int unused = row[T];
  int value;
  if (T % 2 == 0) value = in[T];
  const int twice = 2 * value;
  if (T % 2 == 0) out[T] = twice;
}

KERNEL(half_of_a_read_is_dropped_before_a_wait, 1, 32) {
  __shared__ int4 rows[32];
  rows[T].x = T;
  const int4 four = rows[T];
  while (atomicAdd(zeros, 0) != 0) continue;
  out[T] = four.x;
}

KERNEL(padding_passes_through_shared_memory, 1, 4) {
  __shared__ Hit hits[4];
  Hit hit;
  hit.kind = 1, hit.distance = 2, hit.id = T;
  hits[T] = hit;
  __syncthreads();
  hit = hits[3 - T];
  ((Hit*)out)[T] = hit;
  ((Hit*)zeros)[T] = hits[T];
  for (int i = T; i < sizeof hits / 4; i += 4) fresh[i] = ((int*)hits)[i];
}

KERNEL(local_bit_fields_unions_and_part_full_arrays, 1, 4) {
  struct Entry {
    unsigned low : 3, high : 9;
    union {
      char small;
      double large;
    };
    int items[6];
  } entry;
  entry.low = 1;
  entry.small = 3;
  entry.items[in[T]] = T;
  ((Entry*)fresh)[T] = entry;
  out[T] = entry.low + entry.small + entry.items[T];
}

__device__ __attribute__((noinline)) int fill(int* list, int depth) {
  list[depth] = depth;
  return depth == 0 ? 0 : fill(list, depth - 1) + fill(list, 0);
}
KERNEL(written_out_of_sight, 1, 4) {
  int list[4];
  fill(list, 3);
  out[T] = list[T];
}
