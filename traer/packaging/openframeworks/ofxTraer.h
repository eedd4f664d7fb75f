// The header that the project generator expects of an addon.
#pragma once

#include <traer/traer.hpp>
