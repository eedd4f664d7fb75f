// Sealed rooms with walls one cell thick, and a fluid stirred hard beside them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <traer/fields.hpp>

namespace support {

struct Room {
    std::string name;
    traer::Domain domain;
    std::function<bool(traer::Vec2)> contains;
    traer::Vec2 middle, outside;
};

/// In domains of 64 by 48 cells of 5. `inside` takes a column and a row, and the wall is the cells
/// outside that share a face with one inside.
inline std::vector<Room> sealedRooms() {
    using traer::Vec2;
    const auto room = [](const char* name, traer::Sides sides, auto inside, Vec2 middle,
                         Vec2 outside) {
        traer::Domain domain(64, 48, 5, sides);
        domain.forEach([&](int x, int y) {
            if (!inside(x, y) && (inside((x + 1) % 64, y) || inside((x + 63) % 64, y) ||
                                  inside(x, y + 1) || inside(x, y - 1)))
                domain.setCell(x, y, traer::CellKind::solid);
        });
        const auto contains = [inside](Vec2 p) {
            return inside(static_cast<int>(p.x / 5), static_cast<int>(p.y / 5));
        };
        return Room{name, domain, contains, middle, outside};
    };
    return {
        room("straight", {}, [](int x, int) { return x > 40 && x < 63; }, {260, 120}, {170, 120}),
        room("diagonal", {}, [](int x, int y) { return std::abs(x - 46) + std::abs(y - 24) < 13; },
             {232, 122}, {170, 80}),
        room("over a seam", traer::Boundary::periodic(),
             [](int x, int y) { return x < 16 && y > 10 && y < 38; }, {40, 120}, {285, 120})};
}

inline double totalOf(const traer::Grid<double>& dye,
                      const std::function<bool(traer::Vec2)>& where = nullptr) {
    double total = 0;
    dye.forEach([&](int column, int row) {
        if (!where || where(dye.centre(column, row))) total += dye(column, row);
    });
    return total;
}

/// Puts dye beside the room and stirs it at 3000, and returns how much there was.
template <class AnyFluid>
double stirBeside(AnyFluid& air, const Room& room, double dt) {
    traer::Dye drop(room.domain);
    drop.add(room.outside, 24, 1);
    air.dyes[0].add(room.outside, 24, 1);
    for (int i = 0; i < 60; ++i) {
        air.stir(room.outside, 24, 3000.0 * traer::Vec2(std::cos(i / 4.0), std::sin(i / 4.0)));
        air.advance(dt);
    }
    return totalOf(drop);
}

/// Stirs a blob gently inside the room, while far more dye streams past outside, and out by an open
/// side. Returns the room's total at the end, as a share of that at the start.
template <class AnyFluid>
double shareKeptInRoom(const std::function<traer::Dye(const AnyFluid&)>& read) {
    Room room = sealedRooms()[1];
    room.domain.sides = {traer::Boundary::inflow(300), traer::Boundary::open(), {}, {}};
    AnyFluid air(room.domain);
    air.dyes[0].add(room.middle, 20, 1);
    air.dyes[0].hold([](traer::Vec2 p) { return p.x < 5 && p.y < 5; }, 0);
    const double start = totalOf(read(air), room.contains);
    for (int i = 0; i < 60; ++i) {
        air.dyes[0].add({60, 120}, 40, 5);
        air.stir(room.middle, 20, {40, 0});
        air.advance(1.0 / 60);
    }
    return totalOf(read(air), room.contains) / start;
}

}  // namespace support
