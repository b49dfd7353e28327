#define CHECK(call)                                                                \
    if (int status = (int)(call)) {                                                \
        fprintf(stderr, "line %d: %s failed with status %d\n", __LINE__, #call, status); \
        exit(2);                                                                   \
    }

// Memory on the device, filled from the host.
template <class T>
struct Buffer {
    T *data;
    size_t bytes;

    explicit Buffer(const std::vector<T> &values) : bytes(values.size() * sizeof(T)) {
        CHECK(cudaMalloc(&data, bytes));
        CHECK(cudaMemcpy(data, values.data(), bytes, cudaMemcpyHostToDevice));
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() { cudaFree(data); }

    std::vector<T> read() const {
        std::vector<T> values(bytes / sizeof(T));
        CHECK(cudaMemcpy(values.data(), data, bytes, cudaMemcpyDeviceToHost));
        return values;
    }
};

// Multiples of 1/8 in [-1, 1]. Their sums of products are exact in f32, in any order.
template <class T>
static std::vector<T> random_values(size_t count) {
    static std::minstd_rand generator;
    std::vector<T> values(count);
    for (T &value : values) value = T(float(int(generator() % 17) - 8) / 8);
    return values;
}

// The best milliseconds for each of two calls, which take turns.
template <class Ours, class Theirs>
static std::array<float, 2> race(Ours ours, Theirs theirs) {
    const int rounds = 10, calls = 20;
    std::array<float, 2> best = {INFINITY, INFINITY};
    cudaEvent_t start, stop;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    for (int turn = 0; turn < 2 * rounds; turn++) {
        CHECK(cudaEventRecord(start));
        for (int call = 0; call < calls; call++) turn % 2 ? theirs() : ours();
        CHECK(cudaEventRecord(stop));
        CHECK(cudaEventSynchronize(stop));
        float elapsed;
        CHECK(cudaEventElapsedTime(&elapsed, start, stop));
        best[turn % 2] = fminf(best[turn % 2], elapsed / calls);
    }
    return best;
}

// `multiply` takes the arguments that the GEMMs share. C is rounded once, so it too must be equal.
template <class C, class Gemm>
static bool check_size(cublasHandle_t cublas, const char *name, Gemm multiply, int m, int n, int k, int aim) {
    const int ld = (k + 7) / 8 * 8, ldc = (n + 7) / 8 * 8;
    const float one = 1, zero = 0;
    const std::vector<C> untouched(size_t(m) * ldc, C(12344.f));
    Buffer<__half> a(random_values<__half>(size_t(m) * ld)), b(random_values<__half>(size_t(n) * ld));
    Buffer<C> c(untouched), wanted(untouched);
    auto ours = [&] { CHECK(multiply(a.data, b.data, c.data, m, n, k, ld, ld, ldc)); };
    // cuBLAS is column-major, so it computes transpose(C) = B * transpose(A).
    auto theirs = [&] {
        CHECK(cublasGemmEx(cublas, CUBLAS_OP_T, CUBLAS_OP_N, n, m, k, &one, b.data, CUDA_R_16F, ld, a.data,
                           CUDA_R_16F, ld, &zero, wanted.data, sizeof(C) == 4 ? CUDA_R_32F : CUDA_R_16F, ldc,
                           CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    };
    ours();
    theirs();
    const bool right = c.read() == wanted.read();
    printf("%s %d x %d x %d: %s cuBLAS\n", name, m, n, k, right ? "equals" : "DIFFERS FROM");
    if (aim) {
        const auto times = race(ours, theirs);
        const double work = 2e-9 * m * n * k;
        printf("  %.1f TFLOP/s, cuBLAS %.1f: %.0f%% (the aim on an H100 is %d%%)\n", work / times[0],
               work / times[1], 100 * times[1] / times[0], aim);
    }
    return right;
}

template <class C, class Gemm>
static bool check_gemm(cublasHandle_t cublas, const char *name, Gemm multiply, int aim) {
    bool right = check_size<C>(cublas, name, multiply, 1, 1, 1, 0);
    right &= check_size<C>(cublas, name, multiply, 129, 255, 67, 0);
    right &= check_size<C>(cublas, name, multiply, 1000, 300, 1001, 0);
    return right & check_size<C>(cublas, name, multiply, 4096, 4096, 4096, aim);
}

// The GEMM for this card's own instructions, if it has one.
#ifdef PIPELINED
cudaError_t PIPELINED(const void *, const void *, void *, int, int, int, int, int, int, int, cudaStream_t);
#endif

static bool check_transpose(int rows, int columns, bool timed) {
    const std::vector<float> values = random_values<float>(size_t(rows) * columns);
    Buffer<float> from(values), to(std::vector<float>(values.size(), 12345));
    auto ours = [&] { CHECK(transpose(from.data, to.data, rows, columns, 0)); };
    auto theirs = [&] { CHECK(cudaMemcpyAsync(to.data, from.data, to.bytes, cudaMemcpyDeviceToDevice)); };
    ours();
    const std::vector<float> result = to.read();
    bool right = true;
    for (size_t i = 0; i < values.size(); i++) right &= result[i % columns * rows + i / columns] == values[i];
    printf("transpose %d x %d: %s\n", rows, columns, right ? "right" : "WRONG");
    if (timed) {
        const auto times = race(ours, theirs);
        const double moved = 2e-6 * to.bytes;
        printf("  %.0f GB/s, a copy %.0f: %.0f%% (the aim on an H100 is 85%%)\n", moved / times[0],
               moved / times[1], 100 * times[1] / times[0]);
    }
    return right;
}

// The exit status is 1 for a wrong result, and 2 for a failed call.
int main() {
    cudaDeviceProp device;
    CHECK(cudaGetDeviceProperties(&device, 0));
    printf("%s (sm_%d%d)\n", device.name, device.major, device.minor);
    cublasHandle_t cublas;
    CHECK(cublasCreate(&cublas));
    CHECK(cublasSetMathMode(cublas, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
    bool right = check_gemm<float>(cublas, "gemm", [](auto... all) { return gemm(all..., 0); }, 50);
#ifdef PIPELINED
    auto pipelined = [&](auto... all) { return PIPELINED(all..., device.multiProcessorCount, 0); };
    right &= check_gemm<__half>(cublas, "pipelined gemm", pipelined, 90);
#endif
    right &= check_transpose(1000, 301, false);
    right &= check_transpose(8192, 8192, true);
    return !right;
}
