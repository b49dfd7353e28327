// The generated GEMM, written with C++ CuTe: the same tiles, atoms, pipeline and edge handling.
#include <cute/tensor.hpp>

using namespace cute;

constexpr int TILE_M = 128, TILE_N = 128, TILE_K = 64, STAGES = 3, THREADS = 128;

using Mma = decltype(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN{}, Layout<Shape<_2, _2>>{},
                                    Tile<_32, _32, _16>{}));
using Fill = decltype(make_tiled_copy(Copy_Atom<SM80_CP_ASYNC_CACHEGLOBAL<uint128_t>, half_t>{},
                                      Layout<Shape<_16, _8>, Stride<_8, _1>>{}, Layout<Shape<_1, _8>>{}));
using Load = Copy_Atom<SM75_U32x4_LDSM_N, half_t>;
using Rows = decltype(composition(Swizzle<3, 3, 3>{}, Layout<Shape<_8, _64>, Stride<_64, _1>>{}));
using SharedA = decltype(tile_to_shape(Rows{}, Shape<Int<TILE_M>, Int<TILE_K>, Int<STAGES>>{}));
using SharedB = decltype(tile_to_shape(Rows{}, Shape<Int<TILE_N>, Int<TILE_K>, Int<STAGES>>{}));

constexpr int SHARED_BYTES = 2 * (cosize_v<SharedA> + cosize_v<SharedB>);

// CuTe's copy atoms read all of a vector or none, and the edge along K needs a part.
__device__ __forceinline__ void copy_some(half_t &to, const half_t *from, int bytes) {
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
                 :: "r"(cast_smem_ptr_to_uint(&to)), "l"(from), "r"(bytes) : "memory");
}

template <int COPIES, class Target>
__device__ __forceinline__ void fetch(Target &&to, const half_t *(&from)[COPIES], int bytes, int advance,
                                      int part, int parts) {
    CUTE_UNROLL
    for (int i = 0; i < COPIES; i++)
        if (i * parts / COPIES == part) {
            copy_some(to(0, i, 0), from[i], bytes);
            from[i] += advance;
        }
}

__global__ void __launch_bounds__(THREADS) gemm_kernel(
    const half_t *__restrict__ a, const half_t *__restrict__ b, float *__restrict__ c,
    int m, int n, int k, int lda, int ldb, int ldc
) {
    extern __shared__ __align__(128) half_t shared[];
    Tensor shared_a = make_tensor(make_smem_ptr(shared), SharedA{});
    Tensor shared_b = make_tensor(make_smem_ptr(shared + cosize_v<SharedA>), SharedB{});
    const int blocks_m = (m - 1) / TILE_M + 1, tiles = (k - 1) / TILE_K + 1;
    const int first_m = blockIdx.x % blocks_m * TILE_M, first_n = blockIdx.x / blocks_m * TILE_N;
    const int rows = m - first_m, columns = n - first_n;

    auto fill = Fill{}.get_slice(threadIdx.x);
    Tensor a_write = fill.partition_D(shared_a), b_write = fill.partition_D(shared_b);
    Tensor a_place = fill.partition_S(make_identity_tensor(Shape<Int<TILE_M>, Int<TILE_K>>{}));
    Tensor b_place = fill.partition_S(make_identity_tensor(Shape<Int<TILE_N>, Int<TILE_K>>{}));
    const int own_column = get<1>(a_place(0)), rest = k - (tiles - 1) * TILE_K - own_column;
    const int edge = rest > 0 ? k - rest : 0;
    const half_t *a_from[size<1>(a_write)], *b_from[size<1>(b_write)];
    CUTE_UNROLL
    for (int i = 0; i < size<1>(a_write); i++)
        a_from[i] = a + size_t(first_m + cute::min(int(get<0>(a_place(0, i, 0))), rows - 1)) * lda + edge;
    CUTE_UNROLL
    for (int i = 0; i < size<1>(b_write); i++)
        b_from[i] = b + size_t(first_n + cute::min(int(get<0>(b_place(0, i, 0))), columns - 1)) * ldb + edge;
    auto fetch_both = [&](int stage, int bytes, int advance, int part, int parts) {
        fetch(a_write(_, _, _, stage), a_from, bytes, advance, part, parts);
        fetch(b_write(_, _, _, stage), b_from, bytes, advance, part, parts);
    };

    fetch_both(0, rest > 0 ? 2 * cute::min(rest, 8) : 0, own_column - edge, 0, 1);
    cp_async_fence();
    CUTE_UNROLL
    for (int stage = 1; stage < STAGES - 1; stage++) {
        if (stage < tiles) fetch_both(stage, 16, TILE_K, 0, 1);
        cp_async_fence();
    }

    Mma mma;
    auto thread = mma.get_slice(threadIdx.x);
    Tensor a_registers = thread.partition_fragment_A(shared_a(_, _, 0));
    Tensor b_registers = thread.partition_fragment_B(shared_b(_, _, 0));
    Tensor sums = partition_fragment_C(mma, Shape<Int<TILE_M>, Int<TILE_N>>{});
    clear(sums);
    auto load_a = make_tiled_copy_A(Load{}, mma).get_slice(threadIdx.x);
    auto load_b = make_tiled_copy_B(Load{}, mma).get_slice(threadIdx.x);
    Tensor a_read = load_a.partition_S(shared_a), b_read = load_b.partition_S(shared_b);
    Tensor a_loaded = load_a.retile_D(a_registers), b_loaded = load_b.retile_D(b_registers);
    auto load = [&](int stage, int step) {
        copy(Load{}, a_read(_, _, step, stage), a_loaded(_, _, step));
        copy(Load{}, b_read(_, _, step, stage), b_loaded(_, _, step));
    };

    constexpr int STEPS = size<2>(a_registers);
    int reading = 0, writing = STAGES - 1;
    cp_async_wait<STAGES - 2>();
    __syncthreads();
    load(0, 0);

    CUTE_NO_UNROLL
    for (int left = tiles; left > 0; left--) {
        CUTE_UNROLL
        for (int step = 0; step < STEPS; step++) {
            if (step == STEPS - 1) {
                cp_async_fence();
                cp_async_wait<STAGES - 2>();
                __syncthreads();
                writing = reading;
                reading = reading == STAGES - 1 ? 0 : reading + 1;
            }
            load(reading, (step + 1) % STEPS);
            if (left >= STAGES) fetch_both(writing, 16, TILE_K, step, STEPS - 1);
            cute::gemm(mma, a_registers(_, _, step), b_registers(_, _, step), sums);
        }
    }

    Tensor place = thread.partition_C(make_identity_tensor(Shape<Int<TILE_M>, Int<TILE_N>>{}));
    c += size_t(first_m) * ldc + first_n;
    CUTE_UNROLL
    for (int value = 0; value < size(sums); value += 2) {
        const int row = get<0>(place(value)), left = get<1>(place(value));
        if (row < rows && left + 1 < columns)
            *(float2 *)&c[size_t(row) * ldc + left] = float2{sums(value), sums(value + 1)};
        else if (row < rows && left < columns)
            c[size_t(row) * ldc + left] = sums(value);
    }
}

cudaError_t gemm(
    const void *a, const void *b, float *c, int m, int n, int k, int lda, int ldb, int ldc,
    cudaStream_t stream
) {
    if (m < 1 || n < 1 || k < 1 || lda < k || ldb < k || ldc < n) return cudaErrorInvalidValue;
    const long long blocks = (long long)((m - 1) / TILE_M + 1) * ((n - 1) / TILE_N + 1);
    if (blocks > 0x7fffffff) return cudaErrorInvalidValue;
    if ((uintptr_t)a % 16 || (uintptr_t)b % 16 || (uintptr_t)c % 8 || lda % 8 || ldb % 8 || ldc % 2)
        return cudaErrorMisalignedAddress;
    const cudaError_t status =
        cudaFuncSetAttribute(gemm_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, SHARED_BYTES);
    if (status != cudaSuccess) return status;
    gemm_kernel<<<(unsigned)blocks, THREADS, SHARED_BYTES, stream>>>(
        (const half_t *)a, (const half_t *)b, c, m, n, k, lda, ldb, ldc);
    return cudaGetLastError();
}
