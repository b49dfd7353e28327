static __managed__ word inputs[32 * 32], outputs[32 * 32];
static __managed__ int ran;

// The exit status is 1 if a fragment differs or no atom ran, and 2 for a failed call.
int main(void) {
    int right = 0, wrong = 0, absent = 0;
    if (cudaDeviceSynchronize() != cudaSuccess) return fprintf(stderr, "no GPU can be used\n"), 2;
    for (const struct check *current = checks; current->name; current++) {
        memcpy(inputs, current->inputs, sizeof(word) * 32 * current->input_count);
        ran = 0;
        if (current->launch(inputs, outputs, &ran, 0) != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess)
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
                   i / 32, outputs[i], current->outputs[i]);
        }
    }
    printf("%d atoms agree with the tables, %d differ, %d need another architecture\n", right, wrong, absent);
    return wrong > 0 || right == 0;
}
