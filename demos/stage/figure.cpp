#include "demos/stage/figure.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/constants.hpp>

namespace demo {
namespace {

using glm::vec3;

const Color skinColor = rgb(0xe9b592), hairColor = rgb(0x5a2f26);

/// A slice through a part of the body, and the colour from there to the next.
struct Slice {
    vec3 centre;
    float width, depth;  // Halves.
    Color color = skinColor;
};

/// Skins parts of a body, each as a smooth tube through its slices.
struct Loft {
    const Stance& stance;
    std::uint32_t around, between;
    Skin skin{};

    /// `across` is the way that the widths go.
    void add(const std::vector<Slice>& slices, vec3 across) {
        const std::size_t last = (slices.size() - 1) * between;
        for (std::size_t ring = 0; ring <= last; ++ring) {
            const float t = static_cast<float>(ring) / static_cast<float>(between);
            const Slice here = sliceAt(slices, t);
            const vec3 along =
                glm::normalize(sliceAt(slices, t + 0.2F).centre - sliceAt(slices, t - 0.2F).centre);
            const vec3 front = glm::normalize(glm::cross(across, along)),
                       side = glm::cross(along, front);
            const auto first = static_cast<std::uint32_t>(skin.vertices.size());
            for (std::uint32_t i = 0; i < around; ++i) {
                const float angle =
                    glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(around);
                skin.vertices.push_back(stance.inScene(here.centre +
                                                       side * (here.width * std::cos(angle)) +
                                                       front * (here.depth * std::sin(angle))));
                if (ring == last) continue;
                const std::uint32_t a = first + i, b = first + (i + 1) % around;
                skin.indices.insert(skin.indices.end(),
                                    {a, b, b + around, a, b + around, a + around});
                skin.colors.insert(skin.colors.end(), 2, here.color);
            }
        }
    }

    /// On a Catmull–Rom spline.
    static Slice sliceAt(const std::vector<Slice>& slices, float t) {
        const auto last = static_cast<float>(slices.size() - 1);
        const float whole = std::floor(t), s = t - whole, r = 1 - s;
        const auto at = [&](float i) -> const Slice& {
            return slices[static_cast<std::size_t>(std::clamp(whole + i, 0.0F, last))];
        };
        const auto blend = [&](auto part) {
            return at(-1).*part * (-s * r * r / 2) + at(0).*part * (1 + s * s * (1.5F * s - 2.5F)) +
                   at(1).*part * (1 + r * r * (1.5F * r - 2.5F)) + at(2).*part * (-r * s * s / 2);
        };
        return {blend(&Slice::centre), blend(&Slice::width), blend(&Slice::depth), at(0).color};
    }
};

/// Two bones of one length, which reach as far towards a place as they can.
struct Bones {
    vec3 root, joint, end, hinge;

    Bones(vec3 from, vec3 to, float length, vec3 bendsTo) : root(from) {
        const vec3 way = glm::normalize(to - from);
        const float half = std::min(glm::distance(from, to) / 2, 0.998F * length);
        hinge = glm::normalize(glm::cross(way, bendsTo));
        joint =
            from + way * half + glm::cross(hinge, way) * std::sqrt(length * length - half * half);
        end = from + way * (2 * half);
    }
    [[nodiscard]] vec3 upper(float share) const { return glm::mix(root, joint, share); }
    [[nodiscard]] vec3 lower(float share) const { return glm::mix(joint, end, share); }
};

/// A place given from the hips. Above the waist, the spine bends ever more.
vec3 onSpine(const Stance& stance, vec3 place) {
    const float above = std::max(place.y - waistHeight, 0.0F), angle = stance.lean * above / 40;
    return stance.hips + vec3(place.x * std::cos(angle) + above * std::sin(angle),
                              place.y - above + above * std::cos(angle) - place.x * std::sin(angle),
                              place.z);
}

void addUpright(Loft& loft, std::vector<Slice> slices) {
    for (Slice& slice : slices) slice.centre = onSpine(loft.stance, slice.centre);
    loft.add(slices, {1, 0, 0});
}

void addTrunk(Loft& loft, Color bodice) {
    addUpright(loft, {{{0, -7, 0}, 1, 1, bodice},
                      {{0, -2, -0.5}, 13, 8.5, bodice},
                      {{0, 6, -0.5}, 13, 9, bodice},
                      {{0, waistHeight, 0}, waistWidth, waistDepth, bodice},
                      {{0, 24, 0.6}, 11.3F, 8.3F, bodice},
                      {{0, 33, 1.6}, 13.2F, 10.2F, bodice},
                      {{0, 38.5, 0.8}, 13.6F, 8.6F},
                      {{0, 45, -0.4}, 15, 5.8F},
                      {{0, 49.5, -0.6}, 5.6F, 4.4F},
                      {{0, 53.5, -0.2}, 3.7F, 3.8F},
                      {{0, 59, 0.6}, 3.6F, 3.8F}});
}

/// The slices go from the chin to a bun, so that one of them is the hairline.
void addHead(Loft& loft) {
    addUpright(loft, {{{0, 56.4, 6.6}, 0.2F, 0.2F},
                      {{0, 57.6, 5.7}, 3.4F, 3.6F},
                      {{0, 61.4, 3.1}, 6.2F, 7.3F},
                      {{0, 65.8, 0.2}, 7.6F, 9.4F, hairColor},
                      {{0, 69.8, -2.5}, 7, 8.2F, hairColor},
                      {{0, 72.8, -4.6}, 3.6F, 3.8F, palette::cream},
                      {{0, 73.8, -5.3}, 3.6F, 3.6F, hairColor},
                      {{0, 76.4, -7}, 4.4F, 4.4F, hairColor},
                      {{0, 79, -8.8}, 2.6F, 2.6F, hairColor},
                      {{0, 79.6, -9.2}, 0.1F, 0.1F}});
}

void addLeg(Loft& loft, std::size_t which) {
    const float side = which == 0 ? -1 : 1;
    const vec3 hip = loft.stance.hips + vec3(6.5F * side, 0, 0), ankle = loft.stance.ankles[which];
    const vec3 forwards = glm::cross(ankle - hip, glm::normalize(vec3(1, 0, -0.35F * side)));
    const Bones leg(hip, ankle, 43, forwards);
    const vec3 shin = glm::normalize(leg.end - leg.joint),
               level = glm::normalize(vec3(0.35F * side, 0, 1));
    // The toes stay on the floor until the foot is in line with the shin.
    const float drop = std::clamp((leg.end.y - 1.5F) / 18, 0.0F, 0.95F);
    const vec3 foot = glm::normalize(glm::mix(level * std::sqrt(1 - drop * drop) - vec3(0, drop, 0),
                                              shin + 0.2F * glm::cross(leg.hinge, shin),
                                              glm::smoothstep(18.0F, 32.0F, leg.end.y)));
    loft.add({{leg.upper(-0.1F), 1, 1},
              {leg.upper(0.08F), 6.8F, 7.2F},
              {leg.upper(0.45F), 6.4F, 6.8F},
              {leg.upper(0.88F), 4.4F, 4.7F},
              {leg.lower(0.08F), 4, 4.3F},
              {leg.lower(0.33F), 4.5F, 4.9F},
              {leg.lower(0.72F), 2.8F, 3},
              {leg.lower(0.96F), 2.3F, 2.8F},
              {leg.end + foot * 6.0F, 2.9F, 3.1F, palette::cream},
              {leg.end + foot * 14.0F, 2.9F, 1.9F, palette::cream},
              {leg.end + foot * 18.0F, 0.8F, 0.6F}},
             leg.hinge);
}

void addArm(Loft& loft, std::size_t which) {
    const float side = which == 0 ? -1 : 1;
    const Stance& stance = loft.stance;
    const Bones arm(onSpine(stance, {14 * side, 43.5, -0.4}), onSpine(stance, stance.wrists[which]),
                    26, {side, -0.5, -0.7});
    // The hand carries on the arm's curve.
    const vec3 hand = glm::normalize(arm.end - arm.joint + 0.5F * (arm.end - arm.upper(1.9F)));
    loft.add({{arm.upper(-0.14F), 1, 1},
              {arm.upper(0.04F), 3.9F, 3.9F},
              {arm.upper(0.45F), 3.4F, 3.5F},
              {arm.upper(0.9F), 2.7F, 2.8F},
              {arm.lower(0.22F), 2.9F, 2.9F},
              {arm.lower(0.95F), 1.8F, 1.6F},
              {arm.end + hand * 6.5F, 3.1F, 1.3F},
              {arm.end + hand * 12.0F, 2.2F, 0.8F},
              {arm.end + hand * 15.5F, 0.4F, 0.3F}},
             arm.hinge);
}

}  // namespace

glm::vec3 Stance::inScene(glm::vec3 place) const {
    const float c = std::cos(turn), s = std::sin(turn);
    return spot + vec3(c * place.x - s * place.z, -place.y, -s * place.x - c * place.z);
}

Skin wholeFigure(const Stance& stance, Color bodice) {
    Loft loft{stance, 14, 3};
    addTrunk(loft, bodice);
    addHead(loft);
    for (const std::size_t side : {0U, 1U}) {
        addLeg(loft, side);
        addArm(loft, side);
    }
    Skin& skin = loft.skin;
    skin.normals.assign(skin.vertices.size(), vec3(0));
    for (std::size_t i = 0; i < skin.indices.size(); ++i) {
        const auto corner = [&](std::size_t k) {
            return skin.vertices[skin.indices[i / 3 * 3 + k]];
        };
        skin.normals[skin.indices[i]] += glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    }
    for (vec3& normal : skin.normals) normal /= std::max(glm::length(normal), 1e-9F);
    return std::move(skin);
}

Skin roughFigure(const Stance& stance) {
    Loft loft{stance, 8, 1};
    addTrunk(loft, skinColor);
    for (const std::size_t side : {0U, 1U}) addLeg(loft, side);
    return std::move(loft.skin);
}

}  // namespace demo
