// A front end for the C++ solver of github.com/fogleman/rush, built against a checkout of it.
//
//   rush_hour                   reads one 36-character board a line, and prints its fewest moves
//   rush_hour SEED COUNT LEAST  prints COUNT different boards that need at least LEAST moves
#include <algorithm>
#include <iostream>
#include <map>
#include <random>
#include <set>

#include "solver.h"

// Their own reader knows no walls. A wall is a piece of one square, and car A comes first.
static Board read_board(const std::string &text) {
    std::map<char, std::vector<int>> cars;
    for (int i = 0; i < BoardSize2; i++)
        if (text[i] >= 'A' && text[i] <= 'Z') cars[text[i]].push_back(i);
    Board board;
    for (auto &[label, at] : cars) board.AddPiece(Piece(at[0], at.size(), at[1] - at[0]));
    for (int i = 0; i < BoardSize2; i++)
        if (text[i] == 'x') board.AddPiece(Piece(i, 1, H));
    return board;
}

// The positions that a board can reach, numbered depth first, and the moves between them.
struct Reachable {
    static constexpr size_t most = 6000;
    boost::unordered_map<BoardKey, int> index;
    std::vector<std::vector<int>> children;
    std::vector<std::pair<int, Move>> parents;
    std::vector<int> goals;

    int visit(Board &board, int parent, Move last) {
        auto [entry, fresh] = index.try_emplace(board.Key(), parents.size());
        int here = entry->second;
        if (!fresh) return here;
        parents.emplace_back(parent, last);
        children.emplace_back();
        if (board.Solved()) goals.push_back(here);
        std::vector<Move> moves;
        std::vector<int> found;
        moves.reserve(32), found.reserve(32);
        if (parents.size() < most) board.Moves(moves);
        for (const Move &move : moves) {
            board.DoMove(move);
            found.push_back(visit(board, here, move));
            board.UndoMove(move);
        }
        children[here] = std::move(found);
        return here;
    }
};

// Moves `board` to the hardest position that it can reach, and returns that one's cost.
static int make_hardest(Board &board) {
    Reachable all;
    all.visit(board, 0, Move(0, 0));
    if (all.goals.empty() || all.parents.size() >= Reachable::most) return 0;
    std::vector<int> cost(all.parents.size(), -1), frontier = all.goals;
    for (int goal : frontier) cost[goal] = 0;
    for (size_t i = 0; i < frontier.size(); i++)
        for (int child : all.children[frontier[i]])
            if (cost[child] < 0) {
                cost[child] = cost[frontier[i]] + 1;
                frontier.push_back(child);
            }
    std::vector<Move> way;
    for (int at = frontier.back(); at; at = all.parents[at].first) way.push_back(all.parents[at].second);
    for (; !way.empty(); way.pop_back()) board.DoMove(way.back());
    return cost[frontier.back()];
}

// Adds a car or, now and then, one of up to two walls, if the random place has room.
static void try_to_add(Board &board, std::mt19937 &random) {
    int walls = 0, size = random() % 60 ? 2 + (random() % 4 == 0) : 1;
    for (const Piece &piece : board.Pieces()) walls += piece.Fixed();
    int across = random() % BoardSize, along = random() % (BoardSize + 1 - size);
    bool upright = size > 1 && random() % 2;
    if ((size == 1 && walls == 2) || (!upright && across == PrimaryRow)) return;
    Piece piece = upright ? Piece(along * V + across, size, V) : Piece(across * V + along, size, H);
    if (!(piece.Mask() & board.Mask())) board.AddPiece(piece);
}

// A random walk from the hardest board. It replaces one piece at a time, and keeps each change that
// gives a new set of pieces which is hard enough. It goes on from any recent board.
static void make_boards(int seed, size_t count, int least) {
    std::mt19937 random(seed);
    std::set<std::multiset<int>> seen;
    std::vector<Board> made{read_board("GBB.L.GHI.LMGHIAAMCCCK.M..JKDDEEJFF.")};
    while (made.size() <= count) {
        Board board = made[made.size() - 1 - random() % std::min<size_t>(made.size(), 8)];
        size_t wanted = std::clamp<size_t>(board.Pieces().size() + random() % 3 - 1, 13, 15);
        board.RemovePiece(1 + random() % (board.Pieces().size() - 1));
        for (int i = 0; i < 300 && board.Pieces().size() < wanted; i++) try_to_add(board, random);
        std::multiset<int> lanes;
        for (const Piece &piece : board.Pieces()) {
            int at = piece.Position(), lane = piece.Stride() == V ? V + at % V : at / V;
            lanes.insert(piece.Fixed() ? -1 - at : 4 * lane + piece.Size());
        }
        if (seen.count(lanes) || make_hardest(board) < least) continue;
        seen.insert(lanes);
        made.push_back(board);
        std::cout << board << "\n";
    }
}

int main(int argc, char **argv) {
    if (argc == 4) {
        make_boards(atoi(argv[1]), atoi(argv[2]), atoi(argv[3]));
        return 0;
    }
    Solver solver;
    for (std::string line; std::cin >> line;) {
        Board board = read_board(line);
        std::cout << solver.Solve(board).NumMoves() << "\n";
    }
}
