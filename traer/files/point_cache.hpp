// The frames of an animation, as compiled code keeps and writes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "traer/files/drawing.hpp"

namespace traer::detail {

/// One mesh, and where its vertices are in each frame.
class PointCache {
public:
    /// If it throws, nothing has changed.
    void add(const std::string& title, const std::vector<FigurePart>& parts,
             std::uint64_t byteLimit);
    [[nodiscard]] std::size_t frameCount() const noexcept { return frames_.size(); }

    /// Writes an OBJ file and an MDD file. Neither is replaced until both have been written out.
    void write(const ObjLayout& layout, const Output& mesh, const Output& cache) const;

private:
    void requireSameVertices(const std::vector<FigurePart>& parts) const;
    [[nodiscard]] std::vector<FigurePart> restingMesh() const;
    void writeMdd(const ObjLayout& layout, const Sink& sink) const;

    std::string title_;
    std::vector<FigurePart> first_, last_;
    std::vector<std::vector<float>> frames_;  // Apart, so that growing copies none.
    double reach_ = 0;                        // The largest size of a number in them.
};

/// A path without its ".obj", if it has one.
[[nodiscard]] std::string withoutObjEnding(const std::string& path);

}  // namespace traer::detail
