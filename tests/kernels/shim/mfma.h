/* AMD's f16 matrix instructions, from the rules in the CDNA ISA and not from this crate's atoms. */
#define WARP_LANES 64
#include "device.h"

static void thread_starts(unsigned thread) { (void)thread; }

/* One block of side x side x depth. A lane holds four consecutive k of one row of A and of one column
 * of B. Results come in groups of four rows, dealt to the groups of lanes and then to registers. */
static void multiply(struct thread *wave, int side, int depth) {
    int lane_groups = 64 / side;
    for (int i = 0; i < side; i++)
        for (int j = 0; j < side; j++) {
            float *d = wave[j + side * (i / 4 % lane_groups)].operands[2];
            for (int k = 0; k < depth; k++) {
                const uint16_t *a = wave[i + side * (k / 4)].operands[0];
                const uint16_t *b = wave[j + side * (k / 4)].operands[1];
                d[i % 4 + 4 * (i / 4 / lane_groups)] += from_half(a[k % 4]) * from_half(b[k % 4]);
            }
        }
}

static void multiply_16x16x16(struct thread *wave) { multiply(wave, 16, 16); }
static void multiply_32x32x8(struct thread *wave) { multiply(wave, 32, 8); }

#define MFMA(instruction, results, a, b, c, modifiers) ({                                    \
    __typeof__(a) a_ = a; __typeof__(b) b_ = b; __typeof__(c) d_ = c;                        \
    _Static_assert(sizeof a_ == 8 && sizeof b_ == 8 && sizeof d_ == 4 * results, "operands"); \
    _Static_assert(!(modifiers), "broadcasts are not played");                               \
    as_warp(instruction, (void *[]){&a_, &b_, &d_});                                         \
    d_;                                                                                      \
})
#define __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, cbsz, abid, blgp) \
    MFMA(multiply_16x16x16, 4, a, b, c, cbsz | abid | blgp)
#define __builtin_amdgcn_mfma_f32_32x32x8f16(a, b, c, cbsz, abid, blgp) \
    MFMA(multiply_32x32x8, 16, a, b, c, cbsz | abid | blgp)
