// A model as a soft solid.
#pragma once

#include <utility>
#include <vector>

#include "traer/sketch/builders.hpp"
#include "traer/soft/lattice.hpp"

namespace traer {

namespace detail {

template <class T>
[[nodiscard]] std::vector<BasicVec3<T>> embeddedPlaces(const std::vector<Embedding>& embeddings,
                                                       const BasicShape<T>& shape) {
    std::vector<BasicVec3<T>> places;
    places.reserve(embeddings.size());
    for (const auto& [corners, weights] : embeddings) {
        Vec3 place(0);
        for (std::size_t k = 0; k < 4; ++k)
            place += Vec3(shape.particles.at(corners[k])->position) * weights[k];
        places.emplace_back(place);
    }
    return places;
}

template <class A>
void requireEmbeddings(A& archive, const std::vector<Embedding>& embeddings,
                       std::size_t particles) {
    for (const Embedding& embedding : embeddings) {
        for (const std::uint32_t corner : embedding.corners)
            archive.require(corner < particles, "a vertex goes with the jelly's particles");
    }
}

}  // namespace detail

/// What `makeJelly` made. Its particles are a coarse lattice, and its triangles are the surface of
/// that.
template <class T>
struct BasicJelly : BasicShape<T> {
    /// How each of the model's vertices goes with the lattice.
    std::vector<detail::Embedding> embeddings{};

    /// Where the model's own vertices are now, to draw with its own indices.
    [[nodiscard]] std::vector<BasicVec3<T>> vertices() const {
        return detail::embeddedPlaces(embeddings, *this);
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        BasicShape<T>::describeState(archive);
        archive("embeddings", embeddings);
        detail::requireEmbeddings(archive, embeddings, this->particles.size());
    }
};

/// A jelly in a `ParticleSystem`.
using Jelly = BasicJelly<double>;
/// A jelly in a `ParticleSystemF`.
using JellyF = BasicJelly<float>;

/// Fills a model with a solid that keeps its volume. `vertices` holds GLM vectors, and `indices`
/// has three to a triangle. The model may have holes, and pieces that overlap. Its particles are
/// about `spacing` apart, or at 0 a tenth of its longest side. The box round it may hold at most a
/// million such cubes.
template <class T, class Vertices = std::vector<Vec3>, class Indices = std::vector<int>>
BasicJelly<T> makeJelly(BasicParticleSystem<T>& physics, const Vertices& vertices,
                        const Indices& indices, const Stuff& stuff = Stuff::jelly(),
                        double spacing = 0) {
    detail::Tetrahedra lattice =
        detail::fillModel("makeJelly", detail::placesOf("makeJelly", vertices),
                          detail::trianglesOf("makeJelly", indices, vertices.size()), spacing);
    detail::Builder<T> builder("makeJelly", physics, stuff,
                               static_cast<double>(lattice.points.size()));
    for (const detail::Xyz& point : lattice.points) builder.addParticle(point.as<Vec3>());
    for (const detail::Corners& face : lattice.faces) builder.addTriangleAndEdges(face);
    for (const detail::Cell& cell : lattice.cells) {
        for (std::size_t i = 1; i < 4; ++i) {
            for (std::size_t k = 0; k < i; ++k) builder.edge(cell[k], cell[i]);
        }
    }
    return {builder.finish({detail::Structure::Kind::solid, std::move(lattice.cells)}),
            std::move(lattice.vertices)};
}

}  // namespace traer
