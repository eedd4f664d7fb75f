// The macros that openFrameworks, Cinder, X11 and Windows leave defined, forced in before any
// header.
#pragma once

// A host includes the standard library first, and libstdc++ undefines min and max as it starts.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <unordered_set>
#include <vector>

#define PI 3.14159265358979323846
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MAX(MIN(x, high), low)
#define ABS(x) ((x) < 0 ? -(x) : (x))
#define EPSILON 4.37114e-05
#define None 0L
#define Status int
#define Success 0
#define Always 2
#define Above 0
#define Below 1
#define near
#define far
#define min(a, b) MIN(a, b)
#define max(a, b) MAX(a, b)
