// A rectangle of values.
#pragma once

#include <cmath>
#include <optional>
#include <type_traits>
#include <vector>

#include "traer/grid/domain.hpp"

namespace traer {

/// A value for each cell of a domain, stored row by row. `Value` is a number or a GLM vector.
template <class Value>
class Grid : public Domain {
public:
    /// All zero. Throws `std::invalid_argument`, before allocating, unless it has 1 to `cellLimit`
    /// cells.
    Grid(int columns, int rows, double cellWidth = 1, Sides boundaries = {})
        : Grid(Domain(columns, rows, cellWidth, boundaries)) {}
    /// All zero, on a copy of a domain.
    explicit Grid(const Domain& domain) : Domain(domain), values_(size(), Value(0)) {}

    /// A cell's value. The column and row are not checked.
    [[nodiscard]] Value& operator()(int column, int row) { return values_[index(column, row)]; }
    /// A cell's value. The column and row are not checked.
    [[nodiscard]] const Value& operator()(int column, int row) const {
        return values_[index(column, row)];
    }
    /// The first value of the first row.
    [[nodiscard]] Value* data() { return values_.data(); }
    /// The first value of the first row.
    [[nodiscard]] const Value* data() const { return values_.data(); }
    /// The start of a loop over the values.
    [[nodiscard]] const Value* begin() const { return data(); }
    /// The end of a loop.
    [[nodiscard]] const Value* end() const { return data() + size(); }

    /// Sets each open cell to a value, or to a function of its centre.
    template <class Source>
    void fill(const Source& source) {
        forEach([&](int column, int row) {
            if (cell(column, row) != CellKind::open) return;
            if constexpr (std::is_invocable_v<const Source&, Vec2>) {
                (*this)(column, row) = static_cast<Value>(source(centre(column, row)));
            } else {
                (*this)(column, row) = static_cast<Value>(source);
            }
        });
    }
    /// Adds a soft bump, which is `amount` high at `place` and ends at `radius`.
    void add(const Vec2& place, double radius, Value amount) {
        detail::requireFinite("add", "the amount", amount);
        forEachNear(place, radius, [&](int column, int row, double weight) {
            (*this)(column, row) += scaled(amount, weight);
        });
    }
    /// Holds a shape's cells at a value.
    template <class Shape>
    void hold(const Shape& shape, Value value) {
        detail::requireFinite("hold", "the value", value);
        forEachIn(shape, [&](int column, int row) {
            setCell(column, row, CellKind::held);
            (*this)(column, row) = value;
        });
    }

    /// The value at any place, blended from the four cells around it. It wraps across a periodic
    /// side, meets a fixed one's value, and leaves solid cells out. Outside, it is as at the side.
    [[nodiscard]] Value sample(const Vec2& place) const {
        detail::requireFinite("sample", "place", place);
        return blend(place).value_or(Value(0));
    }
    /// How a grid of numbers changes with x and with y, over a cell's width. Beside an obstacle or
    /// a side it looks only the other way.
    [[nodiscard]] Vec2 gradient(const Vec2& place) const {
        detail::requireFinite("gradient", "place", place);
        Vec2 slope(0);
        for (int axis = 0; axis < 2; ++axis) {
            const auto towards = [&](double direction) {
                Vec2 to = place;
                to[axis] += direction * cellSize / 2;
                if (!sides.wraps(axis))
                    to[axis] = glm::clamp(to[axis], corner[axis], corner[axis] + extent()[axis]);
                return blend(to) ? to : place;
            };
            const Vec2 before = towards(-1), after = towards(1);
            const std::optional<Value> low = blend(before), high = blend(after);
            if (low && high && before != after)
                slope[axis] = (*high - *low) / (after[axis] - before[axis]);
        }
        return slope;
    }

    /// For `load` to fill.
    explicit Grid(detail::Blank /*blank*/) : Grid(1, 1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        Domain::describeState(archive);
        archive("values", values_);
        archive.require(values_.size() == size(), "each cell has a value");
    }

private:
    /// Where a coordinate falls: between two cells, or between a cell and a fixed side.
    struct Between {
        int cells[2];
        double share;
        const Boundary* side = nullptr;
        double nearness = 0;

        [[nodiscard]] Value towardsSide(Value value, double along) const {
            if (side == nullptr) return value;
            return scaled(value, 1 - nearness) +
                   scaled(Value(1), side->valueAt(glm::clamp(along, 0.0, 1.0)) * nearness);
        }
    };

    /// Empty inside an obstacle.
    [[nodiscard]] std::optional<Value> blend(const Vec2& place) const {
        const Vec2 at = (place - corner) / cellSize;
        const Between across = between(at.x, columns(), 0);
        const Between down = between(at.y, rows(), 1);
        Value sum(0);
        double total = 0;
        for (int i = 0; i < 4; ++i) {
            const int column = across.cells[i % 2], row = down.cells[i / 2];
            if (cell(column, row) == CellKind::solid) continue;
            const double weight = (i % 2 == 1 ? across.share : 1 - across.share) *
                                  (i / 2 == 1 ? down.share : 1 - down.share);
            sum += scaled((*this)(column, row), weight);
            total += weight;
        }
        if (total == 0) return std::nullopt;
        return down.towardsSide(across.towardsSide(scaled(sum, 1 / total), at.y / rows()),
                                at.x / columns());
    }

    [[nodiscard]] Between between(double at, int count, int axis) const {
        const double inside = glm::clamp(
            sides.wraps(axis) ? at - count * std::floor(at / count) : at, 0.0, 1.0 * count);
        const int next = static_cast<int>(std::floor(inside + 0.5));
        const double share = inside + 0.5 - next;
        if (next > 0 && next < count) return {{next - 1, next}, share};
        if (sides.wraps(axis)) return {{count - 1, 0}, share};
        const int edge = next == 0 ? 0 : count - 1;
        const Boundary& side = sides.at(axis, next != 0);
        if (side.kind != Boundary::Kind::fixed) return {{edge, edge}, 0};
        return {{edge, edge}, 0, &side, next == 0 ? 2 - 2 * share : 2 * share};
    }

    static Value scaled(const Value& value, double weight) {
        if constexpr (std::is_arithmetic_v<Value>) {
            return static_cast<Value>(value * weight);
        } else {
            return value * static_cast<typename Value::value_type>(weight);
        }
    }

    std::vector<Value> values_;
};

}  // namespace traer
