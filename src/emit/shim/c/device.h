/* The words of CUDA and HIP, for text that is also C, and the threads that run it.
 *
 * Each thread is a coroutine. A warp runs on until all its threads wait, so a kernel that lacks a
 * barrier reads what is not there yet, or overwrites what another warp still needs, on every run. */
#undef _FORTIFY_SOURCE /* It forbids jumps between stacks. */
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>

#define __global__
#define __device__
#define __host__
#define __forceinline__
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ static
#define __managed__
#define __grid_constant__

typedef struct { float x, y; } __align__(8) float2;
typedef struct { float x, y, z, w; } __align__(16) float4;
typedef struct { unsigned x, y; } __align__(8) uint2;
typedef struct { unsigned x, y, z, w; } __align__(16) uint4;

enum { SHIM_THREADS = 1024, SHIM_SHARED = 227 << 10, SHIM_POISON = 0xff };

static struct { unsigned x, y, z; } threadIdx, blockIdx, blockDim = {1, 1, 1}, gridDim = {1, 1, 1};
/* The slack is poisoned like the rest, and shows a store past the end. */
static __align__(1024) unsigned char dynamic_shared[SHIM_SHARED + 4096];
static size_t shim_shared_bytes, shim_bank_conflicts;
static int shim_on_device;

/* Ends the run, with a message as for `printf`. */
#define SHIM_FAIL(...)                                                                         \
    (shim_on_device ? fprintf(stderr, "thread %u of block %u: ", threadIdx.x, blockIdx.x) : 0, \
     fprintf(stderr, __VA_ARGS__), exit(1))

/* What a group of threads does together, given the operands of each. */
typedef void shim_collective(void **operands[]);

static struct {
    jmp_buf place;
    enum { SHIM_NEW, SHIM_READY, SHIM_PARKED, SHIM_DONE } state;
    const char *awaited;
    shim_collective *collective;
    int barrier;
} shim_threads[SHIM_THREADS];
static void **shim_operands[SHIM_THREADS];
static unsigned shim_arrivals[16];
static jmp_buf shim_scheduler;
/* Grows whenever a thread gets further, so that a deadlock shows. */
static unsigned long shim_progress;
/* How often every warp has had its turn. */
static unsigned long shim_rounds;

static void shim_suspend(int state, const char *awaited) {
    shim_threads[threadIdx.x].state = state, shim_threads[threadIdx.x].awaited = awaited;
    if (!_setjmp(shim_threads[threadIdx.x].place)) _longjmp(shim_scheduler, 1);
}

/* Lets the other threads run until `condition` holds. `what` names it if that never happens. */
#define SHIM_WAIT_UNTIL(condition, what)                      \
    do {                                                      \
        shim_progress++;                                      \
        while (!(condition)) shim_suspend(SHIM_READY, what);  \
        shim_progress++;                                      \
    } while (0)

/* Waits for the aligned group of `count` threads, and then runs `collective` once for them all. */
static void shim_together(unsigned count, shim_collective *collective, void **operands, const char *what) {
    const unsigned first = threadIdx.x / count * count;
    if (first + count > blockDim.x) SHIM_FAIL("%s needs %u threads, and has %u", what, count, blockDim.x - first);
    shim_threads[threadIdx.x].collective = collective, shim_operands[threadIdx.x] = operands;
    shim_progress++;
    for (unsigned t = first + count; t-- > first;)
        if (shim_threads[t].collective != collective) return shim_suspend(SHIM_PARKED, what);
    collective(&shim_operands[first]);
    for (unsigned t = first; t < first + count; t++)
        shim_threads[t].collective = NULL, shim_threads[t].state = SHIM_READY;
}

/* Arrives at one of the block's barriers, which opens for `count` threads. */
static void shim_barrier(unsigned number, unsigned count, int waits) {
    if (number > 15) SHIM_FAIL("there is no barrier %u", number);
    shim_progress++;
    if (++shim_arrivals[number] == count) {
        shim_arrivals[number] = 0;
        for (unsigned t = 0; t < blockDim.x; t++)
            if (shim_threads[t].barrier == (int)number)
                shim_threads[t].barrier = -1, shim_threads[t].state = SHIM_READY;
    } else if (waits) {
        shim_threads[threadIdx.x].barrier = number;
        shim_suspend(SHIM_PARKED, "a barrier");
    }
}

static void __syncthreads(void) { shim_barrier(0, blockDim.x, 1); }

/* Result, value, and the lane to take it from. */
static void shim_exchange(void **lanes[]) {
    for (int lane = 0; lane < SHIM_LANES; lane++)
        *(uint64_t *)lanes[lane][0] = *(uint64_t *)lanes[*(unsigned *)lanes[lane][2] % SHIM_LANES][1];
}

#define SHIM_SHUFFLE(value, lane) ({                                                              \
    union { uint64_t bits; __typeof__((value) + 0) typed; } shim_given = {0}, shim_taken;         \
    shim_given.typed = (value);                                                                   \
    shim_together(SHIM_LANES, shim_exchange, (void *[]){&shim_taken, &shim_given, &(unsigned){lane}}, "a shuffle"); \
    shim_taken.typed;                                                                             \
})

/* Forgets what the instructions remember of the last block. */
static void shim_block_starts(void);
/* Fails if the block has left an instruction unfinished. */
static void shim_block_ends(void);

static void (*shim_kernel)(void *);
static void *shim_arguments;

static void shim_thread(void) {
    shim_kernel(shim_arguments);
    shim_progress++;
    shim_suspend(SHIM_DONE, NULL);
}

/* `setcontext` makes a system call, so only a thread's first entry uses it. */
static void shim_resume(unsigned thread) {
    enum { STACK_BYTES = 1 << 20 };
    static void *stacks[SHIM_THREADS];
    static ucontext_t start;
    threadIdx.x = thread;
    if (_setjmp(shim_scheduler)) return;
    if (shim_threads[thread].state != SHIM_NEW) _longjmp(shim_threads[thread].place, 1);
    if (!stacks[thread] && !(stacks[thread] = malloc(STACK_BYTES))) SHIM_FAIL("no memory for its stack");
    getcontext(&start);
    start.uc_stack.ss_sp = stacks[thread], start.uc_stack.ss_size = STACK_BYTES;
    makecontext(&start, shim_thread, 0);
    setcontext(&start);
}

static void shim_run_block(void) {
    memset(dynamic_shared, SHIM_POISON, shim_shared_bytes + 4096);
    memset(shim_arrivals, 0, sizeof shim_arrivals);
    for (unsigned t = 0; t < blockDim.x; t++)
        shim_threads[t].state = SHIM_NEW, shim_threads[t].collective = NULL, shim_threads[t].barrier = -1;
    shim_block_starts();
    for (unsigned long round = shim_progress - 1; round != shim_progress;) {
        round = shim_progress, shim_rounds++;
        for (unsigned first = 0; first < blockDim.x; first += SHIM_LANES)
            for (unsigned long turn = shim_progress - 1; turn != shim_progress;) {
                turn = shim_progress;
                for (unsigned t = first; t < first + SHIM_LANES && t < blockDim.x; t++)
                    if (shim_threads[t].state <= SHIM_READY) shim_resume(t);
            }
    }
    for (threadIdx.x = 0; threadIdx.x < blockDim.x; threadIdx.x++)
        if (shim_threads[threadIdx.x].state != SHIM_DONE)
            SHIM_FAIL("it waits for ever at %s", shim_threads[threadIdx.x].awaited);
    shim_on_device = 0;
    shim_block_ends();
    for (size_t i = 0; i < 4096; i++)
        if (dynamic_shared[shim_shared_bytes + i] != SHIM_POISON)
            SHIM_FAIL("block %u stores past its %zu bytes of shared memory", blockIdx.x, shim_shared_bytes);
}

/* What `kernel<<<..>>>(..)` becomes. */
static void shim_launch(void (*kernel)(void *), void *arguments, unsigned blocks, unsigned threads, size_t bytes) {
    if (blocks == 0 || threads == 0 || threads > SHIM_THREADS || bytes > shim_shared_allowed)
        SHIM_FAIL("cannot launch %u blocks of %u threads with %zu bytes of shared memory", blocks, threads, bytes);
    shim_kernel = kernel, shim_arguments = arguments, shim_shared_bytes = bytes;
    gridDim.x = blocks, blockDim.x = threads;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) shim_on_device = 1, shim_run_block();
}

#define SHIM_BITCAST(from, to, value) ((union { from given; to taken; }){value}.taken)
#define __float_as_uint(value) SHIM_BITCAST(float, unsigned, value)
#define __uint_as_float(value) SHIM_BITCAST(unsigned, float, value)
#define __double_as_longlong(value) SHIM_BITCAST(double, long long, value)
#define __longlong_as_double(value) SHIM_BITCAST(long long, double, value)

static unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    unsigned word = 0;
    for (int i = 0; i < 4; i++) word |= (((uint64_t)high << 32 | low) >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
    return word;
}

static float shim_from_f16(uint16_t half) {
    const unsigned exponent = half >> 10 & 31, fraction = half & 1023;
    const float finite = exponent ? (1024 + fraction) * 0x1p-25f * (1u << exponent) : fraction * 0x1p-24f;
    const float value = exponent < 31 ? finite : fraction ? NAN : INFINITY;
    return half >> 15 ? -value : value;
}

static uint16_t shim_to_f16(float value) {
    const uint16_t sign = signbit(value) ? 0x8000 : 0;
    const float size = fabsf(value);
    if (!(size < 65520)) return isnan(value) ? 0x7fff : sign | 0x7c00;
    const int exponent = size < 0x1p-14f ? -14 : ilogbf(size);
    return sign | (((exponent + 14) << 10) + (int)rintf(ldexpf(size, 10 - exponent)));
}

static float shim_from_bf16(uint16_t half) { return (union { uint32_t bits; float value; }){(uint32_t)half << 16}.value; }

static uint16_t shim_to_bf16(float value) {
    const uint32_t bits = (union { float value; uint32_t bits; }){value}.bits;
    return isnan(value) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
