// A stack overflow is an error like any other: it comes out, and the system goes on.
import assert from 'node:assert/strict';
import test from 'node:test';
import * as t from 'traer';
import { numbersOf, run } from './scenes.js';

const forever = (work) =>
  function again() {
    work();
    again();
  };

/** Each has the next tick overflow the stack. */
const faults = {
  'a force that calls itself': (physics) => physics.addForce(forever(() => {})),
  'a hook that edits as it does so': (physics) =>
    physics.add({ afterStep: forever(() => physics.remove(physics.makeParticle())) }),
  'a stepper that finds forces as it does so': (physics) => {
    physics.addForce(() => {});
    physics.setStepper({ step: forever(() => physics.applyForces()) });
  },
  'a visit that looks for pairs again': (physics) =>
    physics.addForce(function again() {
      new t.Neighbours(9).forEachPair(physics, again);
    }),
  'a force that ticks a system with that force': (physics) =>
    physics.addForce(function again() {
      const inner = new t.ParticleSystem();
      inner.addForce(again);
      inner.tick();
    }),
  'a report that ticks again': (physics) => {
    physics.makeParticle().velocity.x = Number.NaN;
    physics.onNonFinite(() => physics.tick());
  },
  'a sketch that calls itself for each tick': (physics) => {
    physics.add(new t.Collisions());
    physics.addForce(() => {});
    forever(() => physics.advance(0.01))();
  },
};

function makePair() {
  const physics = new t.ParticleSystem(1);
  physics.makeSpring(physics.makeParticle(), physics.makeParticle(1, 3, 4), 0.5, 0.1, 2);
  return physics;
}

for (const [name, addFault] of Object.entries(faults)) {
  test(`after ${name}, a system restores, ticks and saves`, () => {
    // Padding moves the place at which the stack ends.
    for (const padding of [0, 17, 41]) {
      const physics = makePair();
      const start = physics.snapshot();
      const overflow = () => {
        addFault(physics);
        physics.tick();
      };
      assert.throws(() => overflow(...new Array(padding)), RangeError);
      physics.restore(start);
      assert.deepEqual(numbersOf(run(physics, 3)), numbersOf(run(makePair(), 3)));
      assert.deepEqual(t.save(physics).unsaved, []);
    }
  });
}
