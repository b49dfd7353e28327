static const struct check *current;

static void run_current(void) {
    current->kernel<<<1, 32, BLOCK_BYTES, 0>>>();
}

// The exit status is 1 if a fragment differs or no atom ran, and 2 for a failed call.
int main(void) {
    int right = 0, wrong = 0, absent = 0;
    if (cudaDeviceSynchronize() != cudaSuccess) return fprintf(stderr, "no GPU can be used\n"), 2;
    for (current = checks; current->name; current++) {
        memcpy(inputs, current->inputs, sizeof(uint64_t) * 32 * current->input_count);
        ran = 0;
        run_current();
        if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess)
            return fprintf(stderr, "%s: the launch failed\n", current->name), 2;
        int i = 0;
        while (i < 32 * current->output_count && outputs[i] == current->outputs[i]) i++;
        if (!ran) {
            absent++;
        } else if (i == 32 * current->output_count) {
            right++;
        } else {
            wrong++;
            printf("%s: lane %d, register %d is 0x%llx, and the tables give 0x%llx\n", current->name, i % 32,
                   i / 32, (unsigned long long)outputs[i], (unsigned long long)current->outputs[i]);
        }
    }
    printf("%d atoms agree with the tables, %d differ, %d need another architecture\n", right, wrong, absent);
    return wrong > 0 || right == 0;
}
