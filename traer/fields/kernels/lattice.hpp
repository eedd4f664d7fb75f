// The populations of a lattice Boltzmann fluid, and its boundaries. Lengths are in cells, times in
// ticks.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/base/transient.hpp"
#include "traer/fields/kernels/sweep.hpp"

namespace traer::detail {

/// Before each tick, the cells beyond the sides and inside obstacles are given what their
/// neighbours should get from them. So the kernel treats all cells alike.
class Lattice {
public:
    /// At rest.
    explicit Lattice(const Layout& layout);

    /// Takes new sides and obstacles, and stills the velocity inside those. `scale` turns a side's
    /// value into a speed here.
    void layOut(const Layout& layout, double scale, float* u, float* v);
    [[nodiscard]] bool isLaidOut() const { return laidOut_; }
    /// What is leaving a cell by (cx, cy), less its value at rest.
    [[nodiscard]] float population(int column, int row, int cx, int cy) const {
        return reinterpret_cast<const float*>(now_.data())[place(column, row, cx, cy)];
    }
    void setPopulation(int column, int row, int cx, int cy, float value) {
        numbers()[place(column, row, cx, cy)] = value;
    }
    /// Those of each open cell in turn, row by row, from (−1, −1) to (1, 1).
    [[nodiscard]] std::vector<float> populations() const;
    void setPopulations(const std::vector<float>& all);
    /// Changes one cell's velocity.
    void push(int column, int row, float u, float v);
    /// Takes ticks, and writes the velocity after the last, times `unit`.
    void run(const Threads& threads, int ticks, double relaxationTime, const float* kick,
             float unit, float* u, float* v);

private:
    struct alignas(64) Line {
        float numbers[16];
    };
    /// One population's way across a side or into an obstacle.
    struct Link {
        std::ptrdiff_t to, from;
        float add;
        float drain;  // The share of the density at `from` to take away.
    };

    [[nodiscard]] std::ptrdiff_t place(int column, int row, int cx, int cy) const {
        return (3 * cy + cx + 4) * plane_ + (row + 1) * stride_ + column + 16;
    }
    [[nodiscard]] float* numbers() { return reinterpret_cast<float*>(now_.data()); }
    template <class Visit>
    void forEachPopulation(Visit visit) const;
    void addLink(int column, int row, int cx, int cy);
    void crossLinks();

    Layout layout_;
    bool laidOut_ = false;
    std::ptrdiff_t stride_, plane_;
    std::vector<Line> now_;
    Transient<std::vector<Line>> next_;
    std::vector<Link> links_;
    std::vector<std::size_t> solid_;
};

}  // namespace traer::detail
