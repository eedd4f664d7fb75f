// For libFuzzer: any bytes are loaded or refused, and what loads can be saved, loaded and stepped.

#include <cstdlib>
#include <exception>

#include "tests/support/every_kind.hpp"
#include "tests/support/files.hpp"
#include "tests/support/reseal.hpp"

namespace {

template <class T>
void tryLoading(const std::string& file) {
    traer::BasicParticleSystem<T> physics, again;
    support::Keepsakes<T> kept, keptAgain;
    physics.add(traer::SpeedLimit{3});
    physics.add(traer::Collisions{{}, makeChain(physics, {0, 0, 0}, {9, 0, 0}, 2, {})});
    const std::string before = support::bytesOf(physics, std::ref(kept));
    if (support::fileErrorOf([&] { support::loadBytes(physics, file, std::ref(kept)); })) {
        if (support::bytesOf(physics, std::ref(kept)) != before) std::abort();
        return;
    }
    support::loadBytes(again, support::bytesOf(physics, std::ref(kept)), std::ref(keptAgain));
    physics.onNonFinite([](const auto& /*report*/) {});
    try {
        if (std::getenv("TRAER_FUZZ_STEPS") != nullptr)
            physics.advance(T(1) / 120);  // NOLINT(concurrency-mt-unsafe)
    } catch (const std::exception&) {     // A step checks the settings, as it does a sketch's own.
        return;
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Otherwise nearly every change would stop at a checksum.
    const std::string file = support::resealed(std::string(data, data + size));
    size > 12 && data[12] == sizeof(float) ? tryLoading<float>(file) : tryLoading<double>(file);
    return 0;
}
