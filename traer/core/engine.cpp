// clang-format off
#include "traer/kernels/exact.hpp"
// clang-format on

#include "traer/core/engine.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace traer::detail {
namespace {

template <class T>
std::vector<T>& numbersOf(Scratch& scratch) {
    if constexpr (std::is_same_v<T, float>) {
        return scratch.floats;
    } else {
        return scratch.doubles;
    }
}

}  // namespace

template <class T>
void Engine<T>::applyBuiltInForces(Surroundings<T> surroundings) {
    const Graph::Hold hold(graph);
    graph.compactForces();
    const Kernels<T>& table = kernels<T>();
    const ForceKernels<T>& run = rules == Rules::native ? table.native : table.classic;
    if (implicitSprings) surroundings.drag = 0;
    const auto evaluate = [&](Records particles, const LinkShare& springs,
                              const LinkShare& attractions) {
        run.startForces(particles, surroundings);
        if (springs.links.size != 0 && !implicitSprings) run.addSprings(springs);
        if (attractions.links.size != 0) run.addAttractions(attractions);
    };

    const Records particles = graph.particles.records();
    const Records springs = graph.springs.registry.records();
    const Records attractions = graph.attractions.registry.records();
    const std::size_t tasks = threads.tasksFor(
        particles.size / 4 + (implicitSprings ? 0 : springs.size) + attractions.size);
    if (tasks == 1 || !shares.prepare(graph, tasks, threads.leastWork == 0)) {
        return evaluate(particles, {springs}, {attractions});
    }
    threads.run(tasks, [&](std::size_t task) {
        const auto& [owned, ownSprings, ownAttractions] = shares.share(graph, task);
        evaluate(particles.slice(owned.begin, std::min<std::uint64_t>(owned.end, particles.size)),
                 ownSprings.view(), ownAttractions.view());
    });
}

template <class T>
T Engine<T>::activity() const {
    constexpr auto largest = static_cast<double>(std::numeric_limits<T>::max());
    return static_cast<T>(std::min(largest, std::sqrt(motion.speedSquared)));
}

template <class T>
void Engine<T>::requireBetweenSteps(const char* call) const {
    if (!stepping && !applyingForces) return;
    throw std::logic_error(std::string("traer: a force, rule or stepper cannot call ") + call);
}

template <class T>
T quotient(T top, T bottom) {
    return top / bottom;
}

template <class T>
T distanceBetween(Record* a, Record* b) {
    const T* const from = particleData<T>(a).position;
    const T* const to = particleData<T>(b).position;
    const T x = from[0] - to[0], y = from[1] - to[1], z = from[2] - to[2];
    return std::sqrt((x * x + y * y) + z * z);
}

template <class T>
Passes<T>::Passes(Engine<T>& engine, T h)
    // A user's stepper may call a built-in one with a step of its own.
    : engine_(engine), hold_(engine.graph), pass_{{}, h, h == engine.h ? engine.t : 1 / h, {}} {}

template <class T>
Passes<T>::~Passes() {
    if (pass_.history.position != nullptr) kernels<T>().restore(hold_.particles(), pass_.history);
}

template <class T>
void Passes<T>::startHistory(Scratch& scratch, std::size_t arrays) {
    const std::size_t length = 4 * hold_.particles().size;
    if (length == 0) return;
    std::vector<T>& numbers = numbersOf<T>(scratch);
    if (numbers.size() < arrays * length) numbers.resize(arrays * length);
    const auto array = [&](std::size_t i) { return i < arrays ? &numbers[i * length] : nullptr; };
    engine_.threads.split(hold_.particles().size, 1, [&](std::size_t begin, std::size_t end) {
        kernels<T>().save(hold_.particles().slice(begin, end),
                          {array(0) + 4 * begin, array(1) + 4 * begin});
    });
    pass_.history = {array(0), array(1), array(2), array(3)};
}

template <class T>
void Passes<T>::move(Move move) {
    pass_.move = move;
    const Records particles = hold_.particles();
    const Kernels<T>& run = kernels<T>();
    Motion found;
    if (particles.size <= chunkSize) {
        found = run.move(particles, 0, pass_);
    } else {
        std::vector<Motion>& chunks = engine_.chunks;
        chunks.resize((particles.size + chunkSize - 1) / chunkSize);
        engine_.threads.split(chunks.size(), chunkSize, [&](std::size_t begin, std::size_t end) {
            // Backwards: the forces ended on the last particles, and start again on the first.
            for (std::size_t i = end; i-- > begin;)
                chunks[i] = run.move(particles, i * chunkSize, pass_);
        });
        for (const Motion& chunk : chunks) {
            if (found.held == 0) found.firstHeld = chunk.firstHeld;
            found.held += chunk.held;
            found.speedSquared += chunk.speedSquared;
        }
    }
    if (found.held > engine_.motion.held) engine_.motion = found;
    engine_.motion.speedSquared = found.speedSquared;
}

template <class T>
void Passes<T>::finish(Move move) {
    this->move(move);
    finish();
}

void NotReentrant::refuseReentry(const char* message) { throw std::logic_error(message); }

template struct Engine<float>;
template struct Engine<double>;
template class Passes<float>;
template class Passes<double>;
template float distanceBetween(Record*, Record*);
template double distanceBetween(Record*, Record*);
template float quotient(float, float);
template double quotient(double, double);

}  // namespace traer::detail
