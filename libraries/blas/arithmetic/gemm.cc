// The general matrix product. OpenBLAS does it directly if every matrix holds
// the type of the arithmetic. Otherwise the result is made a tile at a time,
// from converted copies of blocks that fit in the cache.
#include "libraries/blas/arithmetic/columns.h"
#include "libraries/blas/arithmetic/epilogue.h"
#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {
namespace {

constexpr int64_t kTileRows = 2048;
constexpr int64_t kTileColumns = 1024;
constexpr int64_t kBlockDepth = 768;
// With this few rows or columns, converting is most of the work, and smaller
// blocks stay in a nearer cache until they are used.
constexpr int64_t kThin = 32;
constexpr int64_t kThinTile = 64;

// The rows and columns of the result that one thread makes.
struct Region {
  int64_t row;
  int64_t rows;
  int64_t column;
  int64_t columns;
};

// Converts a region of a matrix, given as it is after the transpose.
template <typename T>
Matrix<T> ConvertBlock(const Array& matrix, Transpose transpose, Region block,
                       T* to) {
  if (matrix.type == kTypeOf<T> && matrix.order == Order::kColumns)
    return Matrix<T>(matrix, transpose).From(block.row, block.column);
  if (transpose != Transpose::kNone)
    block = {block.column, block.columns, block.row, block.rows};
  for (int64_t j = 0; j < block.columns; ++j) {
    LoadColumn(matrix, Transpose::kNone, block.row, block.column + j,
               std::span(to + j * block.rows, block.rows));
  }
  return {to, block.rows, transpose};
}

// OpenBLAS's gemm copies a whole factor, even to multiply it by one vector. Its
// complex gemv would read past the end of that vector.
template <typename T>
void MultiplyAnyShape(int64_t m, int64_t n, int64_t k, T alpha, Matrix<T> a,
                      Matrix<T> b, T beta, Matrix<T> c) {
  if (n != 1 || kIsComplex<T> || b.transpose != Transpose::kNone)
    return Multiply(m, n, k, alpha, a, b, beta, c);
  for (int64_t i = 0; i < m; ++i) c(i, 0) = Term(beta, c(i, 0));
  const bool is_plain = a.transpose == Transpose::kNone;
  GPURTC_CBLAS(gemv)(CblasColMajor, ToCblas(a.transpose), is_plain ? m : k,
                     is_plain ? k : m, Pass(alpha), a.first, a.step, b.first, 1,
                     Pass(T(1)), c.first, 1);
}

template <typename T>
class TiledProduct {
 public:
  TiledProduct(const Problem& p, Region region)
      : p_(p),
        region_(region),
        depth_(p.a.address == nullptr ? 0 : p.k),
        tile_rows_(std::min(region.rows,
                            region.columns <= kThin ? kThinTile : kTileRows)),
        tile_columns_(std::min(
            region.columns, region.rows <= kThin ? kThinTile : kTileColumns)),
        block_depth_(std::min(depth_, kBlockDepth)),
        scratch_(Scratch<T>((tile_rows_ + tile_columns_) * block_depth_ +
                            tile_rows_ * tile_columns_)) {}

  void Run() {
    Finisher<T> finisher(p_, region_.row, region_.rows);
    for (int64_t j = 0; j < region_.columns; j += tile_columns_) {
      for (int64_t i = 0; i < region_.rows; i += tile_rows_) {
        const Region tile = {
            region_.row + i, std::min(tile_rows_, region_.rows - i),
            region_.column + j, std::min(tile_columns_, region_.columns - j)};
        const Matrix<T> sums(scratch_.get(), tile.rows);
        Sum(tile, sums);
        for (int64_t l = 0; l < tile.columns; ++l) {
          finisher.Finish(tile.row, tile.column + l,
                          std::span(&sums(0, l), tile.rows));
        }
      }
    }
    finisher.Close();
  }

 private:
  T* block_of_a() const { return scratch_.get() + tile_rows_ * tile_columns_; }
  T* block_of_b() const { return block_of_a() + tile_rows_ * block_depth_; }

  // sums = alpha * A * B.
  void Sum(Region tile, Matrix<T> sums) const {
    if (depth_ == 0) std::fill_n(sums.first, tile.rows * tile.columns, T(0));
    for (int64_t l = 0; l < depth_; l += block_depth_) {
      const int64_t depth = std::min(block_depth_, depth_ - l);
      const Matrix<T> a = ConvertBlock(
          p_.a, p_.transpose_a, {tile.row, tile.rows, l, depth}, block_of_a());
      const Matrix<T> b =
          ConvertBlock(p_.b, p_.transpose_b,
                       {l, depth, tile.column, tile.columns}, block_of_b());
      MultiplyAnyShape(tile.rows, tile.columns, depth, Load<T>(p_.alpha), a, b,
                       T(l == 0 ? 0 : 1), sums);
    }
  }

  const Problem& p_;
  const Region region_;
  const int64_t depth_;
  const int64_t tile_rows_;
  const int64_t tile_columns_;
  const int64_t block_depth_;
  const std::unique_ptr<T[]> scratch_;
};

template <typename T>
void MultiplyRegion(const Problem& p, Region region) {
  if (p.a.address == nullptr || p.a.type != kTypeOf<T> ||
      p.c.type != kTypeOf<T> || p.has_d)
    return TiledProduct<T>(p, region).Run();
  MultiplyAnyShape(region.rows, region.columns, p.k, Load<T>(p.alpha),
                   Matrix<T>(p.a, p.transpose_a).From(region.row, 0),
                   Matrix<T>(p.b, p.transpose_b).From(0, region.column),
                   Load<T>(p.beta),
                   Matrix<T>(p.c).From(region.row, region.column));
}

}  // namespace

template <typename T>
void RunGemm(const Problem& p, Threads threads) {
  const double cost =
      ProductCost(p.m, p.n, p.k) + PassCost(p.k, std::max(p.m, p.n));
  if (p.has_d) StartEpilogue<T>(p);
  if (p.n >= p.m && p.bias_use != BiasUse::kSumOfD) {
    threads.Split(p.n, cost, [&](int64_t first, int64_t size) {
      MultiplyRegion<T>(p, {0, p.m, first, size});
    });
  } else {
    threads.Split(p.m, cost, [&](int64_t first, int64_t size) {
      MultiplyRegion<T>(p, {first, size, 0, p.n});
    });
  }
}

GPURTC_FOR_EACH_TYPE(RunGemm);

}  // namespace gpurtc::blas
