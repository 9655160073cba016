"""tinygrad: products in single and half precision, and a replayed graph."""
import numpy as np
from tinygrad import Tensor, TinyJit


@TinyJit
def square(x):
    return ((x @ x).contiguous() + 1).realize()


for seed in range(3):  # The third call runs the graph.
    host = np.random.default_rng(seed).integers(-3, 4, (32, 32)).astype(np.float32)
    matrix = Tensor(host, device="CUDA")
    np.testing.assert_array_equal(square(matrix).numpy(), host @ host + 1)
np.testing.assert_array_equal((matrix.half() @ matrix.half()).numpy(), host @ host)
