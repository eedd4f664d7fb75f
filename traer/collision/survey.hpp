// How a rule shows its shape, outside a tick.
#pragma once

#include <memory>

#include "traer/collision/solid.hpp"

namespace traer::detail {

struct RigidShape;
struct ElasticShape;

/// What a `Finder` asks each rule to fill in. A solid may point into its rule.
class Survey {
public:
    virtual void add(std::shared_ptr<const Solid> obstacle) = 0;
    virtual void add(const RigidShape& body) = 0;
    virtual void add(const ElasticShape& shape) = 0;

protected:
    ~Survey() = default;
};

}  // namespace traer::detail
