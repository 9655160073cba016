// Inline assembly anywhere in a module has all its kernels simplified before
// the checker sees them, which splits their structures.

KERNEL(has_assembly, 1, 4) { asm("mov.u32 %0, %%laneid;" : "=r"(out[T])); }

struct Tagged {
  char tag;
  int value;
};

KERNEL(padding_of_a_local_is_stored, 1, 4) {
  Tagged item;
  item.tag = 1;
  item.value = T;
  ((Tagged*)out)[T] = item;
}

KERNEL(padding_of_global_memory_is_copied, 1, 4) {
  Tagged* const items = (Tagged*)fresh;
  items[T].tag = 1;
  if (!BUG) items[T].value = T;
  __syncthreads();
  Tagged item = items[3 - T];  // finds uninitialized
  item.value += item.tag;
  ((Tagged*)out)[T] = item;
}

KERNEL(padding_of_shared_memory_is_copied, 1, 4) {
  __shared__ Tagged items[4];
  items[T].tag = 1;
  if (!BUG) items[T].value = T;
  __syncthreads();
  Tagged item = items[3 - T];  // finds uninitialized
  item.value += item.tag;
  ((Tagged*)out)[T] = item;
}
