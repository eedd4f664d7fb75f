// The classes that are generated from the table of built-in kinds.
import assert from 'node:assert/strict';
import test from 'node:test';
import * as t from 'traer';
import { addEveryKind, kindsOf, steppers } from './scenes.js';

const settingsOf = (object) =>
  Object.entries(Object.getOwnPropertyDescriptors(object)).flatMap(([name, { set }]) => (set ? [name] : []));

function another(name, value, physics) {
  if (name === 'tuning') return { frequency: 9, dampingRatio: 0.5 };
  if (value instanceof t.Group) return physics.particles().slice(0, 1);
  if (value instanceof t.Vector) return [value.x + 1, value.y, value.z];
  return typeof value === 'boolean' ? !value : (value ?? 0) + 1;
}

/** Changes each setting in turn, and lists those that made no difference to a file. */
function unsavedSettings(physics, path, object, names) {
  return names.flatMap((name) => {
    const value = object[name];
    const parts = value?.constructor === Object ? settingsOf(value) : [];
    if (parts.length > 0) return unsavedSettings(physics, `${path}.${name}`, value, parts);
    const before = t.save(physics).bytes;
    object[name] = another(name, value, physics);
    return Buffer.compare(t.save(physics).bytes, before) === 0 ? [`${path}.${name}`] : [];
  });
}

test('addEveryKind, in scenes.js, has every force and rule', () => {
  const added = new Set(addEveryKind(new t.ParticleSystem()).map((each) => each.constructor));
  const missing = [...kindsOf(t.Force), ...kindsOf(t.Rule)].filter((Kind) => !added.has(Kind));
  assert.deepEqual(missing, [t.CustomForce, t.CustomRule]);
});

test('describeState leaves out no setting', () => {
  const physics = new t.ParticleSystem();
  const unsaved = [...addEveryKind(physics), ...steppers.map((Stepper) => new Stepper())].flatMap((each) => {
    if (each instanceof t.Stepper) physics.setStepper(each);
    return unsavedSettings(physics, each.constructor.name, each, settingsOf(each.constructor.prototype));
  });
  assert.deepEqual(unsaved, []);
});

test('a constructor has the defaults of C++, and names a bad argument by the setting that it fills', () => {
  const some = [new t.ParticleSystem().makeParticle()];
  const flow = new t.NoiseFlow(1, 2, undefined, some);
  assert.deepEqual([flow.change, flow.group.memberCount(), new t.PositionBased().substeps], [0, 1, 0]);
  assert.deepEqual([...new t.Emitter([1, 2], 3, 4).velocity], [0, 0, 0]);
  assert.throws(() => new t.Attractor([0, 0], 1, 'far'), /Attractor: minimumDistance must be a number/);
  assert.throws(() => new t.ManyBody(1, 2, 'rough'), /ManyBody: theta must be a number/);
});
