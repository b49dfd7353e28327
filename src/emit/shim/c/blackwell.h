/* Blackwell's `tcgen05` for one CTA, from the PTX ISA. Tensor memory starts as NaNs. */

static uint32_t shim_tensor_memory[128][512];

static void shim_nothing(struct shim_async *work) {}

/* An allocation is in flight until it is given back. Its values are its first column and their number. */
static struct shim_async *shim_allocation(unsigned column, unsigned columns) {
    for (struct shim_async *work = shim_in_flight; work; work = work->next)
        if (work->finish == shim_nothing && column < work->values[0] + work->values[1] && work->values[0] < column + columns) return work;
    return NULL;
}

/* So many columns of a lane, which is `lane` after that of the address. */
static uint32_t *shim_cells(uint32_t address, unsigned lane, unsigned columns) {
    const unsigned column = address & 0xffff;
    lane += address >> 16;
    if (lane >= 128 || !shim_allocation(column, 1) || !shim_allocation(column + columns - 1, 1))
        SHIM_FAIL("%u columns from %u in lane %u of tensor memory are not allocated", columns, column, lane);
    return &shim_tensor_memory[lane][column];
}

/* [result], columns. They come from the end, so that a kernel cannot count on column 0. */
PTX(tcgen05_alloc_cta_group_1) {
    const unsigned columns = PTX_U32(operands[1]);
    PTX_REQUIRE(columns >= 32 && columns <= 512 && !(columns & (columns - 1)));
    __syncwarp();
    if (threadIdx.x % 32 == 0) {
        int first = 512 - columns;
        while (first >= 0 && shim_allocation(first, columns)) first -= columns;
        if (first < 0) SHIM_FAIL("tensor memory has no %u free columns", columns);
        struct shim_async *work = shim_start("allocation of tensor memory", shim_nothing);
        work->values[0] = *(uint32_t *)shim_shared(PTX_U32(operands[0]), 4) = first, work->values[1] = columns;
        for (int lane = 0; lane < 128; lane++) memset(shim_cells(first, lane, columns), SHIM_POISON, 4 * columns);
    }
    __syncwarp();
}

/* address, columns */
PTX(tcgen05_dealloc_cta_group_1) {
    __syncwarp();
    if (threadIdx.x % 32) return;
    struct shim_async *work = shim_allocation(PTX_U32(operands[0]), 1);
    if (!work || work->values[0] != PTX_U32(operands[0]) || work->values[1] != PTX_U32(operands[1]))
        SHIM_FAIL("%s gives back what was not allocated", name);
    shim_finish(work);
}

PTX(tcgen05_relinquish_alloc_permit) { __syncwarp(); }
PTX(tcgen05_fence) {}

static const unsigned char *shim_tcgen05_operand(uint64_t descriptor, unsigned row, unsigned byte) {
    const unsigned span = (unsigned[]){16, 0, 128, 0, 64, 0, 32, 0}[descriptor >> 61];
    if (!span || (descriptor >> 46 & 7) != 1) SHIM_FAIL("%016llx is no K-major descriptor for tcgen05", (unsigned long long)descriptor);
    return shim_operand(descriptor, span, row, byte);
}

/* The values are the address and the descriptor. Each warp's lanes get the same 32 rows of 16 bytes. */
static void shim_copy_rows(struct shim_async *work) {
    for (unsigned lane = 0; lane < 128; lane++)
        memcpy(shim_cells(work->values[0], lane, 4), shim_tcgen05_operand(work->values[1], lane % 32, 0), 16);
}

PTX(tcgen05_cp_cta_group_1_32x128b_warpx4) {
    PTX_REQUIRE(count == 2 && !PTX_HAS("b8x16"));
    struct shim_async *work = shim_start(name, shim_copy_rows);
    work->values[0] = PTX_U32(operands[0]), work->values[1] = PTX_U64(operands[1]);
}

/* A float with a sign, and so many bits of exponent and fraction. NaNs and infinities are the caller's. */
static float shim_from_narrow(unsigned code, int exponent_bits, int fraction_bits) {
    const int one = 1 << fraction_bits, exponent = code / one % (1 << exponent_bits), bias = (1 << (exponent_bits - 1)) - 1;
    const float size = ldexpf(code % one + (exponent ? one : 0), (exponent ? exponent : 1) - bias - fraction_bits);
    return code >> (exponent_bits + fraction_bits) & 1 ? -size : size;
}

static float shim_from_e4m3(unsigned code) { return (code & 0x7f) == 0x7f ? NAN : shim_from_narrow(code, 4, 3); }

/* Element `k` of a row, whose 32 bytes hold `depth` elements. */
static float shim_element(uint64_t descriptor, unsigned type, unsigned depth, unsigned row, unsigned k) {
    const unsigned char *at = shim_tcgen05_operand(descriptor, row, k * 32 / depth);
    if (depth == 16 && type < 2) return (type ? shim_from_bf16 : shim_from_f16)(*(const uint16_t *)at);
    if (depth == 32 && type < 2) return type ? shim_from_f16(*at << 8) : shim_from_e4m3(*at);
    if (depth == 64 && type == 1) return shim_from_narrow(*at >> k % 2 * 4, 2, 1);
    SHIM_FAIL("the shim has no tcgen05.mma on type %u with K = %u", type, depth);
}

/* The values are D, the descriptors of A, B and the instruction, the scales of A and B, and whether to add. */
static void shim_tcgen05_mma(struct shim_async *work) {
    static float given[2][256][64];
    const char *name = work->name;
    const uint32_t fields = work->values[3], m = (fields >> 24 & 31) * 16, n = (fields >> 17 & 63) * 8;
    const unsigned depth = PTX_HAS("mxf4") ? 64 : PTX_HAS("mxf8") ? 32 : 16, is_scaled = depth > 16;
    const unsigned span = PTX_HAS(".block16") ? 16 : 32;
    if (m != 128 || !n || n > 256 || (fields & 0x8001e04f) || (!is_scaled && (fields & 0x60800030) != 0x10))
        SHIM_FAIL("the shim has no %s with the instruction descriptor %08x", name, fields);
    for (int side = 0; side < 2; side++)
        for (unsigned row = 0; row < (side ? n : m); row++)
            for (unsigned k = 0; k < depth; k++)
                given[side][row][k] = shim_element(work->values[1 + side], fields >> (7 + 3 * side) & 7, depth, row, k);
    /* Each warp's lanes have their own copy of the scales: those of a row are bytes of one column. */
    for (unsigned lane = 0; lane < m; lane++) {
        static float scales[2][256][4];
        for (int side = 0; side < 2 && lane % 32 == 0; side++)
            for (unsigned row = 0; row < (side ? n : m); row++)
                for (unsigned block = 0; block * span < depth; block++) {
                    const unsigned byte = (fields >> (side ? 4 : 29) & 3) + block;
                    if (is_scaled && byte > 3) SHIM_FAIL("the scales of %s pass the end of their column", name);
                    const uint8_t code = is_scaled ? *shim_cells(work->values[4 + side] + row / 32, lane + row % 32, 1) >> 8 * byte : 0;
                    scales[side][row][block] = !is_scaled ? 1 : !(fields >> 23 & 1) ? shim_from_e4m3(code & 0x7f)
                                             : code == 0xff ? NAN : ldexpf(1, code - 127);
                }
        float *sums = (float *)shim_cells(work->values[0], lane, n);
        for (unsigned column = 0; column < n; column++) {
            const float *a = given[0][lane], *b = given[1][column];
            if (!work->values[6]) sums[column] = 0;
            for (unsigned first = 0; first < depth; first += span) {
                double sum = 0;
                for (unsigned k = first; k < first + span && k < depth; k++) sum += a[k] * b[k];
                sums[column] += sum * scales[0][lane][first / span] * scales[1][column][first / span];
            }
        }
    }
}

/* [D], A, B, the instruction descriptor, perhaps [A's scales] and [B's], and whether to add. */
PTX(tcgen05_mma_cta_group_1) {
    PTX_REQUIRE(PTX_HAS("kind::f16") ? count == 5 : PTX_HAS("kind::mxf") && !PTX_HAS("scale_vec") && count == 7);
    struct shim_async *work = shim_start(name, shim_tcgen05_mma);
    for (int i = 0; i < count - 1; i++) work->values[i] = i == 1 || i == 2 ? PTX_U64(operands[i]) : PTX_U32(operands[i]);
    work->values[6] = PTX_U32(operands[count - 1]);
}

static void shim_commit(struct shim_async *commit) {
    for (struct shim_async *work = shim_in_flight, *next; work != commit; work = next) {
        next = work->next;
        const int is_covered = work->finish == shim_tcgen05_mma || work->finish == shim_copy_rows || work->finish == shim_commit;
        if (is_covered && work->thread == commit->thread) shim_finish(work);
    }
    shim_signal(commit->barrier, 1, 0);
}

/* [barrier] */
PTX(tcgen05_commit_cta_group_1) {
    PTX_REQUIRE(count == 1);
    shim_start(name, shim_commit)->barrier = shim_mbarrier_at(PTX_U32(operands[0]));
}

/* The values are the address and the number of registers. */
static void shim_load_cells(struct shim_async *work) {
    const unsigned count = work->values[1], is_wide = strstr(work->name, ".16x256b") != NULL;
    for (unsigned t = 0; t < 32; t++)
        for (unsigned i = 0; i < count; i++) {
            const unsigned lane = is_wide ? t / 4 + i / 2 % 2 * 8 : t, column = is_wide ? i / 4 * 8 + t % 4 * 2 + i % 2 : i;
            if ((lane + (work->values[0] >> 16)) / 32 != work->thread / 32 % 4) SHIM_FAIL("%s reaches another warp's lanes", work->name);
            *((uint32_t **)work->held)[t * count + i] = *shim_cells(work->values[0] + column, lane, 1);
        }
}

static void shim_start_load(void **lanes[]) {
    const int count = ((struct shim_call *)lanes[0])->count - 1;
    struct shim_async *work = shim_start_warp(lanes, count, shim_load_cells);
    work->values[0] = shim_uniform(lanes, count, 4), work->values[1] = count;
}

/* {registers}, [address] */
PTX(tcgen05_ld_sync) {
    PTX_REQUIRE((PTX_HAS(".16x256b") || PTX_HAS(".32x32b")) && !PTX_HAS("pack"));
    shim_together(32, shim_start_load, (void **)&(struct shim_call){name, operands, count}, name);
}

PTX(tcgen05_wait_ld) {
    shim_dawdle(name);
    __syncwarp();
    shim_finish_groups(shim_load_cells, threadIdx.x / 32 * 32, 1, 0);
}
