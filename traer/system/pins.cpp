// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/pins.hpp"

#include <algorithm>
#include <cmath>

namespace traer::detail {
namespace {

template <class T>
Xyz placeOf(const Handle<Owned>& particle) {
    return Xyz::of(particleData<T>(Access::record(particle)).position);
}

void hold(Handle<Owned>& handle, Record* record) {
    if (Access::record(handle) != record) handle = Access::handle<Owned>(record);
}

/// The first that is free, or null.
template <class T>
Record* witnessOf(const Solver<T>& solver, const Body* body) {
    for (std::size_t i = 0; body != nullptr && i < body->size(); ++i) {
        Record* const member =
            solver.particles.records().first[solver.bodies.rows()[body->begin + i]];
        if (!particleData<T>(member).fixed) return member;
    }
    return nullptr;
}

}  // namespace

template <class T>
void Pins::beginFrame() {
    for (Pin& pin : pins_) pin.goal = placeOf<T>(pin.particle);
}

template <class T>
double Pins::plan(int ticksLeft, std::vector<Travel>& travels) const {
    travels.clear();
    double jerk = 0;
    for (const Pin& pin : pins_) {
        const ParticleData<T>& data = particleData<T>(Access::record(pin.particle));
        const Xyz place = Xyz::of(data.position);
        if (pin.particle->isRemoved() || !data.fixed || (data.marks & Marks::jumped) != 0 ||
            (pin.witness && !(placeOf<T>(pin.witness) == pin.witnessPlace)))
            continue;
        const Xyz to =
            pin.goal == place && ticksLeft > 1 ? mix(pin.place, place, 1.0 / ticksLeft) : place;
        const double change = length(to - pin.place - pin.way);
        if (!(change < HUGE_VAL)) continue;
        if (pin.witness && pin.spacing > 0) jerk = std::max(jerk, change / pin.spacing);
        if (!(place == pin.place))
            travels.push_back(
                {Access::record(pin.particle), pin.place, to, place, Xyz::of(data.velocity)});
    }
    return jerk;
}

void Pins::clear() noexcept { pins_.clear(); }

std::size_t Pins::keepSleepers(const RowOrder& order) {
    std::size_t count = 0;
    for (Pin& pin : pins_) {
        const std::size_t row = order.rowOf(Access::record(pin.particle)->slot);
        if (row >= order.size() && row < order.bySlot().size) std::swap(pins_[count++], pin);
    }
    return count;
}

template <class T>
void Pins::remember(const Solver<T>& solver, std::vector<Travel>& travels) {
    const Packed<T>& particles = solver.particles;
    std::size_t count = keepSleepers(particles.order);
    const auto rowOf = [&](const Travel& each) { return particles.rowOf(each.particle); };
    std::sort(travels.begin(), travels.end(),
              [&](const Travel& a, const Travel& b) { return rowOf(a) < rowOf(b); });
    auto travel = travels.begin();
    const Body* lastBody = nullptr;
    Record* witness = nullptr;
    const std::uint8_t *const flags = particles.flags.data(), *const end = flags + particles.size();
    const auto isPinned = [](std::uint8_t own) { return (own & RowFlags::pinned) != 0; };
    for (auto at = std::find_if(flags, end, isPinned); at != end;
         at = std::find_if(at + 1, end, isPinned)) {
        const auto row = static_cast<std::size_t>(at - flags);
        Record* const record = particles.records().first[row];
        ParticleData<T>& data = particleData<T>(record);
        if (!data.fixed || record->slot == Record::removed) continue;
        data.marks &= Marks::killed;
        if (count == pins_.size()) pins_.emplace_back();
        Pin& pin = pins_[count++];
        hold(pin.particle, record);
        pin.place = Xyz::of(data.position);
        pin.way = {};
        while (travel != travels.end() && rowOf(*travel) < row) ++travel;
        if (travel != travels.end() && travel->particle == record &&
            travel->position == pin.place) {
            pin.place = travel->to;
            pin.way = travel->to - travel->from;
        }
        if (pin.place == Xyz::of(data.position)) pin.goal.reset();
        const Body* const body = solver.bodies.of(row);
        if (std::exchange(lastBody, body) != body) witness = witnessOf(solver, body);
        hold(pin.witness, witness);
        pin.witnessPlace = witness != nullptr ? placeOf<T>(pin.witness) : Xyz{};
        pin.spacing = body != nullptr ? body->spacing : 0;
    }
    pins_.resize(count);
}

template void Pins::beginFrame<float>();
template void Pins::beginFrame<double>();
template double Pins::plan<float>(int, std::vector<Travel>&) const;
template double Pins::plan<double>(int, std::vector<Travel>&) const;
template void Pins::remember(const Solver<float>&, std::vector<Travel>&);
template void Pins::remember(const Solver<double>&, std::vector<Travel>&);

}  // namespace traer::detail
