// Heat, waves and Poisson's equation against closed forms, and the solver under them.

#include <numeric>

#include <traer/fields.hpp>

#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"

using support::about;
using support::contains;
using support::errorOf;
using support::pi;
using traer::Boundary;
using traer::Vec2;

namespace {

template <class Exact>
double worstError(const traer::Grid<double>& grid, Exact exact) {
    double worst = 0;
    grid.forEach([&](int column, int row) {
        worst = std::max(worst, std::abs(grid(column, row) - exact(grid.centre(column, row))));
    });
    return worst;
}

/// A mode of the unit square, with its sides and its eigenvalue.
struct Mode {
    traer::Sides sides;
    double (*shape)(Vec2);
    double eigenvalue;
};

const Mode modes[] = {
    {Boundary::fixed(0), [](Vec2 p) { return std::sin(pi * p.x) * std::sin(2 * pi * p.y); },
     5 * pi* pi},
    {Boundary::closed(), [](Vec2 p) { return std::cos(2 * pi * p.x) * std::cos(pi * p.y); },
     5 * pi* pi},
    {{Boundary::periodic(), Boundary::periodic(), Boundary::fixed(0), Boundary::closed()},
     [](Vec2 p) { return std::sin(2 * pi * p.x + 1) * std::sin(pi * p.y / 2); },
     4.25 * pi* pi}};

template <class ErrorOf>
void checkSecondOrder(ErrorOf errorAt) {
    for (const Mode& mode : modes) {
        const auto error = [&](int n) {
            return errorAt(mode, traer::Domain(n, n, 1.0 / n, mode.sides), n);
        };
        CHECK(std::log2(error(24) / error(48)) == about(2, 0.025));
    }
}

/// A domain of any size with walls scattered in it.
traer::Domain maze(support::Random& random, traer::Sides sides) {
    traer::Domain domain(1 + static_cast<int>(random.below(70)),
                         1 + static_cast<int>(random.below(50)), 1, sides);
    const auto place = [&] { return traer::Vec3(random.between(0, 70), random.between(0, 50), 0); };
    for (std::size_t walls = random.below(7); walls > 0; --walls)
        domain.block(traer::Capsule{place(), place(), random.between(0.5, 2)});
    return domain;
}

}  // namespace

TEST_CASE("Poisson's equation converges at second order") {
    checkSecondOrder([](const Mode& mode, const traer::Domain& domain, int /*n*/) {
        traer::Poisson field(domain);
        field.source.fill([&](Vec2 p) { return -mode.eigenvalue * mode.shape(p); });
        CHECK(field.solve().converged);
        return worstError(field.potential, mode.shape);
    });
}

TEST_CASE("heat converges at second order by both methods") {
    for (const auto method : {traer::HeatMethod::crankNicolson, traer::HeatMethod::forwardEuler}) {
        checkSecondOrder([&](const Mode& mode, const traer::Domain& domain, int n) {
            traer::Heat plate(domain, 0.1, method);
            plate.temperature.fill(mode.shape);
            const int steps = method == traer::HeatMethod::forwardEuler ? n * n / 8 : n / 8;
            for (int i = 0; i < steps; ++i) plate.advance(0.3 / steps);
            return worstError(plate.temperature, [&](Vec2 p) {
                return mode.shape(p) * std::exp(-0.03 * mode.eigenvalue);
            });
        });
    }
}

TEST_CASE("waves converge at second order, with damping too") {
    for (const double damping : {0.0, 3.0}) {
        checkSecondOrder([&](const Mode& mode, const traer::Domain& domain, int n) {
            traer::Wave sheet(domain, 2);
            sheet.damping = damping;
            sheet.height.fill(mode.shape);
            for (int i = 0; i < 2 * n; ++i) sheet.advance(0.3 / n);
            const double omega = std::sqrt(4 * mode.eigenvalue - damping * damping / 4);
            const double swing =
                std::exp(-0.3 * damping) *
                (std::cos(0.6 * omega) + damping / (2 * omega) * std::sin(0.6 * omega));
            return worstError(sheet.height, [&](Vec2 p) { return mode.shape(p) * swing; });
        });
    }
}

TEST_CASE(
    "a pulse comes back upright from a wall, inverted from a fixed side, and not from an open "
    "one") {
    const auto echo = [](Boundary side, bool obstacle = false) {
        traer::Wave line({obstacle ? 250 : 200, 1, 0.01, {Boundary::open(), side, {}, {}}}, 1);
        line.height.block([](Vec2 p) { return p.x > 2; });
        line.height.fill([](Vec2 p) { return 2 * std::exp(-60 * (p.x - 1) * (p.x - 1)); });
        for (int i = 0; i < 400; ++i) line.advance(0.005);
        return line.height.sample({1, 0});
    };
    CHECK(echo(Boundary::closed()) == about(1, 0.01));
    CHECK(echo(Boundary::open(), true) == about(1, 0.01));
    CHECK(echo(Boundary::fixed(0)) == about(-1, 0.01));
    CHECK(std::abs(echo(Boundary::open())) < 0.01);
}

TEST_CASE("explicit steps are stable at their limit, and refused past it with the limit") {
    support::Random random(2);
    const traer::Domain domain(20, 16, 0.5,
                               {Boundary::fixed(0), Boundary::open(), Boundary::open(), {}});
    traer::Wave sheet(domain, 5);
    traer::Heat plate({20, 16, 0.5, Boundary::fixed(0)}, 2, traer::HeatMethod::forwardEuler);
    for (auto* grid : {&sheet.height, &plate.temperature})
        grid->fill([&](Vec2) { return random.between(-1, 1); });
    for (int i = 0; i < 3000; ++i) {
        sheet.advance(sheet.stableStep());
        plate.advance(plate.stableStep());
    }
    CHECK(worstError(sheet.height, [](Vec2) { return 0; }) < 1);
    CHECK(worstError(plate.temperature, [](Vec2) { return 0; }) < 1);

    const double before = sheet.height(3, 3);
    CHECK(contains(errorOf([&] { sheet.advance(0.071); }), "stable only up to 0.0707107"));
    CHECK(contains(errorOf([&] { plate.advance(0.032); }), "stable only up to 0.03125"));
    sheet.velocity(4, 2) = support::nan;
    CHECK(contains(errorOf([&] { sheet.advance(0.01); }), "nan in cell (4, 2)"));
    CHECK(sheet.height(3, 3) == before);
    sheet.velocity = traer::Grid<double>(3, 3);
    CHECK(contains(errorOf([&] { sheet.advance(0.01); }), "must be 20 by 16 cells"));
    CHECK(contains(errorOf([&] { traer::Heat(domain, 1); }), "open sides"));
    CHECK(contains(errorOf([&] { traer::Wave(domain, 0); }), "waveSpeed"));
}

TEST_CASE("heat is kept between insulated walls, on each side of a barrier, at any tolerance") {
    support::Random random(3);
    for (int turn = 0; turn < 30; ++turn) {
        traer::Heat plate(
            maze(random, Boundary::closed()), 1,
            turn % 3 == 0 ? traer::HeatMethod::forwardEuler : traer::HeatMethod::crankNicolson);
        plate.tolerance = 0.01;
        plate.temperature.block([](Vec2 p) { return p.x == 20.5; });
        plate.temperature.fill([&](Vec2 p) { return p.x < 20 ? random.between(0, 9) : 0; });
        const auto total = [&] {
            return std::accumulate(plate.temperature.begin(), plate.temperature.end(), 1.0);
        };
        const double start = total();
        for (int i = 0; i < 10; ++i)
            plate.advance(std::min(plate.stableStep(), random.between(0, 30)));
        CHECK(total() == about(start, 1e-13));
    }
}

TEST_CASE("fixed sides and held cells give their steady states") {
    traer::Heat rod({20, 3, 0.05, {Boundary::fixed(10), Boundary::fixed(30), {}, {}}}, 1);
    for (int i = 0; i < 400; ++i) rod.advance(0.01);
    CHECK(worstError(rod.temperature, [](Vec2 p) { return 10 + 20 * p.x; }) < 1e-9);
    const auto before = support::allocationCount();
    rod.advance(0.01);
    CHECK(support::allocationCount() == before);

    traer::Poisson cable({201, 201, 0.01});  // Between two cylinders the potential goes as log r.
    cable.potential.hold(traer::Sphere{{1, 1, 0}, 0.25}, 1);
    cable.potential.hold([](Vec2 p) { return glm::distance(p, {1, 1}) > 1; }, 0);
    cable.solve();
    CHECK(cable.potential.sample({1.3, 1.4}) == about(0.5, 0.02));
    CHECK(cable.potential.gradient({1.5, 1}).x == about(-2 / std::log(4), 0.02));
}

TEST_CASE("the solver meets its tolerance in any maze, by a residual worked out here") {
    support::Random random(4);
    for (int turn = 0; turn < 60; ++turn) {
        const Boundary across = turn % 2 == 0 ? Boundary::periodic() : Boundary::closed();
        traer::Poisson field(maze(random, {across, across, {}, {}}));
        const traer::Grid<double>& x = field.potential;
        traer::Grid<double> wanted(static_cast<const traer::Domain&>(x));
        wanted.fill([&](Vec2) { return random.between(-1, 1); });
        const auto laplacian = [&](const traer::Grid<double>& of, int column, int row) {
            double sum = 0;
            for (glm::ivec2 to : {glm::ivec2(column - 1, row),
                                  {column + 1, row},
                                  {column, row - 1},
                                  {column, row + 1}}) {
                if (turn % 2 == 0) to.x = (to.x + x.columns()) % x.columns();
                if (to.x >= 0 && to.y >= 0 && to.x < x.columns() && to.y < x.rows() &&
                    x.cell(to.x, to.y) == traer::CellKind::open)
                    sum += of(to.x, to.y) - of(column, row);
            }
            return x.cell(column, row) == traer::CellKind::open ? sum : 0;
        };
        x.forEach([&](int column, int row) {
            field.source(column, row) = laplacian(wanted, column, row);
        });
        CHECK(field.solve().iterations < 40);
        double worst = 0;
        x.forEach([&](int column, int row) {
            worst =
                std::max(worst, std::abs(laplacian(x, column, row) - field.source(column, row)));
        });
        CHECK(worst < 1e-5);
    }
}

TEST_CASE("the solver's iterations hardly grow with the grid, and it reports when they run out") {
    const auto charged = [](int n) {
        traer::Poisson field({n, n + 1, 1.0 / n, Boundary::fixed(0)});
        field.source.add({0.3, 0.6}, 0.1, 1);
        return field;
    };
    // Plain conjugate gradients would need eight times as many.
    CHECK(charged(250).solve().iterations < 1.5 * charged(32).solve().iterations);

    traer::Poisson hurried = charged(40);
    hurried.iterationLimit = 2;
    int reports = 0;
    hurried.onNoConvergence(
        [&](const traer::Convergence& report) { reports += report.iterations; });
    CHECK_FALSE(hurried.solve().converged);
    CHECK(reports == 2);
    CHECK(hurried.convergence().residual > 1e-8);

    hurried.tolerance = 0;
    hurried.iterationLimit = 400;
    hurried.solve();
    traer::Poisson usual = charged(40);
    usual.solve();
    CHECK(hurried.potential(9, 9) == about(usual.potential(9, 9), 1e-6));
    hurried.iterationLimit = 0;
    CHECK(contains(errorOf([&] { hurried.solve(); }), "iterationLimit"));
}

TEST_CASE("a source that is only a mean leaves the potential flat") {
    traer::Poisson field({64, 48});
    field.source.fill(0.1);
    CHECK(field.solve().converged);
    CHECK(worstError(field.potential, [](Vec2) { return 0; }) < 1e-20);
    field.source(3, 3) += 1e-9;
    CHECK(field.solve().converged);
}
