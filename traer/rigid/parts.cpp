// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/rigid/parts.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "traer/base/checks.hpp"
#include "traer/bodies/moments.hpp"

namespace traer::detail {
namespace {

void requirePlace(const char* name, const Xyz& place) {
    for (std::size_t axis = 0; axis < 3; ++axis) requireFits<float>("Form", name, place[axis]);
}

/// Gives a layout each of its places once.
class Places {
public:
    explicit Places(RigidLayout& layout) : layout_(layout) {}

    std::uint32_t add(const Xyz& place, double radius = 0) {
        const auto [found, isNew] = indices_.emplace(std::array{place.x, place.y, place.z, radius},
                                                     static_cast<std::uint32_t>(indices_.size()));
        if (isNew) {
            layout_.shape.places.push_back(place);
            layout_.radii.push_back(radius);
        }
        return found->second;
    }

    /// A ball has its centre, and a point at each end of each axis.
    void addBall(const Hull& ball) {
        add(ball.centre, ball.radius);
        for (std::size_t axis = 0; axis < (ball.isFlat ? 2U : 3U); ++axis) {
            for (const double side : {1, -1}) add(ball.centre + diagonal(side * ball.radius)[axis]);
        }
    }
    void addFaces(const Hull& hull) {
        for (const Hull::Face& face : hull.faces) {
            for (std::size_t i = 2; i < face.end - face.begin && !face.isInner; ++i) {
                layout_.triangles.push_back({add(hull.cornerOf(face, 0)),
                                             add(hull.cornerOf(face, i - 1)),
                                             add(hull.cornerOf(face, i))});
            }
        }
    }

private:
    RigidLayout& layout_;
    std::map<std::array<double, 4>, std::uint32_t> indices_;
};

/// The corners share some of the mass evenly. The middle has the rest, and stands where it makes up
/// for them. The share is that which gives the body's own moment of inertia.
void weigh(RigidLayout& layout, const Moments& moments, const Xyz& origin) {
    std::vector<Xyz>& places = layout.shape.places;
    const auto count = static_cast<double>(places.size());
    const Xyz centre = moments.first * (1 / moments.measure);
    const double wanted = moments.second / moments.measure - dot(centre, centre);
    Xyz offset;
    double spread = 0;
    for (const Xyz& place : places) {
        offset += (place - origin - centre) * (1 / count);
        spread += dot(place - origin - centre, place - origin - centre) / count;
    }
    double share = 0;
    for (int halvings = 0; halvings < 49; ++halvings) {
        const double more = share + std::ldexp(0.49, -halvings);
        if (more * spread + more * more / (1 - more) * dot(offset, offset) <= wanted) share = more;
    }
    const double mass = moments.measure / (layout.shape.isFlat ? 100 : 1000);
    layout.masses.assign(places.size(), mass * share / count);
    layout.masses.push_back(mass * (1 - share));
    layout.radii.push_back(0);
    places.push_back(origin + centre - offset * (share / (1 - share)));
}

}  // namespace

FormData boxForm(const Xyz& centre, const Xyz& size) {
    requirePlace("centre", centre);
    requirePlace("size", size);
    requirePositive("Form", "the width", size.x);
    requirePositive("Form", "the height", size.y);
    requireNotNegative("Form", "the depth", size.z);
    FormData form = {{{}}, {}, size.z == 0};
    for (int side = form.isFlat ? 0 : -1; side <= (form.isFlat ? 0 : 1); side += 2) {
        for (const auto& [x, y] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
            form.parts[0].points.push_back(centre +
                                           Xyz{x * size.x, y * size.y, side * size.z} * 0.5);
    }
    if (form.isFlat) form.outlines = {form.parts[0].points};
    return form;
}

FormData ballForm(const Xyz& centre, double radius, bool isFlat) {
    requirePlace("centre", centre);
    requirePositive("Form", "radius", radius);
    requireFits<float>("Form", "radius", radius);
    return {{{{centre}, radius}}, {}, isFlat};
}

RigidLayout layOut(const FormData& form) {
    requireBetween("makeRigid", "the number of convex parts",
                   static_cast<double>(form.parts.size()), 1, partLimit);
    RigidLayout layout;
    layout.shape.parts = form.parts;
    layout.shape.isFlat = form.isFlat;
    if (!layout.shape.prepare()) refuse("makeRigid", "a part is too thin to enclose anything");
    Places places(layout);
    for (const std::vector<Xyz>& outline : form.outlines) {
        layout.outlines.emplace_back();
        for (const Xyz& point : outline) layout.outlines.back().push_back(places.add(point));
    }
    const Xyz origin = layout.shape.hulls->front().centre;
    for (const Hull& hull : *layout.shape.hulls) {
        if (hull.isBall()) {
            places.addBall(hull);
        } else {
            places.addFaces(hull);
        }
    }
    weigh(layout, momentsOf(*layout.shape.hulls, origin), origin);
    for (const double mass : layout.masses)
        requireBetween("makeRigid", "a corner's mass", mass, 1e-30, 1e30);
    return layout;
}

}  // namespace traer::detail
