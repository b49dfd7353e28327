/* CUDA's calls, and PTX instructions from the formulas in NVIDIA's PTX ISA, not from this crate's atoms. */
#define __CUDA_ARCH__ 800

typedef void *cudaStream_t;
typedef enum { cudaSuccess, cudaErrorInvalidValue, cudaErrorMisalignedAddress = 716 } cudaError_t;

#define cudaFuncSetAttribute(kernel, attribute, bytes) \
    ((bytes) <= SHIM_SHARED ? (shim_shared_allowed = (bytes), cudaSuccess) : cudaErrorInvalidValue)
#define cudaGetLastError() cudaSuccess
#define cudaDeviceSynchronize() cudaSuccess
#define __cvta_generic_to_shared(pointer) ((size_t)((unsigned char *)(pointer) - dynamic_shared))
#define __shfl_sync(mask, value, lane) (shim_whole_warp(mask), SHIM_SHUFFLE(value, lane))
#define __shfl_xor_sync(mask, value, bits) __shfl_sync(mask, value, threadIdx.x ^ (bits))
#define __syncwarp() ((void)SHIM_SHUFFLE(0, 0))

static void shim_whole_warp(unsigned mask) {
    if (mask != 0xffffffff) SHIM_FAIL("the shim has no shuffle in part of a warp");
}

/* The model of each instruction whose name starts with these words, unless a longer one fits. It
 * gets the whole name, and a pointer to each operand in the order of the text. */
#define PTX(words) static void ptx_##words(const char *name, void **operands, int count)
#define PTX_HAS(part) (strstr(name, part) != NULL)
#define PTX_REQUIRE(condition) ((condition) ? (void)0 : SHIM_FAIL("the shim has no %s with these %d operands", name, count))
#define PTX_U16(operand) (*(uint16_t *)(operand))
#define PTX_U32(operand) (*(uint32_t *)(operand))
#define PTX_U64(operand) (*(uint64_t *)(operand))
#define PTX_F32(operand) (*(float *)(operand))

/* Shared memory that an instruction reads or writes whole, and that is aligned to its size. */
static unsigned char *shim_shared(uint32_t address, size_t bytes) {
    if (address % bytes || address + bytes > shim_shared_bytes)
        SHIM_FAIL("%zu bytes at the shared address %u are misaligned, or outside its %zu bytes", bytes, address, shim_shared_bytes);
    return dynamic_shared + address;
}

/* The bytes of each operand of a plain load or store, whose other operand is the address. */
static size_t shim_access_bytes(const char *name, int count) {
    PTX_REQUIRE(count == (PTX_HAS(".v4") ? 5 : PTX_HAS(".v2") ? 3 : 2) && !PTX_HAS("::cluster"));
    PTX_REQUIRE(PTX_HAS(".b8") || PTX_HAS(".b16") || PTX_HAS("32"));
    return PTX_HAS(".b8") ? 1 : PTX_HAS(".b16") ? 2 : 4;
}

PTX(ld_shared) {
    const size_t size = shim_access_bytes(name, count);
    const unsigned char *from = shim_shared(PTX_U32(operands[count - 1]), size * (count - 1));
    for (int i = 0; i < count - 1; i++) memcpy(operands[i], from + i * size, size);
}

PTX(st_shared) {
    const size_t size = shim_access_bytes(name, count);
    unsigned char *to = shim_shared(PTX_U32(operands[0]), size * (count - 1));
    for (int i = 1; i < count; i++) memcpy(to + (i - 1) * size, operands[i], size);
}

/* Barrier, and perhaps a number of threads. */
PTX(bar) {
    PTX_REQUIRE(PTX_HAS("bar.sync") || PTX_HAS("bar.arrive"));
    shim_barrier(PTX_U32(operands[0]), count > 1 ? PTX_U32(operands[1]) : blockDim.x, PTX_HAS(".sync"));
}

PTX(setp) {
    PTX_REQUIRE(count == 3 && (PTX_HAS(".eq.") || PTX_HAS(".ne.")) && PTX_HAS("32") && !PTX_HAS(".f32"));
    PTX_U32(operands[0]) = (PTX_U32(operands[1]) == PTX_U32(operands[2])) == PTX_HAS(".eq.");
}

PTX(selp) {
    PTX_REQUIRE(count == 4 && PTX_HAS("32"));
    PTX_U32(operands[0]) = PTX_U32(operands[PTX_U32(operands[3]) ? 1 : 2]);
}

PTX(cvt_rn_f16_f32) { PTX_U16(operands[0]) = shim_to_f16(PTX_F32(operands[1])); }
PTX(cvt_rn_bf16_f32) { PTX_U16(operands[0]) = shim_to_bf16(PTX_F32(operands[1])); }
PTX(cvt_f32_f16) { PTX_F32(operands[0]) = shim_from_f16(PTX_U16(operands[1])); }

/* Copies in flight. The target is poisoned at once and filled only by the wait that covers it. */
enum { SHIM_COPIES = 256 };
static struct shim_queue {
    struct shim_copy { uint32_t to, size, bytes, group; const void *from; } copies[SHIM_COPIES];
    unsigned oldest, next, committed;
} shim_queues[SHIM_THREADS];

/* [shared], [global], size, and perhaps the bytes to read. */
PTX(cp_async_ca) {
    PTX_REQUIRE(count == 3 || count == 4);
    const uint32_t to = PTX_U32(operands[0]), size = PTX_U32(operands[2]), bytes = PTX_U32(operands[count - 1]);
    PTX_REQUIRE(bytes <= size && (size == 16 || (PTX_HAS(".ca.") && (size == 4 || size == 8))));
    if (PTX_U64(operands[1]) % size) SHIM_FAIL("cp.async from a misaligned address");
    struct shim_queue *queue = &shim_queues[threadIdx.x], *phase = &shim_queues[threadIdx.x & ~7u];
    if (queue->next - queue->oldest == SHIM_COPIES) SHIM_FAIL("more than %d copies are in flight", SHIM_COPIES);
    /* The same copy of the eight lanes in a phase, as far as they have got. */
    for (int lane = 0; lane < 8 && size == 16; lane++)
        if (phase[lane].next > queue->next && phase[lane].next - queue->next < SHIM_COPIES &&
            (phase[lane].copies[queue->next % SHIM_COPIES].to ^ to) % 128 == 0) {
            shim_bank_conflicts++;
            break;
        }
    memset(shim_shared(to, size), SHIM_POISON, size);
    const void *from = bytes ? shim_global(PTX_U64(operands[1]), bytes, "cp.async") : "";
    queue->copies[queue->next++ % SHIM_COPIES] = (struct shim_copy){to, size, bytes, queue->committed, from};
}

PTX(cp_async_cg) { ptx_cp_async_ca(name, operands, count); }
PTX(cp_async_commit_group) { shim_queues[threadIdx.x].committed++; }

PTX(cp_async_wait_group) {
    struct shim_queue *queue = &shim_queues[threadIdx.x];
    for (; queue->oldest != queue->next; queue->oldest++) {
        const struct shim_copy *copy = &queue->copies[queue->oldest % SHIM_COPIES];
        if (copy->group + PTX_U32(operands[0]) >= queue->committed) break;
        memcpy(memset(dynamic_shared + copy->to, 0, copy->size), copy->from, copy->bytes);
    }
}

/* When `stmatrix` last wrote each 16 bytes. */
static unsigned long shim_stored_at[SHIM_SHARED / 16];

/* Lanes 8j to 8j + 7 give the rows of matrix j. Four lanes in a row hold one of its rows, or columns. */
static void shim_move_matrices(void **lanes[]) {
    const char *name = lanes[0][0];
    const int loads = PTX_HAS("ldmatrix"), transposes = PTX_HAS(".trans");
    const int matrices = PTX_HAS(".x4") ? 4 : PTX_HAS(".x2") ? 2 : 1;
    for (int j = 0; j < matrices; j++) {
        unsigned banks = 0;
        for (int row = 0; row < 8; row++) {
            const uint32_t address = PTX_U32(((void **)lanes[8 * j + row][1])[loads ? matrices : 0]);
            uint16_t *cells = (uint16_t *)shim_shared(address, 16);
            shim_bank_conflicts += banks >> address / 16 % 8 & 1;
            banks |= 1u << address / 16 % 8;
            if (!loads) shim_stored_at[address / 16] = shim_progress;
            for (int column = 0; column < 8; column++) {
                const int held = transposes ? 8 * column + row : 8 * row + column;
                uint16_t *half = (uint16_t *)((void **)lanes[held / 2][1])[j + !loads] + held % 2;
                if (loads) *half = cells[column];
                else cells[column] = *half;
            }
        }
    }
}

/* {registers}, [shared] */
PTX(ldmatrix) {
    PTX_REQUIRE(PTX_HAS(".m8n8") && PTX_HAS(".b16") && count == (PTX_HAS(".x4") ? 5 : PTX_HAS(".x2") ? 3 : 2));
    shim_together(32, shim_move_matrices, (void *[]){(void *)name, operands}, name);
}

/* [shared], {registers} */
PTX(stmatrix) { ptx_ldmatrix(name, operands, count); }

static void shim_multiply_16x8x16(void **lanes[], float (*decode)(uint16_t)) {
    float a[16][16], b[16][8];
    for (int lane = 0; lane < 32; lane++) {
        const int group = lane >> 2, member = lane % 4;
        for (int i = 0; i < 8; i++) {
            const int row = i < 2 || (4 <= i && i < 6) ? group : group + 8;
            a[row][member * 2 + (i & 1) + (i < 4 ? 0 : 8)] = decode(PTX_U32(lanes[lane][4 + i / 2]) >> 16 * (i % 2));
        }
        for (int i = 0; i < 4; i++)
            b[member * 2 + (i & 1) + (i < 2 ? 0 : 8)][group] = decode(PTX_U32(lanes[lane][8 + i / 2]) >> 16 * (i % 2));
    }
    for (int lane = 0; lane < 32; lane++)
        for (int i = 0; i < 4; i++) {
            const int row = (lane >> 2) + (i < 2 ? 0 : 8), column = lane % 4 * 2 + (i & 1);
            float sum = PTX_F32(lanes[lane][10 + i]);
            for (int k = 0; k < 16; k++) sum += a[row][k] * b[k][column];
            PTX_F32(lanes[lane][i]) = sum;
        }
}

static void shim_multiply_f16(void **lanes[]) { shim_multiply_16x8x16(lanes, shim_from_f16); }
static void shim_multiply_bf16(void **lanes[]) { shim_multiply_16x8x16(lanes, shim_from_bf16); }

/* {d: 4}, {a: 4}, {b: 2}, {c: 4} */
PTX(mma_sync_aligned_m16n8k16_row_col_f32) {
    PTX_REQUIRE(count == 14 && (PTX_HAS(".f16.f16.f32") || PTX_HAS(".bf16.bf16.f32")));
    shim_together(32, PTX_HAS(".bf16") ? shim_multiply_bf16 : shim_multiply_f16, operands, name);
}

static void shim_block_starts(void) {
    for (unsigned t = 0; t < blockDim.x; t++) shim_queues[t].oldest = shim_queues[t].next = shim_queues[t].committed = 0;
}
