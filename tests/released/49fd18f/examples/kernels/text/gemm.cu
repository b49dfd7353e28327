static __device__ __forceinline__ int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

// Starts one of `parts` shares of the copies of a tile of A and of B, and moves their sources on by
// `advance`. Each copy reads `bytes`, and fills up with zeros.
static __device__ __forceinline__ void fetch(
    unsigned stage, const uint16_t **a, const uint16_t **b, int bytes, int advance, int part, int parts
) {
#pragma unroll
    for (int copy = 0; copy < A_COPIES; copy++)
        if (copy * parts / A_COPIES == part) {
            copy_async(stage + 2 * a_write(threadIdx.x, copy), a[copy], bytes);
            a[copy] += advance;
        }
#pragma unroll
    for (int copy = 0; copy < B_COPIES; copy++)
        if (copy * parts / B_COPIES == part) {
            copy_async(stage + B_START + 2 * b_write(threadIdx.x, copy), b[copy], bytes);
            b[copy] += advance;
        }
}

// Loads the fragments of one step along K.
static __device__ __forceinline__ void load(uint32_t *a, uint32_t *b, unsigned stage, int step) {
#pragma unroll
    for (int i = 0; i < A_LOADS; i++)
        load_matrices(&a[a_loaded(0, i)], &a[a_loaded(1, i)], &a[a_loaded(2, i)], &a[a_loaded(3, i)],
                      stage + 2 * a_read(threadIdx.x, i, step));
#pragma unroll
    for (int j = 0; j < B_LOADS; j++)
        load_matrices(&b[b_loaded(0, j)], &b[b_loaded(1, j)], &b[b_loaded(2, j)], &b[b_loaded(3, j)],
                      stage + B_START + 2 * b_read(threadIdx.x, j, step));
}

__global__ void __launch_bounds__(THREADS) gemm_kernel(
    const uint16_t *__restrict__ a, const uint16_t *__restrict__ b, float *__restrict__ c,
    int m, int n, int k, int lda, int ldb, int ldc
) {
    extern __shared__ __align__(128) unsigned char dynamic_shared[];
    const unsigned shared = (unsigned)__cvta_generic_to_shared(dynamic_shared);
    const int blocks_m = (m - 1) / TILE_M + 1, tiles = (k - 1) / TILE_K + 1;
    const int first_m = blockIdx.x % blocks_m * TILE_M, first_n = blockIdx.x / blocks_m * TILE_N;
    const int rows = m - first_m, columns = n - first_n;

    // The last tile along K goes first, so the main loop sees only whole ones.
    const int own_column = copy_column(threadIdx.x), rest = k - (tiles - 1) * TILE_K - own_column;
    const int edge = rest > 0 ? k - rest : 0;

    // Rows past the edge repeat the last one. Their results are never stored.
    const uint16_t *a_from[A_COPIES], *b_from[B_COPIES];
#pragma unroll
    for (int copy = 0; copy < A_COPIES; copy++)
        a_from[copy] = a + matrix_offset(first_m + at_most(a_row(threadIdx.x, copy), rows - 1), edge, lda);
#pragma unroll
    for (int copy = 0; copy < B_COPIES; copy++)
        b_from[copy] = b + matrix_offset(first_n + at_most(b_row(threadIdx.x, copy), columns - 1), edge, ldb);

    fetch(shared, a_from, b_from, rest > 0 ? 2 * at_most(rest, 8) : 0, own_column - edge, 0, 1);
    commit_copies();
#pragma unroll
    for (int stage = 1; stage < STAGES - 1; stage++) {
        if (stage < tiles) fetch(shared + stage * STAGE_BYTES, a_from, b_from, 16, TILE_K, 0, 1);
        commit_copies();
    }

    float sums[C_VALUES] = {0};
    uint32_t a_registers[2][A_REGISTERS], b_registers[2][B_REGISTERS];
    unsigned reading = 0, writing = (STAGES - 1) * STAGE_BYTES;
    wait_for_oldest_stage();
    __syncthreads();
    load(a_registers[0], b_registers[0], shared, 0);

#pragma unroll 1
    for (int left = tiles; left > 0; left--) {
#pragma unroll
        for (int step = 0; step < STEPS; step++) {
            if (step == STEPS - 1) {
                commit_copies();
                wait_for_oldest_stage();
                __syncthreads();
                writing = reading;
                reading = reading == (STAGES - 1) * STAGE_BYTES ? 0 : reading + STAGE_BYTES;
            }
            load(a_registers[(step + 1) % 2], b_registers[(step + 1) % 2], shared + reading,
                 (step + 1) % STEPS);
            if (left >= STAGES) fetch(shared + writing, a_from, b_from, 16, TILE_K, step, STEPS - 1);
#pragma unroll
            for (int j = 0; j < MMAS_N; j++)
#pragma unroll
                for (int turn = 0; turn < MMAS_M; turn++) {
                    // Back and forth, so that neighbouring instructions share an operand.
                    const int i = j % 2 ? MMAS_M - 1 - turn : turn;
                    multiply(&sums[c_operand(i, j)], &a_registers[step % 2][a_operand(i)],
                             &b_registers[step % 2][b_operand(j)]);
                }
        }
    }

    c += matrix_offset(first_m, first_n, ldc);
#pragma unroll
    for (int value = 0; value < C_VALUES; value += 2) {
        const int row = c_row(threadIdx.x, value), left = c_column(threadIdx.x, value);
        if (row < rows && left + 1 < columns) {
            const float2 pair = {sums[value], sums[value + 1]};
            *(float2 *)&c[matrix_offset(row, left, ldc)] = pair;
        } else if (row < rows && left < columns) {
            c[matrix_offset(row, left, ldc)] = sums[value];
        }
    }
}

// C = A * transpose(B) for row-major A (m x k, f16), B (n x k, f16) and C (m x n, f32), whose rows
// are lda, ldb and ldc elements apart. The extents are any positive numbers.
//
// Rows of A and B must start on 16 bytes, and rows of C on 8: otherwise it returns
// cudaErrorMisalignedAddress. For a bad extent or stride it returns cudaErrorInvalidValue.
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
        (const uint16_t *)a, (const uint16_t *)b, c, m, n, k, lda, ldb, ldc);
    return cudaGetLastError();
}
