#include "tests/support/files.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace support {

template <class T>
std::string bytesOf(const traer::BasicParticleSystem<T>& physics, const traer::SketchState& sketch,
                    traer::SaveResult* result) {
    std::ostringstream stream;
    const traer::SaveResult own = save(physics, stream, sketch);
    if (result != nullptr) *result = own;
    return stream.str();
}

template <class T>
traer::LoadResult loadBytes(traer::BasicParticleSystem<T>& physics, const std::string& bytes,
                            const traer::SketchState& sketch) {
    std::istringstream stream(bytes);
    return load(physics, stream, sketch);
}

template <class T>
traer::LoadResult loadPath(traer::BasicParticleSystem<T>& physics, const std::string& path,
                           const traer::SketchState& sketch) {
    return load(physics, path, sketch);
}

template std::string bytesOf(const traer::ParticleSystem&, const traer::SketchState&,
                             traer::SaveResult*);
template std::string bytesOf(const traer::ParticleSystemF&, const traer::SketchState&,
                             traer::SaveResult*);
template traer::LoadResult loadBytes(traer::ParticleSystem&, const std::string&,
                                     const traer::SketchState&);
template traer::LoadResult loadBytes(traer::ParticleSystemF&, const std::string&,
                                     const traer::SketchState&);
template traer::LoadResult loadPath(traer::ParticleSystem&, const std::string&,
                                    const traer::SketchState&);
template traer::LoadResult loadPath(traer::ParticleSystemF&, const std::string&,
                                    const traer::SketchState&);

std::optional<traer::FileError> fileErrorOf(const std::function<void()>& call) {
    try {
        call();
    } catch (const traer::FileError& error) {
        return error;
    }
    return std::nullopt;
}

std::string readWhole(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

void writeWhole(const std::filesystem::path& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

Scratch::Scratch() {
    do {
        folder_ = std::filesystem::temp_directory_path() /
                  ("traer-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(folder_));
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

}  // namespace support
