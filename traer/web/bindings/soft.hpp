// Soft matter.
#pragma once

#include "traer/web/bindings/sketch.hpp"

namespace traer::detail::web {

inline void bindSoftRules() {
    bind("hasBurst", [](MeshPressure& air) { return air.hasBurst(); });
    bind("PairForce", [](double radius, Script law, Group group) {
        return boxed(PairForce(radius, ScriptPull{law}, std::move(group)));
    });
    bind("PairForce/onOne", [](double radius, Script law, Group group) {
        return boxed(PairForce(radius, ScriptPullOnOne{law}, std::move(group)));
    });
}

template <class T>
void bindSoftRulesIn() {
    using System = BasicParticleSystem<T>;
    bind("add/ShapeCollisions",
         [](ShapeCollisions& solid, const AnyShape<T>& shape) { solid.add(shape); });
    bind("outlines", [](Liquid& liquid, System& physics) { return liquid.outlines(physics); });
    bind("liquidSurface", [](Liquid& liquid, System& physics) {
        LiquidSurface mesh = liquid.surface(physics);
        return several(endToEnd(mesh.vertices), endToEnd(mesh.normals), std::move(mesh.indices));
    });
    bind("forEachPair", [](Neighbours& nearby, System& physics, Script visit) {
        nearby.forEachPair(physics, [&](auto& a, auto& b, const auto& offset) {
            visit(handleOf(a), handleOf(b), offset);
        });
    });
}

}  // namespace traer::detail::web
