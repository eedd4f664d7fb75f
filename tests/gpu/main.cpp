// Runs the GPU's tests in a context of their own. --compute or --fragment picks the shaders.

#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <iostream>
#include <string>

#include <traer/gpu.hpp>

int main(int count, char** words) try {
    using traer::gpu::Shaders;
    const traer::gpu::Context context;
    for (const std::string& word : std::vector<std::string>(words, words + count)) {
        if (word == "--compute") traer::gpu::setShaders(Shaders::compute);
        if (word == "--fragment") traer::gpu::setShaders(Shaders::fragment);
    }
    const traer::gpu::Device device = traer::gpu::currentDevice();
    std::cout << device.name << ", " << device.version << ", "
              << (device.shaders == Shaders::compute ? "compute" : "fragment") << " shaders\n";
    const traer::gpu::Fluid keepsShadersCompiled({1, 1});
    return doctest::Context(count, words).run();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
