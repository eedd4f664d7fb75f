// What nothing refers to is freed, and what is in use is not. tests/bench/web shows it without `gc`.
import assert from 'node:assert/strict';
import test from 'node:test';
import { setImmediate } from 'node:timers/promises';
import * as t from 'traer';
import { addEveryKind, run } from './scenes.js';

async function collect() {
  for (let i = 0; i < 4; ++i) {
    await setImmediate();
    globalThis.gc();
  }
  await setImmediate();
}

test('a dropped system is freed, though its force refers to it', async () => {
  const sketch = () => {
    const physics = new t.ParticleSystem(1);
    addEveryKind(physics);
    physics.addForce(() => physics.particles());
    return new WeakRef(run(physics, 2).snapshot());
  };
  sketch();
  await collect();
  const before = t.bytesInUse();
  for (let i = 0; i < 20; ++i) sketch();
  assert.ok(t.bytesInUse() > before);
  await collect();
  assert.ok(t.bytesInUse() <= before);
});

test('functions that only the system has are kept', async () => {
  const physics = new t.ParticleSystem(0, 0);
  const p = physics.makeParticle();
  physics.addForce(() => p.force.add(1, 0));
  const snapshot = physics.snapshot();
  physics.remove(physics.forces()[0]);
  await collect();
  physics.restore(snapshot);
  physics.applyForces();
  assert.equal(p.force.x, 1);
});

test('a removed particle is forgotten unless it is held', async () => {
  const physics = new t.ParticleSystem();
  const held = physics.makeParticle(7);
  const dropped = new WeakRef(physics.makeParticle());
  for (let round = 0; round < 4; ++round) {
    physics.clear();
    for (let i = 0; i < 2000; ++i) physics.makeParticle();
    await collect();
  }
  assert.deepEqual([dropped.deref(), held.mass, held.isRemoved()], [undefined, 7, true]);
});

test('a particle that a snapshot brings back has what the sketch put on it', async () => {
  const physics = new t.ParticleSystem();
  physics.makeParticle().name = 'first';
  const snapshot = physics.snapshot();
  for (let round = 0; round < 4; ++round) {
    physics.clear();
    for (let i = 0; i < 2000; ++i) physics.makeParticle();
    await collect();
  }
  physics.restore(snapshot);
  assert.equal(physics.particles()[0].name, 'first');
});
