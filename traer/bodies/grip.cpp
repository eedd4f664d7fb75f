// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/grip.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/matrix.hpp"
#include "traer/bodies/hull.hpp"
#include "traer/collision/survey.hpp"
#include "traer/solver/best_fit.hpp"
#include "traer/system/rules.hpp"

namespace traer::detail {
namespace {

/// How far along a line it enters a hull, if it does. A flat one is met where it is drawn.
std::optional<double> entryOf(const Hull& hull, const Xyz& origin, const Xyz& direction) {
    if (hull.isFlat) {
        const double depth = (hull.centre.z - origin.z) / direction.z;
        if (isFinite(depth) && hull.depthAt(origin + direction * depth) > 0) return depth;
        return {};
    }
    if (hull.isBall()) {
        const double nearest = dot(hull.centre - origin, direction);
        const Xyz miss = origin + direction * nearest - hull.centre;
        const double squared = hull.radius * hull.radius - dot(miss, miss);
        return squared > 0 ? std::optional(nearest - std::sqrt(squared)) : std::nullopt;
    }
    double enters = -HUGE_VAL, leaves = HUGE_VAL;
    for (const Hull::Face& face : hull.faces) {
        const double height = dot(face.normal, origin) - face.offset;
        const double climb = dot(face.normal, direction);
        if (climb == 0 && height >= 0) return {};
        if (climb < 0) enters = std::max(enters, -height / climb);
        if (climb > 0) leaves = std::min(leaves, -height / climb);
    }
    return enters < leaves ? std::optional(enters) : std::nullopt;
}

std::vector<const RigidShape*> rigidBodiesOf(const Graph& graph) {
    struct RigidSurvey final : Survey {
        std::vector<const RigidShape*> bodies;

        void add(std::shared_ptr<const Solid> /*obstacle*/) override {}
        void add(const ElasticShape& /*shape*/) override {}
        void add(const RigidShape& body) override {
            if (!body.particles.back()->isRemoved()) bodies.push_back(&body);
        }
    } survey;
    forEachRule(graph, [&](Record* rule) {
        if (const auto show = hooksOf(rule).survey) show(objectOf(rule), survey);
    });
    return std::move(survey.bodies);
}

}  // namespace

/// Each weight is m·(1/M + armᵀ·C⁻¹·offset), where C is the sum of m·arm·armᵀ.
template <class T>
Grip gripAt(const std::vector<Handle<Owned>>& particles, const std::optional<Xyz>& place) {
    const auto dataOf = [](const Handle<Owned>& particle) -> const ParticleData<T>& {
        return particleData<T>(Access::record(particle));
    };
    Grip grip;
    double mass = 0;
    Xyz moment;
    for (const Handle<Owned>& particle : particles) {
        const ParticleData<T>& own = dataOf(particle);
        const Xyz position = Xyz::of(own.position);
        if (particle->isRemoved() || !(own.mass > 0) || !isFinite(own.mass + length(position)))
            continue;
        grip.particles.push_back(particle);
        mass += own.mass;
        moment += position * own.mass;
    }
    const Xyz centre = moment * (1 / mass);
    Matrix spread{};
    for (const Handle<Owned>& particle : grip.particles) {
        const Xyz arm = Xyz::of(dataOf(particle).position) - centre;
        spread = spread + outer(arm * dataOf(particle).mass, arm);
    }
    // A flat or a straight shape gets a trace of thickness. A second pass takes out its bias.
    const double trace = spread[0].x + spread[1].y + spread[2].z;
    Xyz tilt;
    if (place && trace > 0) {
        const Matrix inverse = inverseOfDefinite(spread + diagonal(1e-9 * trace));
        for (int pass = 0; pass < 2; ++pass) tilt += inverse * (*place - centre - spread * tilt);
    }
    for (const Handle<Owned>& particle : grip.particles) {
        const ParticleData<T>& own = dataOf(particle);
        grip.weights.push_back(own.mass * (1 / mass + dot(Xyz::of(own.position) - centre, tilt)));
    }
    return grip;
}

void PointInertia::add(double mass, const Xyz& way) {
    mass_ += mass;
    moment_ += way * mass;
    inertia_ = inertia_ + inertiaAt(way) * mass;
}

double PointInertia::massAlong(const Xyz& way) const {
    const Xyz centre = moment_ * (1 / mass_), lever = cross(centre, unit(way));
    const Matrix aboutCentre = inertia_ + inertiaAt(centre) * -mass_;
    return 1 / (1 / mass_ + dot(lever, inverseOfInertia(aboutCentre, false) * lever));
}

template <class T>
std::vector<BodyHit> bodiesAlong(const Graph& graph, const Xyz& origin, const Xyz& direction) {
    std::vector<BodyHit> hits;
    for (const RigidShape* const body : rigidBodiesOf(graph)) {
        const RigidState state = stateOf<T>(*body);
        double depth = HUGE_VAL;
        for (const Hull& hull : *body->hulls) {
            const auto entry = entryOf(hull, state.restOf(origin), state.restWayOf(direction));
            depth = std::min(depth, entry.value_or(HUGE_VAL));
        }
        if (depth < HUGE_VAL) hits.push_back({body, depth});
    }
    // Of two at one depth, the later is drawn on top.
    std::reverse(hits.begin(), hits.end());
    std::stable_sort(hits.begin(), hits.end(),
                     [](const BodyHit& a, const BodyHit& b) { return a.depth < b.depth; });
    return hits;
}

const RigidShape* bodyWith(const Graph& graph, const Handle<Owned>& particle) {
    for (const RigidShape* const body : rigidBodiesOf(graph)) {
        const auto& own = body->particles;
        if (std::find(own.begin(), own.end(), particle) != own.end()) return body;
    }
    return nullptr;
}

template Grip gripAt<float>(const std::vector<Handle<Owned>>&, const std::optional<Xyz>&);
template Grip gripAt<double>(const std::vector<Handle<Owned>>&, const std::optional<Xyz>&);
template std::vector<BodyHit> bodiesAlong<float>(const Graph&, const Xyz&, const Xyz&);
template std::vector<BodyHit> bodiesAlong<double>(const Graph&, const Xyz&, const Xyz&);

}  // namespace traer::detail
