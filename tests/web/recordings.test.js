// The recordings of the Go port and of the original library. tests/recordings/README.md has the format.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import test from 'node:test';
import * as traer from 'traer';
import * as processing from 'traer/processing';

function play(path, commandsFor) {
  const made = { p: [], s: [], a: [] };
  const commands = commandsFor(made);
  const shared = {
    particle: (...given) => made.p.push(made.physics.makeParticle(...given)),
    spring: (a, b, ...given) => made.s.push(made.physics.makeSpring(made.p[a], made.p[b], ...given)),
    attraction: (a, b, ...given) => made.a.push(made.physics.makeAttraction(made.p[a], made.p[b], ...given)),
    'attract-earlier': (a, ...given) => {
      for (let b = 0; b < a; ++b) shared.attraction(a, b, ...given);
    },
    'spring-on': (i, on) => (on ? made.s[i].turnOn() : made.s[i].turnOff()),
    'attraction-on': (i, on) => (on ? made.a[i].turnOn() : made.a[i].turnOff()),
    clear: () => made.physics.clear(),
    tick: (t, count) => {
      for (let i = 0; i < count; ++i) made.activity = made.physics.tick(t);
    },
  };
  let met = 0;
  for (const line of readFileSync(path, 'utf8').split('\n')) {
    const [command, ...words] = line.split('#')[0].trim().split(/\s+/);
    if (command !== '') (commands[command] ?? shared[command])(...words.map(Number));
    if (command === 'expect') ++met;
  }
  assert.ok(met > 0);
}

// Adding 0 makes −0 equal to 0, as it is in C++.
const same = (actual, expected) =>
  assert.deepEqual(
    actual.map((x) => x + 0),
    expected.map((x) => x + 0),
  );

const go = (made) => ({
  system: (x, y, z, drag) => Object.assign(made, { physics: new traer.ParticleSystem([x, y, z], drag) }),
  stepper: () => made.physics.setStepper(new traer.Verlet()),
  'remove-particle': (i) => made.physics.remove(made.p[i]),
  'remove-spring': (i) => made.physics.remove(made.s[i]),
  'remove-attraction': (i) => made.physics.remove(made.a[i]),
  gravity: (...xyz) => made.physics.gravity.set(xyz),
  drag: (drag) => Object.assign(made.physics, { drag }),
  fix: (i) => Object.assign(made.p[i], { fixed: true }),
  free: (i) => Object.assign(made.p[i], { fixed: false }),
  position: (i, ...position) => Object.assign(made.p[i], { position }),
  velocity: (i, ...velocity) => Object.assign(made.p[i], { velocity }),
  mass: (i, mass) => Object.assign(made.p[i], { mass }),
  'set-spring': (i, strength, damping, restLength) => Object.assign(made.s[i], { strength, damping, restLength }),
  'set-attraction': (i, strength, distance) => Object.assign(made.a[i], { strength }).setMinimumDistance(distance),
  expect: (i, ...state) => same([...made.p[i].position, ...made.p[i].velocity], state),
  'expect-activity': (activity) => assert.ok(Math.abs(made.activity - activity) <= 1e-12 * activity),
});

const numbersOf = (v) => [v.x(), v.y(), v.z()];
const original = (made) => ({
  system: (...given) => Object.assign(made, { physics: new processing.ParticleSystem(...given) }),
  stepper: () => made.physics.setIntegrator(processing.ParticleSystem.MODIFIED_EULER),
  'remove-particle': (i) => made.physics.removeParticle(made.p[i]),
  'remove-spring': (i) => made.physics.removeSpring(made.s[i]),
  'remove-attraction': (i) => made.physics.removeAttraction(made.a[i]),
  gravity: (...xyz) => made.physics.setGravity(...xyz),
  drag: (drag) => made.physics.setDrag(drag),
  fix: (i) => made.p[i].makeFixed(),
  free: (i) => made.p[i].makeFree(),
  position: (i, ...xyz) => made.p[i].position().set(...xyz),
  velocity: (i, ...xyz) => made.p[i].velocity().set(...xyz),
  mass: (i, mass) => made.p[i].setMass(mass),
  'set-spring': (i, strength, damping, restLength) => {
    made.s[i].setStrength(strength);
    made.s[i].setDamping(damping);
    made.s[i].setRestLength(restLength);
  },
  'set-attraction': (i, strength, distance) => {
    made.a[i].setStrength(strength);
    made.a[i].setMinimumDistance(distance);
  },
  expect: (i, ...state) =>
    same([made.p[i].position(), made.p[i].velocity()].flatMap(numbersOf), state.map(Math.fround)),
});

for (const [folder, commands] of Object.entries({ go, processing: original })) {
  const path = `${process.env.TRAER_ROOT}/tests/recordings/${folder}`;
  for (const name of readdirSync(path))
    test(`${folder}/${name} replays exactly`, () => play(`${path}/${name}`, commands));
}
