// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/work_guard.hpp"

#include <algorithm>

namespace traer::detail {

double Work::shareToCalm() const { return done > 0 ? std::min(done / energy, 1.0) : 0; }

double Work::shareGained() const { return std::max(2 * shareToCalm() - 1, 0.0); }

template <class T>
void WorkGuard<T>::measure(const Bodies& bodies, SolverRows<T> rows) {
    shifts_.clear();
    for (const auto& [body, isCrushed] : bodies_) {
        for (std::size_t i = body->begin; i < body->end; ++i)
            shifts_.push_back(Xyz::of(rows.shift + 4 * std::size_t{bodies.rows()[i]}));
    }
}

template <class T>
void WorkGuard<T>::judge(const Bodies& bodies, SolverRows<T> rows) {
    Xyz* shifts = shifts_.data();
    for (const auto& [body, isCrushed] : bodies_) {
        Work work;
        for (std::size_t i = 0; i < body->size(); ++i) {
            const std::size_t at = 4 * std::size_t{bodies.rows()[body->begin + i]};
            shifts[i] = Xyz::of(rows.shift + at) - shifts[i];
            if (rows.base[at + 3] != 0)
                work.add(shifts[i], Xyz::of(rows.shift + at), 1.0 / rows.base[at + 3]);
        }
        const double share = isCrushed ? work.shareToCalm() : work.shareGained();
        for (std::size_t i = 0; i < body->size(); ++i) shifts[i] = shifts[i] * share;
        shifts += body->size();
    }
}

template <class T>
void WorkGuard<T>::restrain(const Bodies& bodies, T* velocity, double rate) const {
    const Xyz* shift = shifts_.data();
    for (const auto& [body, isCrushed] : bodies_) {
        for (std::size_t i = body->begin; i < body->end; ++i) {
            T* const row = velocity + 4 * std::size_t{bodies.rows()[i]};
            (Xyz::of(row) - *shift++ * rate).store(row);
        }
    }
}

template class WorkGuard<float>;
template class WorkGuard<double>;

}  // namespace traer::detail
