/* usage: M N K LDA LDB LDC SKEW. Compares `PRODUCT` with a plain C = A * transpose(B), all row-major.
 * SKEW is a number of elements by which A's address is off its alignment. */
static uint16_t *a, *b;
static float *c;
static int m, n, k, lda, ldb, ldc, status;

static void host_call(void) { status = PRODUCT; }

static size_t span(int rows, int columns, int stride) {
    return rows > 0 && columns > 0 && stride >= columns ? (size_t)(rows - 1) * stride + columns : 0;
}

static uint16_t *random_matrix(int rows, int stride, int skew) {
    uint16_t *matrix = (uint16_t *)allocate(2 * (span(rows, k, stride) + skew)) + skew;
    for (int row = 0; row < rows && span(rows, k, stride); row++)
        for (int i = 0; i < k; i++) matrix[(size_t)row * stride + i] = random_half();
    return matrix;
}

int main(int count, char **words) {
    if (count != 8) FAIL("wrong call");
    m = atoi(words[1]), n = atoi(words[2]), k = atoi(words[3]);
    lda = atoi(words[4]), ldb = atoi(words[5]), ldc = atoi(words[6]);
    a = random_matrix(m, lda, atoi(words[7]));
    b = random_matrix(n, ldb, 0);
    c = allocate(4 * span(m, n, ldc));
    host_call();
    if (status != cudaSuccess) FAIL(status == cudaErrorInvalidValue ? "invalid value" : "misaligned");
    for (size_t offset = 0; offset < span(m, n, ldc) || (uintptr_t)&c[offset] % 16; offset++) {
        size_t row = offset / ldc, column = offset % ldc;
        if (row >= (size_t)m || column >= (size_t)n) {
            if (!is_poison(&c[offset])) FAIL("a store outside C, at (%zu,%zu)", row, column);
            continue;
        }
        float sum = 0;
        for (int i = 0; i < k; i++) sum += from_half(a[row * lda + i]) * from_half(b[column * ldb + i]);
        if (c[offset] != sum) FAIL("wrong result at (%zu,%zu): %g for %g", row, column, c[offset], sum);
    }
    return 0;
}
