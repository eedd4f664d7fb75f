// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/drops.hpp"

#include <algorithm>
#include <cmath>

namespace traer::detail {
namespace {

/// A cell takes no more than this, which is several times what it has at rest. The cost of any more
/// would grow with their square.
constexpr std::uint32_t mostInACell = 14;

template <class T>
T clamped(T most, T x) {
    return std::abs(x) < most ? x : x < 0 ? -most : most;
}

/// Three numbers from −1 to 1 that are a row's own.
Xyz scatterOf(std::size_t row) {
    const auto part = [row](double step) {
        const double turns = static_cast<double>(row) * step;
        return 2 * (turns - static_cast<double>(static_cast<std::int64_t>(turns))) - 1;
    };
    return {part(0.8191725133961645), part(0.6710436067037893), part(0.5497004779019703)};
}

}  // namespace

template <class T>
void Drops<T>::open(const MovingRows<T>& moving) {
    Aabb box;
    for (const std::uint32_t row : rows) box.add(moving.position(row));
    const Xyz sides = (box.high - box.low) * (1 / reach) + Xyz{2, 2, 2} * (period.isOn() ? 1 : 0);
    order_.open(rows.size(), sides, isFlat);
}

template <class T>
template <std::size_t axes>
void Drops<T>::read(const Solver<T>& solver) {
    const Packed<T>& particles = solver.particles;
    const T *const places = solver.start().position, *const velocities = solver.start().velocity;
    const auto scale = static_cast<T>(1 / reach), most = static_cast<T>(CellOrder::furthest);
    const auto rate = static_cast<T>(solver.h() / reach / solver.start().velocityUnit);
    // Forces that look a little ahead damp the shortest waves.
    const auto lookAhead = static_cast<T>(0.1);
    drops_.resize(rows.size());
    particles.split(rows.size(), 2, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            // Particles that coincide would never part, so each is a hair off its place.
            const std::size_t row = rows[i];
            const auto mixed = static_cast<std::uint32_t>(row * row * 0x9E37'79B1U);
            const T speed = particles.flags[row] != RowFlags::pinned ? rate : 0;
            const T* const place =
                particles.flags[row] != RowFlags::pinned ? places : particles.position.data();
            Drop& drop = drops_[i];
            drop.pressure = pressures[i];
            drop.member = static_cast<std::uint32_t>(i);
            drop.place[2] = 0;
            for (std::size_t axis = 0; axis < axes; ++axis) {
                const T hair = T(1e-7) * static_cast<T>(mixed >> (22 - 10 * axis) & 0x3FFU);
                drop.velocity[axis] = clamped<T>(1e3, velocities[4 * row + axis] * speed);
                drop.place[axis] = clamped(
                    most, place[4 * row + axis] * scale + (hair + lookAhead * drop.velocity[axis]));
            }
        }
    });
}

/// Axis by axis, so that those in a corner have images of their images.
template <class T>
void Drops<T>::addImages() {
    images_.clear();
    for (std::size_t axis = 0; axis < (isFlat ? 2 : 3) && period.isOn(); ++axis) {
        const double side = period.size[axis] / reach;
        double low = HUGE_VAL, high = -HUGE_VAL;
        for (const Drop& drop : drops_) {
            low = std::min<double>(low, drop.place[axis]);
            high = std::max<double>(high, drop.place[axis]);
        }
        for (std::size_t i = 0, count = side > 0 ? drops_.size() : 0; i < count; ++i) {
            for (const double sign : {-1, 1}) {
                Drop image = drops_[i];
                const double there = image.place[axis] + sign * side;
                if (there < low - 1 || there > high + 1 || !period.wraps(rows[image.member]))
                    continue;
                double shift[3] = {};
                shift[axis] = sign * period.size[axis];
                images_.push_back(
                    {image.member,
                     Xyz::of(shift) + (i < rows.size() ? Xyz{} : images_[i - rows.size()].shift)});
                image.place[axis] = static_cast<T>(there);
                drops_.push_back(image);
            }
        }
    }
}

template <class T>
void Drops<T>::layOutColumns() {
    constexpr std::size_t count = 26;
    const std::size_t used = order_.items.size(), needed = wholeBlocks(used) + blockSize;
    if (numbers_.size() < count * needed)
        numbers_.assign(count * wholeBlocks(needed + needed / 8), 0);
    const std::size_t stride = numbers_.size() / count;
    const auto at = [&](std::size_t k) { return &numbers_[k * stride]; };
    std::size_t taken = 0;
    const auto next = [&] { return at(taken++); };
    LiquidColumns<T>& all = columns;
    for (T** const parts : {all.position, all.velocity, all.impulse, all.shift, all.skin})
        std::generate_n(parts, 3, next);
    for (T** const column :
         {&all.wallDensity, &all.wallDensityRate, &all.pressure, &all.excess, &all.overstress,
          &all.thinning, &all.volume, &all.density, &all.kind, &all.viscosity, &all.tension})
        *column = next();
    for (std::size_t k = 0; k < count; ++k) {
        const auto padding = static_cast<T>(k == 0 ? 4 * CellOrder::furthest : 0);
        std::fill(at(k) + used, at(k) + needed, padding);
    }
    std::fill_n(columns.wallDensity, used, T(0));
    std::fill_n(columns.wallDensityRate, used, T(0));
}

template <class T>
template <std::size_t axes>
void Drops<T>::fill() {
    const LiquidColumns<T> to = columns;  // A copy cannot alias the stores.
    for (std::size_t k = 0; k < order_.items.size(); ++k) {
        const Drop& drop = drops_[order_.items[k]];
        for (std::size_t axis = 0; axis < axes; ++axis) {
            to.position[axis][k] = drop.place[axis];
            to.velocity[axis][k] = drop.velocity[axis];
        }
        to.pressure[k] = drop.pressure;
        to.overstress[k] = overstresses[drop.member];
    }
    for (std::size_t k = 0; k < order_.items.size() && !traits.empty(); ++k) {
        const Traits& own = traits[drops_[order_.items[k]].member];
        to.volume[k] = own.volume;
        to.density[k] = own.density;
        to.kind[k] = own.kind;
        to.viscosity[k] = own.viscosity;
        to.tension[k] = own.tension;
        for (T* const column : to.skin) column[k] = 0;
    }
}

template <class T>
void Drops<T>::sort(const Solver<T>& solver) {
    if (isFlat) {
        read<2>(solver);
    } else {
        read<3>(solver);
    }
    addImages();
    order_.clear(drops_.size());
    double smallest = 1;
    for (const Traits& own : traits) smallest = std::min<double>(smallest, own.volume);
    const auto most = static_cast<std::uint32_t>(mostInACell / smallest);
    for (std::size_t i = 0; i < drops_.size(); ++i) order_.add(i, Xyz::of(drops_[i].place), most);
    order_.sort(softKernels<T>().clusterSize);
    layOutColumns();
    if (isFlat) {
        fill<2>();
    } else {
        fill<3>();
    }
}

template <class T>
void Drops<T>::sum(const Packed<T>& particles, typename SoftKernels<T>::Pass pass,
                   const LiquidLaw<T>& law) {
    particles.split(
        order_.clusterCount(), 8 * softKernels<T>().clusterSize,
        [&](std::size_t begin, std::size_t end) { pass(order_.runs(), columns, law, begin, end); });
}

template <class T>
void Drops<T>::mirror() {
    for (std::size_t i = 0; i < images_.size(); ++i) {
        const std::uint32_t from = placeOf(images_[i].member), to = placeOf(rows.size() + i);
        if (from == noRow || to == noRow) continue;
        for (T* const column : {columns.pressure, columns.excess, columns.thinning})
            column[to] = column[from];
        for (T* const column : columns.skin) column[to] = column[from];
    }
}

template <class T>
template <std::size_t axes>
void Drops<T>::write(Packed<T>& particles, double h) {
    const auto scale = static_cast<T>(reach), rate = static_cast<T>(particles.velocityUnit() / h);
    const LiquidColumns<T> from = columns;
    particles.split(rows.size(), 2, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const std::size_t row = rows[i], k = placeOf(i);
            const T share = particles.inverseMass[row] > 0 ? scale : 0;
            T* const place = &particles.position[4 * row];
            pressures[i] = k != noRow ? from.pressure[k] : 0;
            overstresses[i] = k != noRow ? from.overstress[k] : 0;
            for (std::size_t axis = 0; axis < axes; ++axis) {
                // One that is left out of a crowd goes its own way until there is room.
                const T impulse = k != noRow ? from.impulse[axis][k] * share : 0,
                        shift = k != noRow ? from.shift[axis][k]
                                           : static_cast<T>(0.3 * scatterOf(row)[axis]);
                place[axis] += impulse + shift * share;
                particles.velocity[4 * row + axis] += impulse * rate;
            }
        }
    });
}

template <class T>
void Drops<T>::apply(Packed<T>& particles, double h) {
    if (isFlat) {
        write<2>(particles, h);
    } else {
        write<3>(particles, h);
    }
}

template class Drops<float>;
template class Drops<double>;

}  // namespace traer::detail
