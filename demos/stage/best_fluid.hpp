// The finest fluid that this machine can keep up with: on its GPU, or else on its CPU.
#pragma once

#include <chrono>
#include <cstdlib>
#include <string>
#include <variant>
#include <vector>

#include <traer/fields.hpp>
#ifdef TRAER_GPU
#include <traer/gpu.hpp>
#endif

#include "demos/stage/canvas.hpp"

namespace demo {

/// A closed box of fluid over a stage. It is a value, so the timeline can keep it.
class BestFluid {
public:
    /// `prepare` takes either kind of fluid.
    template <class Prepare>
    BestFluid(Point stage, int dyes, Prepare prepare)
        : fluid_(traer::Fluid(boxOf(stage, cpuColumns), dyes)) {
        prepare(std::get<traer::Fluid>(fluid_));
        spare_ = std::make_shared<const traer::Fluid>(std::get<traer::Fluid>(fluid_));
#ifdef TRAER_GPU
        try {
            static const int columns = affordableColumns(stage, dyes);
            const std::string device = traer::gpu::currentDevice().name;
            if (columns == 0) {
                useCpu(device + " is too slow");
                return;
            }
            traer::gpu::Fluid fine(boxOf(stage, columns), dyes);
            prepare(fine);
            about_ = cellsOf(fine.domain) + " on " + device;
            fluid_ = fine;
        } catch (const traer::gpu::Error& error) {
            useCpu(error.what());
        }
#else
        useCpu("it was built without libepoxy");
#endif
    }

    /// Calls `use(fluid)`. If the GPU fails, it starts again on the CPU.
    template <class Use>
    void change(Use use) {
#ifdef TRAER_GPU
        try {
            std::visit(use, fluid_);
        } catch (const traer::gpu::Error& error) {
            useCpu(error.what());
        }
#else
        std::visit(use, fluid_);
#endif
    }

    /// Its size, and what it runs on.
    [[nodiscard]] const std::string& about() const { return about_; }
    /// Null if it is on the GPU.
    [[nodiscard]] const traer::Fluid* onCpu() const { return std::get_if<traer::Fluid>(&fluid_); }
    /// A copy that is on the CPU.
    [[nodiscard]] traer::Fluid toCpu() const {
#ifdef TRAER_GPU
        if (const auto* const fine = std::get_if<traer::gpu::Fluid>(&fluid_)) return fine->toCpu();
#endif
        return *onCpu();
    }
    /// Empty if it is on the CPU.
    [[nodiscard]] std::vector<unsigned> dyeTextures() const {
        std::vector<unsigned> names;
#ifdef TRAER_GPU
        if (const auto* const fine = std::get_if<traer::gpu::Fluid>(&fluid_)) {
            for (const traer::gpu::Dye& dye : fine->dyes) names.push_back(dye.texture());
        }
#endif
        return names;
    }

private:
    static constexpr int cpuColumns = 240;

    static traer::Domain boxOf(Point stage, int columns) {
        const double cell = static_cast<double>(stage.x) / columns;
        return {columns, static_cast<int>(std::lround(stage.y / cell)), cell};
    }
    static std::string cellsOf(const traer::Domain& box) {
        return std::to_string(box.columns()) + " x " + std::to_string(box.rows()) + " cells";
    }
    void useCpu(const std::string& why) {
        fluid_ = *spare_;
        about_ = cellsOf(spare_->domain) + " on the CPU: " + why.substr(0, why.find(". "));
    }

#ifdef TRAER_GPU
    /// The most columns at which a step takes under half a frame, or 0 if the CPU would do as well.
    static int affordableColumns(Point stage, int dyes) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets the environment.
        if (const char* const wanted = std::getenv("TRAER_GPU_COLUMNS")) {
            const long columns = std::strtol(wanted, nullptr, 10);
            traer::gpu::allowSoftware();  // Whoever names the grid wants it on any device.
            if (columns >= 16 && columns <= 4000) return static_cast<int>(columns);
            throw std::runtime_error(
                std::string("TRAER_GPU_COLUMNS must be from 16 to 4000, not '") + wanted + "'");
        }
        int best = 0;
        for (const int columns : {cpuColumns, 360, 480, 720, 960, 1440}) {
            traer::gpu::Fluid trial(boxOf(stage, columns), dyes);
            trial.tolerance = 1e-3;
            auto quickest = std::chrono::steady_clock::duration::max();
            for (int i = 0; i < 4; ++i) {  // The first pays for compiling.
                const auto start = std::chrono::steady_clock::now();
                trial.stir(stage / 2.0F, 40, {300 * (i % 2), 300});
                trial.advance(1.0 / 60);
                traer::gpu::finish();
                quickest = std::min(quickest, std::chrono::steady_clock::now() - start);
            }
            if (quickest > std::chrono::milliseconds(8)) break;
            best = columns;
        }
        return best;
    }

    std::variant<traer::Fluid, traer::gpu::Fluid> fluid_;
#else
    std::variant<traer::Fluid> fluid_;
#endif
    std::shared_ptr<const traer::Fluid> spare_;
    std::string about_;
};

}  // namespace demo
