// Abramowitz and Stegun's approximation 26.2.17.
__device__ float normal_cdf(float d) {
  float k = 1.0f / (1.0f + 0.2316419f * fabsf(d));
  float series =
      k * (0.31938153f +
           k * (-0.356563782f +
                k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
  float tail = 0.39894228f * expf(-0.5f * d * d) * series;
  return d > 0.0f ? 1.0f - tail : tail;
}

// Writes the calls' prices, then the puts'.
extern "C" __global__ void black_scholes(const float* spot, const float* strike,
                                         const float* years, float* prices,
                                         float rate, float volatility, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float s = spot[i], k = strike[i], t = years[i];
  float spread = volatility * sqrtf(t);
  float d1 =
      (logf(s / k) + (rate + 0.5f * volatility * volatility) * t) / spread;
  float n1 = normal_cdf(d1);
  float n2 = normal_cdf(d1 - spread);
  float discounted = k * expf(-rate * t);
  prices[i] = s * n1 - discounted * n2;
  prices[n + i] = discounted * (1.0f - n2) - s * (1.0f - n1);
}
