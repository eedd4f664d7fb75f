// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// Weakly compressible SPH on number density, after Solenthaler and Pajarola, "Density contrast SPH
// interfaces", 2008. The liquid is as stiff as its substeps allow.

#include "traer/soft/liquid_stage.hpp"

#include <algorithm>
#include <cmath>

#include "traer/soft/floaters.hpp"
#include "traer/soft/liquid_solids.hpp"
#include "traer/soft/liquid_walls.hpp"
#include "traer/soft/pressure_field.hpp"

namespace traer::detail {
namespace {

/// The speed of sound, in reaches a substep.
constexpr double soundSpeed = 0.6;
/// The most that is stable, in reaches and substeps.
constexpr double mostTension = 0.002;
/// The stress on a unit of the density's slope, for a unit of tension. Only half of that slope is
/// inside the liquid, and the kernel is cut short there.
constexpr double skinStress = 2.8 * (1 - pairShare);
/// How far a pool may be squashed on average: to be right, and to keep from collapsing.
constexpr double rightSquash = 0.021, safeSquash = 0.15;

/// It reorders them.
double quantileOf(std::vector<double>& numbers, double share) {
    const auto place =
        numbers.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(numbers.size()));
    std::nth_element(numbers.begin(), place, numbers.end());
    return *place;
}

/// Liquids mix if they meet at all, and are near enough in size for one kernel to serve.
template <class T>
bool canMix(const LiquidKind& coarser, const LiquidKind& other, const MovingRows<T>& rows) {
    return 2 * other.spacing >= coarser.spacing && rows.layersMeet(coarser.row, other.row) &&
           !(coarser.isFlat && other.isFlat && std::abs(coarser.z - other.z) > coarser.spacing);
}

/// For each liquid, the one that steps it: the coarsest of those that it mixes with.
template <class T>
void findLeaders(const std::vector<LiquidKind>& liquids, const MovingRows<T>& rows,
                 std::vector<std::size_t>& leaders) {
    const std::size_t none = liquids.size();
    leaders.assign(liquids.size(), none);
    for (;;) {
        std::size_t leader = none;
        for (std::size_t i = 0; i < liquids.size(); ++i) {
            if (leaders[i] == none && liquids[i].row != noRow &&
                (leader == none || liquids[i].spacing > liquids[leader].spacing))
                leader = i;
        }
        if (leader == none) return;
        leaders[leader] = leader;
        for (std::size_t i = 0; i < liquids.size(); ++i) {
            if (leaders[i] == none && liquids[i].row != noRow &&
                canMix(liquids[leader], liquids[i], rows))
                leaders[i] = leader;
        }
    }
}

template <class T>
class LiquidStage {
public:
    /// Among the solver's liquids.
    std::size_t index = 0;
    Drops<T> drops;

    /// It is flat if nearly all of it is in one plane.
    void survey(Solver<T>& solver) {
        const MovingRows<T> rows(solver);
        LiquidKind& own = solver.liquids[index];
        numbers_.clear();
        Aabb box;
        for (std::uint32_t row = 0; row < solver.particles.size(); ++row) {
            if (solver.liquidIn(row) != &own || !rows.isPresent(row)) continue;
            own.row = std::min(own.row, row);
            widen(solver, row);
            const Xyz ahead = rows.position(row) + rows.flight(row);
            numbers_.push_back(ahead.z);
            box.add(ahead);
        }
        if (numbers_.empty()) return;
        own.z = box.low.z == box.high.z ? box.low.z : quantileOf(numbers_, 0.5);
        // A burst from one point is thin, but no more so along z than along the other axes.
        const double width = std::max(box.high.x - box.low.x, box.high.y - box.low.y),
                     near = std::min(own.spacing / 4, width / 50);
        const auto strays = std::count_if(numbers_.begin(), numbers_.end(),
                                          [&](double z) { return std::abs(z - own.z) > near; });
        own.isFlat = 10 * static_cast<std::size_t>(strays) < numbers_.size();
    }

    void run(Solver<T>& solver) {
        MovingRows<T> rows(solver);
        if (std::exchange(epoch_, solver.epoch()) != solver.epoch()) list(solver, rows);
        if (drops.rows.empty()) return;
        if (!solver.particles.hasSubsteps()) {
            // A stepper by forces has copied the records again.
            for (const std::uint32_t row : drops.rows) widen(solver, row);
            moveByEndVelocity(solver);
        }
        drops.sort(solver);
        walls_.measure(solver, rows, drops);
        floaters_.measure(solver, rows, law_, drops);
        drops.sum(solver.particles, softKernels<T>().findPressures, law_);
        drops.mirror();
        drops.sum(solver.particles, softKernels<T>().findImpulses, law_);
        walls_.push(solver, drops);
        walls_.report(solver, rows, drops);
        floaters_.push(solver, rows, drops, walls_);
        drops.apply(solver.particles, rows.h());
        if (solver.ledger.weighs()) reportPressures(solver, rows);
        solids_.meet(solver, rows, drops);
        if (solver.isLastOfTick) noteDemand(solver);
        if (solver.substepsLeft() == 1) savePressures(solver);
    }

private:
    /// Walls keep each drop half a spacing off, or more would fit in a tank than should.
    static void widen(Solver<T>& solver, std::size_t row) {
        T& radius = solver.particles.radius[row];
        if (radius >= 0)
            radius = std::max(radius, static_cast<T>(solver.liquidIn(row)->spacing / 2));
    }

    void list(Solver<T>& solver, const MovingRows<T>& rows) {
        findLeaders(solver.liquids, rows, leaders_);
        drops.rows.clear();
        samples_.clear();
        drops.isFlat = true;
        if (leaders_[index] != index) return;
        for (std::size_t i = 0; i < leaders_.size(); ++i)
            drops.isFlat = drops.isFlat && (leaders_[i] != index || solver.liquids[i].isFlat);
        memberOf_.assign(solver.particles.size(), noRow);
        for (std::uint32_t row = 0; row < solver.particles.size(); ++row) {
            const std::uint32_t kind = solver.liquidOfRow[row];
            if (kind == 0 || leaders_[kind - 1] != index || !rows.isPresent(row)) continue;
            memberOf_[row] = static_cast<std::uint32_t>(drops.rows.size());
            drops.rows.push_back(row);
        }
        if (drops.rows.empty()) return;  // A hook may have removed them since the survey.
        drops.kernel = &LiquidKernel::of(drops.isFlat);
        drops.reach = drops.kernel->spacings * solver.liquids[index].spacing;
        findLaw(solver, rows);
        foreseen_ = recallPressures(solver) ? 0 : foreseePressure(solver, rows);
        drops.open(rows);
        walls_.list(solver, rows, drops);
        solids_.list(solver, rows, drops);
        floaters_.list(solver, rows, solids_.all(), drops);
    }

    /// With a density of 1.
    [[nodiscard]] typename Drops<T>::Traits traitsOf(const Solver<T>& solver,
                                                     std::size_t kind) const {
        const LiquidKind& liquid = solver.liquids[kind];
        const double h = std::abs(solver.h()), reach = drops.reach,
                     size = liquid.spacing / solver.liquids[index].spacing;
        // Some is needed for the particles' own jostling to die away.
        const double least =
            std::max(0.07 * liquid.spacing * std::sqrt(length(solver.gravity()) * liquid.spacing),
                     0.15 * std::sqrt(liquid.tension * liquid.spacing));
        const double viscosity = std::clamp(std::max(liquid.viscosity, least) * h / (reach * reach),
                                            1e-4, mostViscosity);
        return {static_cast<T>(measureOfCube(size, drops.isFlat)), 1, static_cast<T>(kind),
                static_cast<T>(2 * viscosity),
                static_cast<T>(skinStress * scaled(liquid.tension, h))};
    }
    [[nodiscard]] double scaled(double tension, double h) const {
        return std::min(tension * h * h / (drops.reach * drops.reach * drops.reach), mostTension);
    }

    void findLaw(const Solver<T>& solver, const MovingRows<T>& rows) {
        const std::uint32_t first = drops.rows[0];
        const bool isRich =
            solver.liquidIn(first)->tension > 0 ||
            std::any_of(drops.rows.begin(), drops.rows.end(), [&](std::uint32_t row) {
                return rows.inverseMass(row) != rows.inverseMass(first) ||
                       solver.liquidOfRow[row] != solver.liquidOfRow[first];
            });
        const double spacing = solver.liquids[index].spacing,
                     between = 0.5 * length(solver.gravity()) * spacing * spacing;
        law_ = {drops.isFlat,
                isRich,
                static_cast<T>(drops.kernel->restSum),
                static_cast<T>(soundSpeed * soundSpeed),
                traitsOf(solver, index).viscosity,
                static_cast<T>(pairShare / (skinStress * drops.kernel->tension)),
                static_cast<T>(scaled(between, solver.h()) / drops.kernel->tension)};
        drops.traits.clear();
        if (isRich) findTraits(solver, rows);
    }
    /// A fixed drop has the usual density.
    void findTraits(const Solver<T>& solver, const MovingRows<T>& rows) {
        ofKinds_.clear();
        for (std::size_t i = 0; i < solver.liquids.size(); ++i)
            ofKinds_.push_back(traitsOf(solver, i));
        numbers_.clear();
        for (const std::uint32_t row : drops.rows) {
            drops.traits.push_back(ofKinds_[solver.liquidOfRow[row] - 1]);
            if (rows.inverseMass(row) > 0)
                numbers_.push_back(rows.inverseMass(row) * drops.traits.back().volume);
        }
        const double usual = numbers_.empty() ? 1 : quantileOf(numbers_, 0.5);
        for (std::size_t i = 0; i < drops.rows.size(); ++i) {
            const double inverse = rows.inverseMass(drops.rows[i]) * drops.traits[i].volume;
            if (inverse > 0)
                drops.traits[i].density = static_cast<T>(std::min(usual / inverse, 1e9));
        }
        drops.heavy = numbers_.empty() ? 1 : usual / quantileOf(numbers_, 0.2);
    }

    /// Returns whether there were any.
    bool recallPressures(const Solver<T>& solver) {
        bool any = false;
        const double scale = 1.0 * solver.h() * solver.h();
        drops.pressures.assign(drops.rows.size(), 0);
        drops.overstresses.assign(drops.rows.size(), 0);
        solver.history.latest().forEach(
            ContactImpulses::Kind::pressure, 0, solver.particles.order,
            [&](const ContactImpulses::Rows& row, const std::array<float, 4>& values) {
                const std::uint32_t member = memberOf_[row[0]];
                if (member == noRow) return;
                drops.pressures[member] = static_cast<T>(values[0] * scale);
                drops.overstresses[member] = static_cast<T>(values[1] * scale);
                any = true;
            });
        return any;
    }
    void savePressures(Solver<T>& solver) const {
        ContactImpulses& impulses = solver.history.next();
        const double scale = 1.0 / solver.h() / solver.h();
        impulses.entries.reserve(impulses.entries.size() + drops.rows.capacity());
        for (std::size_t i = 0; i < drops.rows.size(); ++i) {
            const std::uint32_t row = drops.rows[i];
            impulses.add(ContactImpulses::Kind::pressure, 0, {row, row, row, row},
                         {drops.pressures[i] * scale, drops.overstresses[i] * scale, 0});
        }
    }
    /// The kernels' pressures are over the usual density, in reaches and substeps.
    void reportPressures(Solver<T>& solver, const MovingRows<T>& rows) {
        const double volume = measureOfCube(solver.liquids[index].spacing, drops.isFlat);
        samples_.resize(drops.rows.size());
        for (std::size_t i = 0; i < samples_.size(); ++i)
            samples_[i].pressure += drops.pressures[i];
        if (solver.substepsLeft() > 1) return;
        double usualMass = 0;
        for (std::size_t i = 0; i < samples_.size(); ++i) {
            const std::uint32_t row = drops.rows[i], k = drops.placeOf(i);
            samples_[i].place = rows.position(row) * (1 / (1.5 * drops.reach));
            samples_[i].wallDensity = k != noRow ? drops.columns.wallDensity[k] : 1;
            if (rows.inverseMass(row) == 0) continue;
            usualMass = 1 / rows.mobility(row);
            if (!drops.traits.empty())
                usualMass /= drops.traits[i].volume * drops.traits[i].density;
        }
        field_.smooth(samples_, drops.isFlat);
        const double scale = usualMass / volume * drops.reach * drops.reach / rows.h();
        for (std::size_t i = 0; i < samples_.size(); ++i)
            solver.ledger.press(drops.rows[i], samples_[i].pressure * scale);
    }
    void noteDemand(Solver<T>& solver) const {
        double sum = 0;
        for (const T pressure : drops.pressures) sum += pressure;
        const double mean = std::max(sum / static_cast<double>(drops.pressures.size()), foreseen_);
        solver.demands.ofLiquids.noteStrain(mean / law_.stiffness, solver.h(), rightSquash,
                                            safeSquash);
    }
    /// The mean pressure that new liquid will come to as its weight is taken up, with the
    /// overshoot.
    [[nodiscard]] double foreseePressure(const Solver<T>& solver, const MovingRows<T>& rows) const {
        double top = HUGE_VAL, sum = 0;
        for (const std::uint32_t row : drops.rows) {
            top = std::min(top, dot(rows.position(row), solver.gravity()));
            sum += dot(rows.position(row), solver.gravity());
        }
        const auto count = static_cast<double>(drops.rows.size());
        const double rate = solver.h() / drops.reach,
                     deepest = length(solver.gravity()) * drops.reach * std::sqrt(count);
        return 1.5 * std::min(sum / count - top, deepest) * rate * rate;
    }

    /// Puts drops where their new velocities would have taken them, after a stepper that moves by
    /// a·h²/2. That would leave a liquid at rest with the velocity a·h/2.
    void moveByEndVelocity(Solver<T>& solver) const {
        Packed<T>& particles = solver.particles;
        for (const std::size_t row : drops.rows) {
            const Xyz velocity = Xyz::of(&particles.velocity[4 * row]);
            const Xyz to = Xyz::of(solver.start().position + 4 * row) + velocity * solver.h();
            const Xyz missing = to - Xyz::of(&particles.position[4 * row]);
            const Xyz gained = (velocity - Xyz::of(solver.start().velocity + 4 * row)) * solver.h();
            if (dot(missing, missing) < dot(gained, gained) && particles.inverseMass[row] != 0)
                to.store(&particles.position[4 * row]);
        }
    }

    std::uint64_t epoch_ = 0;
    LiquidLaw<T> law_{};
    double foreseen_ = 0;
    LiquidWalls<T> walls_;
    LiquidSolids<T> solids_;
    Floaters<T> floaters_;
    /// While a `Gauge` listens, the pressures since rules last joined.
    std::vector<PressureField::Sample> samples_;
    PressureField field_;

    // Working memory.
    std::vector<std::size_t> leaders_;
    std::vector<std::uint32_t> memberOf_;  // By row.
    std::vector<double> numbers_;
    std::vector<typename Drops<T>::Traits> ofKinds_;
};

}  // namespace

template <class T>
void joinLiquid(Solver<T>& solver, Stage<T>& stage, const LiquidKind& liquid) {
    solver.keepStartVelocity();
    if (solver.liquids.empty()) solver.liquidOfRow.assign(solver.particles.size(), 0);
    auto& own = stage.template keep<LiquidStage<T>>();
    own.index = solver.liquids.size();
    own.drops.period = solver.period;
    solver.liquids.push_back(liquid);
    for (std::size_t i = 0; i < stage.memberCount(solver.particles); ++i)
        solver.liquidOfRow[stage.rowOf(i)] = static_cast<std::uint32_t>(solver.liquids.size());
    stage.onScene = [](Stage<T>& self, Solver<T>& running) {
        if (running.h() != 0) static_cast<LiquidStage<T>*>(self.state)->run(running);
    };
    Stage<T>& once = solver.addStage(Stage<T>::Phase::begun);
    once.state = &own;
    once.onScene = [](Stage<T>& self, Solver<T>& running) {
        static_cast<LiquidStage<T>*>(self.state)->survey(running);
    };
}

template void joinLiquid(Solver<float>&, Stage<float>&, const LiquidKind&);
template void joinLiquid(Solver<double>&, Stage<double>&, const LiquidKind&);

int substepsForLiquid(const LiquidKind& liquid, double gravity, double h, int most) {
    // A pool that is d deep is squashed by g·d/2c² on average.
    constexpr double depth = 15;
    const double reach = LiquidKernel::of(false).spacings * liquid.spacing;
    const double sound = std::sqrt(gravity * depth * liquid.spacing / (2 * rightSquash));
    const double rate =
        std::max({sound / (soundSpeed * reach), liquid.viscosity / (mostViscosity * reach * reach),
                  std::sqrt(liquid.tension / (mostTension * reach * reach * reach))});
    const double wanted = std::ceil(rate * std::abs(h));
    return wanted > 1 ? static_cast<int>(std::min<double>(wanted, most)) : 1;
}

}  // namespace traer::detail
