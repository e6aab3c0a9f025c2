// One unit of a program with a great deal of debug information. All its code is local, so the
// object file can be linked many times over, with one more compiled with -DMAIN.
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

using Work = unsigned (*)(unsigned);
bool enrol(Work work);

#ifdef MAIN

static std::vector<Work> &units() {
    static std::vector<Work> all;
    return all;
}

bool enrol(Work work) {
    units().push_back(work);
    return true;
}

// Runs every STRIDE-th unit for SECONDS.
int main(int, char **argv) {
    auto end = std::chrono::steady_clock::now() + std::chrono::seconds(std::atoi(argv[1]));
    volatile unsigned seed = 1;
    while (std::chrono::steady_clock::now() < end)
        for (size_t unit = 0; unit < units().size(); unit += std::atoi(argv[2]))
            seed = units()[unit](seed);
}

#else

namespace {

template <int Kind> struct Record {
    unsigned key;
    std::string label;
    bool operator<(const Record &other) const { return key < other.key; }
};

template <int Kind> __attribute__((noinline)) unsigned shuffle(unsigned seed) {
    std::vector<Record<Kind>> records;
    std::map<unsigned, Record<Kind>> ordered;
    std::unordered_map<unsigned, Record<Kind>> hashed;
    for (int count = 0; count < 200; count++) {
        seed = seed * 1664525 + 1013904223 + Kind;
        records.push_back({seed >> 8, std::to_string(seed % 1000)});
    }
    std::sort(records.begin(), records.end());
    for (const auto &record : records) {
        ordered[record.key % 64] = record;
        hashed[record.key % 64] = record;
    }
    return seed + ordered.size() + hashed.size();
}

template <int... Kinds> unsigned run(unsigned seed, std::integer_sequence<int, Kinds...>) {
    return (shuffle<Kinds>(seed) + ...);
}

const bool enrolled = enrol([](unsigned seed) { return run(seed, std::make_integer_sequence<int, 4>()); });

} // namespace

#endif
