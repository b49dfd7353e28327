/* usage: ROWS COLUMNS. Compares `transpose` with the definition. */
static float *from, *to;
static int rows, columns, status;

static void host_call(void) { status = transpose(from, to, rows, columns, NULL); }

int main(int count, char **words) {
    if (count != 3) FAIL("wrong call");
    rows = atoi(words[1]), columns = atoi(words[2]);
    size_t size = rows > 0 && columns > 0 ? (size_t)rows * columns : 0;
    from = allocate(4 * size), to = allocate(4 * size);
    for (size_t i = 0; i < size; i++) from[i] = i + 1;
    host_call();
    if (status != cudaSuccess) FAIL("invalid value");
    for (size_t i = 0; i < size; i++)
        if (to[i % columns * rows + i / columns] != from[i])
            FAIL("wrong result for (%zu,%zu)", i / columns, i % columns);
    for (size_t i = size; (uintptr_t)&to[i] % 16; i++)
        if (!is_poison(&to[i])) FAIL("a store past the end");
    return 0;
}
