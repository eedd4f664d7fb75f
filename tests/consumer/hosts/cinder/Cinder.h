// Stands in for Cinder 0.8, which had vectors of its own.
#pragma once

#define CINDER_VERSION 806

namespace cinder {}
namespace ci = cinder;
