// Uses the members that the JavaScript package has, and prints what it sees. Where JavaScript
// spells a call another way, `run` and `see` are given its words.

#include <sstream>
#include <string>
#include <vector>

#include "tests/consumer/transcript.hpp"
#include "traer/files.hpp"
#include "traer/smoothing.hpp"

namespace {

using namespace traer;
using transcript::run;
using transcript::see;

/// As a vertex buffer has them.
template <class Vector>
std::vector<float> endToEnd(const std::vector<Vector>& vectors) {
    std::vector<float> numbers;
    for (const Vector& v : vectors) {
        for (glm::length_t i = 0; i < Vector::length(); ++i)
            numbers.push_back(static_cast<float>(v[i]));
    }
    return numbers;
}

template <class System>
void useRecords(System& physics) {
    LET(p, physics.makeParticle(2, 1, 2, 3));
    LET(q, physics.makeParticle(3, 4, 7, 9));
    DO(p->velocity = {1, 0, 2}; p->radius = 4; p->layers = 5; p->collidesWith = 6; p->tag = -7);
    LET(spring, physics.makeSpring(p, q, 0.5, 0.25, 5));
    LET(pull, physics.makeAttraction(q, p, 8, 3));
    LET(rod, physics.makeRod(p, physics.makeParticle(1, 0, 9, 0)));
    LET(rope, physics.makeRope(p, q, 2, 30));
    DO(q->fixed = true; rope->turnOff(); physics.applyForces());
    SEE(p->position, p->velocity, p->force, p->mass, p->radius, p->layers, p->collidesWith);
    SEE(p->tag + 0, p->fixed, q->fixed, p->isRemoved(), p->position.x, p->force.y, p->velocity.z);
    SEE(spring->a, spring->b, spring->strength, spring->damping, spring->restLength, spring->on);
    SEE(pull->strength, pull->minimumDistanceSquared, rope->on, rod->currentLength());
    SEE(rope->minimumLength, rope->maximumLength, rod->minimumLength);
    DO(spring->solid = true; rod->solid = true; q->jump());
    SEE(spring->solid, rod->solid, rope->solid);
    DO(spring->tune(Tuning({0.125, 0.5})); pull->setMinimumDistance(5); rope->turnOn());
    SEE(spring->strength, spring->damping, pull->minimumDistanceSquared, rope->on);
    physics.applyForce(p, {1, 2, 3});
    run("", "p.applyForce(1, 2, 3)");

    LET(before, physics.snapshot());
    SEE(physics.tick(4));
    SEE(physics.particles(), physics.springs(), physics.attractions());
    SEE(physics.distanceConstraints(), physics.time(), physics.stepLength(), physics.stableStep());
    SEE(kineticEnergy(physics), potentialEnergy(physics), totalEnergy(physics), momentum(physics));
    SEE(angularMomentum(physics, {1, 2, 3}), physics.gravity, physics.drag);
    DO(physics.remove(q); physics.setThreads(2); physics.setAutoSubsteps(true, 9));
    SEE(q->isRemoved(), spring->isRemoved(), physics.springs());
    DO(physics.restore(before));
    SEE(physics.particles(), physics.springs(), physics.time());

    LET(clock, FixedClock(0.125, 1));
    SEE(clock.advance(physics, 0.3));
    SEE(clock.fraction(), clock.position(p));
    SEE(clock.stepsFor(0.6));
}

template <class System>
void useSteppers(System& physics) {
    DO(makeRing(physics, {0, 0, 0}, 9, 4, Material({0.125})).particles[0]->fixed = true);
    LET(adaptive, DormandPrince(0.01, 0.02));
    LET(solver, PositionBased(3));
    SEE(adaptive.positionTolerance, adaptive.velocityTolerance, adaptive.tryLimit);
    SEE(solver.substeps, solver.balanceUpTo);
    DO(physics.setStepper(VelocityVerlet()); physics.tick(); physics.setStepper(Verlet());
       physics.tick(); physics.setStepper(SemiImplicitEuler()); physics.tick();
       physics.setStepper(Leapfrog()); physics.tick(); physics.setStepper(RungeKutta4());
       physics.tick(); physics.setStepper(adaptive); physics.tick(); physics.setStepper(solver));
    SEE(physics.advance(0.5));
    SEE(physics.particles(), physics.stableStep(), physics.substeps());
    DO(physics.setStepper(Automatic()); physics.setMaximumSubsteps(2); physics.advance(0.5));
    SEE(physics.particles(), physics.substeps());

    physics.onNonFinite([](const auto& report) {
        see("heard.particle, heard.held, heard.stableStep, heard.message", report.particle,
            report.held, report.stableStep, report.message);
    });
    run("heard", "{}");
    run("", "physics.onNonFinite((report) => Object.assign(heard, report))");
    DO(physics.particles()[1]->mass = 0);
    run("", "physics.tick()");
    physics.tick();
}

template <class System>
void useShapes(System& physics) {
    LET(cloth, makeCloth(physics, Sheet({{0, 0, 0}, {9, 0, 1}, {0, 8, 0}, 3, 2}),
                         Material({2, 0.5, 3, 1}), Weave({4, 5})));
    LET(grid, makeGrid(physics, Sheet({{0, 20, 0}, {9, 0, 0}, {0, 8, 0}, 2, 3})));
    LET(chain, makeChain(physics, cloth.at(2, 1), {30, 9, 0}, 2, Material({0, 0, 1, 0, 7, true})));
    LET(block, makeBlock(physics, {40, 0, 0}, {49, 6, 0}, 3));
    LET(ball, makeSphere(physics, {60, 0, 0}, 5, 1));
    SEE(cut(physics, {2, -1, 0}, {2, 1, 0}));
    SEE(cloth.particles, cloth.springs, cloth.columns, cloth.triangleIndices(), grid.springs);
    SEE(chain.rods, chain.springs, block.particles, ball.triangleIndices());
    see("cloth.normals(), textureCoordinates(cloth)", endToEnd(cloth.normals()),
        endToEnd(textureCoordinates(cloth)));

    const std::vector<Vec3> corners = {{70, 0, 0}, {79, 0, 0}, {70, 9, 1}};
    const auto mesh = makeMesh(physics, corners, std::vector{0, 2, 1});
    run("mesh", "makeMesh(physics, [70, 0, 0, 79, 0, 0, 70, 9, 1], [0, 2, 1])");
    SEE(mesh.particles, mesh.springs, mesh.triangleIndices());
    const std::vector<Vec3> halves = {{0, 0, 9}, {9, 0, 9}, {0, 9, 9},
                                      {9, 0, 9}, {9, 9, 9}, {0, 9, 9}};
    const std::vector inOrder{0, 1, 2, 3, 4, 5};
    const auto joined = makeMesh(physics, halves, inOrder);
    const auto apart = makeMesh(physics, halves, inOrder, {}, Seams::open);
    run("halves", "[0,0,9, 9,0,9, 0,9,9, 9,0,9, 9,9,9, 0,9,9]");
    run("joined", "makeMesh(physics, halves)");
    run("apart", "makeMesh(physics, halves, [[0, 1, 2], [3, 4, 5]], {}, 'open')");
    SEE(joined.particles, joined.welded().particles, joined.welded().triangleIndices());
    SEE(joined.springs, apart.springs, apart.welded().particles);

    const auto body = makeBody(
        physics, {{{0, 50}, {30, 50}, {30, 80}, {0, 80}}, {{10, 60}, {20, 60}, {15, 70}}}, 8);
    run("body", "makeBody(physics, [[0,50, 30,50, 30,80, 0,80], [10,60, 20,60, 15,70]], 8)");
    std::vector<decltype(cloth.particles)> outlines;
    for (const auto& indices : body.outlines) {
        outlines.emplace_back();
        for (const auto index : indices) outlines.back().push_back(body.particles[index]);
    }
    see("body.outlines", outlines);

    std::vector<Vec3F> positions;
    std::vector<std::uint32_t> lines;
    copyLines(physics, positions, lines);
    see("copyLines(physics).positions, copyLines(physics).lines, copyPositions(physics)",
        endToEnd(positions), lines, endToEnd(positions));

    LET(some, Group::none());
    DO(some.add(block.particles[0]); some.add(ball.particles[1]));
    DO(physics.remove(block.particles[0]); some.dropRemoved());
    SEE(some.memberCount());
    some.forEach(physics, [](const auto& p) {
        see("visits((visit) => some.forEach(physics, visit))[0][0].position", p.position);
    });
}

template <class System>
void useSolids(System& physics) {
    LET(a, makeRigid(physics, Form::box({0, 0, 0}, {9, 5, 0}), Surface({0.25, 0.75})));
    const auto b =
        makeRigid(physics, Form::disc({9, 0, 0}, 3) + Form::outlines({{{9, 0}, {15, 0}, {9, 7}}}));
    run("b", "makeRigid(physics, Form.disc([9, 0], 3).plus(Form.outlines([[9,0, 15,0, 9,7]])))");
    LET(c, makeRigid(physics, Form::ball({0, 30, 0}, 4)));
    LET(hinge, physics.add(Hinge(a, b, {5, 0, 0})));
    DO(hinge->motorSpeed = 0.25; physics.add(Hinge(c, {0, 25, 0}, {1, 0, 1})));
    DO(a.setPosition({0, 0.5, 0}); a.setAngle(0.125); a.setVelocity({1, 0, 0}); b.setMass(2));
    DO(c.setDensity(a.density() / 4));
    DO(c.setSpin({1, 2, 3}); b.setFixed(false); c.setOrientation(a.orientation()));

    const std::vector<Vec3> corners = {{50, 0, 0}, {59, 0, 0}, {50, 9, 0}, {50, 0, 9}};
    const std::vector faces{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    run("model", "Array.of([50,0,0, 59,0,0, 50,9,0, 50,0,9], [0,2,1, 0,1,3, 1,2,3, 2,0,3])");
    const auto jelly = makeJelly(physics, corners, faces, Stuff::clay(), 3);
    run("jelly", "makeJelly(physics, ...model, Stuff.clay(), 3)");
    const auto d = makeRigid(physics, Form::model(corners, faces));
    run("d", "makeRigid(physics, Form.model(...model))");
    LET(cord, makeChain(physics, {0, 60, 0}, {9, 60, 0}, 3, Stuff::rubber()));
    DO(physics.advance(0.25); physics.remove(cord));
    SEE(a.position(), a.angle(), a.velocity(), c.spin(), b.mass(), d.placeOf({1, 2, 3}));
    SEE(c.orientation().w, hinge->angle(physics), physics.particles());
    see("jelly.vertices()", endToEnd(jelly.vertices()));
}

template <class System>
void useForces(System& physics) {
    LET(cloth, makeCloth(physics, Sheet({{0, 0, 0}, {9, 0, 1}, {0, 8, 0}, 3, 2}), Material({0.1})));
    LET(star, physics.addForce(Attractor({1, 2, 3}, 4, 5, cloth)));
    SEE(star->position, star->strength, star->minimumDistance, star->group.memberCount());
    LET(all, physics.addForce(ManyBody(1, 2, 0.5, cloth)));
    SEE(all->strength, all->minimumDistance, all->theta, all->group.memberCount());
    LET(whirl, physics.addForce(Vortex({3, 2, 1}, 4, 5, cloth)));
    SEE(whirl->position, whirl->strength, whirl->radius, whirl->axis, whirl->group.memberCount());
    LET(flow, physics.addForce(NoiseFlow(2, 3, 4, cloth)));
    DO(flow->seed = 9);
    SEE(flow->strength, flow->swirlSize, flow->change, flow->flat, flow->seed);
    LET(wind, physics.addForce(Wind(cloth, {1, 2, 3}, 0.01)));
    DO(wind->gusts = 4; wind->gustSize = 5);
    SEE(wind->velocity, wind->strength, wind->gusts, wind->gustSize, flow->group.memberCount());
    LET(home, physics.addForce(RestSpring(0.5, 2, cloth)));
    LET(brake, physics.addForce(Damper(0.25, cloth)));
    SEE(home->strength, home->rest, home->group.memberCount());
    SEE(brake->damping, brake->group.memberCount());
    const auto pairs = physics.addForce(PairForce(6, [](auto distance) { return distance; }));
    run("pairs", "physics.addForce(PairForce(6, (distance) => distance))");
    SEE(pairs->radius, pairs->group.memberCount());
    DO(physics.tick(8));
    SEE(cloth.particles);
    see("physics.forces().length", physics.forces().size());

    LET(near, Neighbours(4.75, Group({cloth.at(0, 0), cloth.at(1, 0), cloth.at(2, 1)})));
    SEE(near.radius, near.group.memberCount());
    near.forEachPair(physics, [](auto& a, auto& b, auto offset) {
        see("...visits((visit) => near.forEachPair(physics, visit))[0]", handleOf(a), handleOf(b),
            offset);
    });
}

template <class System>
void useWalls(System& physics) {
    LET(ring, makeRing(physics, {0, 0, 0}, 9, 5, Material({1, 0.5, 1, 2})));
    LET(room, physics.add(Bounds({-8, -9, -7}, {30, 20, 10}, Surface({0.1, 0.2}), ring)));
    SEE(room->low, room->high, room->surface, room->group.memberCount());
    LET(wrap, physics.add(Wrap({-90, -80, 0}, {70, 60, 0}, ring)));
    SEE(wrap->low, wrap->high, wrap->group.memberCount());
    LET(floor, physics.add(Plane({0, 8, 1}, {0, -1, 0}, Surface({0.3, 0.4}), ring)));
    LET(rock, physics.add(Sphere({1, 2, 0}, 3, Surface({0.2, 0.1}), ring)));
    LET(crate, physics.add(Box({20, 1, 0}, {25, 6, 0}, Surface({0.4, 0.3}), ring)));
    LET(bar, physics.add(Capsule({12, 1, 0}, {13, 6, 0}, 2, Surface({0.5, 0.6}), ring)));
    DO(floor->velocity.x = 1; rock->velocity.y = 2; crate->velocity.z = 3; bar->velocity.x = 4);
    SEE(floor->position, floor->normal, floor->velocity, floor->surface);
    SEE(rock->position, rock->radius, rock->velocity, rock->surface, rock->group.memberCount());
    SEE(crate->low, crate->high, crate->velocity, crate->surface, crate->group.memberCount());
    SEE(bar->a, bar->b, bar->radius, bar->velocity, bar->surface, bar->group.memberCount());
    LET(bumps, physics.add(Collisions(Surface({0.6, 0.7}), ring)));
    LET(solid, physics.add(ShapeCollisions(Surface({0.7, 0.8}), ring)));
    DO(solid->add(ring));
    SEE(bumps->surface, bumps->group.memberCount(), solid->surface, solid->group.memberCount());

    LET(cup, physics.add(PolylineObstacle({{0, 9}, {5, 7}, {9, 9}}, Surface({0.1, 0.3}), ring)));
    LET(fin, physics.add(MeshObstacle({{0, 0, 5}, {9, 0, 5}, {0, 9, 6}}, {0, 1, 2},
                                      Surface({0.2, 0.4}), ring)));
    DO(cup->position.x = 1; cup->angle = 0.5; cup->thickness = 0.25; cup->jump());
    DO(fin->position.y = 2; fin->angle = 0.75; fin->thickness = 0.125; fin->jump());
    SEE(cup->position, cup->angle, cup->thickness, cup->surface, cup->group.memberCount());
    SEE(fin->position, fin->angle, fin->axis, fin->thickness, fin->surface);
    LET(limit, physics.add(SpeedLimit(40, ring)));
    LET(still, physics.add(RestThreshold(0.01, ring)));
    SEE(limit->speed, limit->group.memberCount(), still->speed, still->group.memberCount());
    DO(physics.tick(8));
    SEE(ring.particles, floor->group.memberCount(), fin->group.memberCount());
}

template <class System>
void useMovingObstacles(System& physics) {
    LET(row, makeChain(physics, {0, 0, 0}, {8, 0, 0}, 4, Material({0.1, 0.1, 1, 0.5})));
    LET(cup, physics.add(PolylineObstacle({{-2, 2}, {4, 3}, {9, 2}})));
    LET(fin, physics.add(MeshObstacle({{0, -3, -5}, {9, -3, 0}, {0, -3, 6}}, {0, 1, 2})));
    DO(cup->pin(row.particles, 0.5); cup->unpin(row.particles[1]); cup->travelTime = 2);
    DO(fin->pin(row.particles[1]); fin->pin(row.particles[2]); physics.tick());
    DO(cup->setVertices({{-2, 1}, {4, 2}, {9, 0}}); fin->unpin(row.particles[2]));
    DO(fin->setVertices({{0, -4, -5}, {9, -3, 1}, {1, -3, 6}}); physics.tick());
    SEE(row.particles, cup->travelTime, fin->travelTime, row.particles[1]->fixed);

    LET(figure, physics.add(BitmapObstacle(3, 2, 2, Surface({0.25, 0.5}), row)));
    DO(figure->threshold = 50; figure->position.y = -1; figure->setPixels({0, 90, 0, 40, 255, 60}));
    SEE(figure->columns(), figure->rows(), figure->threshold, figure->outlines());
    DO(physics.tick(); figure->setDistances({1, -0.5, 2, -1, -2, 0.25}); figure->jump());
    const std::vector<float> distances = {0.3F, -0.7F, -0.1F, 1.1F, -2, 0.9F};
    SEE(figure->outlines());
    DO(physics.tick());
    figure->setDistances(distances);
    run("", "figure.setDistances(Float32Array.of(0.3, -0.7, -0.1, 1.1, -2, 0.9))");
    DO(physics.tick());
    SEE(figure->outlines(), row.particles);
}

template <class System>
void useSensors(System& physics) {
    LET(sensor, physics.add(ContactSensor()));
    LET(gauge, physics.add(Gauge()));
    LET(floor, physics.add(Plane({0, 9, 0}, {0, -1, 0}, Surface({0, 0.25}))));
    LET(ring, makeRing(physics, {0, 5.5, 0}, 3, 4, Material({1, 0.5, 1, 0.5})));
    LET(chain, makeChain(physics, {20, 0, 0}, {22, 4, 0}, 2, Material({0, 0, 1, 0, 2.25, true})));
    LET(drops, makeBlock(physics, {40, 2, 0}, {46, 8, 0}, 2));
    DO(physics.add(Liquid(2, drops)); chain.particles[0]->fixed = true; physics.tick());
    SEE(sensor->hits(physics), sensor->group.memberCount());
    DO(physics.tick(); physics.tick());
    LET(touch, sensor->contacts(physics)[0]);
    SEE(sensor->contacts(physics), touch.involves(floor), touch.involves(ring));
    SEE(touch.involves(touch.a), touch.involves(chain), touch.involves(chain.particles[0]));
    SEE(gauge->tension(ring.springs[0]), gauge->tension(chain.rods[0]));
    SEE(gauge->loadOn(floor), gauge->loadOn(chain), gauge->loadOn(chain.particles[0]));
    SEE(gauge->loadOn(floor).torqueAbout({1, 2, 3}), gauge->pressure(drops.particles[7]));
    std::vector<float> tensions, pressures;
    for (const auto& rod : chain.rods) tensions.push_back(static_cast<float>(gauge->tension(rod)));
    for (const auto& p : drops.particles)
        pressures.push_back(static_cast<float>(gauge->pressure(p)));
    see("gauge.tensions(chain.rods), gauge.pressures(drops.particles)", tensions, pressures);
}

template <class System>
void useFinder(System& physics) {
    LET(cloth, makeCloth(physics, Sheet({{0, 0, 0}, {9, 0, 1}, {0, 8, 0}, 2, 2})));
    LET(body, makeRigid(physics, Form::ball({20, 3, 0}, 4)));
    DO(physics.makeRod(cloth.at(1, 1), physics.makeParticle(1, 9, 20, 0)));
    DO(physics.add(Sphere({40, 3, 0}, 5)));
    const BasicFinder finder(physics, {cloth});
    run("finder", "Finder(physics, [cloth])");
    SEE(finder.at({9, 8, 1}), finder.at({30, 3, 0}, 7), finder.inBox({-1, -1, 0}, {50, 3, 0}));
    LET(ray, PointerRay({60, 4, 1}, {-2, 0, 0}));
    SEE(finder.firstAlong(ray), finder.firstAlong(ray, 0.5));
    SEE(finder.firstAlong(PointerRay({2, 3, 9}, {0, 0, -1})));
    SEE(finder.firstAlong(PointerRay({2, 3, 9}, {0, 0, 1})));
    SEE(finder.at({20, 3, 0})[0].isPartOf(body), finder.at({20, 3, 0})[0].isPartOf(cloth));
    see("finder.firstAlong(ray, 0, (found) => found.isPartOf(body))",
        finder.firstAlong(ray, 0, [&](const auto& found) { return found.isPartOf(body); }));
}

template <class System>
void useHands(System& physics) {
    LET(chain, makeChain(physics, {0, 0, 0}, {30, 0, 0}, 3));
    LET(hand, physics.add(Grab(4, chain)));
    LET(blade, physics.add(Blade()));
    LET(tear, physics.add(Tear(7)));
    SEE(hand->held(physics), hand->maximumForce, hand->lag, hand->takesFixed, tear->strain);
    DO(hand->maximumForce = 50; hand->lag = 0.5; hand->update(9, 1, true));
    DO(blade->update(25, -9, true); physics.tick(); blade->update(25, 19, true); physics.tick());
    SEE(hand->held(physics), hand->reach, hand->maximumForce, hand->lag, hand->group.memberCount());
    SEE(physics.springs());

    LET(tap, physics.add(Emitter({1, 2, 3}, 0.25, 8, {4, 5, 6}, {0.5, 0.25, 0})));
    DO(tap->positionSpread.x = 2; tap->mass = 3; tap->radius = 4; tap->seed = 5; tap->burst(1));
    SEE(tap->position, tap->rate, tap->lifetime, tap->velocity, tap->velocitySpread, tap->seed);
    DO(physics.tick(); physics.tick());
    SEE(tap->positionSpread, tap->mass, tap->radius, tap->particles().memberCount());
    SEE(Emitter::forever);
    tap->forEach(physics, [](auto& p, double age) {
        see("...visits((visit) => tap.forEach(physics, visit))[0]", handleOf(p), age);
    });
}

template <class System>
void useSoftMatter(System& physics) {
    LET(ring, makeRing(physics, {0, 0, 0}, 9, 5));
    LET(ball, makeSphere(physics, {60, 0, 0}, 5, 1));
    LET(stem, makeChain(physics, {90, 0, 0}, {91, -20, 0}, 3));
    DO(stem.particles[0]->fixed = true);
    LET(skin, physics.add(Bending(ring.particles, 2, true)));
    LET(gas, physics.add(Pressure(ring.particles, 3, 1.5)));
    LET(ties, physics.add(Tethers(stem, 0.25)));
    LET(shell, physics.add(MeshBending(ball, 4)));
    LET(air, physics.add(MeshPressure(ball, 5, 1.25)));
    LET(tuned, physics.add(Pressure(ring.particles, Tuning({2, 0.25}), 1.5)));
    LET(jelly, physics.add(ShapeMatching(ball, Tuning({6, 0.5}))));
    LET(hair, physics.add(Strand(stem, Tuning({7, 0.75}))));
    SEE(skin->strength, gas->strength, gas->inflation, ties->slack, shell->strength);
    SEE(air->strength, air->inflation, air->hasBurst(), jelly->tuning, hair->tuning);
    LET(oil, physics.add(Liquid(3, makeBlock(physics, {40, 30, 0}, {49, 36, 0}, 3))));
    DO(oil->viscosity = 2; oil->surfaceTension = 4; physics.tick(8));
    SEE(oil->spacing, oil->viscosity, oil->surfaceTension, oil->group.memberCount());
    SEE(oil->outlines(physics), hair->direction, physics.particles());
}

/// The sum of the letters in each.
std::vector<int> linesOf(const std::ostringstream& text) {
    std::vector<int> sums(1);
    for (const char letter : text.str()) {
        if (letter == '\n') {
            sums.push_back(0);
        } else {
            sums.back() += letter;
        }
    }
    sums.pop_back();
    return sums;
}

template <class System>
void usePictures(System& physics) {
    LET(ring, makeSphere(physics, {1, 2, 3}, 9, 2));
    physics.applyForce(ring, {40, 0, 9}, typename System::Vec3(0, 7, 1));
    run("", "ring.applyForce([40, 0, 9], [0, 7, 1])");
    DO(physics.advance(0.125));
    LET(camera, Camera({640, 480}, 3));
    DO(camera.margin = 20; camera.maximumZoom = 50; camera.fit(physics, 0.5, ring));
    SEE(camera.view, camera.margin, camera.maximumZoom, camera.omega, camera.centre());
    SEE(camera.zoom(), camera.toView({1, 2}), camera.toScene({3, 4}));

    const std::vector<Vec3> points = {{0, 0, 0}, {9, 1, 2}, {3, 8, 1}};
    run("points", "[[0, 0, 0], [9, 1, 2], [3, 8, 1]]");
    LET(figure, Figure());
    DO(figure.add(ring, "ring").add(physics).addPath(points).addLoop(points, "loop"));
    DO(figure.addMesh(points, {0, 1, 2}).addLines(points, {0, 2}).addDots(points, {1, 2, 3}));
    std::ostringstream obj, svg;
    exportObj(figure, obj, {true, 2});
    exportSvg(figure, svg, {{100, 80}, 5, 0.5});
    see("linesOf(exportObj(figure, Object.fromEntries([['upright', true], ['scale', 2]])))",
        linesOf(obj));
    see("linesOf(exportSvg(figure, Object.fromEntries([['page', [100, 80]], ['margin', 5], "
        "['penWidth', 0.5]])))",
        linesOf(svg));
}

void useFollowers() {
    LET(number, Follower(2.0, omegaFor(0.1, 2)));
    LET(angle, AngleFollower(3, 4));
    Follower vector(Vec3(1, 2, 3), 5, SmoothingMethod::backwardEuler);
    run("vector", "Follower([1, 2, 3], 5, 'backwardEuler')");
    SEE(number.follow(7, 0.25), angle.follow(-3, 0.25), vector.follow({4, 4, 4}, 0.25));
    SEE(number.value, number.velocity, number.omega, vector.value, vector.velocity);
    SEE(angle.value, angle.velocity, angle.omega);
}

void useLiquidAndSand() {
    LET(physics, ParticleSystem(9, 0));
    LET(goo, physics.add(Liquid(3, makeBlock(physics, {0, -6, 0}, {6, 0, 6}, 3))));
    LET(sand, physics.add(Sand(2, makeBlock(physics, {20, -8, 0}, {26, 0, 0}, 2), 0.625)));
    DO(goo->wetting = 0.5; sand->cohesion = 3; physics.add(Plane({0, 0, 0}, {0, -1, 0})));
    DO(physics.advance(0.125); physics.advance(0.125));
    SEE(goo->wetting, sand->size, sand->angleOfRepose, sand->cohesion, physics.particles());
    LET(mesh, goo->surface(physics));
    see("mesh.vertices, mesh.normals, mesh.indices", endToEnd(mesh.vertices),
        endToEnd(mesh.normals), mesh.indices);
}

void useWater() {
    LET(bob, Oscillator(RestSpring(0.5, 2), Damper(0.125), 3));
    DO(bob.release(4));
    SEE(bob.tick());
    SEE(bob.strength, bob.rest, bob.damping, bob.mass, bob.position, bob.velocity);
    SEE(bob.period(), bob.isStable());
    LET(row, OffsetRow(bob, 4, 2));
    LET(sheet, Ripple(bob, 4, 3, 2, 1));
    DO(row.tick(); row.tick(); row.tick(); sheet.tick(); sheet.tick());
    SEE(row.height(1), row.wavelength(3), row.crestSpeed(3), sheet.height(3, 1));

    LET(water, WaterRow(1, 30, 5, 6, 7));
    DO(water.strength = 2; water.damping = 0.5; water.density = 3; water.drag = 4);
    DO(water.splash(9, 2, 8); water.advance(0.5));
    SEE(water.waveSpeed, water.level, water.strength, water.damping, water.density, water.drag);
    SEE(water.heights(), water.heightAt(8), water.slopeAt(8), water.group.memberCount());
    SEE(water.left(), water.right());

    LET(pond, Pond(2, 3, 0.5));
    DO(pond.current = {1, 2}; pond.rain.low = {3, 4}; pond.rain.high = {5, 6}; pond.rain.seed = 7;
       pond.boat.position = {8, 9}; pond.boat.velocity = {2, 1}; pond.boat.strength = 3);
    SEE(pond.waveSpeed, pond.omega, pond.fade, pond.spentBelow, pond.current);
    SEE(pond.rain.rate, pond.rain.low, pond.rain.high, pond.rain.strength, pond.rain.seed);
    SEE(pond.boat.rate, pond.boat.position, pond.boat.velocity, pond.boat.strength);
    DO(pond.drip({1, 1}, 2); pond.advance(1));
    Grid<float> heights(3, 2, 1.5);
    pond.copyHeights(heights);
    see("pond.copyHeights(3, 2, 1.5), pond.heightAt([2, 2])", heights, pond.heightAt({2, 2}));
}

void useVector3D() {
    LET(u, processing::Vector3D(0.1, 2, 3));
    LET(v, u.copy());
    DO(v.setX(4); v.setY(0.7); v.setZ(-1); v.add(u); v.subtract(1, 2, 3); v.multiplyBy(0.3));
    SEE(v.x(), v.y(), v.z(), v.dot(u), v.length(), v.lengthSquared(), v.isZero(), v.toString());
    SEE(v.distanceTo(u), v.distanceSquaredTo(u), v.cross(u).toString(), v.unit().toString());
    SEE(v.plus(u).toString(), v.minus(u).toString(), v.times(3).toString(), v.over(3).toString());
    DO(u.set(v); v.clear());
    SEE(u.toString(), v.isZero());

    // Each power of two, where the gap between floats changes, and numbers whose digits are a tie.
    LET(w, processing::Vector3D(1e-45, -4e-45, 7.038531e-26));
    for (int i = 0; i < 280; ++i) {
        SEE(w.toString());
        DO(w.multiplyBy(2));
    }
    SEE(processing::Vector3D(1048576.25, 1048576.75, -0.0).toString());
}

struct Nothing : processing::Force {
    void apply() override {}
};

void useProcessing() {
    LET(old, processing::ParticleSystem(0.1, 0.2));
    LET(p, old.makeParticle(2, 1, 2, 3));
    LET(q, old.makeParticle(3, 4, 7, 9));
    LET(spring, old.makeSpring(p, q, 0.1, 0.2, 3));
    LET(pull, old.makeAttraction(q, p, 8, 0.3));
    DO(p.setMass(5); p.moveTo(0, 1, 0); p.moveBy(1, 0, 0.1); p.setVelocity(1, 2, 3));
    DO(p.addVelocity(0.1, 0, 0); q.makeFixed(); old.setGravity(1, 2, 3); old.setDrag(0.3));
    DO(old.tick(); old.setIntegrator(processing::ParticleSystem::MODIFIED_EULER));
    DO(old.advanceTime(0.5); p.setForce(1, 2, 3); spring.apply(); pull.turnOff());
    SEE(p.position().toString(), p.velocity().toString(), p.force().toString(), p.mass(), p.age());
    SEE(q.isFixed(), q.isFree(), p.distanceTo(q), pull.isOn(), pull.isOff(), spring.native());
    DO(spring.setStrength(0.4); spring.setDamping(0.6); spring.setRestLength(0.7); pull.turnOn());
    DO(pull.setMinimumDistance(0.9); q.makeFree(); q.kill());
    SEE(spring.strength(), spring.damping(), spring.restLength(), spring.currentLength());
    SEE(pull.getStrength(), pull.getMinimumDistance(), pull.isOn(), q.isFree(), q.isDead());
    SEE(spring.getOneEnd().native(), spring.getTheOtherEnd().native(), old.native().time());
    SEE(old.getParticle(1).mass(), old.getSpring(0).native(), old.getAttraction(0).native());

    Nothing nothing;
    run("nothing", "Object.assign(processing.Force(), { apply() {} })");
    DO(old.addCustomForce(nothing); nothing.turnOff());
    SEE(old.getCustomForce(0).isOn(), old.numberOfCustomForces());
    DO(nothing.turnOn(); old.removeCustomForce(nothing); old.removeSpring(spring));
    DO(old.removeAttraction(pull); old.removeParticle(p));
    SEE(old.numberOfParticles(), old.numberOfSprings(), old.numberOfAttractions(), nothing.isOff());
    DO(old.clear());
    SEE(old.numberOfParticles(), processing::ParticleSystem::RUNGE_KUTTA);
}

template <class System>
void useSystem(const char* made) {
    for (const auto use :
         {useRecords<System>, useSteppers<System>, useShapes<System>, useForces<System>,
          useWalls<System>, useMovingObstacles<System>, useSensors<System>, useFinder<System>,
          useHands<System>, useSoftMatter<System>, useSolids<System>, usePictures<System>}) {
        System physics(0.5, 0.125);
        run("physics", made);
        use(physics);
        DO(physics.clear());
        SEE(physics.particles());
    }
}

}  // namespace

int main() try {
    useSystem<ParticleSystem>("ParticleSystem(0.5, 0.125)");
    useSystem<ParticleSystemF>("ParticleSystemF(0.5, 0.125)");
    useLiquidAndSand();
    useWater();
    useFollowers();
    useVector3D();
    useProcessing();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
