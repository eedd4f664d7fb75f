// What is along a ray, at a point or in a box.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "traer/sense/scene_index.hpp"
#include "traer/sketch/pointer_ray.hpp"
#include "traer/sketch/shape_builder.hpp"

namespace traer {

/// Something that a `Finder` has found. The handles that do not suit its kind are null.
template <class T>
struct BasicFound {
    /// What it is. A rope counts as a rod, and a wall as an obstacle.
    FoundKind kind;
    /// The particle, or the nearest of a link, a triangle or a soft body, or a rigid body's middle.
    Handle<BasicParticle<T>> particle;
    /// The spring.
    Handle<BasicSpring<T>> spring;
    /// The rod or the rope.
    Handle<BasicDistanceConstraint<T>> rod;
    /// The corners of the triangle.
    std::array<Handle<BasicParticle<T>>, 3> corners;
    /// The wall or the obstacle.
    ForceHandle obstacle;
    /// Where a ray meets it, or else its nearest point to the point or to the middle of the box.
    Vec3 position;
    /// A unit vector out of it there.
    Vec3 normal;
    /// How far a ray went, or else how far that point is. It is 0 from inside.
    double distance;

    /// Whether it is a body, or any part of a shape.
    [[nodiscard]] bool isPartOf(const BasicShape<T>& shape) const {
        return particle && std::find(shape.particles.begin(), shape.particles.end(), particle) !=
                               shape.particles.end();
    }
};

/// Finds particles, links, triangles, bodies and obstacles. It sorts a system when it is made, and
/// then answers any number of questions quickly. Make a new one once anything has moved.
///
/// A link or a triangle is as thick as its thinnest particle. Groups and layers do not count.
template <class T>
class BasicFinder {
public:
    /// What it gives.
    using Found = BasicFound<T>;

    /// A system knows the triangles of shapes that are made of `Stuff`. Give it any others.
    explicit BasicFinder(const BasicParticleSystem<T>& physics,
                         const std::vector<BasicShape<T>>& shapes = {}) {
        const auto& engine = detail::Access::engine(physics);
        std::vector<detail::SharedShape> sheets;
        for (const BasicShape<T>& shape : shapes) {
            for (const auto& particle : shape.particles)
                detail::requireOwn("Finder", "a particle", engine.graph.particles, particle);
            sheets.push_back(detail::restShapeOf("Finder", shape));
        }
        index_ = detail::indexScene<T>(engine.graph, sheets);
    }

    /// What a ray meets first, but for anything that it starts in. With a `radius`, it is a ball
    /// that goes that way. It passes through whatever `accepts` refuses.
    [[nodiscard]] std::optional<Found> firstAlong(
        const PointerRay& ray, double radius = 0,
        const std::function<bool(const Found&)>& accepts = {}) const {
        const PointerRay checked(ray.origin, ray.direction);
        detail::requireNotNegative("Finder", "radius", radius);
        std::function<bool(const detail::Finding&)> filter;
        if (accepts) filter = [&](const detail::Finding& each) { return accepts(foundOf(each)); };
        const auto hit = detail::findAlong(*index_, detail::Xyz::of(checked.origin),
                                           detail::Xyz::of(checked.direction), radius, filter);
        return hit ? std::optional(foundOf(*hit)) : std::nullopt;
    }
    /// All that is at a point, or within a radius of it, in the order of `FoundKind`.
    [[nodiscard]] std::vector<Found> at(const Vec3& point, double radius = 0) const {
        detail::requireFinite("Finder", "point", point);
        detail::requireNotNegative("Finder", "radius", radius);
        return foundOf(detail::findNear(*index_, detail::Xyz::of(point), radius));
    }
    /// Likewise all that is at least partly in a box, which is given by any two opposite corners.
    /// One with no depth reaches through all the particles along z.
    [[nodiscard]] std::vector<Found> inBox(const Vec3& corner, const Vec3& opposite) const {
        detail::requireFinite("Finder", "corner", corner);
        detail::requireFinite("Finder", "opposite", opposite);
        // A box may be as large as a number can be, but its size must be one too.
        const auto within = [](const Vec3& v) {
            return detail::Xyz::of(glm::clamp(v, -1e100, 1e100));
        };
        return foundOf(detail::findIn(*index_, within((glm::min)(corner, opposite)),
                                      within((glm::max)(corner, opposite))));
    }

private:
    template <class Object>
    [[nodiscard]] static Handle<Object> typed(const Handle<detail::Owned>& handle,
                                              bool suits = true) {
        return detail::Access::handle<Object>(suits ? detail::Access::record(handle) : nullptr);
    }
    [[nodiscard]] static Found foundOf(const detail::Finding& own) {
        using P = BasicParticle<T>;
        return {own.kind,
                typed<P>(own.particle),
                typed<BasicSpring<T>>(own.link, own.kind == FoundKind::spring),
                typed<BasicDistanceConstraint<T>>(own.link, own.kind == FoundKind::rod),
                {typed<P>(own.corners[0]), typed<P>(own.corners[1]), typed<P>(own.corners[2])},
                own.obstacle,
                own.place.as<Vec3>(),
                own.normal.as<Vec3>(),
                own.distance};
    }
    [[nodiscard]] static std::vector<Found> foundOf(const std::vector<detail::Finding>& findings) {
        std::vector<Found> all;
        all.reserve(findings.size());
        for (const detail::Finding& each : findings) all.push_back(foundOf(each));
        return all;
    }

    std::shared_ptr<const detail::SceneIndex> index_;
};

/// For a `ParticleSystem`.
using Finder = BasicFinder<double>;
/// For a `ParticleSystemF`.
using FinderF = BasicFinder<float>;
/// What a `Finder` gives.
using Found = BasicFound<double>;
/// What a `FinderF` gives.
using FoundF = BasicFound<float>;

}  // namespace traer
