__global__ void __launch_bounds__(THREADS) transpose_kernel(
    const float *__restrict__ from, float *__restrict__ to, int rows, int columns
) {
    __shared__ float tile[TILE * TILE];
    const int across = (columns - 1) / TILE + 1;
    const int down = blockIdx.x / across, right = blockIdx.x % across;

    // All loads start before the first is needed.
    float held[VALUES];
#pragma unroll
    for (int value = 0; value < VALUES; value++) {
        const struct element_result source = element(threadIdx.x, value, down, right, rows, columns);
        held[value] = source.live ? from[source.offset] : 0;
    }
#pragma unroll
    for (int value = 0; value < VALUES; value++) tile[tile_write(threadIdx.x, value)] = held[value];
    __syncthreads();
#pragma unroll
    for (int value = 0; value < VALUES; value++) {
        const struct element_result target = element(threadIdx.x, value, right, down, columns, rows);
        if (target.live) to[target.offset] = tile[tile_read(threadIdx.x, value)];
    }
}

// Writes the transpose of the row-major `rows` x `columns` matrix `from`, row-major too. The two
// must not overlap.
cudaError_t transpose(const float *from, float *to, int rows, int columns, cudaStream_t stream) {
    if (rows < 1 || columns < 1) return cudaErrorInvalidValue;
    const long long blocks = (long long)((rows - 1) / TILE + 1) * ((columns - 1) / TILE + 1);
    if (blocks > 0x7fffffff) return cudaErrorInvalidValue;
    transpose_kernel<<<(unsigned)blocks, THREADS, 0, stream>>>(from, to, rows, columns);
    return cudaGetLastError();
}
