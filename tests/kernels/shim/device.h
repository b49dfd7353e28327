/* Plays a GPU on the CPU, for CUDA and HIP text that is also C.
 *
 * Each thread is a coroutine. A warp runs on until it meets a block barrier, so a kernel that lacks
 * one reads what is not there yet, or overwrites what another warp still needs, on every run. */
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __restrict__ restrict
#define __shared__ static
#define __managed__
#define _Float16 uint16_t /* Kernels only move halves, and older compilers lack the type. */

typedef struct { float x, y; } __align__(8) float2;
typedef void *cudaStream_t;
typedef enum { cudaSuccess, cudaErrorInvalidValue, cudaErrorMisalignedAddress } cudaError_t;
enum { cudaFuncAttributeMaxDynamicSharedMemorySize };

#define FAIL(...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(1))

enum { MAX_THREADS = 1024, STACK_BYTES = 1 << 16, MAX_SHARED = 227 << 10, POISON = 0xff };

static struct { unsigned x; } threadIdx, blockIdx;
static __align__(1024) unsigned char dynamic_shared[MAX_SHARED];
static size_t shared_bytes, shared_allowed = 48 << 10;

static struct thread {
    ucontext_t context;
    enum { READY, AT_INSTRUCTION, AT_BARRIER, DONE } state;
    void (*instruction)(struct thread *warp);
    void **operands;
    char stack[STACK_BYTES];
} threads[MAX_THREADS];
static ucontext_t scheduler;
static int on_device;

/* The test's call of the launcher. Every thread repeats it, and so enters the kernel. */
static void host_call(void);
/* Forgets what the instructions remember of a thread. */
static void thread_starts(unsigned thread);

static void suspend(int state) {
    threads[threadIdx.x].state = state;
    swapcontext(&threads[threadIdx.x].context, &scheduler);
}

static void __syncthreads(void) { suspend(AT_BARRIER); }

/* Waits for the whole warp, and then `instruction` runs once on everyone's operands. */
static void as_warp(void (*instruction)(struct thread *), void **operands) {
    threads[threadIdx.x].instruction = instruction;
    threads[threadIdx.x].operands = operands;
    suspend(AT_INSTRUCTION);
}

static void thread_main(void) {
    host_call();
    suspend(DONE);
}

/* Runs a warp to its next barrier or its end, and says which. */
static int run_warp(unsigned first, unsigned lanes) {
    struct thread *warp = &threads[first];
    for (;;) {
        for (unsigned lane = 0; lane < lanes; lane++) {
            threadIdx.x = first + lane;
            swapcontext(&scheduler, &warp[lane].context);
            if (warp[lane].state != warp->state || warp[lane].instruction != warp->instruction)
                FAIL("thread %u diverges from its warp", threadIdx.x);
        }
        if (warp->state != AT_INSTRUCTION) return warp->state;
        warp->instruction(warp);
    }
}

static void run_block(unsigned count) {
    memset(dynamic_shared, POISON, shared_bytes);
    for (unsigned t = 0; t < count; t++) {
        getcontext(&threads[t].context);
        threads[t].context.uc_stack.ss_sp = threads[t].stack;
        threads[t].context.uc_stack.ss_size = STACK_BYTES;
        threads[t].instruction = NULL;
        makecontext(&threads[t].context, thread_main, 0);
        thread_starts(t);
    }
    for (int state = READY; state != DONE;) {
        state = run_warp(0, WARP_LANES);
        for (unsigned first = WARP_LANES; first < count; first += WARP_LANES)
            if (run_warp(first, WARP_LANES) != state) FAIL("a warp misses a barrier");
    }
}

/* What `kernel<<<..>>>(..)` becomes the condition of: on the host it runs the grid and is false. */
static int launch(unsigned blocks, unsigned count, size_t bytes, cudaStream_t stream) {
    (void)stream;
    if (on_device) return 1;
    if (blocks == 0 || count == 0 || count > MAX_THREADS || count % WARP_LANES || bytes > shared_allowed)
        FAIL("cannot launch %u blocks of %u threads with %zu bytes", blocks, count, bytes);
    on_device = 1;
    shared_bytes = bytes;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) run_block(count);
    on_device = 0;
    return 0;
}

#define cudaFuncSetAttribute(kernel, attribute, bytes) \
    ((shared_allowed = (bytes)) <= MAX_SHARED ? cudaSuccess : cudaErrorInvalidValue)
#define cudaGetLastError() cudaSuccess
#define cudaDeviceSynchronize() cudaSuccess
#define __cvta_generic_to_shared(pointer) ((size_t)((unsigned char *)(pointer) - dynamic_shared))

/* Global memory. An allocation is poisoned, and ends within 16 bytes of pages that fault. */
static struct { unsigned char *start, *end; } allocations[3];
static int allocation_count;

static void *allocate(size_t bytes) {
    size_t guard = 1 << 24, usable = (bytes + 0x10000) & ~(size_t)0xffff;
    unsigned char *base = mmap(NULL, usable + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (base == MAP_FAILED || mprotect(base + guard, usable, PROT_READ | PROT_WRITE)) FAIL("no memory");
    memset(base + guard, POISON, usable);
    unsigned char *start = base + guard + usable - ((bytes + 15) & ~(size_t)15);
    allocations[allocation_count].start = start;
    allocations[allocation_count++].end = start + bytes;
    return start;
}

static int is_poison(const float *value) {
    return *(const uint32_t *)value == 0x01010101u * POISON;
}

/* Tests use small integers, so that every sum is exact and results can be compared with `==`. */
static uint16_t random_half(void) {
    static const uint16_t halves[] = {0xc400, 0xc200, 0xc000, 0xbc00, 0, 0x3c00, 0x4000, 0x4200, 0x4400};
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return halves[(state >> 16) % 9];
}

static float from_half(uint16_t half) {
    unsigned exponent = half >> 10 & 31, fraction = half & 1023;
    if (exponent == 31) return __builtin_nanf("");
    float value = exponent ? (1024 + fraction) * 0x1p-25f * (1u << exponent) : fraction * 0x1p-24f;
    return half >> 15 ? -value : value;
}
