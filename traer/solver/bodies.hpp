// Which particles are joined to which.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/disjoint_sets.hpp"
#include "traer/solver/packed.hpp"

namespace traer::detail {

/// Particles that links and rules join, directly or through others. What the solver does with a
/// body depends on that body alone.
struct Body {
    std::uint32_t begin = 0, end = 0;  ///< In `Bodies::rows`.
    /// Its springs, rods and ropes, and the most that one particle has.
    std::uint32_t links = 0, mostLinks = 0;
    /// Those that are rods or ropes, and those that end on a particle which is not being stepped.
    std::uint32_t distanceConstraints = 0, anchors = 0;
    /// The joins that rules make.
    std::uint32_t ties = 0, rigidTies = 0;
    bool hasLaws = false;
    /// Two rows that are joined.
    std::array<std::uint32_t, 2> neighbours{};

    /// The rest is as `weigh` last found it.
    std::uint32_t pins = 0;
    /// The distance between its `neighbours`, as a measure of how fine it is.
    double spacing = 0;
    /// The mass of its heaviest free particle over that of its lightest.
    double massRatio = 1;
    /// Whether it is free, and cannot change its shape.
    bool isRigid = false;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
    [[nodiscard]] bool isFree() const { return pins == 0 && anchors == 0; }
    /// Whether it has a loop, in which constraints can disagree.
    [[nodiscard]] bool hasLoop() const { return links + ties >= size() + anchors; }
};

/// All the bodies of a system. A particle that nothing joins is in none.
class Bodies {
public:
    static constexpr std::uint32_t none = UINT32_MAX;
    /// What joins two particles, if no link does.
    enum class Tie : std::uint8_t { law, shape, rigid };

    struct Tied {
        std::uint32_t a, b;
        Tie kind;

        bool operator==(const Tied& other) const {
            return a == other.a && b == other.b && kind == other.kind;
        }
    };

    /// Forgets what rules have joined.
    void untie() noexcept;
    void tie(std::uint32_t a, std::uint32_t b, Tie kind);
    void tie(const std::vector<Tied>& all);
    /// Calls `visit(row)` for each end of a rigid tie.
    template <class Visit>
    void forEachRigidlyTied(Visit visit) const {
        for (const Tied& tied : ties_) {
            if (tied.kind != Tie::rigid) continue;
            visit(tied.a);
            visit(tied.b);
        }
    }
    /// Finds the bodies among the particles that have rows, unless nothing has changed.
    void update(const Graph& graph, const RowOrder& order);
    /// Reads what can change from tick to tick. `T` is float or double.
    template <class T>
    void weigh(const Packed<T>& particles);
    /// Reads only their spacings, from the records of the rows.
    template <class T>
    void measureSpacings(Records particles);

    [[nodiscard]] const std::vector<Body>& all() const { return bodies_; }
    /// The rows of each body in turn.
    [[nodiscard]] const std::vector<std::uint32_t>& rows() const { return rows_; }
    /// The index of a row's body, or `none`.
    [[nodiscard]] std::uint32_t indexOf(std::size_t row) const {
        return row < indices_.size() ? indices_[row] : none;
    }
    /// A row's body, or null.
    [[nodiscard]] const Body* of(std::size_t row) const {
        return indexOf(row) != none ? &bodies_[indices_[row]] : nullptr;
    }
    [[nodiscard]] bool anyIsRigid() const { return anyIsRigid_; }
    /// Changes whenever they are found again.
    [[nodiscard]] std::uint64_t version() const { return version_; }

private:
    void find(const Graph& graph, const RowOrder& order);
    void count(const Graph& graph, const RowOrder& order);
    template <class T>
    void discountRopes(const Packed<T>& particles);

    std::vector<Body> bodies_;
    std::vector<std::uint32_t> rows_, indices_;
    std::vector<Tied> ties_, foundTies_;
    std::array<std::uint64_t, 5> foundAt_{};
    std::uint64_t version_ = 0;
    bool anyIsRigid_ = false;

    // Working memory.
    DisjointSets sets_;
    std::vector<std::uint32_t> degrees_;  // By row.
};

}  // namespace traer::detail
