/* Hopper's `mbarrier`, TMA and `wgmma`, from the PTX ISA and the driver's manual, not from this crate's `hardware`.
 *
 * An asynchronous instruction takes effect as late as it may: when a thread waits for it. */

static struct shim_async {
    struct shim_async *next;
    const char *name;
    void (*finish)(struct shim_async *);
    /* Who started it, and the group or the barrier through which it is awaited. */
    unsigned thread, group;
    uint64_t *barrier;
    uint64_t values[8];
    /* A copy of a tensor map, or pointers to a warp's registers. */
    void *held;
} *shim_in_flight;

static struct shim_async *shim_start(const char *name, void (*finish)(struct shim_async *)) {
    struct shim_async **end = &shim_in_flight;
    while (*end) end = &(*end)->next;
    if (!(*end = malloc(sizeof **end))) SHIM_FAIL("no memory");
    **end = (struct shim_async){.name = name, .finish = finish, .thread = threadIdx.x};
    shim_progress++;
    return *end;
}

static void shim_finish(struct shim_async *work) {
    work->finish(work);
    struct shim_async **link = &shim_in_flight;
    while (*link != work) link = &(*link)->next;
    *link = work->next;
    free(work->held), free(work);
    shim_progress++;
}

/* Finishes what `thread` has started of one kind, in the groups before the newest `pending` of those `committed`. */
static void shim_finish_groups(void (*kind)(struct shim_async *), unsigned thread, unsigned committed, unsigned pending) {
    for (struct shim_async *work = shim_in_flight, *next; work; work = next) {
        next = work->next;
        if (work->finish == kind && work->thread == thread && work->group + pending < committed) shim_finish(work);
    }
}

static void shim_block_ends(void) {
    if (shim_in_flight) SHIM_FAIL("block %u ends before its %s does", blockIdx.x, shim_in_flight->name);
}

/* Lets every other warp run first, and do what it should have waited with. */
static void shim_dawdle(const char *name) {
    const unsigned long round = shim_rounds;
    SHIM_WAIT_UNTIL(shim_rounds != round, name);
}

/* lane, whether this is it, mask */
PTX(elect_sync) {
    shim_whole_warp(PTX_U32(operands[2])), __syncwarp();
    PTX_U32(operands[0]) = 0, PTX_U32(operands[1]) = threadIdx.x % 32 == 0;
}

/* ---- mbarrier ---- */

/* Poison has 3 in `is_valid`. */
struct shim_mbarrier { uint64_t expected : 20, pending : 20; int64_t bytes : 21; uint64_t phase : 1, is_valid : 2; };

static uint64_t *shim_mbarrier_at(uint32_t address) {
    struct shim_mbarrier *barrier = (void *)shim_shared(address, 8);
    if (barrier->is_valid != 1) SHIM_FAIL("the mbarrier at %u is not initialised", address);
    return (uint64_t *)barrier;
}

static void shim_signal(uint64_t *place, unsigned arrivals, int bytes) {
    struct shim_mbarrier *barrier = (void *)place;
    if (arrivals > barrier->pending) SHIM_FAIL("an mbarrier has more than its %u arrivals", (unsigned)barrier->expected);
    barrier->pending -= arrivals, barrier->bytes += bytes;
    if (!barrier->pending && !barrier->bytes) barrier->phase ^= 1, barrier->pending = barrier->expected;
    shim_progress++;
}

/* Finishes no more of the barrier's work than it takes to end the phase. */
static int shim_has_ended(uint64_t *place, unsigned parity) {
    while (((struct shim_mbarrier *)place)->phase == parity) {
        struct shim_async *work = shim_in_flight;
        while (work && work->barrier != place) work = work->next;
        if (!work) return 0;
        shim_finish(work);
    }
    return 1;
}

/* [barrier], arrivals */
PTX(mbarrier_init) {
    const uint32_t arrivals = PTX_U32(operands[1]);
    PTX_REQUIRE(count == 2 && arrivals >= 1 && arrivals < 1 << 20);
    *(struct shim_mbarrier *)shim_shared(PTX_U32(operands[0]), 8) = (struct shim_mbarrier){arrivals, arrivals, .is_valid = 1};
}

/* _, [barrier], and with `.expect_tx` the bytes. */
PTX(mbarrier_arrive) {
    const int expects = PTX_HAS(".expect_tx");
    PTX_REQUIRE(count == 2 + expects && !PTX_HAS("drop"));
    shim_signal(shim_mbarrier_at(PTX_U32(operands[1])), 1, expects ? PTX_U32(operands[2]) : 0);
}

/* result, [barrier], parity. It never times out. */
PTX(mbarrier_try_wait_parity) {
    uint64_t *barrier = shim_mbarrier_at(PTX_U32(operands[1]));
    PTX_REQUIRE(PTX_U32(operands[2]) < 2);
    SHIM_WAIT_UNTIL(shim_has_ended(barrier, PTX_U32(operands[2])), name);
    PTX_U32(operands[0]) = 1;
}

PTX(fence_mbarrier_init) {}

static unsigned long shim_fenced_at;
PTX(fence_proxy_async) { shim_fenced_at = ++shim_progress; }

/* A swizzle of `span` bytes changes the number of a 16-byte chunk by the number of its line of 128. */
static unsigned char *shim_swizzled(uint32_t address, unsigned span) {
    return shim_shared(address ^ (address >> 7) % (span / 16) << 4, 1);
}

/* ---- TMA ---- */

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef enum { CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE } CUresult;
typedef enum {
    CU_TENSOR_MAP_DATA_TYPE_UINT8, CU_TENSOR_MAP_DATA_TYPE_UINT16, CU_TENSOR_MAP_DATA_TYPE_UINT32,
    CU_TENSOR_MAP_DATA_TYPE_INT32, CU_TENSOR_MAP_DATA_TYPE_UINT64, CU_TENSOR_MAP_DATA_TYPE_INT64,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT16, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, CU_TENSOR_MAP_DATA_TYPE_FLOAT64,
    CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B = 13
} CUtensorMapDataType;
typedef enum { CU_TENSOR_MAP_INTERLEAVE_NONE } CUtensorMapInterleave;
typedef enum {
    CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_SWIZZLE_32B, CU_TENSOR_MAP_SWIZZLE_64B, CU_TENSOR_MAP_SWIZZLE_128B
} CUtensorMapSwizzle;
typedef enum {
    CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_L2_PROMOTION_L2_64B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
    CU_TENSOR_MAP_L2_PROMOTION_L2_256B
} CUtensorMapL2promotion;
typedef enum { CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE } CUtensorMapFloatOOBfill;

/* Dimension 0 counts bytes. */
typedef struct { uint64_t base, dims[5], strides[5]; uint16_t box[5], rank, bits, span; } __align__(64) CUtensorMap;

static CUresult cuTensorMapEncodeTiled(
    CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank, void *base, const cuuint64_t *dims,
    const cuuint64_t *strides, const cuuint32_t *box, const cuuint32_t *steps, CUtensorMapInterleave interleave,
    CUtensorMapSwizzle swizzle, CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill
) {
    const unsigned bits = type < 14 ? (unsigned[14]){8, 16, 32, 32, 64, 64, 16, 32, 64, 16, [13] = 4}[type] : 0;
    if (!bits || interleave || swizzle > 3 || fill) SHIM_FAIL("the shim has no such tensor map");
    if (rank < 1 || rank > 5 || (uintptr_t)base % 16 || dims[0] * bits % 8) return CUDA_ERROR_INVALID_VALUE;
    *map = (CUtensorMap){(uintptr_t)base, .rank = rank, .bits = bits, .span = 16 << swizzle};
    for (unsigned d = 0; d < rank; d++) {
        if (steps[d] != 1) SHIM_FAIL("the shim has no tensor map that skips elements");
        if (dims[d] - 1 >= 1ull << 32 || box[d] - 1 >= 256) return CUDA_ERROR_INVALID_VALUE;
        if (d && (strides[d - 1] % 16 || strides[d - 1] >> 40)) return CUDA_ERROR_INVALID_VALUE;
        map->dims[d] = d ? dims[d] : dims[d] * bits / 8, map->box[d] = d ? box[d] : box[d] * bits / 8;
        map->strides[d] = d ? strides[d - 1] : 1;
    }
    if (box[0] * bits % 128 || (swizzle && map->box[0] > map->span)) return CUDA_ERROR_INVALID_VALUE;
    if (swizzle && map->box[0] < map->span) SHIM_FAIL("the shim has no box narrower than its swizzle");
    return CUDA_SUCCESS;
}

enum shim_box_move { SHIM_CLAIM, SHIM_LOAD, SHIM_CHECK_FENCE, SHIM_STORE };

/* The values are the shared address and the coordinates. It gives the bytes of the box. */
static unsigned shim_move_box(const struct shim_async *work, enum shim_box_move move) {
    const CUtensorMap *map = work->held;
    unsigned bytes = 1;
    for (int d = 0; d < map->rank; d++) bytes *= map->box[d];
    for (unsigned chunk = 0; chunk < bytes; chunk += 16) {
        unsigned char *shared = shim_swizzled(work->values[0] + chunk, map->span);
        uint64_t global = map->base, inside = 16;
        for (unsigned d = 0, rest = chunk; d < map->rank; rest /= map->box[d++]) {
            const int64_t at = (int64_t)work->values[1 + d] + rest % map->box[d];
            if (at < 0 || at >= (int64_t)map->dims[d]) inside = 0;
            else if (d == 0 && map->dims[0] - at < 16) inside = map->dims[0] - at;
            global += at * map->strides[d];
        }
        if (move == SHIM_CLAIM || move == SHIM_LOAD) memset(shared, move == SHIM_CLAIM ? SHIM_POISON : 0, 16);
        if (move == SHIM_LOAD && inside) memcpy(shared, shim_global(global, inside, "TMA"), inside);
        if (move == SHIM_STORE && inside) memcpy(shim_global(global, inside, "TMA"), shared, inside);
        if (move == SHIM_CHECK_FENCE && shim_stored_at[(shared - dynamic_shared) / 16] > shim_fenced_at)
            SHIM_FAIL("TMA reads what stmatrix wrote, with no fence.proxy.async between");
    }
    return bytes;
}

static void shim_load_box(struct shim_async *work) { shim_signal(work->barrier, 0, -(int)shim_move_box(work, SHIM_LOAD)); }
static void shim_store_box(struct shim_async *work) { shim_move_box(work, SHIM_STORE); }

static unsigned shim_bulk_groups[SHIM_THREADS];

/* A load has [shared], [map, {coordinates}], [barrier], and a store [map, {coordinates}], [shared]. */
PTX(cp_async_bulk_tensor) {
    const int loads = PTX_HAS(".mbarrier"), rank = name[strlen("cp.async.bulk.tensor.")] - '0';
    PTX_REQUIRE(count == 2 + rank + loads && !PTX_HAS("im2col"));
    struct shim_async *work = shim_start(name, loads ? shim_load_box : shim_store_box);
    const CUtensorMap *map = work->held = memcpy(aligned_alloc(64, sizeof *map), (void *)PTX_U64(operands[loads]), sizeof *map);
    if (map->rank != rank) SHIM_FAIL("%s has a tensor map of rank %d", name, map->rank);
    work->values[0] = PTX_U32(operands[loads ? 0 : count - 1]);
    for (int d = 0; d < rank; d++) work->values[1 + d] = (int32_t)PTX_U32(operands[loads + 1 + d]);
    if (work->values[0] % 128 || work->values[1] * map->bits % 128) SHIM_FAIL("%s has a misaligned box", name);
    work->values[1] = (int64_t)work->values[1] * map->bits / 8;
    if (loads) work->barrier = shim_mbarrier_at(PTX_U32(operands[count - 1]));
    work->group = shim_bulk_groups[threadIdx.x];
    shim_move_box(work, loads ? SHIM_CLAIM : SHIM_CHECK_FENCE);
}

PTX(cp_async_bulk_commit_group) { shim_bulk_groups[threadIdx.x]++; }

PTX(cp_async_bulk_wait_group) {
    shim_dawdle(name);
    shim_finish_groups(shim_store_box, threadIdx.x, shim_bulk_groups[threadIdx.x], PTX_U32(operands[0]));
}

/* ---- wgmma ---- */

/* A byte of a K-major operand, whose rows go in groups of 8. `span` is 16 without a swizzle. */
static const unsigned char *shim_operand(uint64_t descriptor, unsigned span, unsigned row, unsigned byte) {
    const uint32_t start = (descriptor & 0x3fff) << 4, leading = (descriptor >> 16 & 0x3fff) << 4, stride = (descriptor >> 32 & 0x3fff) << 4;
    if (descriptor >> 49 & 15) SHIM_FAIL("the shim has no descriptor with a base offset, or an absolute one");
    const uint32_t along = span == 16 ? byte / 16 * leading + byte % 16 : byte;
    return shim_swizzled(start + row / 8 * stride + row % 8 * span + along, span);
}

/* What the lanes of a warp give an instruction. */
struct shim_call { const char *name; void **operands; int count; };

/* Starts a warp's instruction, and keeps the first `count` operands of each lane, which are registers. */
static struct shim_async *shim_start_warp(void **lanes[], int count, void (*finish)(struct shim_async *)) {
    struct shim_async *work = shim_start(((struct shim_call *)lanes[0])->name, finish);
    void **registers = work->held = malloc(32 * count * sizeof *registers);
    for (int lane = 0; lane < 32; lane++)
        memcpy(registers + lane * count, ((struct shim_call *)lanes[lane])->operands, count * sizeof *registers);
    work->thread = threadIdx.x / 32 * 32;
    return work;
}

/* An operand that all lanes must agree on. */
static uint64_t shim_uniform(void **lanes[], int operand, size_t bytes) {
    const struct shim_call *first = (void *)lanes[0];
    for (int lane = 1; lane < 32; lane++)
        if (memcmp(((struct shim_call *)lanes[lane])->operands[operand], first->operands[operand], bytes))
            SHIM_FAIL("the lanes of %s differ in operand %d", first->name, operand);
    return bytes == 8 ? PTX_U64(first->operands[operand]) : PTX_U32(first->operands[operand]);
}

/* The values are the descriptors of A and B, whether to add, and N. A warp has 16 of its warpgroup's 64 rows. */
static void shim_wgmma(struct shim_async *work) {
    static float given[2][256][16];
    const unsigned n = work->values[3], first_row = work->thread / 32 % 4 * 16;
    for (int side = 0; side < 2; side++)
        for (unsigned row = 0; row < (side ? n : 16); row++)
            for (int k = 0; k < 16; k += 8) {
                const unsigned span = (unsigned[]){16, 128, 64, 32}[work->values[side] >> 62];
                const uint16_t *chunk = (void *)shim_operand(work->values[side], span, side ? row : first_row + row, 2 * k);
                for (int i = 0; i < 8; i++) given[side][row][k + i] = shim_from_f16(chunk[i]);
            }
    for (unsigned lane = 0; lane < 32; lane++)
        for (unsigned i = 0; i < n / 2; i++) {
            const float *a = given[0][lane / 4 + i / 2 % 2 * 8], *b = given[1][i / 4 * 8 + lane % 4 * 2 + i % 2];
            float *place = ((float **)work->held)[lane * n / 2 + i], sum = work->values[2] ? *place : 0;
            for (int k = 0; k < 16; k++) sum += a[k] * b[k];
            *place = sum;
        }
}

static unsigned shim_wgmma_groups[SHIM_THREADS];

static void shim_start_wgmma(void **lanes[]) {
    const int sums = ((struct shim_call *)lanes[0])->count - 7;
    struct shim_async *work = shim_start_warp(lanes, sums, shim_wgmma);
    for (int i = 0; i < 3; i++) work->values[i] = shim_uniform(lanes, sums + i, i < 2 ? 8 : 4);
    work->values[3] = 2 * sums, work->group = shim_wgmma_groups[work->thread];
}

/* {sums}, A's descriptor, B's, whether to add, the signs of A and B, and whether each is transposed. */
PTX(wgmma_mma_async) {
    unsigned n = 0;
    sscanf(name, "wgmma.mma_async.sync.aligned.m64n%u", &n);
    PTX_REQUIRE(PTX_HAS("k16.f32.f16.f16") && n && n <= 256 && count == n / 2 + 7);
    for (int i = 0; i < 4; i++) PTX_REQUIRE(PTX_U32(operands[count - 4 + i]) == (i < 2));
    shim_together(32, shim_start_wgmma, (void **)&(struct shim_call){name, operands, count}, name);
}

PTX(wgmma_fence) { __syncwarp(); }
PTX(wgmma_commit_group) { __syncwarp(), shim_wgmma_groups[threadIdx.x]++; }

PTX(wgmma_wait_group) {
    shim_dawdle(name);
    __syncwarp();
    shim_finish_groups(shim_wgmma, threadIdx.x / 32 * 32, shim_wgmma_groups[threadIdx.x], PTX_U32(operands[0]));
}

/* The first source goes to the upper half. */
PTX(cvt_rn_f16x2_f32) {
    PTX_U32(operands[0]) = (uint32_t)shim_to_f16(PTX_F32(operands[1])) << 16 | shim_to_f16(PTX_F32(operands[2]));
}
