// Obstacles that take new vertices and pictures.
import assert from 'node:assert/strict';
import test from 'node:test';
import * as t from 'traer';
import { assertNear, precisions, run } from './scenes.js';

const triangleAt = (y) => [-9, y, -9, 9, y, -9, 0, y, 9];
const grey = [0, 0, 0, 0, 255, 0];
const rgba = Uint8ClampedArray.from(grey.flatMap((each) => [0, each, 0, 255]));

for (const System of precisions) {
  test(`${System.name}: pins go with vertices of any form, in the time given, until they are freed`, () => {
    const physics = new System(0, 0);
    const p = physics.makeParticle(1, 0, -1, 0);
    const mesh = physics.add(new t.MeshObstacle(triangleAt(0), [0, 1, 2]));
    mesh.pin(p);
    mesh.travelTime = 2;
    physics.tick();
    const vectors = (y) => [{ x: -9, y, z: -9 }, [9, y, -9], Float32Array.of(0, y, 9)];
    const forms = [Float32Array.from(triangleAt(4)), Float64Array.of(7, ...triangleAt(8)).subarray(1), vectors(12)];
    const heights = forms.flatMap((vertices) => {
      mesh.setVertices(vertices);
      return [0, 1].map(() => run(physics, 1, 1).particles()[0].position.y);
    });
    assertNear(heights, [1, 3, 5, 7, 9, 11]);
    assert.ok(p.fixed);
    mesh.unpin([p]);
    assert.ok(!p.fixed);
  });
}

test('a picture of any form has the same outline, half way between pixels', () => {
  const outlineAfter = (method, picture) => {
    const figure = new t.BitmapObstacle(3, 2, 10);
    figure[method](picture);
    return figure.outlines();
  };
  const expected = outlineAfter('setPixels', Uint8Array.from(grey));
  const xs = expected.flat().map(({ x }) => x);
  assertNear([expected.length, Math.min(...xs), Math.max(...xs)], [1, 10, 20]);
  for (const pixels of [grey, rgba, Uint8Array.of(9, ...grey).subarray(1), { width: 3, height: 2, data: rgba }])
    assert.deepEqual(outlineAfter('setPixels', pixels), expected);
  for (const Numbers of [Float32Array, Float64Array, Array])
    assert.deepEqual(outlineAfter('setDistances', Numbers.of(1, 1, 1, 1, -1, 1)), expected);
});

test('a wrong count, an empty picture and a NaN throw, and change nothing', () => {
  const physics = new t.ParticleSystem();
  const mesh = physics.add(new t.MeshObstacle(triangleAt(0), [0, 1, 2]));
  const line = physics.add(new t.PolylineObstacle([0, 0, 1, 1]));
  const figure = physics.add(new t.BitmapObstacle(3, 2));
  figure.setPixels(grey);
  const before = t.save(run(physics, 1)).bytes;
  for (const [bad, message] of [
    [() => mesh.setVertices(new Float32Array(6)), /MeshObstacle: it has 3 vertices, but was given 2/],
    [() => mesh.setVertices(new Float32Array(0)), /it has 3 vertices, but was given 0/],
    [() => mesh.setVertices(new Float32Array(8)), /vertices must be a list of vectors, or 3 numbers for each/],
    [() => mesh.setVertices(Float32Array.from(triangleAt(Number.NaN))), /MeshObstacle: .*vert.*nan/i],
    [() => line.setVertices(new Float64Array(6)), /PolylineObstacle: it has 2 vertices, but was given 3/],
    [() => line.pin(7), /pin: particles must be a list of particles/],
    [() => new t.BitmapObstacle(0, 0), /BitmapObstacle: columns/],
    [() => figure.setPixels([]), /BitmapObstacle: it has 3 by 2/],
    [() => figure.setPixels(new Uint8Array(7)), /BitmapObstacle: it has 3 by 2/],
    [() => figure.setPixels({ width: 2, height: 3, data: rgba }), /it has 3 by 2 pixels, but was given 2 by 3/],
    [() => figure.setPixels([0, 0, 0, 0, 0, Number.NaN]), /pixels must be an ImageData, or bytes/],
    [() => figure.setPixels(undefined), /pixels must be an ImageData, or bytes/],
    [() => figure.setDistances(new Float32Array(0)), /BitmapObstacle: it has 3 by 2/],
    [() => figure.setDistances(Float32Array.of(1, 1, 1, 1, Number.NaN, 1)), /distance in column 1 of row 1/],
  ])
    assert.throws(bad, message);
  assert.deepEqual(t.save(physics).bytes, before);
});
