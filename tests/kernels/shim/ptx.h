/* PTX instructions, from the formulas in NVIDIA's PTX ISA and not from this crate's atoms.
 *
 * Each takes pointers to its operands, in the order in which the instruction's text has them. */
#define __CUDA_ARCH__ 800
#define WARP_LANES 32
#include "device.h"

#define U32(operand) (*(uint32_t *)(operand))

static unsigned char *shared_row(uint32_t address) {
    if (address % 16 || (size_t)address + 16 > shared_bytes) FAIL("bad shared address %u", address);
    return dynamic_shared + address;
}

/* Eight 16-byte rows move in one phase, so they must lie in eight different groups of four banks. */
static void require_no_conflict(const char *instruction, struct thread *lanes, int operand) {
    unsigned groups = 0;
    for (int lane = 0; lane < 8; lane++) groups |= 1u << (U32(lanes[lane].operands[operand]) / 16 % 8);
    if (groups != 0xff) FAIL("bank conflict in %s", instruction);
}

/* Copies in flight. The target is poisoned at once and filled only by the wait that covers it. */
static struct queue {
    struct { unsigned char *to; const unsigned char *from; unsigned bytes, group; } copies[256];
    unsigned oldest, next, committed;
} queues[MAX_THREADS];

static void thread_starts(unsigned thread) {
    queues[thread].oldest = queues[thread].next = queues[thread].committed = 0;
}

static void check_copy_banks(struct thread *warp) {
    for (int lane = 0; lane < 32; lane += 8) require_no_conflict("cp.async", warp + lane, 0);
}

/* [shared], [global], size, bytes to read */
static void cp_async_cg_shared_global_L2__128B(void **operands, int count) {
    const unsigned char *from = (const unsigned char *)*(uintptr_t *)operands[1];
    unsigned bytes = U32(operands[count - 1]), inside = bytes == 0;
    if (U32(operands[2]) != 16 || bytes > 16) FAIL("cp.async.cg moves 16 bytes, not %u", bytes);
    if ((uintptr_t)from % 16) FAIL("cp.async from a misaligned address");
    for (int i = 0; i < allocation_count; i++)
        inside |= from >= allocations[i].start && from + bytes <= allocations[i].end;
    if (!inside) FAIL("cp.async reads outside the matrices");
    struct queue *queue = &queues[threadIdx.x];
    if (queue->next - queue->oldest == 256) FAIL("too many copies in flight");
    unsigned slot = queue->next++ % 256;
    queue->copies[slot].to = memset(shared_row(U32(operands[0])), POISON, 16);
    queue->copies[slot].from = from;
    queue->copies[slot].bytes = bytes;
    queue->copies[slot].group = queue->committed;
    as_warp(check_copy_banks, operands);
}

static void cp_async_commit_group(void **operands, int count) {
    (void)operands, (void)count;
    queues[threadIdx.x].committed++;
}

static void cp_async_wait_group(void **operands, int count) {
    (void)count;
    struct queue *queue = &queues[threadIdx.x];
    for (; queue->oldest != queue->next; queue->oldest++) {
        unsigned slot = queue->oldest % 256;
        if (queue->copies[slot].group + U32(operands[0]) >= queue->committed) break;
        memset(queue->copies[slot].to, 0, 16);
        memcpy(queue->copies[slot].to, queue->copies[slot].from, queue->copies[slot].bytes);
    }
}

/* Lanes 8j to 8j + 7 give the rows of matrix j. Four lanes in a row receive one of its rows. */
static void load_four_matrices(struct thread *warp) {
    for (int j = 0; j < 4; j++) {
        require_no_conflict("ldmatrix", warp + 8 * j, 4);
        for (int lane = 0; lane < 32; lane++) {
            const unsigned char *row = shared_row(U32(warp[8 * j + lane / 4].operands[4]));
            memcpy(warp[lane].operands[j], row + 4 * (lane % 4), 4);
        }
    }
}

/* {four registers}, [shared] */
static void ldmatrix_sync_aligned_x4_m8n8_shared_b16(void **operands, int count) {
    if (count != 5) FAIL("ldmatrix.x4 has 5 operands, not %d", count);
    as_warp(load_four_matrices, operands);
}

static float half_of(void **registers, int i) { return from_half(U32(registers[i / 2]) >> 16 * (i % 2)); }

static void multiply_16x8x16(struct thread *warp) {
    float a[16][16], b[16][8];
    for (int lane = 0; lane < 32; lane++) {
        int group = lane >> 2, member = lane % 4;
        for (int i = 0; i < 8; i++) {
            int row = i < 2 || (4 <= i && i < 6) ? group : group + 8;
            a[row][member * 2 + (i & 1) + (i < 4 ? 0 : 8)] = half_of(warp[lane].operands + 4, i);
        }
        for (int i = 0; i < 4; i++)
            b[member * 2 + (i & 1) + (i < 2 ? 0 : 8)][group] = half_of(warp[lane].operands + 8, i);
    }
    for (int lane = 0; lane < 32; lane++)
        for (int i = 0; i < 4; i++) {
            int row = (lane >> 2) + (i < 2 ? 0 : 8), column = lane % 4 * 2 + (i & 1);
            float sum = *(float *)warp[lane].operands[10 + i];
            for (int k = 0; k < 16; k++) sum += a[row][k] * b[k][column];
            *(float *)warp[lane].operands[i] = sum;
        }
}

/* {d: 4}, {a: 4}, {b: 2}, {c: 4} */
static void mma_sync_aligned_m16n8k16_row_col_f32_f16_f16_f32(void **operands, int count) {
    if (count != 14) FAIL("mma.m16n8k16 has 14 operands, not %d", count);
    as_warp(multiply_16x8x16, operands);
}
