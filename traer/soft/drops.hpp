// The particles of some liquids, sorted into columns for the kernels. Only compiled files include
// this.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "traer/collision/moving_rows.hpp"
#include "traer/soft/cell_order.hpp"
#include "traer/soft/liquid_kernel.hpp"
#include "traer/solver/period.hpp"

namespace traer::detail {

/// `T` is float or double.
template <class T>
class Drops {
public:
    /// What a member has beside its place and its velocity. See `LiquidColumns`.
    struct Traits {
        T volume, density, kind, viscosity, tension;
    };
    /// A member as it is seen across the sides of a `Wrap`.
    struct Image {
        std::uint32_t member;
        Xyz shift;
    };

    /// The caller fills these, and then calls `open`. The rest go by member, as the rows do.
    std::vector<std::uint32_t> rows;
    /// It is empty unless the law is rich.
    std::vector<Traits> traits;
    std::vector<T> pressures, overstresses;
    double reach = 1;
    /// The density that a fifth of them have, or more.
    double heavy = 1;
    bool isFlat = true;
    const LiquidKernel* kernel = nullptr;
    Period period;

    LiquidColumns<T> columns{};

    /// That of the coarsest liquid.
    [[nodiscard]] double spacing() const { return reach / kernel->spacings; }

    void open(const MovingRows<T>& moving);
    /// Fills the columns with the members as the substep began.
    void sort(const Solver<T>& solver);
    /// Runs a kernel on them.
    void sum(const Packed<T>& particles, typename SoftKernels<T>::Pass pass,
             const LiquidLaw<T>& law);
    /// Gives the images what the first kernel found for their members.
    void mirror();
    /// Moves the members by what the second found.
    void apply(Packed<T>& particles, double h);

    /// In the columns. It is `noRow` for one that is left out of a crowd.
    [[nodiscard]] std::uint32_t placeOf(std::size_t member) const { return order_.placeOf(member); }
    /// Calls `visit(member)` for at least those that began the substep in a box.
    template <class Visit>
    void forEachIn(Aabb box, Visit visit) const {
        box = {CellOrder::inRange(box.low * (1 / reach)),
               CellOrder::inRange(box.high * (1 / reach))};
        if (isFlat) box.low.z = box.high.z = 0;
        order_.forEachIn(box, [&](std::size_t place) {
            const std::size_t item = order_.items[place];
            if (item < rows.size() && box.squaredDistance(Xyz::of(drops_[item].place)) == 0)
                visit(item);
        });
    }

private:
    /// All that is sorted, in one line of the cache.
    struct Drop {
        std::array<T, 3> place;
        T pressure;
        std::array<T, 3> velocity;
        std::uint32_t member;
    };

    void addImages();
    void layOutColumns();
    template <std::size_t axes>
    void read(const Solver<T>& solver);
    template <std::size_t axes>
    void fill();
    template <std::size_t axes>
    void write(Packed<T>& particles, double h);

    std::vector<Drop> drops_;  // The members, and then the images.
    std::vector<Image> images_;
    CellOrder order_;
    Aligned<T> numbers_;
};

}  // namespace traer::detail
