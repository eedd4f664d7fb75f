// Contacts, loads, and what is where.
#pragma once

#include "traer/web/bindings/system.hpp"

namespace traer::detail::web {

/// A wall or an obstacle. One that is in its system goes by its address, as each box that goes out
/// waits for the collector.
struct NamedObstacle {
    ForceHandle rule;
};
inline void put(const NamedObstacle& named) {
    const BoxType* const type = named.rule ? typeOfRule(named.rule) : nullptr;
    if (type == nullptr) return put(WireTag::none);
    if (!named.rule->isRemoved()) return put(numberFor(Access::given(*named.rule)));
    put(Boxed{type, Access::owner(*named.rule)});
}

template <class T>
[[nodiscard]] auto fieldsOf(const BasicContact<T>& it) {
    return several(it.a, it.b, NamedObstacle{it.obstacle}, it.position, it.normal, it.impulse,
                   it.speed, it.slip, it.time, it.began, it.ended);
}
template <class T>
[[nodiscard]] auto fieldsOf(const BasicFound<T>& it) {
    return several(static_cast<int>(it.kind), it.particle, it.spring, it.rod, it.corners,
                   NamedObstacle{it.obstacle}, it.position, it.normal, it.distance);
}
[[nodiscard]] inline auto fieldsOf(const Load& load) { return several(load.force, load.moment); }
template <class Item>
[[nodiscard]] auto fieldsOf(const std::vector<Item>& items) {
    std::vector<decltype(fieldsOf(items[0]))> all;
    all.reserve(items.size());
    for (const Item& item : items) all.push_back(fieldsOf(item));
    return all;
}

/// A spring, a rod or a rope.
template <class T>
struct TautLink {
    Handle<BasicSpring<T>> spring;
    Handle<BasicDistanceConstraint<T>> rod;

    [[nodiscard]] double tensionBy(const Gauge& gauge) const {
        return spring ? gauge.tension(spring) : gauge.tension(rod);
    }
};
template <class T>
void read(Reader& in, TautLink<T>& link) {
    const int code = in.isNext(WireTag::record) ? static_cast<int>(in.peek(2)) : -1;
    if (code == codeOf<BasicSpring<T>>()) return read(in, link.spring);
    if (code == codeOf<BasicDistanceConstraint<T>>()) return read(in, link.rod);
    in.miss("a spring, a rod or a rope");
}
template <class T>
void read(Reader& in, std::vector<TautLink<T>>& links) {
    in.eachItem("a list of springs, rods and ropes", [&] { read(in, links.emplace_back()); });
}

template <class T>
void bindGauge() {
    using P = Handle<BasicParticle<T>>;
    bind("tension", [](Gauge& gauge, TautLink<T> link) { return link.tensionBy(gauge); });
    bind("tensions", [](Gauge& gauge, std::vector<TautLink<T>> links) {
        std::vector<float> all;
        all.reserve(links.size());
        for (const auto& link : links) all.push_back(static_cast<float>(link.tensionBy(gauge)));
        return all;
    });
    bind("pressure", [](Gauge& gauge, P particle) { return gauge.pressure(particle); });
    bind("pressures", [](Gauge& gauge, std::vector<P> particles) {
        std::vector<float> all;
        all.reserve(particles.size());
        for (const P& particle : particles)
            all.push_back(static_cast<float>(gauge.pressure(particle)));
        return all;
    });
    bind("loadOn/pin", [](Gauge& gauge, P pin) { return fieldsOf(gauge.loadOn(pin)); });
    bind("loadOn/shape",
         [](Gauge& gauge, const AnyShape<T>& shape) { return fieldsOf(gauge.loadOn(shape)); });
    bind("loadOn/obstacle", [](Gauge& gauge, BasicParticleSystem<T>& physics, const Boxed& rule) {
        for (const ForceHandle& force : physics.forces()) {
            if (Access::given(*force) == rule.object.get()) return fieldsOf(gauge.loadOn(force));
        }
        return fieldsOf(Load{});
    });
}

template <class T>
[[nodiscard]] BasicFinder<T> finderOf(const BasicParticleSystem<T>& physics,
                                      const std::vector<const AnyShape<T>*>& given) {
    std::vector<BasicShape<T>> shapes;
    shapes.reserve(given.size());
    for (const BasicShape<T>* const shape : given) shapes.push_back(*shape);
    return BasicFinder<T>(physics, shapes);
}

template <class T>
void bindFinder() {
    using X = BasicFinder<T>;
    using System = BasicParticleSystem<T>;
    using Shapes = std::vector<const AnyShape<T>*>;
    bindClass<X>("Finder");
    bind("Finder", [](System& physics, Shapes shapes) { return boxed(finderOf(physics, shapes)); });
    bind("Finder/again",
         [](X& finder, System& physics, Shapes shapes) { finder = finderOf(physics, shapes); });
    bind("firstAlong", [](X& finder, Vec3 origin, Vec3 direction, double radius, Script accepts) {
        std::function<bool(const BasicFound<T>&)> filter;
        if (accepts.id != 0)
            filter = [accepts](const BasicFound<T>& each) { return accepts(fieldsOf(each)) != 0; };
        const auto found = finder.firstAlong(PointerRay(origin, direction), radius, filter);
        return found ? std::optional(fieldsOf(*found)) : std::nullopt;
    });
    bind("at/Finder",
         [](X& finder, Vec3 point, double radius) { return fieldsOf(finder.at(point, radius)); });
    bind("inBox", [](X& finder, Vec3 corner, Vec3 opposite) {
        return fieldsOf(finder.inBox(corner, opposite));
    });
}

inline void bindLoad() {
    bind("torqueAbout", [](Vec3 force, Vec3 moment, Vec3 point) {
        return Load{force, moment}.torqueAbout(point);
    });
}

template <class T>
void bindSense() {
    using System = BasicParticleSystem<T>;
    bindGauge<T>(), bindFinder<T>();
    bind("contacts",
         [](ContactSensor& sensor, System& physics) { return fieldsOf(sensor.contacts(physics)); });
    bind("hits",
         [](ContactSensor& sensor, System& physics) { return fieldsOf(sensor.hits(physics)); });
}

}  // namespace traer::detail::web
