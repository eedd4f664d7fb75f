#ifdef TRAER_GPU

#include "traer/gpu/kernels/dye_state.hpp"

#include <algorithm>

namespace traer::detail::gl {
namespace {

constexpr const char* dyeSource = R"(
const float openCell = 0.0, solidCell = 1.0;
uniform sampler2D dye, kinds;
float kindAt(ivec2 at) { return round(255.0 * texelFetch(kinds, at, 0).x); }
)";

constexpr Pass addDyePass{"add dye", {Format::r32f}, {domainSource, brushSource, dyeSource, R"(
void run(ivec2 at) {
    out0 = texelFetch(dye, at, 0);
    if (kindAt(at) != openCell) return;
    ivec2 range = brushesNear(at);
    for (int i = range.x; i < range.y; ++i) {
        Brush brush = brushAt(i);
        out0.x += brush.value.x * weightAt(brush, vec2(at) + 0.5);
    }
    out0 = clamp(out0, -valueLimit, valueLimit);
}
)"}};

constexpr Pass dyeMeetsDomainPass{
    "clear dye out of walls", {Format::r32f, Format::r8}, {domainSource, dyeSource, R"(
void run(ivec2 at) {
    bool stays = !isSolid(at) && kindAt(at) != solidCell;
    out0 = stays ? texelFetch(dye, at, 0) : vec4(0);
    out1 = vec4(stays ? kindAt(at) : isSolid(at) ? solidCell : openCell) / 255.0;
}
)"}};

}  // namespace

DyeState::DyeState(const Layout& layout, const double* values)
    : gpu_(Gpu::current()),
      domain_(*gpu_, Layout(layout.columns(), layout.rows(), layout.sides), 0),
      brushes_(sizeOf(layout), layout.sides) {
    std::vector<CellKind> kinds(layout.size());
    std::vector<float> narrow(layout.size());
    for (int row = 0; row < layout.rows(); ++row) {
        for (int column = 0; column < layout.columns(); ++column) {
            const std::size_t i = layout.index(column, row);
            kinds[i] = layout.cell(column, row);
            if (values != nullptr) narrow[i] = static_cast<float>(values[i]);
        }
    }
    const Gpu::Scope scope(*gpu_);
    values_ = gpu_->upload(sizeOf(layout), Format::r32f, narrow.data());
    kinds_ = gpu_->upload(sizeOf(layout), Format::r8, kinds.data());
}

void DyeState::add(const Brush& brush) {
    if (brushes_.isFull()) static_cast<void>(values());
    brushes_.add(brush);
}

const Texture& DyeState::values() {
    const Gpu::Scope scope(*gpu_);
    if (brushes_.isEmpty()) return values_;
    const Brushes::Uploaded brushes = brushes_.upload(*gpu_);
    values_ = gpu_->run(addDyePass, values_->size,
                        {{"dye", values_},
                         {"kinds", kinds_},
                         {"brushRanges", brushes.ranges},
                         {"brushList", brushes.list}},
                        domain_.inputs());
    brushes_.clear();
    return values_;
}

void DyeState::meet(const GpuDomain& domain) {
    const Gpu::Scope scope(*gpu_);
    const Outputs met = gpu_->runAll(dyeMeetsDomainPass, domain.cells(),
                                     {{"dye", values()}, {"kinds", kinds_}}, domain.inputs());
    values_ = met[0];
    kinds_ = met[1];
}

double DyeState::sample(const Pair& place) {
    const Gpu::Scope scope(*gpu_);
    return sampleAt(*gpu_, domain_, {values(), false, kinds_}, {place})[0][0];
}

void DyeState::download(Layout& layout, double* into) {
    const Gpu::Scope scope(*gpu_);
    const std::vector<float> all = gpu_->download(values()), kinds = gpu_->download(kinds_);
    std::copy(all.begin(), all.end(), into);
    for (int row = 0; row < layout.rows(); ++row) {
        for (int column = 0; column < layout.columns(); ++column) {
            const float kind = kinds[layout.index(column, row)];
            if (kind != 0) layout.setCell(column, row, static_cast<CellKind>(kind));
        }
    }
}

}  // namespace traer::detail::gl

#endif
