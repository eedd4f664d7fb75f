// Five-point matrices, and the vector sums of their solver.

namespace traer::detail::TRAER_TARGET {

/// Calls `use(cells, A·x)` along a row. The cells count from the start of the grid.
template <class T, class Use>
TRAER_INLINE void multiplyRow(StencilView matrix, std::size_t row, const T* x, Use use) {
    const std::size_t n = matrix.columns;
    const std::size_t start = row * n;
    // Steps to a neighbour. They are unsigned, so a step back wraps round.
    const std::size_t up = row > 0 ? 0 - n : (matrix.rows - 1) * n;
    const std::size_t down = row + 1 < matrix.rows ? n : 0 - start;
    const auto law = [=](auto here, std::size_t left, std::size_t right) {
        using At = decltype(here);
        const At west{here.first + left}, east{here.first + right};
        const At north{here.first + up}, south{here.first + down};
        use(here, here(matrix.diagonal) * here(x) -
                      ((west(matrix.east) * west(x) + here(matrix.east) * east(x)) +
                       (north(matrix.south) * north(x) + here(matrix.south) * south(x))));
    };
    constexpr std::size_t back = ~std::size_t{0};
    law(OneCell<T>{start}, n - 1, n > 1 ? 1 : 0);
    alongRow<T, true>(start + 1, start + n - 1, [=](auto here) { law(here, back, 1); });
    if (n > 1) law(OneCell<T>{start + n - 1}, back, 1 - n);
}

inline void laplacianRow(const StencilView& matrix, std::size_t row, double mass, const double* x,
                         double* out) {
    multiplyRow(matrix, row, x, [=](auto here, auto product) {
        here.store(here.all(-mass) * here(x) - product, out);
    });
}

inline void residualRow(const StencilView& matrix, std::size_t row, const float* b, const float* x,
                        float* out) {
    multiplyRow(matrix, row, x,
                [=](auto here, auto product) { here.store(here(b) - product, out); });
}

inline void smoothRow(const StencilView& matrix, std::size_t row, float weight, const float* b,
                      const float* x, float* out) {
    const auto step = [weight, diagonal = matrix.diagonal](auto here, auto residual) {
        return here.all(weight) * residual / divisorOf<float>(here(diagonal));
    };
    if (x == nullptr) {
        return alongRow<float, true>(row * matrix.columns, (row + 1) * matrix.columns,
                                     [=](auto here) { here.store(step(here, here(b)), out); });
    }
    multiplyRow(matrix, row, x, [=](auto here, auto product) {
        here.store(here(x) + step(here, here(b) - product), out);
    });
}

inline void widenRow(std::size_t count, double keep, double* out, const float* x) {
    alongRow<double, false>(
        0, count, [=](auto here) { here.store(here.all(keep) * here(out) + here(x), out); });
}

inline void narrowRow(std::size_t count, float* out, double scale, const double* x) {
    for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<float>(scale * x[i]);
}

inline void mixRow(std::size_t count, double keep, double* out, double scale, const double* x,
                   const double* y) {
    alongRow<double, false>(0, count, [=](auto here) {
        const auto added = y != nullptr ? here(x) - here(y) : here(x);
        here.store(here.all(keep) * here(out) + here.all(scale) * added, out);
    });
}

/// Cell i goes to partial sum i mod 16 whatever the vectors' width, so that all round alike.
template <class Y>
double dotRow(std::size_t count, const double* x, const Y* y) {
    constexpr std::size_t parts = 16;
    constexpr std::size_t width = LinkRows<double>::count;
    double sums[parts] = {};
    std::size_t i = 0;
    for (; i + parts <= count; i += parts) {
        TRAER_EACH(part, parts / width) {
            const ManyCells<double> here{part * width};
            here.store(here(sums) + here(x + i) * here(y + i), sums);
        }
    }
    for (; i < count; ++i) sums[i % parts] += x[i] * y[i];
    for (std::size_t half = parts / 2; half > 0; half /= 2) {
        for (std::size_t part = 0; part < half; ++part) sums[part] += sums[part + half];
    }
    return sums[0];
}

}  // namespace traer::detail::TRAER_TARGET
