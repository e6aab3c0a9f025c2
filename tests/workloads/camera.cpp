// The demo's subject: a small camera pipeline, with one thread that develops frames and one that
// looks for edges in them.
// usage: camera FRAMES
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <numeric>
#include <pthread.h>
#include <vector>

namespace camera {

constexpr int width = 640, height = 480;

struct Image {
    std::vector<uint8_t> pixels = std::vector<uint8_t>(width * height);

    uint8_t at(int x, int y) const { return pixels[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)]; }
};

template <typename Filter> Image map_pixels(Filter filter) {
    Image out;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) out.pixels[y * width + x] = filter(x, y);
    return out;
}

[[gnu::noinline]] Image expose(unsigned seed) {
    return map_pixels([&](int x, int y) {
        seed = seed * 1664525 + 1013904223;
        return ((x / 40 + y / 40) % 2) * 128 + (seed >> 27);
    });
}

// The slow step, which the profile should give away: it sorts nine pixels to find their median.
[[gnu::noinline]] Image denoise(const Image &in) {
    return map_pixels([&](int x, int y) {
        std::array<uint8_t, 9> window;
        for (int i = 0; i < 9; i++) window[i] = in.at(x + i % 3 - 1, y + i / 3 - 1);
        std::sort(window.begin(), window.end());
        return window[4];
    });
}

[[gnu::noinline]] Image equalize(const Image &in) {
    std::array<unsigned, 256> below{};
    for (uint8_t pixel : in.pixels) below[pixel]++;
    std::partial_sum(below.begin(), below.end(), below.begin());
    return map_pixels([&](int x, int y) { return below[in.at(x, y)] * 255 / (width * height); });
}

[[gnu::noinline]] Image develop(unsigned frame) { return equalize(denoise(expose(frame))); }

[[gnu::noinline]] Image gradient(const Image &in) {
    return map_pixels([&](int x, int y) {
        return (abs(in.at(x + 1, y) - in.at(x - 1, y)) + abs(in.at(x, y + 1) - in.at(x, y - 1))) / 2;
    });
}

[[gnu::noinline]] long count_edges(Image frame) {
    pthread_setname_np(pthread_self(), "detector");
    Image edges = gradient(frame);
    return std::count_if(edges.pixels.begin(), edges.pixels.end(), [](uint8_t pixel) { return pixel > 48; });
}

} // namespace camera

int main(int argc, char **argv) {
    int frames = argc > 1 ? atoi(argv[1]) : 30;
    long edges = 0;
    std::future<long> detection;
    for (int frame = 0; frame < frames; frame++) {
        camera::Image image = camera::develop(frame);
        if (detection.valid()) edges += detection.get();
        detection = std::async(std::launch::async, camera::count_edges, std::move(image));
    }
    if (detection.valid()) edges += detection.get();
    printf("%d frames, %ld edge pixels\n", frames, edges);
}
