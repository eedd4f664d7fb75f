// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/ledger.hpp"

#include <algorithm>

#include "traer/base/finite.hpp"
#include "traer/solver/contact_tracker.hpp"
#include "traer/solver/packed.hpp"
#include "traer/store/membership.hpp"

namespace traer::detail {

void Encounter::setSpeeds(const Xyz& velocity) {
    closing = std::max(-dot(velocity, normal), 0.0);
    sliding = length(velocity - normal * dot(velocity, normal));
}

void Wrench::add(const Xyz& more, const Xyz& place) { add({more, cross(place, more)}); }

void Wrench::add(const Wrench& more) {
    if (!isFiniteNumber(dot(more.impulse + more.moment, {1, 1, 1}))) return;
    impulse += more.impulse;
    moment += more.moment;
}

Records Ledger::particles() const { return {graph_->particles.records().first, rows_}; }

void Ledger::open(const Graph& graph, const RowOrder& order, std::size_t rows, double time) {
    isOn_ = true;
    hasSolvedSprings_ = false;
    graph_ = &graph;
    order_ = &order;
    rows_ = rows;
    time_ = time;
    ofTiles_.resize(tilesFor(rows));
    if (!addsUp_) sums_.clear();
}

void Ledger::addSensor(std::shared_ptr<const ContactLog>& log, const Membership* group) {
    SensorSlot& slot = sensors_.add();
    slot.rule = Access::handle<Owned>(rule_);
    slot.log = &log;
    slot.tracker.as<ContactTracker>().open(*log, addsUp_, rows_);
    slot.isMember.assign(group != nullptr ? rows_ : 0, 0);
    watched_.resize(rows_);
    if (group == nullptr) return std::fill(watched_.begin(), watched_.end(), 1);
    for (const Handle<Owned>& member : group->list()) {
        if (const std::size_t row = Access::record(member)->slot; row < rows_)
            watched_[row] = slot.isMember[row] = 1;
    }
}

void Ledger::addGauge(std::shared_ptr<const Readings>& readings) {
    gauges_.push_back({Access::handle<Owned>(rule_), &readings});
}

void Ledger::bear(std::size_t row, const Xyz& impulse, const Xyz& place) {
    bear(row, {impulse, cross(place, impulse)});
}

void Ledger::bear(std::size_t row, const Wrench& wrench) {
    if (row >= rows_) return;
    const std::size_t slot = order_->slotOf(row);
    sums_.pins.of(particles().first[slot]).add(wrench);
    if (!carriers_.empty() && carriers_[slot])
        sums_.obstacles.of(Access::record(carriers_[slot])).add(wrench);
}

void Ledger::bear(Record* obstacle, const Xyz& impulse, const Xyz& place) {
    sums_.obstacles.of(obstacle).add(impulse, place);
}

void Ledger::carry(Record* obstacle, std::size_t row) {
    carriers_.resize(rows_);
    carriers_[order_->slotOf(row)] = Access::handle<Owned>(obstacle);
}

void Ledger::press(std::size_t row, double amount) {
    sums_.pressures.of(particles().first[order_->slotOf(row)]) += amount;
}

/// The particle that was made first is always the first side.
void Ledger::add(const Encounter& encounter) {
    if (!isFiniteNumber(dot(encounter.impulse + encounter.place + encounter.normal, {1, 1, 1})))
        return;
    if (encounter.obstacle != nullptr && weighs())
        bear(encounter.obstacle, encounter.impulse * -1, encounter.place);
    if (!watches(encounter.a) && (encounter.obstacle != nullptr || !watches(encounter.b))) return;
    Encounter& own = encounters_.emplace_back(encounter);
    for (std::uint32_t* const side : {&own.a, &own.b})
        *side = static_cast<std::uint32_t>(order_->slotOf(*side));
    if (own.a < own.b) return;
    std::swap(own.a, own.b);
    own.normal = own.normal * -1;
    own.impulse = own.impulse * -1;
}

void Ledger::endSubstep(double h) {
    for (std::vector<Encounter>& tile : ofTiles_) {
        for (const Encounter& encounter : tile) add(encounter);
        tile.clear();
    }
    time_ += h;
    for (std::size_t i = 0; i < sensors_.size(); ++i) {
        const std::vector<std::uint8_t>& isMember = sensors_[i].isMember;
        auto& tracker = sensors_[i].tracker.as<ContactTracker>();
        for (const Encounter& each : encounters_) {
            if (isMember.empty() || isMember[each.a] != 0 ||
                (each.obstacle == nullptr && isMember[each.b] != 0))
                tracker.add(each, particles(), time_);
        }
        tracker.endSubstep(isBeside);
    }
    encounters_.clear();
}

/// A spring that was a force has the tension of where the tick has left it.
template <class T>
void Ledger::addSpringForces() {
    sums_.springs.clear();
    for (Record* const record : graph_->springs.registry.records()) {
        const LinkData<T>& spring = linkData<T>(record);
        if (!spring.on || record->slot == Record::removed) continue;
        const ParticleData<T>&a = particleData<T>(spring.ends.a),
              &b = particleData<T>(spring.ends.b);
        const Xyz way = Xyz::of(b.position) - Xyz::of(a.position), along = unit(way);
        const double impulse =
            sums_.time *
            (spring.settings[0] * (length(way) - spring.settings[2]) +
             spring.settings[1] * dot(Xyz::of(b.velocity) - Xyz::of(a.velocity), along));
        pull(record, false, impulse);
        if (a.fixed) bear(order_->rowOf(a.record.slot), along * impulse, Xyz::of(a.position));
        if (b.fixed) bear(order_->rowOf(b.record.slot), along * -impulse, Xyz::of(b.position));
    }
}

template <class T>
void Ledger::close(double h, bool endsFrame) {
    for (std::size_t i = 0; i < sensors_.size(); ++i) {
        SensorSlot& slot = sensors_[i];
        ContactLog log = slot.tracker.as<ContactTracker>().close(h != 0);
        if (!slot.rule->isRemoved()) *slot.log = std::make_shared<ContactLog>(std::move(log));
    }
    if (weighs()) sums_.time += h;
    if (weighs() && endsFrame && sums_.time != 0) {
        if (!hasSolvedSprings_) addSpringForces<T>();
        const auto readings = std::make_shared<const Readings>(std::exchange(sums_, {}));
        for (const auto& [rule, place] : gauges_) {
            if (!rule->isRemoved()) *place = readings;
        }
    }
    dismiss();
    addsUp_ = !endsFrame;
}

void Ledger::dismiss() noexcept {
    for (std::size_t i = 0; i < sensors_.size(); ++i) sensors_[i].rule = nullptr;
    sensors_.clear();
    gauges_.clear();
    watched_.clear();
    carriers_.clear();
    isOn_ = false;
}

void Ledger::abandon() noexcept {
    for (std::size_t i = 0; i < sensors_.size(); ++i) sensors_[i].tracker = {};
    dismiss();
    for (std::vector<Encounter>& tile : ofTiles_) tile.clear();
    encounters_.clear();
    sums_.clear();
    addsUp_ = false;
}

template void Ledger::close<float>(double, bool);
template void Ledger::close<double>(double, bool);

void Ledger::pull(const Record* link, bool isRod, double impulse) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): only its count changes.
    (isRod ? sums_.rods : sums_.springs).of(const_cast<Record*>(link)) += impulse;
}

void Readings::clear() noexcept {
    time = 0;
    for (Tally<double>* const numbers : {&springs, &rods, &pressures}) numbers->clear();
    for (Tally<Wrench>* const wrenches : {&pins, &obstacles}) wrenches->clear();
}

}  // namespace traer::detail
