// Every way for code to have a name: nested inlines, aliases, library calls and bare assembly.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

volatile unsigned sink;

INLINE unsigned innermost(unsigned value) {
    sink = value;
    return value * 2654435761u + (value >> 7); // the hot line
}

INLINE unsigned middle(unsigned value) {
    return innermost(value) ^ innermost(value + sink);
}

static __attribute__((noinline)) unsigned private_loop(unsigned rounds) {
    unsigned value = sink;
    while (rounds--)
        value = middle(value);
    return value;
}

__attribute__((noinline)) unsigned __internal_entry(unsigned rounds) {
    return private_loop(rounds) + 1;
}
unsigned entry(unsigned) __attribute__((weak, alias("__internal_entry")));

// With -ffunction-sections and --gc-sections, its debug information stays behind at address 0.
unsigned discarded(unsigned value) {
#define FOUR(step) step step step step
    FOUR(FOUR(FOUR(FOUR(value = middle(value);))))
    return value;
}

__asm__(".pushsection .text.bare, \"ax\"\n"
        ".balign 16\n"
        ".globl bare_label\n"
        "bare_label: nop\n nop\n nop\n nop\n"
        ".globl short_function\n"
        ".type short_function, %function\n"
        "short_function: nop\n"
        ".size short_function, . - short_function\n"
        "nop\n nop\n nop\n nop\n nop\n nop\n nop\n nop\n"
        ".popsection");

int main(int argc, char **argv) {
    unsigned millions = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    printf("%u\n", entry(millions * 1000000) + (unsigned)strlen(argv[0]));
    return 0;
}
