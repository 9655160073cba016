// The operations, by family. Unless it says otherwise, each needs its vectors
// and matrices to hold T, and an alpha that is not zero.
#ifndef GPURTC_LIBRARIES_BLAS_ARITHMETIC_OPERATIONS_H_
#define GPURTC_LIBRARIES_BLAS_ARITHMETIC_OPERATIONS_H_

#include "libraries/blas/arithmetic/common.h"
#include "libraries/blas/arithmetic/compute.h"

namespace gpurtc::blas {

template <typename T>
void RunLevel1(const Problem& p, Threads threads);

// Runs `p` if it is a copy or swap of 16-bit numbers, and says whether it was.
bool TryNarrowMove(const Problem& p);

// rotg and rotmg.
template <typename T>
void MakeRotation(const Problem& p);

template <typename T>
void RunLevel2(const Problem& p, Threads threads);

// Runs `p` if it is a gemv of 16-bit numbers whose vectors are adjacent, and
// says whether it was.
template <typename T>
bool TryNarrowGemv(const Problem& p, Threads threads);

// Its matrices may hold any types, and T is that of the arithmetic. Alpha may
// be zero.
template <typename T>
void RunGemm(const Problem& p, Threads threads);

// c = alpha * a * b + beta * c, on this thread. `c` has no transpose.
template <typename T>
void Multiply(int64_t m, int64_t n, int64_t k, T alpha, Matrix<T> a,
              Matrix<T> b, T beta, Matrix<T> c) {
  GPURTC_CBLAS(gemm)(CblasColMajor, ToCblas(a.transpose), ToCblas(b.transpose),
                     m, n, k, Pass(alpha), a.first, a.step, b.first, b.step,
                     Pass(beta), c.first, c.step);
}

// gemmt, syrk and their kin, which give one triangle. Alpha may be zero.
template <typename T>
void UpdateTriangle(const Problem& p, Threads threads);

// symm, trmm and trsm.
template <typename T>
void ApplySquare(const Problem& p, Threads threads);

// geam, dgmm, tpttr and trttp. Alpha may be zero.
template <typename T>
void RunElementwise(const Problem& p, Threads threads);

// Alpha may be zero.
template <typename T>
void RunTransform(const Problem& p, Threads threads);

// trsm, on this thread. `b` is m by n, and has no transpose.
template <typename T>
void SolveTriangle(Side side, Triangle triangle, Diagonal diagonal, int64_t m,
                   int64_t n, T alpha, Matrix<T> a, Matrix<T> b);

// getrf, getrs, getri, matinv and trtri.
template <typename T>
Outcome RunSolver(const Problem& p);

// Converts `count` adjacent elements.
void ConvertRun(ElementType from_type, const void* from, ElementType to_type,
                void* to, int64_t count);

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_ARITHMETIC_OPERATIONS_H_
