// Runs the GPU's tests in a context of their own. --compute or --fragment picks the shaders.

#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <iostream>
#include <stdexcept>
#include <string>

#include <traer/gpu.hpp>

namespace {

/// Only a process that has not yet called `allowSoftware` shows the default.
bool takesLlvmpipeUnasked() try {
    return traer::gpu::currentDevice().name.find("llvmpipe") != std::string::npos;
} catch (const traer::gpu::Error&) {
    return false;
}

}  // namespace

int main(int count, char** words) try {
    using traer::gpu::Shaders;
    const traer::gpu::Context context;
    if (takesLlvmpipeUnasked())
        throw std::logic_error("llvmpipe was not refused by default. Is TRAER_GPU_SOFTWARE set?");
    traer::gpu::allowSoftware();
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
