// What the package's types must take, and what they must refuse. It is checked, and not run.
import * as t from 'traer';
import * as processing from 'traer/processing';

const physics = new t.ParticleSystem();
const p = physics.makeParticle(1, { x: 1, y: 2 });
physics.gravity = [0, 1];
const walls = physics.add(new t.Bounds([0, 0], [9, 9]));
walls.surface = { friction: 0.2 };
walls.group = [p];
walls.low.x = walls.surface.restitution;
const hand: t.Grab = physics.add(new t.Grab(5, [p]));
hand.update(1, 2, hand.takesFixed);
physics.addForce(new t.Wind([p, p], [1, 0], 2)).velocity = { x: 1, y: 2 };
physics.setStepper(new t.DormandPrince());
interface Kept {
  score: number;
}
const kept: Kept = { score: 0 };
t.load(physics, t.save(physics, kept).bytes, kept);
new Blob([t.save(physics).bytes]);
t.copyPositions(physics, new Float32Array(3));
new processing.ParticleSystem(1, 0).getCustomForce(0).turnOff();

// @ts-expect-error: a wall is no force.
physics.addForce(walls);
// @ts-expect-error: a particle is no number.
physics.makeSpring(p, 1, 1, 1);
// @ts-expect-error: a vortex needs a radius.
new t.Vortex([0, 0], 1);
