#include "traer/core/link_layout.hpp"

#include <utility>

namespace traer::detail {
namespace {

/// Links take colours 1 to 64. Those of a hub with more than that share this one, and run in turn.
constexpr std::size_t crowdedColour = 65;

std::uint8_t firstFreeColour(std::uint64_t taken) {
    std::uint8_t colour = 1;
    for (; (taken & 1U) != 0; taken >>= 1U) ++colour;
    return colour;
}

}  // namespace

template <class T>
void LinkLayout<T>::colourNewLinks(const Graph& graph) {
    usedColours_.assign(graph.particles.idLimit(), 0);
    const auto visit = [this](Records list, bool fresh) {
        for (const Record* const record : list) {
            const LinkData<T>& link = linkData<T>(record);
            if ((link.colour == 0) != fresh) continue;
            std::uint64_t& atA = usedColours_[Pool::idOf(link.ends.a)];
            std::uint64_t& atB = usedColours_[Pool::idOf(link.ends.b)];
            if (fresh) link.colour = firstFreeColour(atA | atB);
            if (link.colour == crowdedColour) continue;
            atA |= std::uint64_t{1} << (link.colour - 1U);
            atB |= std::uint64_t{1} << (link.colour - 1U);
        }
    };
    for (const bool fresh : {false, true}) {
        visit(graph.springs.registry.records(), fresh);
        visit(graph.constraints.registry.records(), fresh);
    }
}

template <class T>
void LinkLayout<T>::countColours(Records springs, Records constraints) {
    nextInColour_.assign(crowdedColour + 1, 0);
    for (const Records list : {springs, constraints}) {
        for (const Record* const record : list) ++nextInColour_[linkData<T>(record).colour];
    }
}

template <class T>
std::uint32_t LinkLayout<T>::rowOf(Record* particle, std::size_t particles) {
    std::size_t row = particle->slot;
    if (row >= particles) {
        row = particles + anchors.size();
        anchors.push_back(particle);
        degree.push_back(0);
    }
    ++degree[row];
    return static_cast<std::uint32_t>(4 * row);
}

template <class T>
void LinkLayout<T>::update(const Graph& graph, std::size_t particles, bool withSprings) {
    const decltype(key_) key = {graph.particles.version(), graph.springs.registry.version(),
                                graph.constraints.registry.version(), particles,
                                withSprings ? 1U : 2U};
    if (key == key_) return;
    key_ = {};

    const Records springs = withSprings ? graph.springs.registry.records() : Records{};
    const Records constraints = graph.constraints.registry.records();
    countColours(springs, constraints);
    if (nextInColour_[0] != 0) {
        colourNewLinks(graph);
        countColours(springs, constraints);
    }
    batches.clear();
    std::size_t total = 0;
    for (std::size_t colour = 1; colour <= crowdedColour; ++colour) {
        const std::size_t size = std::exchange(nextInColour_[colour], total);
        if (size != 0) batches.push_back({total, total + size, colour != crowdedColour});
        total += size;
    }

    links.resize(total);
    isSpring.resize(total);
    a.resize(total);
    b.resize(total);
    anchors.clear();
    degree.assign(particles, 0);
    for (const bool spring : {true, false}) {
        for (const Record* const record : spring ? springs : constraints) {
            const std::size_t i = nextInColour_[linkData<T>(record).colour]++;
            links[i] = record;
            isSpring[i] = spring ? 1 : 0;
            a[i] = rowOf(linkEnds(record).a, particles);
            b[i] = rowOf(linkEnds(record).b, particles);
        }
    }
    key_ = key;
}

template class LinkLayout<float>;
template class LinkLayout<double>;

}  // namespace traer::detail
