// What the Processing dialect does otherwise than the native API.
#pragma once

#include "traer/processing.hpp"
#include "traer/web/bindings/catalogue.hpp"

namespace traer::detail::web {

inline void bindProcessing() {
    using X = processing::ParticleSystem;
    using processing::Attraction;
    using processing::Particle;
    using processing::Spring;
    bindClass<X>("ParticleSystem/classic"), bindConstructor<X, double, double, double, double>();
    bind("native", [](X& physics) {
        return Boxed{&typeOf<ParticleSystemF>,
                     std::shared_ptr<void>(std::make_shared<X>(physics), &physics.native())};
    });
    bind("setIntegrator", [](X& physics, int integrator) { physics.setIntegrator(integrator); });
    bind("setGravity",
         [](X& physics, double x, double y, double z) { physics.setGravity(x, y, z); });
    bind("setDrag", [](X& physics, double drag) { physics.setDrag(drag); });
    bind("tick/Classic", [](X& physics, double t) { physics.tick(t); });
    bind("removeParticle",
         [](X& physics, ParticleHandleF p) { physics.removeParticle(Particle(std::move(p))); });
    bind("numberOfParticles", [](X& physics) { return physics.numberOfParticles(); });
    bind("numberOfSprings", [](X& physics) { return physics.numberOfSprings(); });
    bind("numberOfAttractions", [](X& physics) { return physics.numberOfAttractions(); });
    bind("getParticle", [](X& physics, int index) { return physics.getParticle(index).native(); });
    bind("getSpring", [](X& physics, int index) { return physics.getSpring(index).native(); });
    bind("getAttraction",
         [](X& physics, int index) { return physics.getAttraction(index).native(); });

    bind("setMass", [](const ParticleHandleF& p, double mass) { Classic::setMass(*p, mass); });
    bind("makeFixed", [](const ParticleHandleF& p) { Classic::makeFixed(*p); });
    bind("age", [](const ParticleHandleF& p) { return Classic::age(*p); });
    bind("kill", [](const ParticleHandleF& p) { Classic::kill(*p); });
    bind("isDead", [](const ParticleHandleF& p) { return Classic::isKilled(*p); });
    bind("setStrength",
         [](SpringHandleF spring, double value) { Spring(std::move(spring)).setStrength(value); });
    bind("setStrength", [](AttractionHandleF pull, double value) {
        Attraction(std::move(pull)).setStrength(value);
    });
    bind("setDamping",
         [](SpringHandleF spring, double value) { Spring(std::move(spring)).setDamping(value); });
    bind("setRestLength", [](SpringHandleF spring, double value) {
        Spring(std::move(spring)).setRestLength(value);
    });
    bind("getMinimumDistance",
         [](const AttractionHandleF& pull) { return Classic::minimumDistance(*pull); });
    bind("apply", [](const SpringHandleF& spring) { Classic::apply(spring); });
    bind("apply", [](const AttractionHandleF& pull) { Classic::apply(pull); });
}

}  // namespace traer::detail::web
