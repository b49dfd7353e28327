// The generated f16 GEMM for Hopper, or with -DBLACKWELL for that, written with C++ CuTe: the same tiles,
// atoms, roles, order and epilogue.
#include <cute/tensor.hpp>
#ifdef BLACKWELL
#include <cute/arch/tmem_allocator_sm100.hpp>
#endif
#include <cutlass/arch/barrier.h>

using namespace cute;
using Full = cutlass::arch::ClusterTransactionBarrier;
using Empty = cutlass::arch::ClusterBarrier;

constexpr int TILE_M = 128, TILE_N = 256, TILE_K = 64, STAGES = 4, BAND = 16;

#ifdef BLACKWELL
constexpr int CONSUMERS = 1, RELEASES = 1;
using Instruction = SM100_MMA_F16BF16_SS<half_t, half_t, float, TILE_M, TILE_N, UMMA::Major::K, UMMA::Major::K>;
#else
constexpr int CONSUMERS = 2, RELEASES = 4 * CONSUMERS;
using Instruction = SM90_64x256x16_F32F16F16_SS<GMMA::Major::K, GMMA::Major::K>;
#endif

using Rows = GMMA::Layout_K_SW128_Atom<half_t>;
using SharedA = decltype(tile_to_shape(Rows{}, Shape<Int<TILE_M>, Int<TILE_K>, Int<STAGES>>{}));
using SharedB = decltype(tile_to_shape(Rows{}, Shape<Int<TILE_N>, Int<TILE_K>, Int<STAGES>>{}));
using Piece = Shape<Int<TILE_M / CONSUMERS>, _64>;
using SharedC = decltype(tile_to_shape(Rows{}, append(Piece{}, Int<2 * CONSUMERS>{})));
using Mma = decltype(make_tiled_mma(Instruction{}));

struct Shared {
    alignas(1024) ArrayEngine<half_t, cosize_v<SharedA>> a;
    alignas(1024) ArrayEngine<half_t, cosize_v<SharedB>> b;
    alignas(1024) ArrayEngine<half_t, cosize_v<SharedC>> c;
    uint64_t full[STAGES], empty[STAGES], summed[2], drained[2];
    uint32_t allocation;
};

template <class Body>
__device__ __forceinline__ void each_tile(int m, int n, Body body) {
    const int down = ceil_div(m, Int<TILE_M>{}), across = ceil_div(n, Int<TILE_N>{});
    CUTE_NO_UNROLL
    for (int tile = blockIdx.x; tile < down * across; tile += gridDim.x) {
        const int top = tile / (across * BAND) * BAND, within = tile % (across * BAND);
        const int height = cute::min(down - top, int(BAND));
        body(top + within % height, within / height);
    }
}

template <class TmaA, class TmaB, class TmaC>
__global__ void __launch_bounds__(128 * (CONSUMERS + 1)) gemm_kernel(
    __grid_constant__ const TmaA tma_a, __grid_constant__ const TmaB tma_b, __grid_constant__ const TmaC tma_c,
    int m, int n, int k
) {
    extern __shared__ __align__(1024) unsigned char bytes[];
    Shared &shared = *reinterpret_cast<Shared *>(bytes);
    Tensor shared_a = make_tensor(make_smem_ptr(shared.a.begin()), SharedA{});
    Tensor shared_b = make_tensor(make_smem_ptr(shared.b.begin()), SharedB{});
    Tensor shared_c = make_tensor(make_smem_ptr(shared.c.begin()), SharedC{});
    const int warp = __shfl_sync(~0u, threadIdx.x / 32, 0), group = warp / 4, depth = ceil_div(k, Int<TILE_K>{});
    if (threadIdx.x == 0) {
        for (int stage = 0; stage < STAGES; stage++) {
            Full::init(&shared.full[stage], 1);
            Empty::init(&shared.empty[stage], RELEASES);
        }
#ifdef BLACKWELL
        for (int buffer = 0; buffer < 2; buffer++) {
            Empty::init(&shared.summed[buffer], 1);
            Empty::init(&shared.drained[buffer], 128);
        }
#endif
        cutlass::arch::fence_barrier_init();
        cutlass::arch::fence_view_async_shared();
    }
#ifdef BLACKWELL
    TMEM::Allocator1Sm allocator;
    if (warp == 5) {
        allocator.allocate(2 * TILE_N, &shared.allocation);
        allocator.release_allocation_lock();
    }
#endif
    __syncthreads();

    unsigned turn = 0;
    Mma mma;
    // Sends a tile's pieces through shared memory, where `put` writes one.
    auto store_tile = [&](int row, int column, auto put) {
        auto drain = tma_c.get_slice(0);
        Tensor from = drain.partition_S(shared_c);
        Tensor to = drain.partition_D(flat_divide(tma_c.get_tma_tensor(make_shape(m, n)), Piece{}));
        CUTE_UNROLL
        for (int piece = 0; piece < TILE_N / 64; piece++) {
            const int buffer = 2 * group + piece % 2;
            if (threadIdx.x % 128 == 0) tma_store_wait<1>();
            cutlass::arch::NamedBarrier::sync(128, group);
            put(piece, buffer);
            tma_store_fence();
            cutlass::arch::NamedBarrier::sync(128, group);
            if (threadIdx.x % 128 == 0) {
                copy(tma_c, from(_, _, _, buffer), to(_, _, _, CONSUMERS * row + group, TILE_N / 64 * column + piece));
                tma_store_arrive();
            }
        }
    };
#ifdef BLACKWELL
    Tensor sums = Mma::make_fragment_C(partition_shape_C(mma, Shape<Int<TILE_M>, Int<TILE_N>>{}));
    unsigned round = 0;
    if (warp == 5) {
        Tensor a = Mma::make_fragment_A(mma.get_slice(0).partition_A(shared_a));
        Tensor b = Mma::make_fragment_B(mma.get_slice(0).partition_B(shared_b));
        each_tile(m, n, [&](int, int) {
            sums.data() = shared.allocation + round % 2 * TILE_N;
            mma.accumulate_ = UMMA::ScaleOut::Zero;
            Empty::wait(&shared.drained[round % 2], 1 - round / 2 % 2);
            CUTE_NO_UNROLL
            for (int tile = 0; tile < depth; tile++, turn++) {
                Full::wait(&shared.full[turn % STAGES], turn / STAGES % 2);
                CUTE_UNROLL
                for (int step = 0; step < size<2>(a); step++) {
                    gemm(mma, a(_, _, step, turn % STAGES), b(_, _, step, turn % STAGES), sums);
                    mma.accumulate_ = UMMA::ScaleOut::One;
                }
                cutlass::arch::umma_arrive(&shared.empty[turn % STAGES]);
            }
            cutlass::arch::umma_arrive(&shared.summed[round++ % 2]);
        });
    } else if (group == 0) {
        each_tile(m, n, [&](int row, int column) {
            sums.data() = shared.allocation + round % 2 * TILE_N;
            Tensor pieces = flat_divide(sums(make_coord(_, _), _0{}, _0{}), Piece{});
            auto load = make_tmem_copy(SM100_TMEM_LOAD_16dp256b8x{}, pieces(_, _, _0{}, _0{}));
            auto store = make_tiled_copy_D(Copy_Atom<SM90_U32x4_STSM_N, half_t>{}, load);
            Tensor from = load.get_slice(threadIdx.x).partition_S(pieces);
            Tensor rows = store.get_slice(threadIdx.x).partition_D(as_position_independent_swizzle_tensor(shared_c));
            Tensor held = make_tensor<float>(shape(load.get_slice(threadIdx.x).partition_D(shared_c(_, _, 0))));
            Tensor halves = make_tensor<half_t>(shape(held));
            Empty::wait(&shared.summed[round % 2], round / 2 % 2);
            store_tile(row, column, [&](int piece, int buffer) {
                copy(load, from(_, _, _, 0, piece), held);
                cutlass::arch::fence_view_async_tmem_load();
                if (piece + 1 == TILE_N / 64) Empty::arrive(&shared.drained[round % 2]);
                CUTE_UNROLL
                for (int i = 0; i < size(halves); i++) halves(i) = half_t(held(i));
                copy(store, store.get_slice(threadIdx.x).retile_S(halves), rows(_, _, _, buffer));
            });
            round++;
        });
#else
    if (group < CONSUMERS) {
        auto thread = mma.get_slice(threadIdx.x % 128);
        Tensor a = thread.make_fragment_A(thread.partition_A(shared_a));
        Tensor b = thread.make_fragment_B(thread.partition_B(shared_b));
        Tensor sums = partition_fragment_C(mma, Shape<_64, Int<TILE_N>>{});
        auto store = make_tiled_copy_C_atom(Copy_Atom<SM90_U32x4_STSM_N, half_t>{}, mma);
        auto own = store.get_slice(threadIdx.x % 128);
        Tensor in_order = own.retile_S(sums);
        Tensor rows = own.partition_D(as_position_independent_swizzle_tensor(shared_c));
        Tensor halves = make_tensor<half_t>(shape(own.partition_S(shared_c(_, _, 0))));
        auto release = [&] { if (threadIdx.x % 32 == 0) Empty::arrive(&shared.empty[(turn - 1) % STAGES]); };

        each_tile(m, n, [&](int row, int column) {
            mma.accumulate_ = GMMA::ScaleOut::Zero;
            CUTE_NO_UNROLL
            for (int tile = 0; tile < depth; tile++, turn++) {
                Full::wait(&shared.full[turn % STAGES], turn / STAGES % 2);
                warpgroup_arrive();
                CUTE_UNROLL
                for (int step = 0; step < size<2>(a); step++) {
                    gemm(mma, a(_, group, step, turn % STAGES), b(_, 0, step, turn % STAGES), sums(_, 0, 0));
                    mma.accumulate_ = GMMA::ScaleOut::One;
                }
                warpgroup_commit_batch();
                warpgroup_wait<1>();
                if (tile > 0) release();
            }
            warpgroup_wait<0>();
            warpgroup_fence_operand(sums);
            release();
            store_tile(row, column, [&](int piece, int buffer) {
                CUTE_UNROLL
                for (int i = 0; i < size(halves); i++) halves(i) = half_t(in_order(piece * size(halves) + i));
                copy(store, halves, rows(_, _, _, buffer));
            });
        });
#endif
        if (threadIdx.x % 128 == 0) tma_store_wait<0>();
    } else if (warp == 4 * CONSUMERS && elect_one_sync()) {
        auto fill_a = tma_a.get_slice(0);
        auto fill_b = tma_b.get_slice(0);
        Tensor from_a = fill_a.partition_S(flat_divide(tma_a.get_tma_tensor(make_shape(m, k)), Shape<Int<TILE_M>, Int<TILE_K>>{}));
        Tensor from_b = fill_b.partition_S(flat_divide(tma_b.get_tma_tensor(make_shape(n, k)), Shape<Int<TILE_N>, Int<TILE_K>>{}));
        Tensor to_a = fill_a.partition_D(shared_a);
        Tensor to_b = fill_b.partition_D(shared_b);
        each_tile(m, n, [&](int row, int column) {
            CUTE_NO_UNROLL
            for (int tile = 0; tile < depth; tile++, turn++) {
                const int stage = turn % STAGES;
                Empty::wait(&shared.empty[stage], 1 - turn / STAGES % 2);
                Full::arrive_and_expect_tx(&shared.full[stage], 2 * (TILE_M + TILE_N) * TILE_K);
                copy(tma_a.with(shared.full[stage]), from_a(_, _, _, row, tile), to_a(_, _, _, stage));
                copy(tma_b.with(shared.full[stage]), from_b(_, _, _, column, tile), to_b(_, _, _, stage));
            }
        });
    }
#ifdef BLACKWELL
    __syncthreads();
    if (warp == 5) allocator.free(shared.allocation, 2 * TILE_N);
#endif
}

cudaError_t launch(
    const void *a, const void *b, void *c, int m, int n, int k, int lda, int ldb, int ldc, int processors,
    cudaStream_t stream
) {
    if (m < 1 || n < 1 || k < 1 || lda < k || ldb < k || ldc < n || processors < 1) return cudaErrorInvalidValue;
    const long long tiles = (long long)ceil_div(m, Int<TILE_M>{}) * ceil_div(n, Int<TILE_N>{});
    if (tiles >= 1 << 30) return cudaErrorInvalidValue;
    if (((uintptr_t)a | (uintptr_t)b | (uintptr_t)c) % 128 || (lda | ldb | ldc) % 8) return cudaErrorMisalignedAddress;
    auto matrix = [](const void *data, int rows, int columns, int stride) {
        return make_tensor(make_gmem_ptr((half_t *)data), make_shape(rows, columns), make_stride(stride, _1{}));
    };
    auto tma_a = make_tma_copy(SM90_TMA_LOAD{}, matrix(a, m, k, lda), SharedA{}(_, _, 0));
    auto tma_b = make_tma_copy(SM90_TMA_LOAD{}, matrix(b, n, k, ldb), SharedB{}(_, _, 0));
    auto tma_c = make_tma_copy(SM90_TMA_STORE{}, matrix(c, m, n, ldc), SharedC{}(_, _, 0));
    auto kernel = gemm_kernel<decltype(tma_a), decltype(tma_b), decltype(tma_c)>;
    const cudaError_t status = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared));
    if (status != cudaSuccess) return status;
    kernel<<<cute::min(int(tiles), processors), 128 * (CONSUMERS + 1), sizeof(Shared), stream>>>(tma_a, tma_b, tma_c, m, n, k);
    return cudaGetLastError();
}
