// Scene files, between JavaScript and the native library.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import * as t from 'traer';
import { addEveryKind, numbersOf, precisions, run, sheet } from './scenes.js';

execFileSync(process.env.TRAER_RESUME, ['web', '.']);

for (const [System, name, dt] of [
  [t.ParticleSystem, 'double', 1 / 120],
  [t.ParticleSystemF, 'float', Math.fround(1 / 120)],
]) {
  test(`a ${name} scene of every kind, saved natively, resumes to the bit`, () => {
    const [physics, expected] = [new System(), new System()];
    assert.deepEqual(t.load(physics, readFileSync(`${name}-before.traer`)), { missing: [], removed: [], assumed: [] });
    t.load(expected, readFileSync(`${name}-after.traer`));
    assert.notDeepEqual(numbersOf(physics), numbersOf(expected));
    assert.deepEqual(numbersOf(run(physics, 30, dt)), numbersOf(expected));
    assert.ok(physics.forces().some((force) => force instanceof t.Liquid && force.surfaceTension === 2e4));
  });

  test(`a ${name} file with a field is refused by the field's name`, () => {
    const file = readFileSync(`${process.env.TRAER_ROOT}/tests/recordings/files/version-1-${name}.traer`);
    assert.throws(() => t.load(new System(), file), { cause: 'mismatch', message: /traer::Wave/ });
  });
}

test('a sketch that is built again resumes, with its functions and variables', () => {
  for (const System of precisions) {
    const [physics, again] = [new System(50), new System(50)];
    for (const each of [physics, again]) addEveryKind(each);
    const cloth = t.makeGrid(physics, sheet(3, 2, -40));
    const { bytes } = t.save(run(physics, 9), { cloth, pins: [cloth.at(2, 1)], title: 'Ünï "☃"', score: 3, won: true });
    const kept = { cloth, pins: [], title: '', score: 0, won: false };
    assert.deepEqual(t.load(again, bytes.buffer, kept).missing, []);
    assert.deepEqual(
      [kept.title, kept.score, kept.won, kept.pins[0] === kept.cloth.at(2, 1)],
      ['Ünï "☃"', 3, true, true],
    );
    assert.deepEqual(numbersOf(run(again, 9)), numbersOf(run(physics, 9)));
  }
});

test('a function is named as unsaved, and bad bytes change nothing', () => {
  const physics = new t.ParticleSystem();
  physics.makeParticle(1, 2, 3);
  physics.addForce(() => {});
  const { bytes, unsaved } = t.save(physics);
  assert.equal(unsaved.length, 1);
  const flipped = bytes.map((byte, i) => (i === bytes.length >> 1 ? ~byte : byte));
  const float = t.save(new t.ParticleSystemF()).bytes;
  const cases = {
    cutShort: bytes.subarray(0, -9),
    damaged: flipped,
    otherPrecision: float,
    otherKind: new Uint8Array(99),
  };
  for (const [cause, bad] of Object.entries(cases)) {
    assert.throws(
      () => t.load(physics, bad),
      (error) => error instanceof t.FileError && error.cause === cause,
    );
  }
  assert.deepEqual(numbersOf(physics), [2, 3, 0, 0, 0, 0]);
});
