# The element types that the maths libraries take, in CUDA's spelling.
--- !documented
format: 1

enums:
  cudaDataType:
    tag: cudaDataType_t
    prefix: CUDA_
    values:
      {R_32F: 0, R_64F: 1, R_16F: 2, R_8I: 3, C_32F: 4, C_64F: 5, C_16F: 6, C_8I: 7, R_8U: 8, C_8U: 9, R_32I: 10,
       C_32I: 11, R_32U: 12, C_32U: 13, R_16BF: 14, C_16BF: 15, R_4I: 16, C_4I: 17, R_4U: 18, C_4U: 19, R_16I: 20,
       C_16I: 21, R_16U: 22, C_16U: 23, R_64I: 24, C_64I: 25, R_64U: 26, C_64U: 27, R_8F_E4M3: 28, R_8F_E5M2: 29}
