// The native rules as the plainest loops over heap-allocated objects. It shares no code with the
// library: tests compare with it, and benchmarks race it.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include <glm/glm.hpp>

namespace support {

template <class T>
class PlainSystem {
public:
    using Scalar = T;
    using Vec3 = glm::vec<3, T>;

    struct Particle {
        Vec3 position, velocity, force;
        T mass;
        bool fixed;
    };
    struct Spring {
        Particle *a, *b;
        T strength, damping, restLength;
        bool on;
    };
    struct Attraction {
        Particle *a, *b;
        T strength, minimumDistanceSquared;
        bool on;
    };
    enum class Method { velocityVerlet, verlet, semiImplicitEuler, leapfrog, rungeKutta4 };

    Vec3 gravity;
    T drag;
    Method method = Method::velocityVerlet;
    std::vector<std::unique_ptr<Particle>> particles;
    std::vector<std::unique_ptr<Spring>> springs;
    std::vector<std::unique_ptr<Attraction>> attractions;

    PlainSystem(Vec3 startGravity, T startDrag) : gravity(startGravity), drag(startDrag) {}

    Particle* makeParticle(T mass, Vec3 position) {
        return add(particles, Particle{position, Vec3(0), Vec3(0), mass, false});
    }
    Spring* makeSpring(Particle* a, Particle* b, T k, T c, T length) {
        return add(springs, Spring{a, b, k, c, length, true});
    }
    Attraction* makeAttraction(Particle* a, Particle* b, T k, T minimum) {
        return add(attractions, Attraction{a, b, k, minimum * minimum, true});
    }

    void remove(const Particle* p) {
        const auto touches = [p](const auto& link) { return link->a == p || link->b == p; };
        eraseIf(springs, touches);
        eraseIf(attractions, touches);
        for (auto& owned : particles) {
            if (owned.get() == p) removed_.push_back(std::move(owned));
        }
        eraseIf(particles, [](const auto& owned) { return !owned; });
    }
    void remove(const Spring* s) {
        eraseIf(springs, [s](const auto& owned) { return owned.get() == s; });
    }
    void remove(const Attraction* a) {
        eraseIf(attractions, [a](const auto& owned) { return owned.get() == a; });
    }
    void clear() {
        springs.clear();
        attractions.clear();
        for (auto& owned : particles) removed_.push_back(std::move(owned));
        particles.clear();
    }

    void applyForces() {
        for (auto& p : particles) p->force = gravity * p->mass - p->velocity * drag;
        for (auto& s : springs) {
            if (!s->on) continue;
            const Vec3 d = s->a->position - s->b->position;
            const T l = std::sqrt(glm::dot(d, d));
            const Vec3 n = l == 0 ? Vec3(0) : d * (1 / l);
            const T along = glm::dot(n, s->a->velocity - s->b->velocity);
            const Vec3 force = n * (-(l - s->restLength) * s->strength + -s->damping * along);
            s->a->force += force;
            s->b->force -= force;
        }
        for (auto& pull : attractions) {
            if (!pull->on) continue;
            const Vec3 d = pull->a->position - pull->b->position;
            const T q = std::max(glm::dot(d, d), pull->minimumDistanceSquared);
            const T s = (pull->strength * pull->a->mass * pull->b->mass / q) / std::sqrt(q);
            pull->a->force -= d * s;
            pull->b->force += d * s;
        }
    }

    T tick(T t = 1) {
        const T h = 1 / t;
        switch (method) {
            case Method::velocityVerlet:
                return pass([h](Vec3& x, Vec3& v, Vec3 a) {
                    x += v * h;
                    x += a * (T(0.5) * h * h);
                    v += a * h;
                });
            case Method::verlet:
                return pass([h, t](Vec3& x, Vec3& v, Vec3 a) {
                    const Vec3 next = (x + v * h) + a * (h * h);
                    v = (next - x) * t;
                    x = next;
                });
            case Method::semiImplicitEuler:
                return pass([h](Vec3& x, Vec3& v, Vec3 a) { x += (v += a * h) * h; });
            case Method::leapfrog:
                pass([h](Vec3& x, Vec3& v, Vec3 a) { x += (v += a * (h / 2)) * h; });
                return pass([h](Vec3& /*x*/, Vec3& v, Vec3 a) { v += a * (h / 2); });
            default:
                return rungeKutta(h);
        }
    }

private:
    struct Stages {
        Vec3 x, v[4], f[4];
    };

    template <class X>
    static X* add(std::vector<std::unique_ptr<X>>& list, const X& item) {
        return list.emplace_back(std::make_unique<X>(item)).get();
    }
    template <class List, class Test>
    static void eraseIf(List& list, Test test) {
        list.erase(std::remove_if(list.begin(), list.end(), test), list.end());
    }

    template <class Move>
    T pass(Move move) {
        applyForces();
        T sum = 0;
        for (auto& p : particles) {
            if (p->fixed) continue;
            move(p->position, p->velocity, p->force * (1 / p->mass));
            sum += glm::dot(p->velocity, p->velocity);
        }
        return std::sqrt(sum);
    }

    T rungeKutta(T h) {
        stages_.resize(particles.size());
        T sum = 0;
        for (int stage = 0; stage < 4; ++stage) {
            applyForces();
            for (std::size_t i = 0; i < particles.size(); ++i) {
                Particle& p = *particles[i];
                if (p.fixed) continue;
                auto& [x, v, f] = stages_[i];
                if (stage == 0) x = p.position;
                v[stage] = p.velocity;
                f[stage] = p.force;
                if (stage < 3) {
                    const T part = stage < 2 ? T(0.5) : 1;
                    p.position = x + v[stage] * part * h;
                    p.velocity = v[0] + f[stage] * part * h / p.mass;
                } else {
                    p.position = x + h / 6 * (v[0] + T(2) * v[1] + T(2) * v[2] + v[3]);
                    p.velocity =
                        v[0] + h / (6 * p.mass) * (f[0] + T(2) * f[1] + T(2) * f[2] + f[3]);
                    sum += glm::dot(p.velocity, p.velocity);
                }
            }
        }
        return std::sqrt(sum);
    }

    std::vector<std::unique_ptr<Particle>> removed_;  // They may still anchor new links.
    std::vector<Stages> stages_;
};

}  // namespace support
