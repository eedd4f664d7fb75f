// What the tests of files share. `load` is slow to compile, so most go through these.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <traer/fields.hpp>
#include <traer/files.hpp>

namespace support {

template <class T>
std::string bytesOf(const traer::BasicParticleSystem<T>& physics,
                    const traer::SketchState& sketch = {}, traer::SaveResult* result = nullptr);
template <class T>
traer::LoadResult loadBytes(traer::BasicParticleSystem<T>& physics, const std::string& bytes,
                            const traer::SketchState& sketch = {});
template <class T>
traer::LoadResult loadPath(traer::BasicParticleSystem<T>& physics, const std::string& path,
                           const traer::SketchState& sketch = {});

/// The error that a call throws.
std::optional<traer::FileError> fileErrorOf(const std::function<void()>& call);

std::string readWhole(const std::filesystem::path& path);
void writeWhole(const std::filesystem::path& path, const std::string& bytes);

/// An empty folder, for as long as it lives.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::string operator/(const std::string& name) const {
        return folder_.string() + '/' + name;
    }
    [[nodiscard]] std::ptrdiff_t fileCount() const {
        return std::distance(std::filesystem::directory_iterator(folder_), {});
    }

private:
    std::filesystem::path folder_;
};

}  // namespace support
