static __device__ __forceinline__ void copy_async(unsigned to, const uint16_t *from, int bytes) {
    asm volatile("$COPY [%0], [%1], 16, %2;" :: "r"(to), "l"(from), "r"(bytes) : "memory");
}

static __device__ __forceinline__ void commit_copies(void) {
    asm volatile("cp.async.commit_group;" ::: "memory");
}

static __device__ __forceinline__ void wait_for_oldest_stage(void) {
    asm volatile("cp.async.wait_group %0;" :: "n"(STAGES - 2) : "memory");
}

static __device__ __forceinline__ void load_matrices(
    uint32_t *r0, uint32_t *r1, uint32_t *r2, uint32_t *r3, unsigned row
) {
    asm volatile("$LOAD {%0, %1, %2, %3}, [%4];"
                 : "=r"(*r0), "=r"(*r1), "=r"(*r2), "=r"(*r3) : "r"(row) : "memory");
}

static __device__ __forceinline__ void multiply(float *c, const uint32_t *a, const uint32_t *b) {
    asm volatile("$MMA {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}
