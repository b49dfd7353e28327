// The kernels of examples/device in C++ CuTe: the same tiles, swizzles and predicates, with `int` sizes.
#include <cute/tensor.hpp>

using namespace cute;
using Threads = Layout<Shape<_4, _32>, Stride<_32, _1>>;

template <class T>
__device__ auto row_major(T *data, int m, int n, int ld) {
    return make_tensor(make_gmem_ptr(data), make_shape(m, n), make_stride(ld, _1{}));
}

// This thread's share of a tile, and which of its elements exist.
template <class Matrix, class Tile>
__device__ auto masked(Matrix matrix, Tile tile, int row, int column) {
    auto share = [&](auto whole) {
        return local_partition(local_tile(whole, tile, make_coord(row, column)), Threads{}, threadIdx.x);
    };
    auto exists = lazy::transform(share(make_identity_tensor(shape(matrix))),
                                  [extents = shape(matrix)](auto place) { return elem_less(place, extents); });
    return make_tuple(share(matrix), exists);
}

// The same share in registers, with zeros for what does not exist.
template <class Matrix, class Tile>
__device__ auto load(Matrix matrix, Tile tile, int row, int column) {
    auto [share, exists] = masked(matrix, tile, row, column);
    auto registers = make_tensor<typename Matrix::value_type>(shape(share));
    clear(registers);
    copy_if(exists, share, registers);
    return registers;
}

extern "C" __global__ void cute_copy(const float *from, float *to, int m, int n, int from_ld, int to_ld) {
    __builtin_assume(threadIdx.x < 128);
    Shape<_32, _64> tile;
    auto registers = load(row_major(from, m, n, from_ld), tile, blockIdx.y, blockIdx.x);
    auto [share, exists] = masked(row_major(to, m, n, to_ld), tile, blockIdx.y, blockIdx.x);
    copy_if(exists, registers, share);
}

extern "C" __global__ void cute_transpose(const float *from, float *to, int m, int n, int from_ld, int to_ld) {
    __builtin_assume(threadIdx.x < 128);
    __shared__ float memory[32 * 32];
    Shape<_32, _32> tile;
    auto view = [&](auto order) {
        auto layout = composition(Swizzle<5, 0, 5>{}, make_layout(tile, order));
        return local_partition(make_tensor(make_smem_ptr(memory), layout), Threads{}, threadIdx.x);
    };
    auto registers = load(row_major(from, m, n, from_ld), tile, blockIdx.y, blockIdx.x);
    copy(registers, view(LayoutRight{}));
    __syncthreads();
    copy(view(LayoutLeft{}), registers);
    auto [share, exists] = masked(row_major(to, n, m, to_ld), tile, blockIdx.x, blockIdx.y);
    copy_if(exists, registers, share);
}

extern "C" __global__ void cute_gemm(const half_t *a, const half_t *b, float *c, int m, int n, int k) {
    __builtin_assume(threadIdx.x < 128);
    __shared__ alignas(16) half_t memory_a[64 * 32], memory_b[64 * 32];
    Shape<_64, _32> tile;
    auto staging = composition(Swizzle<2, 3, 3>{}, make_layout(tile, LayoutRight{}));
    auto shared_a = make_tensor(make_smem_ptr(memory_a), staging);
    auto shared_b = make_tensor(make_smem_ptr(memory_b), staging);
    auto mma = make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN{}, Layout<Shape<_4, _1>>{});
    auto mine = mma.get_slice(threadIdx.x);

    auto of_c = [&](auto whole) {
        return mine.partition_C(local_tile(whole, Shape<_64, _64>{}, make_coord(blockIdx.y, blockIdx.x)));
    };
    auto share = of_c(row_major(c, m, n, n));
    auto sums = mine.make_fragment_C(share);
    clear(sums);
#pragma unroll 1
    for (int step = 0; step < ceil_div(k, 32); ++step) {
        copy(load(row_major(a, m, k, k), tile, blockIdx.y, step), local_partition(shared_a, Threads{}, threadIdx.x));
        copy(load(row_major(b, n, k, k), tile, blockIdx.x, step), local_partition(shared_b, Threads{}, threadIdx.x));
        __syncthreads();
        auto fragment_a = mine.partition_fragment_A(shared_a);
        auto fragment_b = mine.partition_fragment_B(shared_b);
        copy(AutoVectorizingCopyWithAssumedAlignment<32>{}, mine.partition_A(shared_a), fragment_a);
        copy(AutoVectorizingCopyWithAssumedAlignment<32>{}, mine.partition_B(shared_b), fragment_b);
        gemm(mma, fragment_a, fragment_b, sums);
        __syncthreads();
    }
    auto exists = lazy::transform(of_c(make_identity_tensor(make_shape(m, n))),
                                  [=](auto place) { return elem_less(place, make_shape(m, n)); });
    copy_if(exists, sums, share);
}
