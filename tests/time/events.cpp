// Events, and the sections built on them.

#include <traer/time.hpp>

#include "tests/support/pendulum.hpp"
#include "tests/support/testing.hpp"

using support::about;
using support::contains;
using support::errorOf;
using traer::Crossing;

namespace {

using Ball = traer::Phase<double>;

traer::Run<Ball> dropBall(double floor = 0) {
    return {Ball{floor + 1, 0}, traer::integrate::leapfrog([](double) { return -9.81; })};
}
traer::Run<Ball> cosine() {
    return {Ball{1, 0}, traer::integrate::rungeKutta4([](double x) { return -x; })};
}
double heightOf(const Ball& ball) { return ball.position; }

}  // namespace

TEST_CASE("a ball's impacts meet their reference times, and a separation ends them") {
    for (const Crossing crossing : {Crossing::falling, Crossing::either}) {
        auto run = dropBall();
        std::vector<double> impacts;
        run.on(
            heightOf, crossing,
            [&](Ball& ball, double time) {
                ball.velocity *= -0.8;
                impacts.push_back(time);
            },
            0.01);
        run.advanceTo(10, 0.001);
        CHECK(std::abs(impacts.at(0) - 0.451523640986) < 1e-12);
        CHECK(std::abs(impacts.at(1) - 1.173961466563) < 1e-12);
        CHECK(std::abs(impacts.at(2) - 1.751911727025) < 1e-12);
        CHECK(impacts.size() == 21);  // Hop n lasts 0.903·0.8ⁿ, which is under 0.01 from the 21st.
        CHECK(run.stopped().value().piledUp);
        CHECK(run.time() == about(4.0637 - 0.0333, 1e-4));
        const double end = run.time();
        run.advance(1);
        CHECK(run.time() == end);
    }
}

TEST_CASE("endless bouncing ends on the floor with any step, even with no separation given") {
    support::Random random(3);
    for (int i = 0; i < 60; ++i) {
        const double floor = i % 2 == 0 ? 0 : random.between(-50, 50);
        const double bounce = random.between(0.1, 0.9);
        auto run = dropBall(floor);
        run.on([floor](const Ball& ball) { return ball.position - floor; }, Crossing::falling,
               [bounce](Ball ball) {
                   return Ball{ball.position, -bounce * ball.velocity};
               });
        const double step = std::pow(10.0, random.between(-2.3, 0.3));
        run.advanceTo(20, step);
        REQUIRE(run.stopped());
        CHECK(std::abs(run.state().position - floor) < 1e-10);
        CHECK(std::abs(run.time() - std::sqrt(2 / 9.81) * (1 + bounce) / (1 - bounce)) <
              step / 100);
    }
}

TEST_CASE("events keep their direction and their order, and may stop the run") {
    auto run = cosine();
    std::string order;
    run.on(heightOf, Crossing::rising, [&](Ball&) { order += 'r'; });
    run.on([](const Ball& ball) { return ball.position - 0.001; }, Crossing::either,
           [&](Ball&) { order += 'e'; });
    run.on(heightOf, Crossing::falling, [&](Ball&) { order += 'f'; });
    run.on(heightOf, Crossing::falling, [&](Ball&) { order += 'F'; });
    run.on([](const Ball&, double time) { return time - 8.25; }, Crossing::rising,
           [](Ball&) { return traer::Then::stop; });
    run.advanceTo(20, 0.1);
    CHECK(order == "efFreefF");
    CHECK(run.stopped().value().event == 4);
    CHECK_FALSE(run.stopped().value().piledUp);
    CHECK(run.time() == about(8.25));
    run.resume();
    run.advanceTo(9.03, 0.1);
    CHECK(run.time() == 9.03);
    CHECK(run.state().position == about(std::cos(9.03), 1e-5));
    run.advance(0.07);
    CHECK(run.time() == about(9.1));

    int steps = 0;  // Halving alone would take over 40.
    traer::Run line(1.0, [&](double& x, double h) {
        ++steps;
        x -= h + h * h;
    });
    line.poincareSection([](double x) { return x; }, Crossing::falling, [](double) {});
    line.advance(1);
    CHECK(steps < 16);
}

TEST_CASE("sections sample on their surface or their beat, and leave the run's bits alone") {
    traer::Run plain(support::Angles{{2, 2.5}, {0, 0}},
                     traer::integrate::rungeKutta4(support::pendulumLaw));
    traer::Run watched = plain;
    int points = 0;
    watched.poincareSection([](const auto& s) { return std::sin(s.position.x); }, Crossing::rising,
                            [&](const support::Angles& s) {
                                ++points;
                                CHECK(std::abs(std::sin(s.position.x)) < 1e-12);
                                CHECK(std::cos(s.position.x) * s.velocity.x > 0);
                            });
    plain.advanceTo(20, 0.001);
    watched.advanceTo(20, 0.001);
    CHECK(points > 5);
    CHECK(watched.state().position == plain.state().position);

    for (const double period : {0.7, 0.004, 1.0}) {
        auto run = cosine();
        int beats = 0;
        run.stroboscopicSection(period, [&](const Ball& ball, double time) {
            CHECK(time == about(++beats * period));
            CHECK(std::abs(ball.position - std::cos(time)) < 1e-9);
        });
        run.advanceTo(3, 0.01);
        CHECK(beats == static_cast<int>(3 / period));
    }
}

TEST_CASE("a particle system has events, and a run can be sought") {
    traer::ParticleSystem physics(-9.81, 0);
    const auto ball = physics.makeParticle(1, 0, 1, 0);
    traer::Run run(physics);
    run.on([&](const auto&) { return ball->position.y; }, Crossing::falling,
           [&](auto&) { ball->velocity *= -0.8; }, 0.01);
    const traer::Trajectory film(run, {0.001, 5});
    film.at(5);
    CHECK(run.stopped());
    film.at(0.8);
    CHECK_FALSE(run.stopped());
    const double since = 0.8 - 0.451523640986;
    CHECK(ball->position.y ==
          about(0.8 * std::sqrt(2 * 9.81) * since - 9.81 * since * since / 2, 1e-10));
    CHECK(physics.time() == about(0.8));
}

TEST_CASE("a run refuses bad input, and a throw leaves it at a whole state") {
    auto run = cosine();
    CHECK(contains(errorOf([&] { run.advance(-1); }), "dt"));
    CHECK(contains(errorOf([&] { run.advanceTo(-1, 1); }), "time left"));
    CHECK(contains(errorOf([&] { run.advanceTo(1, 1e-12); }), "number of steps"));
    CHECK(contains(errorOf([&] { run.stroboscopicSection(0, heightOf); }), "period"));
    CHECK(contains(errorOf([&] { run.on(heightOf, Crossing::either, heightOf, -1); }),
                   "minimumSeparation"));
    CHECK(contains(errorOf([] { traer::Run(0, [](int& n) { ++n; }); }), "must take its length"));
    run.on([](const Ball& ball) { return std::sqrt(ball.position); }, Crossing::rising, heightOf);
    CHECK(contains(errorOf([&] { run.advanceTo(3, 0.1); }), "value must be finite"));
    CHECK(run.time() == about(1.5));
    CHECK(run.state().position == about(std::cos(1.5), 1e-4));
}

TEST_CASE("events that nearly coincide all fire, and a section beside them changes nothing") {
    using Puck = traer::Phase<traer::Vec2>;
    for (const double step : {0.0007, 0.002, 0.013, 0.03}) {
        traer::Run run(Puck{{101, 481}, {0, 0}},
                       traer::integrate::leapfrog([](traer::Vec2) { return traer::Vec2(-9.81); }));
        run.on([](const Puck& s) { return s.position.x - 100; }, Crossing::falling,
               [](Puck& s) { s.velocity.x *= -1; });
        run.on([](const Puck& s) { return s.position.y - 480; }, Crossing::falling,
               [](Puck& s) { s.velocity.y *= -1; });
        traer::Run watched = run;
        watched.poincareSection([](const Puck& s) { return s.position.y / 480 - 1; },
                                Crossing::either, [](const Puck&) {});
        watched.stroboscopicSection(0.1, [](const Puck&) {});
        run.advanceTo(10, step);
        watched.advanceTo(10, step);
        const double since = std::remainder(10, 2 * std::sqrt(2 / 9.81));
        CHECK(glm::distance(run.state().position,
                            traer::Vec2(101, 481) - 9.81 * since * since / 2) < 1e-6);
        CHECK(watched.state().position == run.state().position);
    }
}

TEST_CASE("a strobe may start at any time, and a response that throws can be tried again") {
    auto run = cosine();
    run.advanceTo(43 * 0.1, 0.01);
    int beats = 0, throws = 0;
    run.stroboscopicSection(0.1, [&](const Ball&) { ++beats; });
    run.on(heightOf, Crossing::rising, [](Ball&) {});
    run.on(heightOf, Crossing::rising, [&](Ball&) {
        if (++throws == 1) throw std::runtime_error("once");
    });
    CHECK_THROWS_AS(run.advanceTo(5.35, 0.01), std::runtime_error);
    run.advanceTo(5.35, 0.01);
    CHECK(beats == 10);
    CHECK(throws == 2);
    CHECK_FALSE(run.stopped());
}
