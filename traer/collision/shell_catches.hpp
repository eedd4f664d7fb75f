// Solid links, and the triangles beside them, against the edges and the curves of a shell.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/collision/triangle_catches.hpp"

namespace traer::detail {

/// Where a shell bulges between a link's ends, it lies under the two planes that touch it nearest
/// to those. So the link is kept off the ridge in which the planes meet, and nothing is searched
/// for but the ends. `T` is float or double.
template <class T>
class ShellCatches {
public:
    /// Lists those that may touch before rules next join. Returns whether there are any.
    [[nodiscard]] bool find(const ObstacleContacts<T>& obstacle, Solver<T>& solver);
    void run(Solver<T>& solver);

private:
    struct End {
        std::uint32_t row;
        /// Of its links.
        double longest = 0;
        /// Whether it will stay well within its radius of where it is, and how many links still
        /// have it.
        bool isSlow = false;
        std::uint32_t links = 0;
        /// At most its distance from the shell.
        double clearance = 0;
        /// How much nearer it may come in this substep.
        double closing = 0;
        bool isMeasured = false, isNear = false;
        /// The rest is as it was last measured, and goes along with the shell.
        Tangent tangent{};
        Xyz place{};
        double gap = 0, swept = 0, radius = 0;
    };
    struct Link {
        std::uint32_t a, b;  // In `ends_`.
        double length;
    };
    /// Two planes under a link, and how many times the ridge between those of its ends was cut.
    struct Wedge {
        Tangent first, second;
        int cuts;
    };

    void findNearRows(const Solver<T>& solver, const MovingRows<T>& rows);
    [[nodiscard]] Tangent tangentOf(const Shell::Nearest& nearest, const Xyz& point) const;
    static void follow(End& end, const MovingRows<T>& rows, double sweep);
    void measure(End& end, const MovingRows<T>& rows);
    [[nodiscard]] static bool isAbove(const End& end, const End& known, const MovingRows<T>& rows);
    [[nodiscard]] static bool isGentle(const End& a, const End& b);
    /// Returns whether it may touch in this substep.
    [[nodiscard]] bool approach(const Link& link, const MovingRows<T>& rows);
    [[nodiscard]] bool crosses(const Xyz& from, const Xyz& to);
    void meet(const End& a, const End& b, MovingRows<T>& rows);
    void meet(const SolidTriangles::Corners& triangle, MovingRows<T>& rows);

    const ObstacleContacts<T>* obstacle_ = nullptr;
    Shell::Moment from_{}, to_{};
    bool isFirst_ = true;  // Whether no substep has run since they were listed.
    std::vector<End> ends_;
    std::vector<Link> links_;
    std::vector<Wedge> wedges_;
    std::vector<Piece> pieces_;
    SolidTriangles triangles_;
    SpanContacts<T> contacts_;
    /// By row: its index in `ends_`, the longest of its links, and whether it is near the shell.
    std::vector<std::uint32_t> endOf_;
    std::vector<double> longest_;
    std::vector<std::uint8_t> isNear_;
};

}  // namespace traer::detail
