/* The arguments of the call. Each buffer comes from a file, and ends within 16 bytes of pages that fault. */
enum { SHIM_GUARD = 1 << 24, SHIM_PAGES = 1 << 16, SHIM_SECONDS = 300 };

static struct shim_buffer { unsigned char *pages, *start, *end, *guard; const char *file; int argument; } shim_buffers[64];
static int shim_buffer_count;

/* The file's name starts with `w` if the kernel may write. */
static void *shim_buffer(int argument, const char *name) {
    FILE *file = fopen(name, "rb");
    if (!file || fseek(file, 0, SEEK_END) || shim_buffer_count == 64) SHIM_FAIL("cannot take argument %d", argument);
    const size_t bytes = ftell(file), usable = (bytes / SHIM_PAGES + 1) * SHIM_PAGES;
    unsigned char *base = mmap(NULL, usable + 2 * SHIM_GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (base == MAP_FAILED || mprotect(base + SHIM_GUARD, usable, PROT_READ | PROT_WRITE)) SHIM_FAIL("no memory");
    unsigned char *pages = memset(base + SHIM_GUARD, SHIM_POISON, usable), *start = pages + usable - (bytes + 15) / 16 * 16;
    rewind(file);
    if (fread(start, 1, bytes, file) != bytes) SHIM_FAIL("cannot read argument %d", argument);
    fclose(file);
    if (*name != 'w') mprotect(pages, usable, PROT_READ);
    shim_buffers[shim_buffer_count++] = (struct shim_buffer){pages, start, start + bytes, pages + usable, name, argument};
    return start;
}

/* Global memory that an instruction reads or writes whole. */
static void *shim_global(uint64_t address, size_t bytes, const char *what) {
    unsigned char *start = (unsigned char *)(uintptr_t)address;
    for (int i = 0; i < shim_buffer_count; i++)
        if (start >= shim_buffers[i].start && start + bytes <= shim_buffers[i].end) return start;
    SHIM_FAIL("%s reaches outside the buffers", what);
}

static void shim_fault(int signal, siginfo_t *info, void *context) {
    if (signal == SIGVTALRM) SHIM_FAIL("it is still running after %d s of CPU time", SHIM_SECONDS);
    if (signal == SIGILL || signal == SIGTRAP) SHIM_FAIL("a misaligned access");
    const unsigned char *at = info->si_addr;
    for (struct shim_buffer *buffer = shim_buffers; buffer < shim_buffers + shim_buffer_count; buffer++) {
        if (at >= buffer->start && at < buffer->end) SHIM_FAIL("a store to argument %d, which is not mutable", buffer->argument);
        if (at >= buffer->pages - SHIM_GUARD && at < buffer->guard + SHIM_GUARD)
            SHIM_FAIL("an access outside argument %d, at byte %td of %td", buffer->argument, at - buffer->start, buffer->end - buffer->start);
    }
    SHIM_FAIL("an access outside the buffers");
}

static void shim_begin(void) {
    const struct sigaction action = {.sa_sigaction = shim_fault, .sa_flags = SA_SIGINFO};
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGVTALRM};
    for (int i = 0; i < 5; i++) sigaction(signals[i], &action, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = SHIM_SECONDS}, NULL);
}

/* Hands the buffers back, and prints the last line of the output. */
static int shim_end(int status) {
    for (struct shim_buffer *buffer = shim_buffers; buffer < shim_buffers + shim_buffer_count; buffer++) {
        const size_t bytes = buffer->end - buffer->start;
        for (unsigned char *at = buffer->pages; at < buffer->guard; at++)
            if ((at < buffer->start || at >= buffer->end) && *at != SHIM_POISON)
                SHIM_FAIL("a store outside argument %d, at byte %td of %zu", buffer->argument, at - buffer->start, bytes);
        if (*buffer->file != 'w') continue;
        FILE *file = fopen(buffer->file, "wb");
        if (!file || fwrite(buffer->start, 1, bytes, file) != bytes || fclose(file)) SHIM_FAIL("cannot write argument %d", buffer->argument);
    }
    printf("\n%d %zu", status, shim_bank_conflicts);
    return 0;
}

/* The text may have a `main` of its own. */
#define main shim_main
