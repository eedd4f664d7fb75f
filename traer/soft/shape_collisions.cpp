// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include <algorithm>
#include <cmath>

#include "traer/collision/box_tree.hpp"
#include "traer/collision/pair_contacts.hpp"
#include "traer/soft/cloth_sizes.hpp"
#include "traer/soft/feature_loads.hpp"
#include "traer/soft/stages.hpp"

namespace traer::detail {
namespace {

/// A shape's triangles, or if it has none its links, in a tree.
struct Features {
    SharedShape shape;
    bool isArranged = false;
    BoxTree tree;
    double size = 0;  // The mean length of an edge.
    /// A link's last corner is its second again. The first is `noRow` for one that is torn.
    std::vector<std::array<std::uint32_t, 3>> rows;

    [[nodiscard]] bool areLinks() const { return shape->triangles.empty(); }
    [[nodiscard]] std::size_t count() const {
        return areLinks() ? shape->links.size() : shape->triangles.size();
    }
    [[nodiscard]] std::array<std::uint32_t, 3> cornersOf(std::size_t i) const {
        if (!areLinks()) return shape->triangles[i].corners;
        return {shape->links[i].a, shape->links[i].b, shape->links[i].b};
    }

    /// What is near at rest stays near, so the tree is arranged once.
    void arrange() {
        if (isArranged) return;
        std::vector<Xyz> centres;
        size = 0;
        for (std::size_t i = 0; i < count(); ++i) {
            const auto [a, b, c] = cornersOf(i);
            centres.push_back(shape->places[a] + shape->places[b] + shape->places[c]);
            size += length(shape->places[b] - shape->places[a]) / static_cast<double>(count());
        }
        tree.arrange(centres);
        isArranged = true;
    }
};

/// Balls against triangles and links, and links against links. It lists the pairs that are near,
/// and looks again when a particle has gone further than its margin.
template <class T>
class ShapeContacts {
public:
    ClothSizes<T> cloth;
    std::vector<Features> shapes;
    double restitution = 0, friction = 0;
    FeatureContacts<T> contacts;

    void run(const Stage<T>& stage, Solver<T>& solver) {
        MovingRows<T> rows(solver);
        const bool isFresh = std::exchange(epoch_, solver.epoch()) != solver.epoch();
        if (isFresh) prepare(stage, solver.particles, rows);
        const auto hasStrayed = [&](std::uint32_t row) {
            const Xyz way = rows.position(row) - listed_[row].at;
            return dot(way, way) > listed_[row].margin * listed_[row].margin;
        };
        if (isFresh || std::any_of(watched_.begin(), watched_.end(), hasStrayed)) {
            contacts.setLoadsAside();
            if (!watched_.empty()) search(rows, solver.substepsLeft() - 1);
            contacts.matchLoads(rows);
        }
        contacts.meet(solver, restitution, friction);
    }

private:
    struct Listed {
        Xyz at;
        double margin = 0;
        /// Its radius, its margin and its move in that substep.
        double extent = 0;
        const RestShape* shape = nullptr;
        std::uint32_t index = 0;  // In that.
        bool isBall = false;
    };

    void prepare(const Stage<T>& stage, const Packed<T>& particles, const MovingRows<T>& rows) {
        listed_.assign(particles.size(), {}), watched_.clear();
        bool hasWork = false;
        for (std::size_t i = 0; i < stage.memberCount(particles); ++i) {
            const std::size_t row = stage.rowOf(i);
            listed_[row].isBall = rows.isPresent(row);
            hasWork = hasWork || !cloth.isCloth(row);
        }
        for (const Features& features : shapes) hasWork = hasWork || features.areLinks();
        if (!hasWork || shapes.empty()) return;
        ties_.list(particles);
        for (Features& features : shapes) listFeatures(features, rows);
        for (std::uint32_t row = 0; row < listed_.size(); ++row) {
            if (!listed_[row].isBall) continue;
            requireNotNegative("ShapeCollisions", "a particle's radius", rows.radius(row));
            watched_.push_back(row);
        }
    }

    void listFeatures(Features& features, const MovingRows<T>& rows) {
        const RestShape& shape = *features.shape;
        features.arrange();
        for (std::uint32_t i = 0; i < shape.particles.size(); ++i) {
            const std::uint32_t row = rows.rowOf(shape.particles[i]);
            if (row != noRow)
                listed_[row].shape = &shape, listed_[row].index = i, listed_[row].isBall = true;
        }
        features.rows.resize(features.count());
        for (std::size_t i = 0; i < features.count(); ++i) {
            auto& own = features.rows[i] = features.cornersOf(i);
            for (std::uint32_t& corner : own) corner = rows.rowOf(shape.particles[corner]);
            const bool holds =
                features.areLinks() ? shape.links[i].holds<T>() : shape.triangles[i].isWhole();
            if (!holds || std::max({own[0], own[1], own[2]}) == noRow) own[0] = noRow;
        }
    }

    void search(const MovingRows<T>& rows, int substepsAhead) {
        double size = HUGE_VAL;
        for (const Features& features : shapes) size = std::min(size, features.size);
        for (const std::uint32_t row : watched_) {
            Listed& own = listed_[row];
            own.at = rows.position(row);
            own.margin =
                substepsAhead == 0
                    ? 0
                    : std::min(0.1 * size + length(rows.flight(row)) * substepsAhead, size);
            own.extent = rows.radius(row) + own.margin + length(rows.move(row));
        }
        centres_.clear();
        for (Features& features : shapes) {
            features.tree.fit([&](std::uint32_t i) {
                Aabb box;
                for (std::size_t k = 0; k < 3 && features.rows[i][0] != noRow; ++k)
                    box.add(listed_[features.rows[i][k]].at,
                            listed_[features.rows[i][k]].extent + skinOf(features));
                return box;
            });
            // One that is all torn, or not finite, may go anywhere.
            const Xyz centre = features.tree.bounds().low + features.tree.bounds().high;
            centres_.push_back(dot(centre, centre) < HUGE_VAL ? centre : Xyz{});
        }
        allShapes_.arrange(centres_);
        allShapes_.fit([this](std::uint32_t i) { return shapes[i].tree.bounds(); });
        for (const std::uint32_t row : watched_) findBall(rows, row);
        for (const Features& features : shapes) findLinks(rows, features);
    }

    void findBall(const MovingRows<T>& rows, std::uint32_t row) {
        // A cloth's balls close the gaps along its border to a rope.
        const double wider =
            cloth.isCloth(row) ? std::max(cloth.restRadius(row) - rows.radius(row), 0.0) : 0;
        allShapes_.search(listed_[row].at, listed_[row].extent + wider, [&](std::uint32_t i) {
            if (!cloth.isCloth(row) || shapes[i].areLinks()) findBall(rows, shapes[i], row, wider);
        });
    }

    void findLinks(const MovingRows<T>& rows, const Features& features) {
        if (!features.areLinks()) return;
        allShapes_.overlapping(features.tree.bounds(), [&](std::uint32_t index) {
            const Features& other = shapes[index];
            for (std::uint32_t i = 0;
                 i < other.rows.size() && &other <= &features && other.areLinks(); ++i)
                findLink(rows, features, other, i);
        });
    }

    /// A point needs some thickness, to know which side it is on.
    [[nodiscard]] static double skinOf(const Features& features) { return 0.01 * features.size; }

    void findBall(const MovingRows<T>& rows, const Features& features, std::uint32_t row,
                  double wider) {
        const auto kind = features.areLinks() ? FeaturePair::Kind::ballAndEdge
                                              : FeaturePair::Kind::ballAndTriangle;
        features.tree.search(listed_[row].at, listed_[row].extent + wider, [&](std::uint32_t i) {
            const auto [a, b, c] = features.rows[i];
            // A torn one's box is empty, but a reach whose square overflows takes in even that.
            if (a == noRow) return;
            const double reach = rows.radius(row) + wider +
                                 std::min({rows.radius(a), rows.radius(b), rows.radius(c)});
            consider(rows, {kind, {row, a, b, c}, std::max(reach, skinOf(features))}, 1);
        });
    }

    void findLink(const MovingRows<T>& rows, const Features& features, const Features& other,
                  std::uint32_t link) {
        const std::uint32_t a = other.rows[link][0], b = other.rows[link][1];
        if (a == noRow) return;
        const Xyz half = (listed_[b].at - listed_[a].at) * 0.5;
        const double extent = length(half) + std::max(listed_[a].extent, listed_[b].extent);
        features.tree.search(listed_[a].at + half, extent, [&](std::uint32_t i) {
            if ((&features == &other && i <= link) || features.rows[i][0] == noRow) return;
            const std::uint32_t c = features.rows[i][0], d = features.rows[i][1];
            const double reach =
                std::min(rows.radius(a), rows.radius(b)) + std::min(rows.radius(c), rows.radius(d));
            consider(
                rows,
                {FeaturePair::Kind::edgeAndEdge, {a, b, c, d}, std::max(reach, skinOf(features))},
                2);
        });
    }

    /// The second feature's corners start at `split`.
    void consider(const MovingRows<T>& rows, const FeaturePair& pair, std::size_t split) {
        double leeway[2] = {};
        for (std::size_t i = 0; i < 4; ++i) {
            double& own = leeway[i < split ? 0 : 1];
            own = std::max(own, listed_[pair.rows[i]].extent - rows.radius(pair.rows[i]));
        }
        for (std::size_t i = 0; i < split; ++i) {
            for (std::size_t k = split; k < 4; ++k) {
                if (areNeighbours(pair.rows[i], pair.rows[k], pair.reach)) return;
            }
        }
        if (separationOf(rows, pair) <= pair.reach + leeway[0] + leeway[1] &&
            rows.layersMeet(pair.rows[0], pair.rows[split]))
            contacts.pairs.push_back(pair);
    }
    [[nodiscard]] bool areNeighbours(std::uint32_t a, std::uint32_t b, double reach) const {
        const RestShape* const shape = listed_[a].shape;
        if (shape == nullptr || shape != listed_[b].shape) return a == b || ties_.has(a, b);
        return length(shape->places[listed_[a].index] - shape->places[listed_[b].index]) <
               1.2 * reach;
    }

    std::uint64_t epoch_ = 0;
    Ties ties_;
    std::vector<Listed> listed_;  // By row.
    std::vector<std::uint32_t> watched_;
    BoxTree allShapes_;
    std::vector<Xyz> centres_;
};

}  // namespace

template <class T>
void joinShapeCollisions(Solver<T>& solver, Stage<T>& stage, const std::vector<SharedShape>& shapes,
                         double restitution, double friction) {
    auto& own = stage.template keep<ShapeContacts<T>>();
    own.restitution = restitution, own.friction = friction;
    own.shapes.resize(shapes.size());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (std::exchange(own.shapes[i].shape, shapes[i]) != shapes[i])
            own.shapes[i].isArranged = false;
    }
    own.contacts.open(solver);
    stage.onWarmStart = [](Stage<T>& self, Solver<T>& running) {
        static_cast<ShapeContacts<T>*>(self.state)->contacts.warmStart(running);
    };
    stage.onScene = [](Stage<T>& self, Solver<T>& running) {
        if (running.h() != 0) static_cast<ShapeContacts<T>*>(self.state)->run(self, running);
    };
    Stage<T>& balls = solver.addStage(Stage<T>::Phase::constrain);
    balls.everyRow = false;
    own.cloth.list(shapes, solver.particles, balls.members);
    PairContacts<T>::join(solver, balls, 0, friction).neighbours.sizes = &own.cloth;
}

template void joinShapeCollisions(Solver<float>&, Stage<float>&, const std::vector<SharedShape>&,
                                  double, double);
template void joinShapeCollisions(Solver<double>&, Stage<double>&, const std::vector<SharedShape>&,
                                  double, double);

}  // namespace traer::detail
