// A curtain of beads. Drag a bead, or sweep the pointer through them.
// Copy this folder, run `npm install PATH/TO/traer-VERSION.tgz` in it, and open index.html.

const physics = new traer.ParticleSystem(900, 0.6); // Gravity and drag, in pixels and seconds.
const clock = new traer.FixedClock();
const hand = physics.add(new traer.Grab(30));
const breeze = physics.addForce(new traer.Attractor([0, 0], 0, 70));
/** @type {import('traer').Shape[]} */
let chains = [];

// mouseX and mouseY keep their last values after a finger lifts, or a mouse leaves the window.
let isPointing = false;
document.documentElement.addEventListener('pointerenter', () => {
  isPointing = true;
});
document.documentElement.addEventListener('pointerleave', () => {
  isPointing = false;
});

function hangChains() {
  physics.clear();
  chains = [];
  for (let x = 0.15 * width; x < 0.86 * width; x += 24) {
    const end = [x + 0.1 * width, height * (0.7 + 0.1 * sin(x / 90))];
    const chain = traer.makeChain(physics, [x, 0], end, 24, { rigid: true });
    chain.particles[0].fixed = true;
    chains.push(chain);
  }
}

window.setup = () => {
  createCanvas(windowWidth, windowHeight);
  colorMode(HSB);
  hangChains();
};

window.windowResized = () => {
  resizeCanvas(windowWidth, windowHeight);
  hangChains();
};

window.draw = () => {
  hand.update(mouseX, mouseY, mouseIsPressed);
  breeze.position.set(mouseX, mouseY);
  breeze.strength = isPointing && !mouseIsPressed ? -8e6 : 0;
  clock.advance(physics, deltaTime / 1000);

  background(226, 48, 11);
  for (const [i, chain] of chains.entries()) {
    stroke((170 + (220 * i) / chains.length) % 360, 60, 95);
    strokeWeight(1);
    for (const { a, b } of chain.rods) line(a.position.x, a.position.y, b.position.x, b.position.y);
    strokeWeight(9);
    for (const { position } of chain.particles) point(position.x, position.y);
  }
};
