#include "traer/files/checksum.hpp"

#include <array>

#include "traer/store/columns.hpp"

namespace traer::detail {
namespace {

constexpr std::array<std::uint64_t, 5> primes = {0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F,
                                                 0x165667B19E3779F9, 0x85EBCA77C2B2AE63,
                                                 0x27D4EB2F165667C5};

constexpr std::uint64_t rotated(std::uint64_t bits, unsigned by) {
    return bits << by | bits >> (64 - by);
}

constexpr std::uint64_t absorb(std::uint64_t lane, std::uint64_t word) {
    return rotated(lane + word * primes[1], 31) * primes[0];
}

template <class Word>
std::uint64_t takeWord(std::string_view& bytes) {
    const auto word = numberAt<Word>(bytes.data());
    bytes.remove_prefix(sizeof word);
    return word;
}

/// Takes all the whole stripes of 32 bytes.
std::uint64_t sumOfStripes(std::string_view& bytes, std::uint64_t seed) {
    std::uint64_t a = seed + primes[0] + primes[1], b = seed + primes[1], c = seed,
                  d = seed - primes[0];
    while (bytes.size() >= 32) {
        a = absorb(a, takeWord<std::uint64_t>(bytes));
        b = absorb(b, takeWord<std::uint64_t>(bytes));
        c = absorb(c, takeWord<std::uint64_t>(bytes));
        d = absorb(d, takeWord<std::uint64_t>(bytes));
    }
    std::uint64_t sum = rotated(a, 1) + rotated(b, 7) + rotated(c, 12) + rotated(d, 18);
    for (const std::uint64_t lane : {a, b, c, d})
        sum = (sum ^ absorb(0, lane)) * primes[0] + primes[3];
    return sum;
}

}  // namespace

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed) {
    const std::uint64_t size = bytes.size();
    std::uint64_t sum = size + (size >= 32 ? sumOfStripes(bytes, seed) : seed + primes[4]);
    while (bytes.size() >= 8)
        sum = rotated(sum ^ absorb(0, takeWord<std::uint64_t>(bytes)), 27) * primes[0] + primes[3];
    if (bytes.size() >= 4)
        sum = rotated(sum ^ takeWord<std::uint32_t>(bytes) * primes[0], 23) * primes[1] + primes[2];
    while (!bytes.empty())
        sum = rotated(sum ^ takeWord<std::uint8_t>(bytes) * primes[4], 11) * primes[0];
    sum = (sum ^ sum >> 33U) * primes[1];
    sum = (sum ^ sum >> 29U) * primes[2];
    return sum ^ sum >> 32U;
}

}  // namespace traer::detail
