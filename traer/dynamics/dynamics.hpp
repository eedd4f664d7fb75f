// Evaluating the built-in forces and moving particles by them, in place or on a packed copy.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/dynamics/force_layout.hpp"
#include "traer/dynamics/link_shares.hpp"

namespace traer::detail {

/// The particles' positions and velocities at one moment, as rows by slot.
template <class T>
struct SavedState {
    Aligned<T> position, velocity;

    /// Saves them from wherever the truth is, or else from the records even if those are behind.
    void save(const Packed<T>& particles, bool fromRecords = false);
    [[nodiscard]] History<T> history() { return {position.data(), velocity.data()}; }
};

/// Both ways give the same bits. `T` is float or double.
template <class T>
class Dynamics {
public:
    Rules rules = Rules::native;

    /// Sets every record's force from gravity, drag, attractions and, if asked, springs.
    void applyInPlace(Graph& graph, const Threads& threads, const Surroundings<T>& surroundings,
                      bool withSprings);

    /// Whether this many evaluations in a row are faster on a packed copy. Laying one out costs
    /// many, so the answer is no until the links have stayed the same for as long.
    [[nodiscard]] bool copyPays(const Graph& graph, const Threads& threads,
                                std::size_t evaluations);
    /// Evaluates the links on the copy. The next `move` adds them up as it goes, as does `sum`.
    void evaluatePacked(Packed<T>& particles, const Surroundings<T>& surroundings);
    void sum(Packed<T>& particles);

    /// Makes a pass over the particles wherever the truth is, and notes in them what it found.
    void move(Packed<T>& particles, const Pass<T>& pass);
    /// Adds room for the sums of Runge–Kutta to a history.
    [[nodiscard]] History<T> withSums(History<T> history, std::size_t size);

private:
    void readLinks(Packed<T>& particles);
    [[nodiscard]] SettingColumns<T> settingColumns();
    template <class Visit>
    void forEachShare(const Packed<T>& particles, const Visit& visit) const;

    LinkShares shares_;
    std::array<std::uint64_t, 3> versions_{};
    std::size_t waited_ = 0;  // Evaluations in place since those changed.
    bool irregular_ = false;  // Most links lie on no diagonal, and are faster in place.

    ForceLayout<T> layout_;
    std::array<Aligned<T>, 4> settings_;
    Aligned<T> linkForces_, velocitySum_, forceSum_;
    std::uint64_t readAt_ = 0;
    Surroundings<T> surroundings_{};
    std::uint64_t unsummedAt_ = 0;  // The gather whose links are evaluated but not yet added up.
    std::vector<Motion> chunks_;    // What each chunk of a threaded pass found.
};

}  // namespace traer::detail
