// Rush Hour by breadth-first search. It reads one 36-character board a line, in which `o` or `.`
// is empty, `x` is a wall and `A` is the red car, and prints the fewest moves, or -1.
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

using Bits = uint64_t;
constexpr int SIDE = 6;

struct Car {
    std::vector<Bits> places;  // The squares that it covers at each place along its lane.
};

// A state has three bits for each car: its place. A slot is in use if it has this board's stamp.
struct Reached {
    static constexpr int BITS = 21;  // Over three times as many slots as any board has states.
    struct Slot { uint64_t state, stamp; };
    std::vector<Slot> slots = std::vector<Slot>(1 << BITS);
    uint64_t stamp = 0;
    int bits = 0;

    void clear(int new_bits) { stamp++, bits = new_bits; }
    bool add(uint64_t state) {
        size_t i = state * 0x9E3779B97F4A7C15 >> (64 - bits);
        for (; slots[i].stamp == stamp; i = (i + 1) & ((1 << bits) - 1))
            if (slots[i].state == state) return false;
        slots[i] = {state, stamp};
        return true;
    }
};

static int fewest_moves(const std::vector<Car> &cars, Bits walls, uint64_t start) {
    static Reached reached;
    std::vector<uint64_t> queue{start};
    reached.clear(12);  // A small table stays in the cache.
    reached.add(start);
    for (size_t next = 0, depth = 0; next < queue.size(); depth++)
        for (size_t end = queue.size(); next < end; next++) {
            uint64_t state = queue[next];
            if ((state & 7) + 1 == cars[0].places.size()) return depth;
            if (4 * queue.size() > 1u << reached.bits && reached.bits < Reached::BITS) {
                reached.clear(reached.bits + 1);
                for (uint64_t each : queue) reached.add(each);
            }
            Bits taken = walls;
            for (size_t c = 0; c < cars.size(); c++) taken |= cars[c].places[state >> 3 * c & 7];
            for (size_t c = 0; c < cars.size(); c++) {
                const auto &places = cars[c].places;
                int from = state >> 3 * c & 7;
                Bits others = taken ^ places[from];
                for (int step : {-1, 1})
                    for (int to = from + step; size_t(to) < places.size(); to += step) {
                        if (places[to] & others) break;
                        uint64_t child = state ^ uint64_t(from ^ to) << 3 * c;
                        if (reached.add(child)) queue.push_back(child);
                    }
            }
        }
    return -1;
}

int main() {
    for (std::string board; std::cin >> board;) {
        auto squares_of = [&](char label) {
            Bits squares = 0;
            for (int i = 0; i < SIDE * SIDE; i++) squares |= Bits(board[i] == label) << i;
            return squares;
        };
        std::vector<Car> cars;
        uint64_t start = 0;
        for (char label = 'A'; label <= 'Z'; label++) {
            Bits squares = squares_of(label);
            if (!squares) continue;
            int first = __builtin_ctzll(squares), length = __builtin_popcountll(squares);
            bool across = squares >> (first + 1) & 1;
            int stride = across ? 1 : SIDE, place = across ? first % SIDE : first / SIDE;
            start |= uint64_t(place) << 3 * cars.size();
            cars.emplace_back();
            for (int p = 0; p + length <= SIDE; p++)
                cars.back().places.push_back(squares >> place * stride << p * stride);
        }
        std::cout << fewest_moves(cars, squares_of('x'), start) << '\n';
    }
}
