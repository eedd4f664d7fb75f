// Stuff, jellies and rigid bodies. members.test.js compares their members with C++.
import assert from 'node:assert/strict';
import test from 'node:test';
import * as t from 'traer';
import { numbersOf, run, sheet } from './scenes.js';

const massOf = (shape) => shape.particles.reduce((sum, p) => sum + p.mass, 0);

test('stuff takes numbers to change, and names one that is misspelt', () => {
  const physics = new t.ParticleSystem();
  const stuff = t.Stuff.paper({ size: 1 });
  stuff.thickness = 2e-4;
  const page = t.makeCloth(physics, { ...sheet(3, 3), down: [0, 30] }, stuff);
  assert.ok(Math.abs(massOf(page) - 160) < 1e-9);
  assert.throws(() => t.Stuff.silk({ thicknes: 1 }), /has no thicknes/);
  assert.throws(() => t.makeRing(physics, [0, 0], 9, 5, t.Stuff.foam({ density: -1 })), /density/);
  assert.throws(() => t.makeJelly(physics, [0, 0, 0], [], { strength: 1 }), /stuff must be/);
});

test('a rigid body and a jelly are kept in a file', () => {
  const physics = new t.ParticleSystem(1000, 0);
  const box = t.makeRigid(physics, t.Form.box([0, 0], [40, 10]));
  physics.add(new t.Hinge(box, [-20, 0]));
  const corners = [50, 0, 0, 90, 0, 0, 50, 40, 0, 50, 0, 40];
  const jelly = t.makeJelly(physics, corners, [0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3], t.Stuff.clay(), 15);
  const { bytes } = t.save(run(physics, 9), { box, jelly });
  const other = new t.ParticleSystem();
  const kept = { box: new t.RigidBody(other), jelly: new t.Jelly(other) };
  t.load(other, bytes, kept);
  assert.deepEqual(numbersOf(run(other, 9)), numbersOf(run(physics, 9)));
  assert.deepEqual([kept.box.angle(), kept.jelly.vertices()], [box.angle(), jelly.vertices()]);
});

test('bodies and cloths that are removed in one loop give their memory back', () => {
  const physics = new t.ParticleSystem();
  const form = t.Form.box([0, 0, 0], [9, 9, 9]);
  const churn = () => {
    for (let i = 0; i < 300; ++i) {
      physics.remove(t.makeRigid(physics, form));
      physics.remove(t.makeCloth(physics, sheet(12, 12)));
    }
    return t.bytesInUse();
  };
  const before = churn();
  assert.ok(churn() - before < 1e6);
});
