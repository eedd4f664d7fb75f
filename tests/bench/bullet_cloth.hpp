// The same cloth as a soft body of Bullet's.
#pragma once

#include <BulletSoftBody/btSoftBody.h>

#include <memory>
#include <vector>

#include <traer/traer.hpp>

namespace bench {

/// A copy of a system's particles and springs, stepped with no world and so no collision work.
class BulletCloth {
public:
    template <class System>
    BulletCloth(System& physics, int iterations) {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> lines;
        traer::copyLines(physics, positions, lines);
        std::vector<btVector3> nodes;
        std::vector<btScalar> masses;
        for (auto& p : physics.particles()) {
            const glm::vec3 at = positions[nodes.size()];
            nodes.emplace_back(at.x, at.y, at.z);
            masses.push_back(p->fixed ? 0 : 1);
        }
        const glm::vec3 gravity(physics.gravity);
        world_.m_gravity = {gravity.x, gravity.y, gravity.z};
        body_ = std::make_unique<btSoftBody>(&world_, static_cast<int>(nodes.size()), nodes.data(),
                                             masses.data());
        for (std::size_t i = 0; i < lines.size(); i += 2) {
            body_->appendLink(static_cast<int>(lines[i]), static_cast<int>(lines[i + 1]));
        }
        body_->m_cfg.piterations = iterations;
        body_->m_cfg.collisions = 0;
    }

    void step(float h) const {
        body_->predictMotion(h);
        body_->solveConstraints();
        body_->integrateMotion();
    }

    [[nodiscard]] double meanStretch() const {
        double sum = 0;
        for (int i = 0; i < body_->m_links.size(); ++i) {
            const auto& link = body_->m_links[i];
            sum += std::abs(link.m_n[0]->m_x.distance(link.m_n[1]->m_x) / link.m_rl - 1);
        }
        return sum / body_->m_links.size();
    }

private:
    btSoftBodyWorldInfo world_;
    std::unique_ptr<btSoftBody> body_;
};

}  // namespace bench
