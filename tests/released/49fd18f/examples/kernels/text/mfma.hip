typedef _Float16 operand __attribute__((vector_size(2 * OPERAND_VALUES)));
typedef float accumulator __attribute__((vector_size(4 * C_VALUES)));

// C = A * transpose(B) for dense row-major A (M x K), B (N x K) and C (M x N).
// Launch it with one block of LANES threads.
__global__ void __launch_bounds__(LANES) tile_product(
    const _Float16 *__restrict__ a, const _Float16 *__restrict__ b, float *__restrict__ c
) {
    accumulator sums[MMAS_M][MMAS_N] = {{{0}}};
    for (int step = 0; step < STEPS; step++) {
        operand left[MMAS_M], right[MMAS_N];
#pragma unroll
        for (int value = 0; value < OPERAND_VALUES; value++) {
#pragma unroll
            for (int i = 0; i < MMAS_M; i++) left[i][value] = a[a_offset(threadIdx.x, value, i, step)];
#pragma unroll
            for (int j = 0; j < MMAS_N; j++) right[j][value] = b[b_offset(threadIdx.x, value, j, step)];
        }
#pragma unroll
        for (int i = 0; i < MMAS_M; i++)
#pragma unroll
            for (int j = 0; j < MMAS_N; j++)
                sums[i][j] = $MFMA(left[i], right[j], sums[i][j], 0, 0, 0);
    }
#pragma unroll
    for (int i = 0; i < MMAS_M; i++)
#pragma unroll
        for (int j = 0; j < MMAS_N; j++)
#pragma unroll
            for (int value = 0; value < C_VALUES; value++)
                c[c_offset(threadIdx.x, value, i, j)] = sums[i][j][value];
}
