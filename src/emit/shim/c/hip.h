/* HIP's calls, and AMD's f16 matrix instructions from the rules in the CDNA ISA, not from this crate's atoms. */
typedef void *hipStream_t;
typedef enum { hipSuccess, hipErrorInvalidValue } hipError_t;

#define hipGetLastError() hipSuccess
#define hipDeviceSynchronize() hipSuccess
#define __shfl(value, lane) SHIM_SHUFFLE(value, lane)
#define __shfl_xor(value, bits) SHIM_SHUFFLE(value, threadIdx.x ^ (bits))

static void shim_block_starts(void) {}

/* One block of side x side x depth. A lane holds four consecutive k of one row of A and of one column
 * of B. Results come in groups of four rows, dealt to the groups of lanes and then to registers. */
static void shim_multiply(void **lanes[], int side, int depth) {
    const int lane_groups = 64 / side;
    for (int i = 0; i < side; i++)
        for (int j = 0; j < side; j++) {
            float *d = lanes[j + side * (i / 4 % lane_groups)][2];
            for (int k = 0; k < depth; k++) {
                const uint16_t *a = lanes[i + side * (k / 4)][0], *b = lanes[j + side * (k / 4)][1];
                d[i % 4 + 4 * (i / 4 / lane_groups)] += shim_from_f16(a[k % 4]) * shim_from_f16(b[k % 4]);
            }
        }
}

static void shim_multiply_16x16x16(void **lanes[]) { shim_multiply(lanes, 16, 16); }
static void shim_multiply_32x32x8(void **lanes[]) { shim_multiply(lanes, 32, 8); }

#define SHIM_MFMA(collective, results, a, b, c, modifiers) ({                                              \
    __typeof__(a) shim_a = a; __typeof__(b) shim_b = b; __typeof__(c) shim_d = c;                          \
    _Static_assert(sizeof shim_a == 8 && sizeof shim_b == 8 && sizeof shim_d == 4 * results, "operands");  \
    _Static_assert(!(modifiers), "the shim has no broadcasts");                                            \
    shim_together(64, collective, (void *[]){&shim_a, &shim_b, &shim_d}, "an MFMA");                       \
    shim_d;                                                                                                \
})
#define __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, cbsz, abid, blgp) \
    SHIM_MFMA(shim_multiply_16x16x16, 4, a, b, c, cbsz | abid | blgp)
#define __builtin_amdgcn_mfma_f32_32x32x8f16(a, b, c, cbsz, abid, blgp) \
    SHIM_MFMA(shim_multiply_32x32x8, 16, a, b, c, cbsz | abid | blgp)
static void shim_block_ends(void) {}
