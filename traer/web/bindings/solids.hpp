// Stuff, jellies, rigid bodies and their joints.
#pragma once

#include "traer/web/bindings/sketch.hpp"

namespace traer::detail::web {

[[nodiscard]] inline auto numbersOf(const Stuff& stuff) {
    return several(stuff.size, stuff.density, stuff.thickness, stuff.stretch, stuff.shear,
                   stuff.bending, stuff.damping, stuff.memory, stuff.friction, stuff.yield,
                   stuff.metre);
}

inline void bindStuffAndForms() {
    bind("Stuff/cord", [] { return numbersOf(Stuff::cord()); });
    bind("Stuff/silk", [] { return numbersOf(Stuff::silk()); });
    bind("Stuff/cotton", [] { return numbersOf(Stuff::cotton()); });
    bind("Stuff/leather", [] { return numbersOf(Stuff::leather()); });
    bind("Stuff/paper", [] { return numbersOf(Stuff::paper()); });
    bind("Stuff/rubber", [] { return numbersOf(Stuff::rubber()); });
    bind("Stuff/jelly", [] { return numbersOf(Stuff::jelly()); });
    bind("Stuff/clay", [] { return numbersOf(Stuff::clay()); });
    bind("Stuff/foam", [] { return numbersOf(Stuff::foam()); });

    bindClass<Form>("Form", "a form");
    bind("Form/box", [](Vec3 centre, Vec3 size) { return boxed(Form::box(centre, size)); });
    bind("Form/disc", [](Vec3 centre, double radius) { return boxed(Form::disc(centre, radius)); });
    bind("Form/ball", [](Vec3 centre, double radius) { return boxed(Form::ball(centre, radius)); });
    // NOLINTBEGIN(performance-unnecessary-value-param): a reference would be read from a box.
    bind("Form/outlines",
         [](std::vector<std::vector<Vec2>> loops) { return boxed(Form::outlines(loops)); });
    bind("Form/model", [](std::vector<Vec3> vertices, std::vector<std::uint32_t> indices) {
        return boxed(Form::model(vertices, indices));
    });
    // NOLINTEND(performance-unnecessary-value-param)
    bind("Form/plus", [](const Form& a, const Form& b) { return boxed(a + b); });
}

template <class T>
void bindRigidBody() {
    using X = AnyShape<T>;
    bind("position/RigidBody", [](X& body) { return body.position(); });
    bind("angle/RigidBody", [](X& body) { return body.angle(); });
    bind("orientation", [](X& body) {
        const glm::dquat turn = body.orientation();
        return several(turn.x, turn.y, turn.z, turn.w);
    });
    bind("velocity/RigidBody", [](X& body) { return body.velocity(); });
    bind("spin", [](X& body) { return body.spin(); });
    bind("mass/RigidBody", [](X& body) { return body.mass(); });
    bind("placeOf", [](X& body, Vec3 point) { return body.placeOf(point); });
    bind("setPosition/RigidBody", [](X& body, Vec3 place) { body.setPosition(place); });
    bind("setAngle", [](X& body, double radians) { body.setAngle(radians); });
    bind("setOrientation", [](X& body, double x, double y, double z, double w) {
        body.setOrientation(glm::dquat(w, Vec3(x, y, z)));
    });
    bind("setVelocity/RigidBody", [](X& body, Vec3 speed) { body.setVelocity(speed); });
    bind("setSpin", [](X& body, Vec3 turning) { body.setSpin(turning); });
    bind("density", [](X& body) { return body.density(); });
    bind("setDensity", [](X& body, double density) { body.setDensity(density); });
    bind("setMass/RigidBody", [](X& body, double mass) { body.setMass(mass); });
    bind("setFixed", [](X& body, bool isFixed) { body.setFixed(isFixed); });
}

template <class T>
void bindSolids() {
    using System = BasicParticleSystem<T>;
    using X = AnyShape<T>;
    bindRigidBody<T>();
    bind("makeRigid", [](System& physics, const Form& form, std::optional<double> restitution,
                         std::optional<double> friction) {
        return boxed(X{
            makeRigid(physics, form, {restitution.value_or(0), friction.value_or(bodyFriction)})});
    });
    bind("makeJelly", [](System& physics, std::vector<Vec3> vertices,
                         std::vector<std::uint32_t> indices, Stuff stuff, double spacing) {
        BasicJelly<T> jelly = makeJelly(physics, vertices, indices, stuff, spacing);
        auto embeddings = std::move(jelly.embeddings);
        return boxed(X{{std::move(jelly)}, std::move(embeddings)});
    });
    bind("vertices", [](X& jelly) { return endToEnd(embeddedPlaces(jelly.embeddings, jelly)); });
    bind("Hinge", [](const X& a, const X& b, Vec3 pivot, Vec3 axis) {
        return boxed(Hinge(a, b, pivot, axis));
    });
    bind("Hinge/world",
         [](const X& body, Vec3 pivot, Vec3 axis) { return boxed(Hinge(body, pivot, axis)); });
    bind("angle/Hinge", [](Hinge& hinge, System& physics) { return hinge.angle(physics); });
}

}  // namespace traer::detail::web
