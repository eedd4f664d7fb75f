// What nothing refers to is freed, and what is in use is not. tests/bench/web shows it without `gc`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import { setImmediate } from 'node:timers/promises';
import * as t from 'traer';
import { addEveryKind, numbersOf, precisions, run, sheet } from './scenes.js';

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

test("reading a body's outlines leaves nothing for the collector to trip on", async () => {
  for (let i = 0; i < 100; ++i) {
    const body = t.makeBody(new t.ParticleSystem(), [[0, 0, 30, 0, 30, 30, 0, 30]], 10);
    assert.ok(body.outlines[0].every((p) => body.particles.includes(p)));
  }
  await collect();
  assert.equal(t.makeRing(new t.ParticleSystem(), [0, 0], 1, 3).particles.length, 3);
});

/** Each makes a shape, and the force or rule on it. */
const onShapes = {
  Wind: (physics) => physics.addForce(new t.Wind(t.makeCloth(physics, sheet(3, 3)), [1, 2, 3], 0.5)),
  Bending: (physics) => physics.add(new t.Bending(t.makeRing(physics, [0, 0], 9, 5).particles, 2)),
  Pressure: (physics) => physics.add(new t.Pressure(t.makeRing(physics, [0, 0], 9, 5).particles, 2, 1.5)),
  Tethers: (physics) => physics.add(new t.Tethers(t.makeGrid(physics, sheet(3, 3)), 0.25)),
  MeshBending: (physics) => physics.add(new t.MeshBending(t.makeCloth(physics, sheet(3, 3)), 3)),
  MeshPressure: (physics) => physics.add(new t.MeshPressure(t.makeSphere(physics, [0, 0], 9, 1), 4)),
  ShapeMatching: (physics) => physics.add(new t.ShapeMatching(t.makeRing(physics, [0, 0], 9, 5), { frequency: 2 })),
  Strand: (physics) => physics.add(new t.Strand(t.makeChain(physics, [0, 0], [9, 0], 3), { frequency: 3 })),
};
const settingsOf = (rule) =>
  JSON.stringify(Object.getOwnPropertyNames(rule.constructor.prototype).map((name) => rule[name]));

for (const [name, add] of Object.entries(onShapes)) {
  test(`a ${name} leaves with its particles, even if it was loaded, and a restore brings it back`, () => {
    const physics = new t.ParticleSystem(1);
    const rule = add(physics);
    const loaded = new t.ParticleSystem();
    t.load(loaded, t.save(physics).bytes);
    const snapshot = physics.snapshot();
    const expected = numbersOf(run(physics, 3));
    for (const each of [physics, loaded]) {
      for (const p of each.particles()) each.remove(p);
      const counts = [];
      const counter = each.add({ afterStep: () => counts.push(each.forces().length) });
      each.tick();
      each.remove(counter);
      assert.deepEqual([counts, each.forces()], [[1], []]);
    }
    physics.restore(snapshot);
    assert.deepEqual(numbersOf(run(physics, 3)), expected);
    assert.ok(physics.forces()[0] === rule);
  });

  test(`a ${name} that has left keeps its settings, and is harmless to add`, () => {
    const physics = new t.ParticleSystem(1);
    const rule = add(physics);
    const settings = settingsOf(rule);
    physics.clear();
    assert.deepEqual(physics.forces(), []);
    physics.tick();
    rule instanceof t.Force ? physics.addForce(rule) : physics.add(rule);
    assert.deepEqual([run(physics, 1).forces(), settingsOf(rule), rule.hasBurst?.() ?? true], [[], settings, true]);
  });
}

test('a rule that can be given other particles stays, and works on those', () => {
  const physics = new t.ParticleSystem(100, 0);
  const makeNet = () => {
    const net = t.makeCloth(
      physics,
      {
        corner: [-20, 10, -20],
        across: [40, 0],
        down: [0, 0, 40],
        columns: 2,
        rows: 2,
      },
      {},
    );
    for (const corner of net.particles) corner.fixed = true;
    return net;
  };
  const solid = physics.add(new t.ShapeCollisions(makeNet()));
  physics.clear();
  run(physics, 2);
  solid.add(makeNet());
  const ball = Object.assign(physics.makeParticle(1, 3, 0, 5), { radius: 2 });
  run(physics, 120);
  assert.ok(Math.abs(ball.position.y - 8) < 0.1);
});

const makeCloth = (physics) => t.makeCloth(physics, sheet(24, 24));
const rounds = {
  'a cloth': makeCloth,
  'a cloth whose particles and springs are read': (physics) => [makeCloth(physics).particles, physics.springs()],
  'loose particles': (physics) => Array.from({ length: 1500 }, () => physics.makeParticle()),
  'a cloth with rules, that ticks': (physics) => {
    const cloth = makeCloth(physics);
    physics.addForce(new t.Wind(cloth, [0, 0, 1], 0.01));
    physics.add(new t.ShapeMatching(cloth));
    physics.tick();
  },
  'a cloth whose rule is removed first': (physics) => physics.remove(physics.add(new t.Tethers(makeCloth(physics)))),
};

for (const [name, build] of Object.entries(rounds)) {
  test(`clearing and rebuilding ${name} takes no more memory, with no collection`, () => {
    const physics = new t.ParticleSystem();
    const bytesAfter = (count) => {
      for (let i = 0; i < count; ++i) {
        physics.clear();
        build(physics);
      }
      return t.bytesInUse();
    };
    const start = t.bytesInUse();
    const one = bytesAfter(1) - start;
    const early = bytesAfter(4);
    assert.ok(bytesAfter(20) - early < one);
  });
}

for (const System of precisions) {
  test(`${System.name}: what has been moved out of the engine comes back as it was`, () => {
    const build = (physics) => {
      const anchor = physics.makeParticle(3, -9, -9);
      const cloth = t.makeCloth(physics, sheet(20, 20), { rigid: true, radius: 2 }, { shear: 0.1 });
      const tail = t.makeChain(physics, cloth.at(3, 19), [50, 300], 4);
      const body = t.makeBody(physics, [[0, 0, 30, 0, 30, 30, 0, 30]], 10);
      const corner = Object.assign(cloth.at(0, 0), { tag: 4, note: 'mine' });
      const links = [physics.makeSpring(anchor, corner, 1, 2), physics.makeAttraction(anchor, corner, 3, 4)];
      run(physics, 2);
      const before = t.bytesInUse();
      physics.clear();
      return { physics, cloth, tail, body, corner, links, freed: before - t.bytesInUse() };
    };
    // A snapshot keeps every record where it is.
    const [moved, still] = [new System(1), new System(1)];
    const { clear } = still;
    still.clear = () => clear.call(Object.assign(still, { kept: still.snapshot() }));
    const [actual, expected] = [moved, still].map(build);
    assert.ok(actual.freed > 0 && expected.freed < 0);

    const seen = ({ physics, cloth, tail, body, corner, links: [spring, pull] }) => [
      [spring.isRemoved(), spring.damping, spring.currentLength(), pull.minimumDistanceSquared, pull.a === spring.a],
      [tail.particles[0] === cloth.at(3, 19), cloth.at(0, 0) === corner, spring.b === corner, corner.note, corner.tag],
      cloth.particles.map((p) => [...p.position, ...p.velocity, p.radius, p.isRemoved()]),
      cloth.rods.map((rod) => [cloth.particles.indexOf(rod.a), rod.maximumLength]),
      body.outlines.map((loop) => loop.map((p) => p.position.copy())),
      t.save(physics, { cloth, tail, body }).bytes,
      physics.makeSpring(spring.a, physics.makeParticle(), 1, 1).restLength,
    ];
    assert.deepEqual(seen(actual), seen(expected));
  });
}

test('a builder that runs out of memory gives it back, and one that could never fit takes none', () => {
  const sketch = `
    import assert from 'node:assert/strict';
    import * as t from 'traer';
    const physics = new t.ParticleSystem();
    const build = (side) => t.makeCloth(physics, { corner: [0, 0], across: [9, 0], down: [0, 9], columns: side, rows: side });
    const ring = t.makeRing(physics, [0, 0], 5, 9);
    const before = t.bytesInUse();
    assert.throws(() => build(Number(process.argv[1])), /RangeError: traer: out of memory/);
    console.log(t.bytesInUse() - before, process.memoryUsage().external);
    assert.equal(t.makeBlock(new t.ParticleSystem(), [0, 0], [300, 300], 1).columns, 300);
    assert.equal(build(9).particles.length + ring.particles.length, physics.particles().length);
    physics.tick();`;
  const attempt = (side, ...flags) =>
    `${execFileSync(process.execPath, [...flags, '--input-type=module', '-e', sketch, side])}`.split(' ').map(Number);
  const [kept] = attempt(1000, '--wasm-max-mem-pages=512'); // 32 MB.
  const [, grownTo] = attempt(3000);
  assert.ok(kept < 1e5 && grownTo < 32e6, `${kept} and ${grownTo}`);
});
