// The methods of the toolkit's rules.
#pragma once

#include "traer/web/bindings/scripts.hpp"

namespace traer::detail::web {

inline void bindRules() {
    bindConstructor<Tear<>, double>(), bindConstructor<Tear<Script>, double, Script>();
    bind("update", [](Grab& hand, double x, double y, bool down) { hand.update(x, y, down); });
    bind("update", [](Blade& blade, double x, double y, bool down) { blade.update(x, y, down); });
    bind("update/ray", [](Grab& hand, Vec3 origin, Vec3 direction, bool down) {
        hand.update(PointerRay(origin, direction), down);
    });
    bind("update/ray", [](Blade& blade, Vec3 origin, Vec3 direction, bool down) {
        blade.update(PointerRay(origin, direction), down);
    });
    bind("burst", [](Emitter& emitter, int count) { emitter.burst(count); });
    bind("particles/Emitter", [](Emitter& emitter) { return emitter.particles(); });
}

/// What takes or gives particles.
template <class T>
void bindRulesIn() {
    using System = BasicParticleSystem<T>;
    using Row = std::vector<Handle<BasicParticle<T>>>;
    bind("held", [](Grab& hand, System& physics) { return hand.held(physics); });
    bind("forEach/Emitter", [](Emitter& emitter, System& physics) {
        Row particles;
        std::vector<double> ages;
        emitter.forEach(physics, [&](auto& p, double age) {
            particles.push_back(
                Access::handle<BasicParticle<T>>(const_cast<Record*>(&Access::recordOf(p)))),
                ages.push_back(age);
        });
        return several(std::move(particles), std::move(ages));
    });
}

}  // namespace traer::detail::web
