// Soft matter.
#pragma once

#include "traer/web/bindings/scripts.hpp"

namespace traer::detail::web {

inline void bindSoftRules() {
    {
        using X = Liquid;
        bindRule<X>("Liquid"), bindConstructor<X, double, Group>();
        TRAER_MEMBER(spacing), TRAER_MEMBER(viscosity), TRAER_MEMBER(surfaceTension),
            TRAER_MEMBER(group);
    }
    {
        using X = ShapeCollisions;
        bindRule<X>("ShapeCollisions"), bindConstructor<X, Surface, Group>();
        TRAER_MEMBER(surface.restitution), TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
    {
        using X = Tethers;
        bindRule<X>("Tethers");
        TRAER_MEMBER(slack);
    }
    {
        using X = MeshBending;
        bindRule<X>("MeshBending");
        TRAER_MEMBER(strength);
    }
    {
        using X = MeshPressure;
        bindRule<X>("MeshPressure");
        TRAER_MEMBER(strength), TRAER_MEMBER(inflation);
    }
    {
        using X = ShapeMatching;
        bindRule<X>("ShapeMatching");
        TRAER_MEMBER(tuning);
    }
    {
        using X = Strand;
        bindRule<X>("Strand");
        TRAER_MEMBER(tuning), TRAER_MEMBER(direction);
    }
    bind("hasBurst", [](MeshPressure& air) { return air.hasBurst(); });
}

inline void bindShellsAndPairs() {
    {
        using X = PolylineObstacle;
        bindRule<X>("PolylineObstacle"), bindConstructor<X, std::vector<Vec2>, Surface, Group>();
        TRAER_MEMBER(position), TRAER_MEMBER(angle), TRAER_MEMBER(thickness),
            TRAER_MEMBER(surface.restitution), TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
    {
        using X = MeshObstacle;
        bindRule<X>("MeshObstacle"),
            bindConstructor<X, std::vector<Vec3>, std::vector<std::uint32_t>, Surface, Group>();
        TRAER_MEMBER(position), TRAER_MEMBER(angle), TRAER_MEMBER(axis), TRAER_MEMBER(thickness),
            TRAER_MEMBER(surface.restitution), TRAER_MEMBER(surface.friction), TRAER_MEMBER(group);
    }
    {
        using X = PairForce<ScriptPull>;
        bindRule<X>("PairForce");
        TRAER_MEMBER(radius), TRAER_MEMBER(group);
    }
    {
        using X = PairForce<ScriptPullOnOne>;
        bindRule<X>("PairForce/onOne");
        TRAER_MEMBER(radius), TRAER_MEMBER(group);
    }
    bind("jump", [](PolylineObstacle& obstacle) { obstacle.jump(); });
    bind("jump", [](MeshObstacle& obstacle) { obstacle.jump(); });
    bind("PairForce", [](double radius, Script law, Group group) {
        return boxed(PairForce(radius, ScriptPull{law}, std::move(group)));
    });
    bind("PairForce/onOne", [](double radius, Script law, Group group) {
        return boxed(PairForce(radius, ScriptPullOnOne{law}, std::move(group)));
    });
    using X = Neighbours;
    bindClass<X>("Neighbours"), bindConstructor<X, double, Group>();
    TRAER_MEMBER(radius), TRAER_MEMBER(group);
}

template <class T>
void bindSoftRulesIn() {
    using System = BasicParticleSystem<T>;
    using Body = const AnyShape<T>&;
    using Row = std::vector<Handle<BasicParticle<T>>>;
    using Sway = std::optional<Tuning>;
    bindConstructor<Tethers, Body, double>(), bindConstructor<MeshBending, Body, double>();
    bindConstructor<MeshPressure, Body, std::optional<double>, double>();
    bindConstructor<ShapeMatching, Body, Sway>(), bindConstructor<ShapeMatching, Row, Sway>();
    bindConstructor<Strand, Body, Sway>(), bindConstructor<Strand, Row, Sway>();
    bind("add/ShapeCollisions", [](ShapeCollisions& solid, Body shape) { solid.add(shape); });
    bind("outlines", [](Liquid& liquid, System& physics) { return liquid.outlines(physics); });
    bind("forEachPair", [](Neighbours& nearby, System& physics, Script visit) {
        nearby.forEachPair(physics, [&](auto& a, auto& b, const auto& offset) {
            visit(handleOf(a), handleOf(b), offset);
        });
    });
}

}  // namespace traer::detail::web
