// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// After Macklin and Müller, "Position based fluids", 2013, with one iteration in each small step.

#include "traer/soft/liquid_stage.hpp"

#include <algorithm>
#include <cmath>

#include "traer/soft/cell_order.hpp"
#include "traer/soft/feature_contact.hpp"

namespace traer::detail {
namespace {

/// The reach of the kernel, in spacings.
constexpr double kernelReach = 1.9;
/// The speed of sound, in reaches a substep. From about 0.45 a deep pool boils.
constexpr double soundSpeed = 0.4;
/// The most of each that is stable, in reaches and substeps.
constexpr double mostViscosity = 0.04, mostTension = 0.0008;
constexpr double solidFriction = 0.1;

/// Sums over a square or a cubic lattice at rest.
struct LatticeSums {
    double density = 0.5;  ///< Only a particle's own core counts.
    double moment = 0;     ///< Of t³·x².

    explicit LatticeSums(bool isFlat) {
        for (int i = 0; i < (isFlat ? 9 : 27); ++i) {
            const int x = i % 3 - 1, y = i / 3 % 3 - 1, z = isFlat ? 0 : i / 9 - 1;
            const double t = 1 - (x * x + y * y + z * z) / (kernelReach * kernelReach);
            density += t * t * t * t, moment += t * t * t * x * x / (kernelReach * kernelReach);
        }
        // Walls add no density, so particles crowd along them. This much more room makes up for
        // that.
        density -= 0.025 * 8 * moment;
    }
};

template <class T>
LiquidLaw<T> lawOf(const LiquidSettings& settings, double h, bool isFlat, bool isEven) {
    const LatticeSums sums(isFlat);
    const double reach = kernelReach * settings.spacing;
    // Some is needed for the particles' own jostling to die away.
    const double least =
        std::max(0.2 * settings.spacing * std::sqrt(settings.gravity * settings.spacing),
                 0.3 * std::sqrt(settings.surfaceTension * settings.spacing));
    const double viscosity = std::clamp(
        std::max(settings.viscosity, least) * std::abs(h) / (reach * reach), 2e-4, mostViscosity);
    // The factors below are fitted to the depth of a puddle.
    const double tension =
        std::min(settings.surfaceTension * h * h / (reach * reach * reach), mostTension);
    return {
        isFlat,
        tension != 0 || !isEven,
        static_cast<T>(sums.density),
        static_cast<T>(soundSpeed * soundSpeed * sums.density / (8 * sums.moment * sums.moment)),
        static_cast<T>(2 * viscosity / sums.moment),
        static_cast<T>((isFlat ? 56 : 16) * tension)};
}

template <class T>
class LiquidStage {
public:
    LiquidSettings settings{};

    void run(const Stage<T>& stage, Solver<T>& solver) {
        MovingRows<T> rows(solver);
        if (std::exchange(epoch_, solver.epoch()) != solver.epoch())
            listMembers(stage, solver, rows), listSolids(solver, rows);
        if (members_.empty()) return;
        if (!solver.particles.hasSubsteps()) moveByEndVelocity(solver);
        isFlat_ ? sort<2>(solver.particles, rows.h()) : sort<3>(solver.particles, rows.h());
        const LiquidLaw<T> law = lawOf<T>(settings, rows.h(), isFlat_, isEven_);
        for (std::size_t k = 0; k < members_.size() && law.isRich; ++k) {
            const T w = solver.particles.inverseMass[sorted_[k]];
            columns_.mass[k] = w > 0 ? lightest_ / w : T(1e30);
        }
        for (const auto pass : {softKernels<T>().findPressures, softKernels<T>().findImpulses}) {
            solver.particles.split(wholeBlocks(members_.size()) / blockSize, 8 * blockSize,
                                   [&](std::size_t begin, std::size_t end) {
                                       pass(order_.windows(), columns_, law, begin, end);
                                   });
        }
        isFlat_ ? apply<2>(solver.particles, rows.h()) : apply<3>(solver.particles, rows.h());
        for (const FeaturePair& solid : solids_) meetSolid(rows, solid);
        if (solver.substepsLeft() == 1) savePressures(solver);
    }

private:
    /// All that is sorted, in one line of the cache.
    struct Drop {
        std::array<T, 3> place;
        T pressure;
        std::array<T, 3> velocity;
        std::uint32_t row;
    };

    [[nodiscard]] static T within(T most, T x) {
        return std::abs(x) < most ? x : x < 0 ? -most : most;
    }
    [[nodiscard]] double reach() const { return kernelReach * settings.spacing; }

    void listMembers(const Stage<T>& stage, const Solver<T>& solver, const MovingRows<T>& rows) {
        const Packed<T>& particles = solver.particles;
        Aabb box;
        members_.clear(), lightest_ = 0;
        isMember_.assign(particles.size(), 0), pressure_.assign(particles.size(), 0);
        for (std::size_t i = 0; i < stage.memberCount(particles); ++i) {
            const std::size_t row = stage.rowOf(i);
            if (!rows.isPresent(row)) continue;
            members_.push_back(static_cast<std::uint32_t>(row)), isMember_[row] = 1;
            lightest_ = std::max(lightest_, particles.inverseMass[row]);
            box.add(rows.position(row));
        }
        if (lightest_ == 0) return members_.clear();
        isEven_ = std::all_of(members_.begin(), members_.end(), [&](std::uint32_t row) {
            return particles.inverseMass[row] == lightest_ || particles.inverseMass[row] == 0;
        });
        isFlat_ = box.high.z - box.low.z <= 0.01 * settings.spacing;
        order_.open(members_.size(), (box.high - box.low) * (1 / reach()), isFlat_);
        layOutColumns();
        solver.history.latest().forEach(
            ContactLoads::Kind::pressure, 0, particles.size(),
            [&](const ContactLoads::Rows& row, const std::array<float, 4>& values) {
                pressure_[row[0]] = static_cast<T>(values[0] * rows.h() * rows.h());
            });
    }
    void layOutColumns() {
        const std::size_t stride = wholeBlocks(members_.size()) + 2 * blockSize;
        numbers_.assign(17 * stride, 0), sorted_.resize(members_.size());
        std::fill_n(numbers_.begin(), stride, static_cast<T>(4 * CellOrder::furthest));
        const auto at = [&](std::size_t k) { return &numbers_[k * stride + blockSize]; };
        columns_ = {
            {at(0), at(1), at(2)},    {at(3), at(4), at(5)},   at(6), at(7), at(8), at(9), at(16),
            {at(10), at(11), at(12)}, {at(13), at(14), at(15)}};
    }
    void savePressures(Solver<T>& solver) {
        ContactLoads& loads = solver.history.next();
        const double scale = 1.0 / solver.h() / solver.h();
        loads.loads.reserve(loads.loads.size() + members_.capacity());
        for (const std::uint32_t row : members_)
            loads.add(ContactLoads::Kind::pressure, 0, {row, row, row, row},
                      {pressure_[row] * scale, 0, 0});
    }
    /// Puts drops where their new velocities would have taken them, after a stepper that moves by
    /// a·h²/2. That would leave a liquid at rest with the velocity a·h/2.
    void moveByEndVelocity(Solver<T>& solver) const {
        Packed<T>& particles = solver.particles;
        for (const std::size_t row : members_) {
            const Xyz velocity = Xyz::of(&particles.velocity[4 * row]);
            const Xyz to = Xyz::of(solver.start().position + 4 * row) + velocity * solver.h();
            const Xyz missing = to - Xyz::of(&particles.position[4 * row]);
            const Xyz gained = (velocity - Xyz::of(solver.start().velocity + 4 * row)) * solver.h();
            if (dot(missing, missing) < dot(gained, gained) && particles.inverseMass[row] != 0)
                to.store(&particles.position[4 * row]);
        }
    }

    template <std::size_t axes>
    void sort(const Packed<T>& particles, double h) {
        const std::size_t count = members_.size();
        const auto scale = static_cast<T>(1 / reach()), most = static_cast<T>(CellOrder::furthest);
        const auto rate = static_cast<T>(h / reach() / particles.velocityUnit());
        drops_.resize(count), order_.clear();
        for (std::size_t i = 0; i < count; ++i) {
            // Particles that coincide would never part, so each is a hair off its place.
            const std::size_t row = members_[i];
            const auto mixed = static_cast<std::uint32_t>(row * row * 0x9E37'79B1U);
            Drop& drop = drops_[i];
            drop.pressure = pressure_[row], drop.row = members_[i], drop.place[2] = 0;
            for (std::size_t axis = 0; axis < axes; ++axis) {
                const T hair = T(1e-7) * static_cast<T>(mixed >> (22 - 10 * axis) & 0x3FFU);
                drop.place[axis] = within(most, particles.position[4 * row + axis] * scale + hair);
                drop.velocity[axis] = within(1e3, particles.velocity[4 * row + axis] * rate);
            }
        }
        for (std::size_t i = 0; i < count; ++i) order_.add(i, Xyz::of(drops_[i].place));
        order_.sort();

        const LiquidColumns<T> columns = columns_;  // A copy cannot alias the stores.
        for (std::size_t k = 0; k < count; ++k) {
            const Drop& drop = drops_[order_.items[k]];
            for (std::size_t axis = 0; axis < axes; ++axis)
                columns.position[axis][k] = drop.place[axis],
                columns.velocity[axis][k] = drop.velocity[axis];
            columns.pressure[k] = drop.pressure, sorted_[k] = drop.row;
        }
    }

    template <std::size_t axes>
    void apply(Packed<T>& particles, double h) {
        const auto scale = static_cast<T>(reach()),
                   rate = static_cast<T>(particles.velocityUnit() / h);
        for (std::size_t k = 0; k < members_.size(); ++k) {
            const std::size_t row = sorted_[k];
            const T share = particles.inverseMass[row] > 0 ? scale : 0;
            pressure_[row] = columns_.pressure[k];
            for (std::size_t axis = 0; axis < axes; ++axis) {
                const T impulse = columns_.impulse[axis][k] * share;
                particles.position[4 * row + axis] += impulse + columns_.shift[axis][k] * share;
                particles.velocity[4 * row + axis] += impulse * rate;
            }
        }
    }

    /// Each other particle that has a radius is solid, and so is a link between two of them that a
    /// drop could slip through. One of another liquid is as large as a drop, if it has no radius.
    /// The first row of each pair is left for a drop.
    void listSolids(const Solver<T>& solver, const MovingRows<T>& rows) {
        const Packed<T>& particles = solver.particles;
        const auto isOther = [&](std::size_t row) {
            return rows.isPresent(row) && isMember_[row] == 0;
        };
        const auto isSolid = [&](std::size_t row) { return isOther(row) && rows.radius(row) > 0; };
        const double drop = settings.spacing / 2;
        solids_.clear();
        for (std::uint32_t row = 0; row < particles.size(); ++row) {
            if (!isSolid(row) && !(isOther(row) && solver.isLiquid[row] != 0)) continue;
            const double radius = isSolid(row) ? rows.radius(row) : drop;
            solids_.push_back({FeaturePair::Kind::ballAndBall, {0, row, row, row}, radius + drop});
        }
        for (const Links* links : {&particles.graph().springs, &particles.graph().constraints}) {
            for (const Record* record : solids_.empty() ? Records{} : links->registry.records()) {
                const LinkData<T>& link = linkData<T>(record);
                const auto a = static_cast<std::uint32_t>(particles.rowOf(link.ends.a)),
                           b = static_cast<std::uint32_t>(particles.rowOf(link.ends.b));
                if (link.on && record->slot != Record::removed && isSolid(a) && isSolid(b) &&
                    length(rows.position(a) - rows.position(b)) >
                        rows.radius(a) + rows.radius(b) + drop / 2)
                    solids_.push_back({FeaturePair::Kind::ballAndEdge,
                                       {0, a, b, b},
                                       std::min(rows.radius(a), rows.radius(b)) + drop});
            }
        }
    }

    void meetSolid(MovingRows<T>& rows, FeaturePair pair) const {
        Aabb box;
        const double extent = std::min(pair.reach / reach() + 0.1, CellOrder::furthest / 2);
        for (const std::uint32_t end : {pair.rows[1], pair.rows[2]})
            box.add(CellOrder::inRange(rows.position(end) * (1 / reach())), extent);
        if (isFlat_) box.low.z = box.high.z = 0;
        order_.forEachIn(box, [&](std::size_t k) {
            pair.rows[0] = sorted_[k], pair.load = {};
            if (box.squaredDistance(Xyz::of(drops_[order_.items[k]].place)) != 0 ||
                !rows.layersMeet(pair.rows[0], pair.rows[1]))
                return;
            const double z = rows.position(pair.rows[0]).z, rise = rows.flight(pair.rows[0]).z;
            meetFeatures(rows, pair, 0, solidFriction);
            // A round body must not knock a flat liquid out of its plane.
            if (isFlat_ && rows.position(pair.rows[0]).z != z)
                rows.push(pair.rows[0], {0, 0, z - rows.position(pair.rows[0]).z},
                          {0, 0, rise - rows.flight(pair.rows[0]).z});
        });
    }

    std::uint64_t epoch_ = 0;
    std::vector<std::uint32_t> members_;
    std::vector<std::uint8_t> isMember_;  // By row, as is the next.
    std::vector<T> pressure_;
    std::vector<FeaturePair> solids_;
    T lightest_ = 0;  // Its inverse mass.
    bool isFlat_ = true, isEven_ = true;

    std::vector<Drop> drops_;            // By member.
    std::vector<std::uint32_t> sorted_;  // Their rows in order.
    CellOrder order_;
    Aligned<T> numbers_;
    LiquidColumns<T> columns_{};
};

}  // namespace

template <class T>
void joinLiquid(Solver<T>& solver, Stage<T>& stage, const LiquidSettings& settings) {
    solver.keepStartVelocity();
    solver.isLiquid.resize(solver.particles.size());
    for (std::size_t i = 0; i < stage.memberCount(solver.particles); ++i)
        solver.isLiquid[stage.rowOf(i)] = 1;
    auto& liquid = stage.template keep<LiquidStage<T>>();
    liquid.settings = settings;
    stage.onScene = [](Stage<T>& own, Solver<T>& running) {
        if (running.h() != 0) static_cast<LiquidStage<T>*>(own.state)->run(own, running);
    };
}

template void joinLiquid(Solver<float>&, Stage<float>&, const LiquidSettings&);
template void joinLiquid(Solver<double>&, Stage<double>&, const LiquidSettings&);

int substepsForLiquid(const LiquidSettings& settings, double h, int most) {
    // A pool that is d deep is squashed by g·d/2c² on average.
    constexpr double depth = 30, squash = 0.04;
    const double reach = kernelReach * settings.spacing;
    const double sound = std::sqrt(settings.gravity * depth * settings.spacing / (2 * squash));
    const double rate = std::max(
        {sound / (soundSpeed * reach), settings.viscosity / (mostViscosity * reach * reach),
         std::sqrt(settings.surfaceTension / (mostTension * reach * reach * reach))});
    const double wanted = std::ceil(rate * std::abs(h));
    return wanted > 1 ? static_cast<int>(std::min<double>(wanted, most)) : 1;
}

}  // namespace traer::detail
