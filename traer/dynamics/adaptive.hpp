// The numbers of Dormand and Prince's 4(5) pair, and the choice of step that goes with them.
#pragma once

#include <cstddef>

namespace traer::detail {

struct DormandPrinceTable {
    /// The last stage is at the result, so it is also the first of the next step.
    static constexpr std::size_t stages = 7;
    static constexpr double when[stages] = {0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};
    static constexpr double weights[stages][stages - 1] = {
        {},
        {1.0 / 5},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}};
    /// The fifth-order weights less the fourth-order ones.
    static constexpr double error[stages] = {
        71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
};

/// Cuts an interval from 0 to 1 into steps whose errors are within tolerance.
///
/// Each interval is first tried whole. Carrying a step length over would save a try or two, but a
/// replay would then depend on more than the state.
class StepControl {
public:
    explicit StepControl(int tryLimit) : tryLimit_(tryLimit) {}

    [[nodiscard]] bool done() const { return start_ >= 1; }
    /// Where the step to try begins, and its length.
    [[nodiscard]] double start() const { return start_; }
    [[nodiscard]] double length() const { return length_; }
    [[nodiscard]] int accepted() const { return accepted_; }
    [[nodiscard]] int rejected() const { return rejected_; }

    /// Takes a try's error over its tolerance, and says whether the try stands. Throws
    /// `std::runtime_error` if the step shrinks to nothing, or the tries run out.
    [[nodiscard]] bool judge(double error);

private:
    double start_ = 0, length_ = 1;
    int accepted_ = 0, rejected_ = 0, tryLimit_;
};

/// The greater of two errors, or a NaN if either is one.
[[nodiscard]] double worse(double a, double b);

}  // namespace traer::detail
