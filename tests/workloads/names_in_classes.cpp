// Names that C++ hides in namespaces, templates, local classes and lambdas.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <vector>

namespace codec {
template <typename T> struct Decoder {
    std::vector<T> table;

    T mix(T value) const { return table[value % table.size()] * 31 + value; }

    __attribute__((noinline)) T step(T value) const {
        for (int round = 0; round < 1000; round++)
            value = mix(value);
        return value;
    }
};
} // namespace codec

int main(int argc, char **) {
    codec::Decoder<unsigned> decoder{std::vector<unsigned>(argc * 97, 5)};
    struct Local {
        static __attribute__((noinline)) unsigned twice(const codec::Decoder<unsigned> &decoder) {
            return decoder.mix(decoder.step(2));
        }
    };
    auto lambda = [&](unsigned value) __attribute__((noinline)) { return decoder.mix(value); };
    std::sort(decoder.table.begin(), decoder.table.end(), std::greater<>());
    std::printf("%u\n", lambda(argc) + Local::twice(decoder));
}
