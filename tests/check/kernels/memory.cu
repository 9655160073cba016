KERNEL(tail_unguarded, 4, 256) {
  if (G < N + BUG) out[G] = 1;  // finds out-of-bounds
}

KERNEL(stencil_edge, 4, 250) {
  if (BUG || G > 0) out[G] = in[G - 1];  // finds out-of-bounds
}

KERNEL(far_into_another_allocation, 1, 1) {
  out[BUG ? zeros - out : 0] = 1;  // finds out-of-bounds
}

KERNEL(next_shared_array, 1, 64) {
  __shared__ int first[64], second[64];
  first[T] = second[T] = T;
  __syncthreads();
  out[T] = first[BUG ? T + 32 : T] + second[T];  // finds out-of-bounds
}

KERNEL(next_member_array, 1, 32) {
  __shared__ struct {
    int keys[32], values[32];
  } table;
  table.keys[T] = table.values[T] = T;
  __syncthreads();
  out[T] = table.keys[T + BUG];  // finds out-of-bounds
}

struct Bucket {
  int slots[4];
  int count;
};
KERNEL(first_member_array, 1, 8) {
  ((Bucket*)zeros)[T].slots[T % (4 + BUG)] = 1;  // finds out-of-bounds
  Bucket own = {};
  own.slots[T % (4 + BUG)] = 1;  // finds out-of-bounds
  const Bucket* const one = (const Bucket*)in;
  out[T] = one->slots[T % (4 + BUG)] + one->count;  // finds out-of-bounds
}

KERNEL(printed_strings, 1, 1) {
  const char name[2] = {'o', BUG ? 'k' : '\0'};
  printf("%d %s\n", 1, name);  // finds out-of-bounds
  printf("%% %*ld %.2s %.*s %.s %p\n", 2, 3L, name, 1, name, (char*)host, host);
  printf("%f %s\n", 1.0, (char*)(BUG ? host : zeros));  // finds host-pointer
  printf((char*)(BUG ? freed : zeros), 1);              // finds use-after-free
  printf("%c%s\n", 'a', (char*)(BUG ? fresh : zeros));  // finds uninitialized
  printf("%s %s\n", in[1] ? "yes" : "no", (char*)nullptr);
}

KERNEL(dynamic_shared_too_small, 1, 64, shared = 256) {
  extern __shared__ int dynamic[];
  dynamic[T + BUG] = T;  // finds out-of-bounds
}

__constant__ int weights[4] = {1, 2, 3, 4};
__constant__ int biases[64] = {5};
KERNEL(next_constant_array, 1, 32) {
  out[T] = weights[T % (BUG ? 32 : 4)] + biases[T];  // finds out-of-bounds
}

__device__ int bins[16], totals[64];
KERNEL(next_device_variable, 1, 64) {
  atomicAdd(&bins[in[T] % (BUG ? 40 : 16)], 1);  // finds out-of-bounds
  totals[T] = 0;
}

KERNEL(next_local_array, 1, 32) {
  int window[4], other[4] = {};
  for (int i = 0; i < 4 + BUG; ++i) window[i] = in[i];  // finds out-of-bounds
  out[T] = window[T % 4] + other[T % 4];
}

KERNEL(dead_local_store, 1, 1) {
  int pair[2] = {};
  constexpr int kLast = 1 + BUG;
  *(pair + kLast) = 1;  // finds out-of-bounds
}

__device__ int sum_down(const int* values, int last) {
  if (last < 0) return 0;
  return values[last] + sum_down(values, last - 1);  // finds out-of-bounds
}
KERNEL(local_through_recursion, 1, 2) {
  int values[3] = {1, 2, T};
  out[T] = sum_down(values, 2 + BUG);
}

struct View {
  __device__ int& operator[](int i) const { return data[i]; }
  int* data;
};
KERNEL(chosen_array_in_a_view, 1, 32) {
  __shared__ int even[32], odd[32];
  const View view = {T % 2 ? odd : even};
  view[T + BUG] = T;  // finds out-of-bounds
}

KERNEL(copy_too_long, 1, 1) {
  int head[4];
  memcpy(head, in, 4 * (4 + in[BUG]));  // finds out-of-bounds
  out[0] = head[0];
}

KERNEL(null_pointer, 1, 1) {
  int* const result = BUG ? nullptr : out;
  result[3] = 1;  // finds out-of-bounds
}

KERNEL(heap_overrun, 1, 4) {
  int* const list = (int*)malloc(3 * sizeof(int));
  for (int i = 0; i < 3 + BUG; ++i) list[i] = i;  // finds out-of-bounds
  free(list);
}

KERNEL(freed_buffer, 1, 32) {
  out[T] = (BUG ? freed : zeros)[T];  // finds use-after-free
}

KERNEL(freed_node, 1, 2) {
  int* const node = new int(T);
  if (BUG) delete node;
  int* const another = new int(7);
  out[T] = *node;  // finds use-after-free
  delete another;
}

KERNEL(freed_twice, 1, 1) {
  void* const block = malloc(8);
  free(block);
  if (BUG) free(block);  // finds use-after-free
}

KERNEL(vector_load_off_by_one, 1, 32) {
  const int4 four = ((const int4*)(in + (BUG ? 1 : 4)))[T];  // finds misaligned
  out[T] = four.x + four.w;
}

KERNEL(doubles_after_odd_ints, 1, 8, shared = 256) {
  extern __shared__ int dynamic[];
  ((double*)(dynamic + 4 - BUG))[T] = T;  // finds misaligned
}

KERNEL(vectors_from_padded_rows, 1, 8) {
  __shared__ __attribute__((aligned(16))) float tile[8][BUG ? 9 : 12];
  __attribute__((aligned(16))) float row[4] = {};
  *(float4*)&tile[T][0] = make_float4(1, 2, 3, 4);  // finds misaligned
  *(float4*)&row[0] = *(float4*)&tile[T][0];        // finds misaligned
  float4 unaligned;
  memcpy(&unaligned, &tile[T][0], sizeof unaligned);
  out[T] = row[1] + unaligned.x;
}

KERNEL(misaligned_atomic, 1, 1) {
  atomicAdd((int*)((char*)out + 4 - BUG), 1);  // finds misaligned
}

KERNEL(host_array, 1, 32) {
  (BUG ? host : pinned)[T] = -1;  // finds host-pointer
}

KERNEL(sum_never_zeroed, 2, 32) {
  atomicAdd(BUG ? fresh : zeros, in[G]);  // finds uninitialized
}

KERNEL(managed_half_filled, 4, 250) {
  if (BUG || G < N / 2) out[G] = managed[G] + 1;  // finds uninitialized
}

KERNEL(tile_partly_loaded, 1, 64) {
  __shared__ int tile[64];
  if (!BUG || T < 50) tile[T] = in[T];
  __syncthreads();
  out[T] = tile[63 - T];  // finds uninitialized
}

KERNEL(shared_of_an_earlier_block, 2, 32) {
  __shared__ int offset;
  if ((BUG ? G : T) == 0) offset = 5;
  __syncthreads();
  out[G] = offset;  // finds uninitialized
}

struct Padded {
  char tag;
  double weight;
  int id;
};
KERNEL(member_never_set, 1, 8) {
  Padded* const items = (Padded*)fresh;
  items[T].tag = 1;
  items[T].weight = 2;
  if (!BUG) items[T].id = T;
  ((Padded*)out)[T] = items[T];  // finds uninitialized
}

KERNEL(member_beside_a_written_one, 1, 8) {
  struct Hit {
    float distance;
    int id;
  }* const hits = (Hit*)fresh;
  hits[T].distance = 1;
  if (!BUG) hits[T].id = T;
  out[T] = hits[T].id;  // finds uninitialized
}

KERNEL(vector_element_never_set, 1, 8) {
  for (int i = 0; i < 4 - BUG; ++i) fresh[4 * T + i] = i;
  const int4 four = ((const int4*)fresh)[T];  // finds uninitialized
  out[T] = four.x + four.w;
}

KERNEL(heap_read_first, 1, 1) {
  int* const cell = (int*)malloc(sizeof(int));
  if (!BUG) *cell = 0;
  out[0] = *cell + 1;  // finds uninitialized
  free(cell);
}

// The rest look suspicious, and are right.

KERNEL(pointers_at_and_before_the_ends, 1, 32) {
  __shared__ int row[32];
  __shared__ int* end;
  int* const from_one = row - 1;
  from_one[T + 1] = T;
  if (T == 0) end = row + 32;
  __syncthreads();
  out[T] = end[-1 - T];
}

KERNEL(guarded_load_is_not_hoisted, 1, 64) {
  __shared__ int half[32];
  if (T < 32) half[T] = T;
  __syncthreads();
  out[T] = T < 32 ? half[T] : 0;
}

KERNEL(flattened_rows_and_packed_members, 1, 64) {
  __shared__ int tile[8][8];
  struct __attribute__((packed)) Record {
    char kind;
    int value;
  };
  tile[0][T] = T;
  ((Record*)out)[T].value = (&tile[0][0])[T];
}

KERNEL(bit_fields_unions_and_part_full_arrays, 1, 4) {
  struct Entry {
    unsigned low : 3, high : 9;
    union {
      char small;
      double large;
    };
    int items[6];
  };
  __shared__ Entry entries[4];
  entries[T].low = 1;
  entries[T].high = 2;
  entries[T].small = 3;
  entries[T].items[0] = T;
  const Entry copy = entries[T];
  out[T] = copy.high + copy.small + copy.items[0];
}

KERNEL(padding_copied_in_words, 1, 12) {
  Padded* const items = (Padded*)fresh;
  if (T < 2) items[T].tag = 1, items[T].weight = 2, items[T].id = T;
  __syncthreads();
  out[T] = fresh[T];
  if (T < 3) ((uint4*)zeros)[T] = ((const uint4*)fresh)[T];
  if (T == 0) memcpy(managed, items, 2 * sizeof(Padded));
}
