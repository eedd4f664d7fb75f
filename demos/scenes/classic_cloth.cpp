// A 10 × 10 net of soft springs, hung by its top corners.

#include "demos/stage/classic_scene.hpp"

namespace demo {
namespace {

class ClassicCloth : public ClassicScene {
public:
    ClassicCloth() : ClassicScene(0.1, 0.01) {
        sliders = {{"gravity", &gravity_, 0, 0.3F}};
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const Particle p = net_[row][column] =
                    physics.makeParticle(0.2, 100 + 20 * column, 20 + 20 * row, 0);
                if (column > 0) physics.makeSpring(net_[row][column - 1], p, 0.2, 0.1, 20);
                if (row > 0) physics.makeSpring(net_[row - 1][column], p, 0.2, 0.1, 20);
            }
        }
        net_[0][0].makeFixed();
        net_[0][side - 1].makeFixed();
    }

    void frame() override {
        physics.setGravity(gravity_);
        const Particle corner = net_[0][side - 1];
        const Point to =
            glm::mix(at(corner),
                     mouse.present ? mouse.at : Point(mouse.at.x / 3 + 220, mouse.at.y / 4), 0.3F);
        if (mouse.down) corner.position().set(to.x, to.y, 0);
        physics.tick();
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({200, 170}, 380, fade(palette::slate, 0.7F));
        for (int row = 1; row < side; ++row) {
            for (int column = 1; column < side; ++column) {
                const Color color =
                    fade((row + column) % 2 == 0 ? palette::teal : palette::sky, 0.22F);
                canvas.quad({at(net_[row - 1][column - 1]), color},
                            {at(net_[row - 1][column]), color}, {at(net_[row][column]), color},
                            {at(net_[row][column - 1]), color});
            }
        }
        for (int i = 0; i < physics.numberOfSprings(); ++i) {
            const Spring s = physics.getSpring(i);
            const float strain = glm::smoothstep(1.0F, 1.7F, s.currentLength() / s.restLength());
            canvas.line(at(s.getOneEnd()), at(s.getTheOtherEnd()), 1.2F,
                        glm::mix(palette::teal, palette::amber, strain));
        }
        for (int i = 0; i < physics.numberOfParticles(); ++i)
            canvas.disc(at(physics.getParticle(i)), 1.5F, palette::cream);
        canvas.ball(at(net_[0][0]), 4, palette::steel);
        canvas.ball(at(net_[0][side - 1]), 6, palette::coral);
    }

private:
    static constexpr int side = 10;

    Particle net_[side][side];
    float gravity_ = 0.1F;
};

}  // namespace

SceneEntry classicCloth() {
    return {"classic-cloth", "Traer's 10 by 10 cloth", "Drag its right corner.",
            make<ClassicCloth>};
}

}  // namespace demo
