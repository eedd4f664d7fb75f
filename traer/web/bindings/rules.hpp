// The toolkit's forces and rules.
#pragma once

#include "traer/web/bindings/scripts.hpp"

namespace traer::detail::web {

inline void bindForces() {
    {
        using X = Attractor;
        bindRule<X>("Attractor"), bindConstructor<X, Vec3, double, double, Group>();
        TRAER_MEMBER(position), TRAER_MEMBER(strength), TRAER_MEMBER(minimumDistance),
            TRAER_MEMBER(group);
    }
    {
        using X = ManyBody;
        bindRule<X>("ManyBody"), bindConstructor<X, double, double, double, Group>();
        TRAER_MEMBER(strength), TRAER_MEMBER(minimumDistance), TRAER_MEMBER(theta),
            TRAER_MEMBER(group);
    }
    {
        using X = Vortex;
        bindRule<X>("Vortex"), bindConstructor<X, Vec3, double, double, Group>();
        TRAER_MEMBER(position), TRAER_MEMBER(strength), TRAER_MEMBER(radius), TRAER_MEMBER(axis),
            TRAER_MEMBER(group);
    }
    {
        using X = NoiseFlow;
        bindRule<X>("NoiseFlow"), bindConstructor<X, double, double, double, Group>();
        TRAER_MEMBER(strength), TRAER_MEMBER(swirlSize), TRAER_MEMBER(change), TRAER_MEMBER(flat),
            TRAER_MEMBER(seed), TRAER_MEMBER(group);
    }
    {
        using X = Wind;
        bindRule<X>("Wind");
        TRAER_MEMBER(velocity), TRAER_MEMBER(strength), TRAER_MEMBER(gusts), TRAER_MEMBER(gustSize);
    }
}

inline void bindWalls() {
    {
        using X = Bounds;
        bindRule<X>("Bounds"), bindConstructor<X, Vec3, Vec3, Surface, Group>();
        TRAER_MEMBER(low), TRAER_MEMBER(high), TRAER_MEMBER(surface.restitution),
            TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
    {
        using X = Wrap;
        bindRule<X>("Wrap"), bindConstructor<X, Vec3, Vec3, Group>();
        TRAER_MEMBER(low), TRAER_MEMBER(high), TRAER_MEMBER(group);
    }
    {
        using X = Plane;
        bindRule<X>("Plane"), bindConstructor<X, Vec3, Vec3, Surface, Group>();
        TRAER_MEMBER(position), TRAER_MEMBER(normal), TRAER_MEMBER(velocity),
            TRAER_MEMBER(surface.restitution), TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
    {
        using X = Sphere;
        bindRule<X>("Sphere"), bindConstructor<X, Vec3, double, Surface, Group>();
        TRAER_MEMBER(position), TRAER_MEMBER(radius), TRAER_MEMBER(velocity),
            TRAER_MEMBER(surface.restitution), TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
    {
        using X = Box;
        bindRule<X>("Box"), bindConstructor<X, Vec3, Vec3, Surface, Group>();
        TRAER_MEMBER(low), TRAER_MEMBER(high), TRAER_MEMBER(velocity),
            TRAER_MEMBER(surface.restitution), TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
    {
        using X = Capsule;
        bindRule<X>("Capsule"), bindConstructor<X, Vec3, Vec3, double, Surface, Group>();
        TRAER_MEMBER(a), TRAER_MEMBER(b), TRAER_MEMBER(radius), TRAER_MEMBER(velocity),
            TRAER_MEMBER(surface.restitution), TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
    {
        using X = Collisions;
        bindRule<X>("Collisions"), bindConstructor<X, Surface, Group>();
        TRAER_MEMBER(surface.restitution), TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
}

inline void bindLimits() {
    {
        using X = SpeedLimit;
        bindRule<X>("SpeedLimit"), bindConstructor<X, double, Group>();
        TRAER_MEMBER(speed), TRAER_MEMBER(group);
    }
    {
        using X = RestThreshold;
        bindRule<X>("RestThreshold"), bindConstructor<X, double, Group>();
        TRAER_MEMBER(speed), TRAER_MEMBER(group);
    }
    {
        using X = Bending;
        bindRule<X>("Bending");
        TRAER_MEMBER(strength);
    }
    {
        using X = Pressure;
        bindRule<X>("Pressure");
        TRAER_MEMBER(strength), TRAER_MEMBER(inflation);
    }
    {
        using X = Tear<>;
        bindRule<X>("Tear"), bindConstructor<X, double>();
        TRAER_MEMBER(strain);
    }
    {
        using X = Tear<Script>;
        bindRule<X>("Tear/script");
        TRAER_MEMBER(strain);
    }
    bindConstructor<Tear<Script>, double, Script>();
}

inline void bindHands() {
    {
        using X = Grab;
        bindRule<X>("Grab"), bindConstructor<X, double, Group>();
        TRAER_MEMBER(reach), TRAER_MEMBER(maximumForce), TRAER_MEMBER(takesFixed),
            TRAER_MEMBER(lag), TRAER_MEMBER(group);
    }
    {
        using X = Blade;
        bindRule<X>("Blade"), bindConstructor<X>();
    }
    {
        using X = Emitter;
        bindRule<X>("Emitter"), bindConstructor<X, Vec3, double, double, Vec3, Vec3>();
        TRAER_MEMBER(position), TRAER_MEMBER(rate), TRAER_MEMBER(lifetime), TRAER_MEMBER(velocity),
            TRAER_MEMBER(velocitySpread), TRAER_MEMBER(positionSpread), TRAER_MEMBER(mass),
            TRAER_MEMBER(radius), TRAER_MEMBER(seed);
    }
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
    bindConstructor<Wind, const AnyShape<T>&, Vec3, double>(),
        bindConstructor<Wind, Row, Vec3, double>();
    bindConstructor<Bending, Row, double, bool>(), bindConstructor<Pressure, Row, double, double>();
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
