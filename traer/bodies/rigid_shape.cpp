// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/rigid_shape.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/checks.hpp"
#include "traer/base/elementary.hpp"
#include "traer/bodies/moments.hpp"
#include "traer/bodies/rest_shape.hpp"
#include "traer/solver/best_fit.hpp"

namespace traer::detail {
namespace {

/// Whether the other parts cover the whole of a face.
bool isCovered(const Hull& hull, const Hull::Face& face, const std::vector<Hull>& all) {
    const std::size_t count = face.end - face.begin;
    Xyz middle;
    for (std::size_t i = 0; i < count; ++i)
        middle += hull.cornerOf(face, i) * (1.0 / static_cast<double>(count));
    for (std::size_t i = 0; i <= count; ++i) {
        const Xyz point = mix(middle, hull.cornerOf(face, i), i < count ? 0.9 : 0) +
                          face.normal * (1e-5 * hull.reach);
        if (std::none_of(all.begin(), all.end(), [&](const Hull& other) {
                return &other != &hull && other.depthAt(point) >= 0;
            }))
            return false;
    }
    return true;
}

bool isFinitePlace(const Xyz& v) { return isFinite(v.x + v.y + v.z); }

template <class T>
RigidState stateOrWorld(const std::shared_ptr<const RigidShape>& body) {
    return body ? stateOf<T>(*body) : RigidState{0, {}, diagonal(1), {}, {}, {}};
}

}  // namespace

void ConvexPart::describeState(Archive& archive) { archive("points", points)("radius", radius); }

bool RigidShape::prepare() {
    std::vector<Hull> found;
    girth = 0;
    for (const auto& [points, round] : parts) {
        if (points.empty() || !std::all_of(points.begin(), points.end(), isFinitePlace))
            return false;
        const Hull& hull = found.emplace_back(round > 0 ? ballOf(points[0], round, isFlat)
                                                        : hullOf(points, isFlat));
        if (hull.corners.empty()) return false;
        girth = std::max(girth, 2 * hull.depthAt(hull.centre));
    }
    for (Hull& hull : found) {
        for (Hull::Face& face : hull.faces) face.isInner = isCovered(hull, face, found);
    }
    if (found.empty()) return false;
    measure = momentsOf(found, found[0].centre).measure;
    std::vector<Hull> deep;
    for (std::size_t i = 0; i < found.size() && isFlat; ++i)
        deep.push_back(withDepth(found[i], girth));
    slabs = std::make_shared<const std::vector<Hull>>(std::move(deep));
    hulls = std::make_shared<const std::vector<Hull>>(std::move(found));
    return girth > 0 && isFinite(girth);
}

double RigidShape::radius() const {
    double furthest = 0;
    for (const auto& [points, round] : parts) {
        for (const Xyz& point : points)
            furthest = std::max(furthest, length(point - places.back()) + round);
    }
    return furthest;
}

void RigidShape::describeState(Archive& archive) {
    archive("particles", particles)("places", places)("parts", parts)("isFlat", isFlat);
    archive("restitution", restitution)("friction", friction);
    archive.require(areDistinct(particles) && places.size() == particles.size(),
                    "each place has a particle of its own");
    archive.require(std::all_of(places.begin(), places.end(), isFinitePlace),
                    "each place is finite");
    archive.require(restitution >= 0 && restitution <= 1 && friction >= 0,
                    "its surface is possible");
    if (archive.isLoading()) archive.require(prepare(), "each part encloses something");
}

Xyz RigidState::placeOf(const Xyz& rest) const { return centre + rotation * (rest - restCentre); }
Xyz RigidState::restOf(const Xyz& place) const { return restCentre + restWayOf(place - centre); }
Xyz RigidState::restWayOf(const Xyz& way) const { return transposedTimes(rotation, way); }
double RigidState::angle() const { return angleOf(rotation[0].x, rotation[1].x); }

/// By Shepperd's method, which starts from the greatest part.
std::array<double, 4> RigidState::quaternion() const {
    const auto& [x, y, z] = rotation;
    const std::array<std::array<double, 4>, 4> products = {
        {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, z.y - y.z},
         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, x.z - z.x},
         {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, y.x - x.y},
         {z.y - y.z, x.z - z.x, y.x - x.y, 1 + x.x + y.y + z.z}}};
    std::size_t best = 3;
    for (std::size_t i = 0; i < 3; ++i) best = products[i][i] > products[best][best] ? i : best;
    std::array<double, 4> parts = products[best];
    const double scale = std::copysign(0.5 / std::sqrt(parts[best]), parts[3]);
    for (double& part : parts) part *= scale;
    return parts;
}

void RigidState::setQuaternion(const Xyz& axis, double w) { rotation = rotationOf(axis, w); }

template <class T>
RigidState stateOf(const RigidShape& shape) {
    std::vector<MassPoint> samples;
    double mass = 0;
    for (std::size_t i = 0; i < shape.particles.size(); ++i) {
        if (shape.particles[i]->isRemoved()) continue;
        const ParticleData<T>& particle = particleData<T>(Access::record(shape.particles[i]));
        samples.push_back({particle.mass, shape.places[i], Xyz::of(particle.position),
                           Xyz::of(particle.velocity)});
        mass += particle.mass;
    }
    if (samples.empty()) refuse("RigidBody", "it has been removed");
    requirePositive("RigidBody", "its mass", mass);
    const Fit fit = fitOf(samples, shape.isFlat);
    const Drift drift = driftOf(samples, shape.isFlat);
    return {mass, fit.centre, fit.rotation, drift.velocity, drift.spin, fit.restCentre};
}

template <class T>
void setState(const RigidShape& shape, const RigidState& state) {
    const double scale = state.mass / stateOf<T>(shape).mass;
    const auto forEachCorner = [&](auto visit) {
        for (std::size_t i = 0; i < shape.particles.size(); ++i) {
            if (shape.particles[i]->isRemoved()) continue;
            const Xyz place = state.placeOf(shape.places[i]);
            const Xyz velocity = state.velocity + cross(state.spin, place - state.centre);
            visit(particleData<T>(Access::record(shape.particles[i])), place, velocity);
        }
    };
    // All are checked before any is written.
    forEachCorner([&](const ParticleData<T>& particle, const Xyz& place, const Xyz& velocity) {
        requireFits<T>("RigidBody", "a corner's distance", length(place));
        requireFits<T>("RigidBody", "a corner's speed", length(velocity));
        requireFits<T>("RigidBody", "a corner's mass", particle.mass * scale);
    });
    forEachCorner([&](ParticleData<T>& particle, const Xyz& place, const Xyz& velocity) {
        place.store(particle.position);
        velocity.store(particle.velocity);
        particle.mass = static_cast<T>(particle.mass * scale);
    });
}

void JointEnd::describeState(Archive& archive) {
    archive("body", body)("pivot", pivot)("axis", axis)("across", across);
    archive.require(isFinitePlace(pivot) && std::abs(length(cross(axis, across)) - 1) < 1e-6,
                    "a joint has a pivot and an axis");
}

template <class T>
std::array<JointEnd, 2> jointEnds(std::shared_ptr<const RigidShape> a,
                                  std::shared_ptr<const RigidShape> b, const Xyz& pivot,
                                  const Xyz& axis) {
    const Xyz along = unit(axis);
    const Xyz across = unit(cross(along, std::abs(along.y) < 0.8 ? Xyz{0, 1, 0} : Xyz{1, 0, 0}));
    const auto endOf = [&](std::shared_ptr<const RigidShape>& body) {
        const RigidState state = stateOrWorld<T>(body);
        return JointEnd{std::move(body), state.restOf(pivot), state.restWayOf(along),
                        state.restWayOf(across)};
    };
    return {endOf(a), endOf(b)};
}

template <class T>
double angleOf(const std::array<JointEnd, 2>& ends) {
    const Matrix first = stateOrWorld<T>(ends[0].body).rotation;
    const Xyz from = first * ends[0].across,
              to = stateOrWorld<T>(ends[1].body).rotation * ends[1].across;
    return angleOf(dot(from, to), dot(cross(from, to), first * ends[0].axis));
}

template RigidState stateOf<float>(const RigidShape&);
template RigidState stateOf<double>(const RigidShape&);
template void setState<float>(const RigidShape&, const RigidState&);
template void setState<double>(const RigidShape&, const RigidState&);
template std::array<JointEnd, 2> jointEnds<float>(std::shared_ptr<const RigidShape>,
                                                  std::shared_ptr<const RigidShape>, const Xyz&,
                                                  const Xyz&);
template std::array<JointEnd, 2> jointEnds<double>(std::shared_ptr<const RigidShape>,
                                                   std::shared_ptr<const RigidShape>, const Xyz&,
                                                   const Xyz&);
template double angleOf<float>(const std::array<JointEnd, 2>&);
template double angleOf<double>(const std::array<JointEnd, 2>&);

}  // namespace traer::detail
