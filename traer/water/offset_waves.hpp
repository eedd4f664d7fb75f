// Waves that travel though nothing moves sideways: every place replays one oscillator, a little
// late.
#pragma once

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "traer/grid/grid.hpp"
#include "traer/water/oscillator.hpp"

namespace traer {

namespace detail {

/// An oscillator's last few positions. Before its first, it was at rest.
class Echo {
public:
    Echo(const char* call, const Oscillator& source, double longestDelay) : source_(source) {
        source_.requireStable();
        requireBetween(call, "the longest delay", longestDelay, 0, Domain::cellLimit);
        past_.assign(static_cast<std::size_t>(longestDelay) + 1, source_.rest);
        past_[0] = source_.position;
    }
    void tick() { past_[now_ = (now_ + 1) % past_.size()] = source_.tick(); }
    [[nodiscard]] double ago(std::size_t ticks) const {
        return past_[now_ >= ticks ? now_ - ticks : now_ + past_.size() - ticks];
    }
    [[nodiscard]] const Oscillator& source() const { return source_; }
    [[nodiscard]] bool reaches(double ticks) const {
        return ticks < static_cast<double>(past_.size());
    }

    template <class A>
    void describeState(A& archive) {
        archive("source", source_)("past", past_)("now", now_);
        archive.require(now_ < past_.size(), "the present is within the past");
    }

private:
    Oscillator source_;
    std::vector<double> past_;
    std::size_t now_ = 0;
};

}  // namespace detail

/// A row of columns, each `offset` ticks behind the one to its left. The wave travels right.
class OffsetRow {
public:
    /// The last column starts as `oscillator` is now, and the others are that far ahead of it.
    OffsetRow(const Oscillator& oscillator, int columns, int offset = 1)
        : columns_(columns),
          offset_(offset),
          echo_("OffsetRow", oscillator, span(columns, offset)) {
        for (int i = 0; i < (columns - 1) * offset; ++i) tick();
    }

    /// Advances by one tick.
    void tick() { echo_.tick(); }
    /// How many columns there are.
    [[nodiscard]] int columns() const { return columns_; }
    /// The position of a column. Throws `std::out_of_range` if there is none such.
    [[nodiscard]] double height(int column) const {
        detail::requireIndex("height", "column", column, static_cast<std::size_t>(columns_));
        return echo_.ago(static_cast<std::size_t>(column) * static_cast<std::size_t>(offset_));
    }
    /// How far a crest goes in a tick, if columns are so wide.
    [[nodiscard]] double crestSpeed(double columnWidth = 1) const { return columnWidth / offset_; }
    /// The distance between crests, likewise.
    [[nodiscard]] double wavelength(double columnWidth = 1) const {
        return crestSpeed(columnWidth) * echo_.source().period();
    }

    /// For `load` to fill.
    explicit OffsetRow(detail::Blank /*blank*/) : OffsetRow(Oscillator(detail::blank), 1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("columns", columns_)("offset", offset_)("echo", echo_);
        archive.require(echo_.reaches(span(columns_, offset_)), "each column has a past");
    }

private:
    static double span(int columns, int offset) {
        detail::requirePositive("OffsetRow", "columns", columns);
        detail::requirePositive("OffsetRow", "offset", offset);
        return (columns - 1.0) * offset;
    }

    int columns_, offset_;
    detail::Echo echo_;
};

/// A sheet struck at one patch. Each other patch is as many ticks behind as it is patches away.
class Ripple {
public:
    /// The struck patch starts as `oscillator` is now. The others rest until the ripple arrives.
    Ripple(const Oscillator& oscillator, int columns, int rows, int struckColumn, int struckRow)
        : delays_(columns, rows), echo_("Ripple", oscillator, std::hypot(columns, rows)) {
        detail::requireBetween("Ripple", "the struck column", struckColumn, 0, columns - 1);
        detail::requireBetween("Ripple", "the struck row", struckRow, 0, rows - 1);
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x) {
                const double across = x - struckColumn, down = y - struckRow;
                delays_(x, y) =
                    static_cast<unsigned>(std::lround(std::sqrt(across * across + down * down)));
            }
        }
    }

    /// Advances by one tick.
    void tick() { echo_.tick(); }
    /// The position of a patch. Throws `std::out_of_range` if there is none such.
    [[nodiscard]] double height(int column, int row) const {
        detail::requireIndex("height", "column", column,
                             static_cast<std::size_t>(delays_.columns()));
        detail::requireIndex("height", "row", row, static_cast<std::size_t>(delays_.rows()));
        return echo_.ago(delays_(column, row));
    }

    /// For `load` to fill.
    explicit Ripple(detail::Blank /*blank*/) : Ripple(Oscillator(detail::blank), 1, 1, 0, 0) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("delays", delays_)("echo", echo_);
        for (const unsigned delay : delays_)
            archive.require(echo_.reaches(delay), "each patch has a past");
    }

private:
    Grid<unsigned> delays_;
    detail::Echo echo_;
};

}  // namespace traer
