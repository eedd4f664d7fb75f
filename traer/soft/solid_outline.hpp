// The faces of a ball, a rigid body or a soft one, in one form. Only compiled files include this.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/soft/floater_list.hpp"

namespace traer::detail {

/// It is traced as the substep began. `T` is float or double.
template <class T>
class SolidOutline {
public:
    struct Corner {
        SolidPoint point;
        double radius;
        Xyz place;
    };

    /// All its particles.
    std::vector<std::uint32_t> rows;
    /// Those of each face in turn, anticlockwise. A flat solid's faces have two, and a ball is a
    /// face of one.
    std::vector<Corner> corners;
    /// Null unless it is soft.
    const std::vector<VolumeSample>* samples = nullptr;

    void trace(const MovingRows<T>& all, const Bead& bead);
    void trace(const MovingRows<T>& all, const RigidFrame& frame);
    void trace(const MovingRows<T>& all, const SoftFloater& floater);

    /// Calls `visit(begin, end)` with the range of each face's corners.
    template <class Visit>
    void forEachFace(const Visit& visit) const {
        for (std::size_t i = 0; i < faceEnds_.size(); ++i)
            visit(i == 0 ? 0 : faceEnds_[i - 1], faceEnds_[i]);
    }
    /// The area or the volume of it that is no higher than a level.
    [[nodiscard]] double measureBelow(double level, const Xyz& up, bool isFlat) const;

private:
    void clear();
    void add(const MovingRows<T>& all, const SolidPoint& point, double radius);
    void endFace() { faceEnds_.push_back(corners.size()); }

    std::vector<std::size_t> faceEnds_;
};

}  // namespace traer::detail
