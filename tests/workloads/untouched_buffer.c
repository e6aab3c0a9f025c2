// Works below a large buffer whose pages were never touched, so that the kernel cannot copy them.
static volatile unsigned sink;

__attribute__((noipa)) static void work(volatile char *buffer) {
    for (unsigned step = 0; step < 50000000; step++) sink += buffer[0];
}

__attribute__((noipa)) static void with_buffer(void) {
    volatile char buffer[1 << 20];
    buffer[0] = 1;
    work(buffer);
    sink = 0;
}

int main(void) {
    with_buffer();
    return 0;
}
