// Whole scenes, as users have them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace bench {

/// A scene that has been built and has settled.
class Scene {
public:
    virtual ~Scene() = default;
    /// Advances by one frame.
    virtual void frame() = 0;
    /// The mean stretch of the springs, or in a heap the mean overlap of the discs that touch, as a
    /// share of their length.
    [[nodiscard]] virtual double strain() const = 0;
    /// A determinism hash of the positions.
    [[nodiscard]] virtual std::uint32_t hash() const = 0;
};

/// Which scene: its name, the side of its cloth or the number of its discs, and its threads.
struct Choice {
    std::string name;
    int size;
    int threads = 1;
};

/// Builds a scene, and lets it settle.
[[nodiscard]] std::unique_ptr<Scene> makeScene(const Choice& choice);

}  // namespace bench
