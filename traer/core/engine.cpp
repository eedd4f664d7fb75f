// clang-format off
#include "traer/kernels/exact.hpp"
// clang-format on

#include "traer/core/engine.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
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
    run.startForces(graph.particles.records(), surroundings);
    if (const Records links = graph.springs.registry.records();
        links.size != 0 && !implicitSprings) {
        run.addSprings(links);
    }
    if (const Records links = graph.attractions.registry.records(); links.size != 0) {
        run.addAttractions(links);
    }
}

template <class T>
T Engine<T>::activity() const {
    constexpr auto largest = static_cast<double>(std::numeric_limits<T>::max());
    return static_cast<T>(std::min(largest, std::sqrt(motion.speedSquared)));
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
    pass_.history = {array(0), array(1), array(2), array(3)};
    kernels<T>().save(hold_.particles(), pass_.history);
}

template <class T>
void Passes<T>::move(Move move) {
    pass_.move = move;
    const Motion found = kernels<T>().move(hold_.particles(), pass_);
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
