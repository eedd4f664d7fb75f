// Models as three.js has them, whose vertices repeat along seams.
import assert from 'node:assert/strict';
import test from 'node:test';
import { SphereGeometry } from 'three';
import * as t from 'traer';
import { precisions, run } from './scenes.js';

const [around, down] = [12, 8];
const pointCount = around * (down - 1) + 2;
const edgeCount = 3 * pointCount - 6; // By Euler's formula.
const globe = new SphereGeometry(10, around, down);
const models = { 'a SphereGeometry': globe, 'a triangle list': globe.toNonIndexed() };

const build = (physics, model, seams) =>
  t.makeMesh(physics, model.attributes.position.array, model.index?.array, { strength: 20, damping: 2 }, seams);

function volumeOf(mesh) {
  const corners = Array.from(mesh.triangleIndices(), (i) => mesh.particles[i].position);
  let sum = 0;
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = corners.slice(i, i + 3);
    sum += a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
  }
  return sum / 6;
}

for (const [name, model] of Object.entries(models)) {
  const { array, count } = model.attributes.position;

  test(`${name} is joined, still fits its buffer, and holds air`, () => {
    for (const System of precisions) {
      const physics = new System(0, 1);
      physics.setStepper(new t.PositionBased());
      const mesh = build(physics, model);
      assert.deepEqual(
        [mesh.particles, physics.particles(), mesh.welded().particles, mesh.springs].map((list) => list.length),
        [count, pointCount, pointCount, edgeCount],
      );
      assert.ok(t.copyPositions(mesh).every((number, i) => Math.abs(number - array[i]) < 1e-5));
      assert.equal(new Set([mesh.welded(), mesh.welded()]).size, 1);
      const before = volumeOf(mesh);
      physics.add(new t.MeshPressure(mesh, undefined, 2));
      run(physics, 60);
      assert.ok(Math.abs(volumeOf(mesh) / before - 2) < 0.01);
    }
  });

  test(`${name} can be left open`, () => {
    assert.equal(build(new t.ParticleSystem(), model, 'open').welded().particles.length, count);
    assert.throws(() => build(new t.ParticleSystem(), model, true), /makeMesh: seams must be 'joined' or 'open'/);
  });

  test(`${name} that is removed is freed with its welded twin, and comes back as it was`, () => {
    const physics = new t.ParticleSystem();
    const churn = (rounds) => {
      for (let i = 0; i < rounds; ++i) {
        physics.add(new t.MeshPressure(build(physics, model).welded()));
        physics.tick();
        physics.clear();
      }
      return t.bytesInUse();
    };
    const start = t.bytesInUse();
    const held = build(physics, model);
    const size = t.bytesInUse() - start;
    const twin = held.welded();
    const seen = () => [held, twin].map((shape) => [t.copyPositions(shape), shape.normals().length]);
    physics.clear();
    const expected = seen();
    const settled = churn(20);
    assert.ok(churn(100) - settled < 10 * size);
    assert.deepEqual(seen(), expected);
    assert.deepEqual([...new Set(held.particles)], twin.particles);
    assert.ok(twin.particles.every((p, i) => p.isRemoved() && held.particles.indexOf(p) >= i));
  });
}
