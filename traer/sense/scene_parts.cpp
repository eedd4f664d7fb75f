// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// Laying a system out as convex parts.

#include "traer/sense/scene_parts.hpp"

#include <algorithm>
#include <set>

#include "traer/bodies/elastic_shape.hpp"
#include "traer/bodies/rigid_shape.hpp"
#include "traer/collision/survey.hpp"
#include "traer/system/rules.hpp"

namespace traer::detail {
namespace {

/// It is inside if it is behind all four faces.
Gap gapOfTetrahedron(const Xyz* corners, const Xyz& point) {
    Gap nearest = {HUGE_VAL, {}};
    bool isInside = true;
    for (std::size_t k = 0; k < 4; ++k) {
        const Piece face = {
            {corners[(k + 1) % 4], corners[(k + 2) % 4], corners[(k + 3) % 4]}, 0, false};
        const Xyz normal =
            cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
        isInside =
            isInside &&
            dot(normal, point - face.corners[0]) * dot(normal, corners[k] - face.corners[0]) > 0;
        if (const Gap own = face.gap(point, 0); own.distance < nearest.distance) nearest = own;
    }
    return isInside ? Gap{-nearest.distance, nearest.normal * -1} : nearest;
}

/// A flat one is found where it is drawn, though it collides at any z.
Gap gapOfHull(const Hull& hull, const Xyz& point) {
    const Gap gap = hull.gapAt(point);
    if (!hull.isFlat || point.z == hull.centre.z) return gap;
    const Xyz way = gap.normal * std::max(gap.distance, 0.0) + Xyz{0, 0, point.z - hull.centre.z};
    return {length(way), unit(way)};
}

template <class T>
class SceneSurvey final : public Survey {
public:
    using Thing = SceneIndex::Thing;
    static constexpr std::uint32_t none = SceneIndex::none;

    SceneSurvey(const Graph& graph, SceneIndex& index) : graph_(graph), index_(index) {
        for (Record* const record : graph.particles.records()) {
            const ParticleData<T>& own = particleData<T>(record);
            const Xyz place = Xyz::of(own.position);
            const bool counts = record->slot != Record::removed && dot(place, place) < 1e200;
            index.points.push_back({Access::handle<Owned>(counts ? record : nullptr), place,
                                    own.radius > 0 && own.radius < 1e100 ? own.radius : 0.0});
        }
        isOfRigid_.resize(index.points.size());
    }

    void addRules() {
        forEachRule(graph_, [&](Record* rule) {
            rule_ = rule;
            ruleThing_ = none;
            if (const auto survey = hooksOf(rule).survey) survey(objectOf(rule), *this);
        });
    }
    void add(std::shared_ptr<const Solid> obstacle) override {
        if (ruleThing_ == none)
            ruleThing_ = addThing({FoundKind::obstacle, Access::handle<Owned>(rule_)});
        index_.obstacles.push_back({ruleThing_, std::move(obstacle)});
    }
    void add(const RigidShape& body) override {
        const auto isThere = [&](const Handle<Owned>& each) { return pointOf(each) != none; };
        const auto isSound = [&](const Handle<Owned>& each) {
            return each->isRemoved() || isThere(each);
        };
        const auto last = std::find_if(body.particles.rbegin(), body.particles.rend(), isThere);
        if (last == body.particles.rend() ||
            !std::all_of(body.particles.begin(), body.particles.end(), isSound))
            return;
        for (const Handle<Owned>& each : body.particles) {
            if (isThere(each)) isOfRigid_[pointOf(each)] = 1;
        }
        const RigidState state = stateOf<T>(body);
        const std::uint32_t thing = addThing({FoundKind::body});
        for (Hull hull : *body.hulls) {
            // What lies against another part is still this one's own surface.
            for (Hull::Face& face : hull.faces) face.isInner = false;
            hull.place(state.rotation, state.placeOf({}));
            index_.parts.push_back(
                {thing, 1, {pointOf(*last)}, 0, static_cast<std::uint32_t>(index_.hulls.size())});
            index_.hulls.push_back(std::move(hull));
        }
    }
    void add(const ElasticShape& shape) override {
        if (!shape.isSolid()) return addTriangles(*shape.rest);
        const std::uint32_t thing = addThing({FoundKind::body});
        for (const Handle<Owned>& particle : shape.rest->particles) {
            if (pointOf(particle) != none) index_.points[pointOf(particle)].body = thing;
        }
        const auto torn = tornLinksOf(*shape.rest);
        for (const Cell& cell : shape.cells) {
            const auto count = static_cast<std::uint32_t>(shape.cornerCount());
            bool isWhole = true;
            for (std::size_t i = 0; i < count && !torn.empty(); ++i) {
                for (std::size_t k = 0; k < i; ++k)
                    isWhole = isWhole && torn.count(std::minmax(cell[i], cell[k])) == 0;
            }
            if (isWhole) addPart(thing, count, pointsOf(*shape.rest, cell.data(), count));
        }
    }
    /// One that is there already is left out.
    void addTriangles(const RestShape& shape) {
        for (const Triangle& triangle : shape.triangles) {
            const std::array<std::uint32_t, 4> points = pointsOf(shape, triangle.corners.data(), 3);
            std::array<std::uint32_t, 3> sorted = {points[0], points[1], points[2]};
            std::sort(sorted.begin(), sorted.end());
            if (sorted[2] != none && triangle.isWhole() && triangles_.insert(sorted).second)
                addPart(addThing({FoundKind::triangle}), 3, points);
        }
    }
    void addParticles() {
        for (std::uint32_t i = 0; i < isOfRigid_.size(); ++i) {
            if (index_.points[i].particle && isOfRigid_[i] == 0)
                addPart(addThing({FoundKind::particle}), 1, {i});
        }
    }
    void addLinks(const Links& links, FoundKind kind) {
        for (Record* const record : links.registry.records()) {
            const LinkData<T>& link = linkData<T>(record);
            const std::array<std::uint32_t, 4> ends = {pointOf(link.ends.a), pointOf(link.ends.b)};
            if (link.on && record->slot != Record::removed && ends[0] != none && ends[1] != none)
                addPart(addThing({kind, Access::handle<Owned>(record)}), 2, ends);
        }
    }

private:
    [[nodiscard]] static std::set<std::pair<std::uint32_t, std::uint32_t>> tornLinksOf(
        const RestShape& shape) {
        std::set<std::pair<std::uint32_t, std::uint32_t>> torn;
        for (const RestShape::Link& link : shape.links) {
            if (!link.holds<T>()) torn.insert(std::minmax(link.a, link.b));
        }
        return torn;
    }
    [[nodiscard]] std::uint32_t pointOf(const Record* particle) const {
        return particle->slot < index_.points.size() && index_.points[particle->slot].particle
                   ? particle->slot
                   : none;
    }
    [[nodiscard]] std::uint32_t pointOf(const Handle<Owned>& particle) const {
        return pointOf(Access::record(particle));
    }
    [[nodiscard]] std::array<std::uint32_t, 4> pointsOf(const RestShape& shape,
                                                        const std::uint32_t* corners,
                                                        std::size_t count) const {
        std::array<std::uint32_t, 4> points{};
        for (std::size_t i = 0; i < count; ++i) points[i] = pointOf(shape.particles[corners[i]]);
        return points;
    }
    std::uint32_t addThing(Thing thing) {
        index_.things.push_back(std::move(thing));
        return static_cast<std::uint32_t>(index_.things.size() - 1);
    }
    /// It is as thick as its thinnest corner, and is left out unless they are all there.
    void addPart(std::uint32_t thing, std::uint32_t count,
                 const std::array<std::uint32_t, 4>& points) {
        double radius = HUGE_VAL;
        for (std::size_t i = 0; i < count; ++i) {
            if (points[i] == none) return;
            radius = std::min(radius, index_.points[points[i]].radius);
        }
        index_.parts.push_back({thing, count, points, radius});
    }

    const Graph& graph_;
    SceneIndex& index_;
    Record* rule_ = nullptr;
    std::uint32_t ruleThing_ = none;
    std::vector<std::uint8_t> isOfRigid_;  // Beside the points.
    std::set<std::array<std::uint32_t, 3>> triangles_;
};

}  // namespace

Gap SceneIndex::gapOf(const Part& part, const Xyz& point) const {
    if (part.hull != none) return gapOfHull(hulls[part.hull], point);
    Xyz corners[4];
    for (std::size_t i = 0; i < 4; ++i)
        corners[i] = points[part.points[std::min<std::size_t>(i, part.count - 1)]].place;
    const Gap gap = part.count == 4
                        ? gapOfTetrahedron(corners, point)
                        : Piece{{corners[0], corners[1], corners[2]}, 0, false}.gap(point, 0);
    return {gap.distance - part.radius, gap.normal};
}

Aabb SceneIndex::boxOf(const Part& part) const {
    Aabb box;
    for (std::size_t i = 0; i < part.count && part.hull == none; ++i)
        box.add(points[part.points[i]].place, part.radius);
    if (part.hull == none) return box;
    for (const Xyz& corner : hulls[part.hull].corners) box.add(corner, hulls[part.hull].radius);
    if (hulls[part.hull].isFlat) box.low.z = box.high.z = hulls[part.hull].centre.z;
    return box;
}

template <class T>
std::shared_ptr<const SceneIndex> indexScene(const Graph& graph,
                                             const std::vector<SharedShape>& sheets) {
    auto index = std::make_shared<SceneIndex>();
    SceneSurvey<T> survey(graph, *index);
    survey.addRules();
    for (const SharedShape& sheet : sheets) survey.addTriangles(*sheet);
    survey.addParticles();
    survey.addLinks(graph.springs, FoundKind::spring);
    survey.addLinks(graph.constraints, FoundKind::rod);

    std::vector<Xyz> centres;
    for (const SceneIndex::Part& part : index->parts) {
        const Xyz first = index->points[part.points[0]].place,
                  last = index->points[part.points[part.count - 1]].place;
        centres.push_back(part.hull != SceneIndex::none ? index->hulls[part.hull].centre
                                                        : (first + last) * 0.5);
    }
    index->tree.arrange(centres);
    index->tree.fit([&](std::uint32_t i) { return index->boxOf(index->parts[i]); });
    for (const SceneIndex::Point& point : index->points) {
        if (!point.particle) continue;
        index->lowest = std::min(index->lowest, point.place.z - point.radius);
        index->highest = std::max(index->highest, point.place.z + point.radius);
    }
    return index;
}

template std::shared_ptr<const SceneIndex> indexScene<float>(const Graph&,
                                                             const std::vector<SharedShape>&);
template std::shared_ptr<const SceneIndex> indexScene<double>(const Graph&,
                                                              const std::vector<SharedShape>&);

}  // namespace traer::detail
