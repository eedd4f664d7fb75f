// Solid links against obstacles that could slip between their ends.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "traer/collision/triangle_catches.hpp"

namespace traer::detail {

/// A link's own ends stop it on any obstacle that is broad beside it. This stops it on a rail, a
/// peg or a fin, and the triangles beside it on a pole. `T` is float or double.
template <class T>
class LinkCatches {
public:
    /// Lists those that may touch before rules next join. Returns whether there are any.
    [[nodiscard]] bool find(const ReusedList<ObstacleContacts<T>>& obstacles, Solver<T>& solver);
    void run(Solver<T>& solver);

private:
    struct Link {
        std::uint32_t a, b;
        Xyz middle;
        double length;
        double reach;  ///< How far from its middle any of it may come.
    };
    /// What one obstacle may catch, by their rows.
    struct Catches {
        const ObstacleContacts<T>* obstacle = nullptr;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
        std::vector<SolidTriangles::Corners> triangles;
    };

    void listLinks(Solver<T>& solver, double longerThan);
    void findAmong(std::size_t begin, std::size_t end, const MovingRows<T>& rows);
    void findTriangles(const Solver<T>& solver, const MovingRows<T>& rows);

    std::vector<Link> links_;
    std::vector<Catches> all_;
    SolidTriangles finder_;
    SpanContacts<T> contacts_;
};

}  // namespace traer::detail
