/* SplitMix64, and a number below a limit by one multiplication. */
#include <stdint.h>

static uint64_t position = 1;

static inline uint64_t word(void) {
    uint64_t z = position += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static inline int below(int limit) { return (int)((word() >> 32) * (uint64_t)limit >> 32); }
