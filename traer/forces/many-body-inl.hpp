// The pull of many sources on many targets. Each lane is one target and takes the sources in order,
// so the sums do not depend on the width of a vector.

namespace traer::detail::TRAER_TARGET {

/// The pull so far on `R::count` targets.
template <class R, class T>
struct PullSum {
    using V = decltype(R::loadColumn(nullptr));
    Triple<V> at, sum;

    static TRAER_INLINE Triple<V> load(T* const* columns, std::size_t i) {
        return {R::loadColumn(columns[0] + i), R::loadColumn(columns[1] + i),
                R::loadColumn(columns[2] + i)};
    }
    TRAER_INLINE PullSum(const Pulled<T>& targets, std::size_t i)
        : at(load(targets.position, i)), sum(load(targets.pull, i)) {}

    TRAER_INLINE void add(const PointMass<T>& source, V least) {
        const Triple<V> d = {V(source.position[0]) - at.x, V(source.position[1]) - at.y,
                             V(source.position[2]) - at.z};
        const V squared = dot(d, d);
        const V q = select(squared < least, least, squared);
        // Closer than this, q·√q would underflow. It also covers a body's pull on itself.
        const V touching(T(sizeof(T) == sizeof(float) ? 1e-24 : 1e-200));
        const V s = select(squared < touching, V(0), V(source.mass) / (q * squareRoot(q)));
        sum = {sum.x + d.x * s, sum.y + d.y * s, sum.z + d.z * s};
    }
    TRAER_INLINE void store(const Pulled<T>& targets, std::size_t i) const {
        R::storeColumn(sum.x, targets.pull[0] + i);
        R::storeColumn(sum.y, targets.pull[1] + i);
        R::storeColumn(sum.z, targets.pull[2] + i);
    }
};

template <class T>
void addPulls(const Pulled<T>& targets, const PointMass<T>* sources, std::size_t count,
              T minimumSquared) {
    using R = LinkRows<T>;
    using Sum = PullSum<R, T>;
    constexpr std::size_t tile = 1024;  // Sources that stay in the first cache while targets pass.
    const typename Sum::V least(minimumSquared);
    for (std::size_t first = 0; first < count; first += tile) {
        const std::size_t last = std::min(first + tile, count);
        for (std::size_t i = 0; i < targets.size; i += R::count) {
            Sum sum(targets, i);
            for (std::size_t j = first; j < last; ++j) sum.add(sources[j], least);
            sum.store(targets, i);
        }
    }
}

template <class T>
void bound(const T* first, std::size_t stride, std::size_t count, T* low, T* high) {
    using R = OneRow<T>;
    R least = R::load(first);
    R greatest = least;
    for (std::size_t i = 1; i < count; ++i) {
        const R row =
            R::load(reinterpret_cast<const T*>(reinterpret_cast<const char*>(first) + i * stride));
        least = least.lower(row);
        greatest = greatest.higher(row);
    }
    least.store(low);
    greatest.store(high);
}

}  // namespace traer::detail::TRAER_TARGET
