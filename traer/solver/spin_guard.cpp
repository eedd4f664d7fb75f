// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/spin_guard.hpp"

#include <algorithm>
#include <utility>

namespace traer::detail {
namespace {

/// A tensor of inertia.
class Inertia {
public:
    explicit Inertia(bool aboutZOnly) : aboutZOnly_(aboutZOnly) {}

    void add(const Xyz& arm, double mass) {
        // A straight body has no inertia about its length, so each gets a trace of thickness.
        const double own = (1 + 1e-9) * mass * dot(arm, arm);
        for (std::size_t axis = 0; axis < 3; ++axis) rows_[axis] += arm * (-mass * arm[axis]);
        rows_[0].x += own, rows_[1].y += own, rows_[2].z += own;
    }
    /// The angular velocity that has this angular momentum, by Cramer's rule.
    [[nodiscard]] Xyz velocityFor(const Xyz& momentum) const {
        if (aboutZOnly_) return {0, 0, momentum[2] / rows_[2][2]};
        const auto along = [&](const Xyz& a, const Xyz& b) { return dot(momentum, cross(a, b)); };
        return Xyz{along(rows_[1], rows_[2]), along(rows_[2], rows_[0]),
                   along(rows_[0], rows_[1])} *
               (1 / dot(rows_[0], cross(rows_[1], rows_[2])));
    }

private:
    bool aboutZOnly_;
    Xyz rows_[3] = {};
};

}  // namespace

template <class T>
void SpinGuard<T>::reset(std::size_t rows) {
    bodies_.clear();
    roots_.resize(rows);
    for (std::uint32_t row = 0; row < rows; ++row) roots_[row] = {row};
}

template <class T>
std::uint32_t SpinGuard<T>::rootOf(std::uint32_t row) {
    while (roots_[row].parent != row) row = roots_[row].parent = roots_[roots_[row].parent].parent;
    return row;
}

template <class T>
void SpinGuard<T>::connect(std::uint32_t a, std::uint32_t b) {
    a = rootOf(a), b = rootOf(b);
    Root &kept = roots_[std::min(a, b)], &merged = roots_[std::max(a, b)];
    kept.hasLoop = kept.hasLoop || merged.hasLoop || a == b;
    kept.exemptAxes |= merged.exemptAxes;
    merged.parent = kept.parent;
}

template <class T>
void SpinGuard<T>::findBodies(const T* base) {
    const auto size = static_cast<std::uint32_t>(roots_.size());
    const auto inverseMass = [base](std::size_t row) { return base[4 * row + 3]; };
    for (std::uint32_t row = 0; row < size; ++row) {
        Root& root = roots_[rootOf(row)];
        ++root.rows;
        if (inverseMass(row) == 0) ++root.pins;
    }
    // From here on a root's count of rows is where its next one goes.
    std::size_t total = 0;
    for (Root& root : roots_) {
        if (root.rows == 0 || !root.needsGuard()) continue;
        bodies_.push_back({total, total + root.rows, root.exemptAxes != 0, {}, {}});
        root.rows = static_cast<std::uint32_t>(std::exchange(total, bodies_.back().end));
    }
    rows_.resize(total), masses_.resize(total);
    for (const bool pinned : {true, false}) {
        for (std::uint32_t row = 0; row < size && total != 0; ++row) {
            Root& root = roots_[rootOf(row)];
            if (!root.needsGuard() || (inverseMass(row) == 0) != pinned) continue;
            masses_[root.rows] = pinned ? 0 : 1.0 / inverseMass(row);
            rows_[root.rows++] = row;
        }
    }
}

template <class T>
inline auto SpinGuard<T>::pathOf(std::size_t member, const Xyz& origin, SolverRows<T> rows) const
    -> Path {
    const std::size_t at = 4 * std::size_t{rows_[member]};
    return {Xyz::of(rows.base + at) - origin, Xyz::of(rows.shift + at)};
}

/// A body turns about its pin, or else about its centre of mass. Its spin is its angular momentum
/// times the substep.
template <class T>
void SpinGuard<T>::measure(Body& body, SolverRows<T> rows) const {
    body.centre = pathOf(body.begin, {}, rows).start;
    Xyz spin{}, moment{}, momentum{};
    double mass = 0;
    for (std::size_t i = body.begin; i < body.end; ++i) {
        const Path path = pathOf(i, body.centre, rows);
        spin += cross(path.start, path.move) * masses_[i];
        moment += path.start * masses_[i];
        momentum += path.move * masses_[i];
        mass += masses_[i];
    }
    if (masses_[body.begin] != 0) {
        body.centre += moment * (1 / mass);
        spin += cross(moment, momentum) * (-1 / mass);
    }
    body.spin = spin;
}

template <class T>
void SpinGuard<T>::restrain(const Body& body, SolverRows<T> rows) const {
    Inertia inertia(body.aboutZOnly);
    Xyz spin{};
    for (std::size_t i = body.begin; i < body.end; ++i) {
        const Path path = pathOf(i, body.centre, rows);
        inertia.add(path.start, masses_[i]);
        spin += cross(path.start, path.move) * masses_[i];
    }
    // Spin that was lost stays lost: giving it back could add energy.
    if (!(dot(spin, inertia.velocityFor(spin)) > dot(body.spin, inertia.velocityFor(body.spin))))
        return;
    const Xyz turn = inertia.velocityFor(body.spin - spin);
    // A sweep's own torque turns a body by far less than this angle. More is a body that was
    // crushed and is unfolding, and a correction along tangents would only twist it.
    constexpr double most = 0.03;
    if (!(dot(turn, turn) < most * most)) return;
    for (std::size_t i = body.begin; i < body.end; ++i) {
        const Xyz move = cross(turn, pathOf(i, body.centre, rows).start);
        for (std::size_t axis = 0; axis < 3; ++axis)
            rows.shift[4 * std::size_t{rows_[i]} + axis] += static_cast<T>(move[axis]);
    }
}

template <class T>
void SpinGuard<T>::measure(const Packed<T>& particles, SolverRows<T> rows) {
    if (bodies_.empty()) return;
    particles.split(bodies_.size(), rows_.size() / bodies_.size(),
                    [&](std::size_t first, std::size_t last) {
                        for (std::size_t i = first; i < last; ++i) measure(bodies_[i], rows);
                    });
}

template <class T>
void SpinGuard<T>::restrain(const Packed<T>& particles, SolverRows<T> rows) {
    if (bodies_.empty()) return;
    particles.split(bodies_.size(), rows_.size() / bodies_.size(),
                    [&](std::size_t first, std::size_t last) {
                        for (std::size_t i = first; i < last; ++i) restrain(bodies_[i], rows);
                    });
}

template class SpinGuard<float>;
template class SpinGuard<double>;

}  // namespace traer::detail
