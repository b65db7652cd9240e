// The C++ that knightcore is measured against. Each mode prints its answer, then its seconds.
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

static const int DOWN[8] = {1, 2, 2, 1, -1, -2, -2, -1}, RIGHT[8] = {-2, -1, 1, 2, 2, 1, -1, -2};

// A padded board of onward-move counts. Ties go to the square farther from the middle, which
// lets the rule get through large boards. Returns the squares visited.
static long warnsdorff(int rows, int cols, int row, int col) {
  const int width = cols + 4;
  int jump[8];
  for (int d = 0; d < 8; d++) jump[d] = DOWN[d] * width + RIGHT[d];
  std::vector<int8_t> ways((rows + 4) * width, 100);
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) {
      int count = 8;
      if (r < 2 || c < 2 || r >= rows - 2 || c >= cols - 2)
        for (int d = 0; d < 8; d++)
          count -= unsigned(r + DOWN[d]) >= unsigned(rows) || unsigned(c + RIGHT[d]) >= unsigned(cols);
      ways[(r + 2) * width + c + 2] = count;
    }
  std::vector<int> tour;
  tour.reserve(rows * cols);
  for (int at = (row + 2) * width + col + 2;;) {
    tour.push_back(row * cols + col);
    ways[at] = 100;
    int best = -1, fewest = 9, farthest = 0;
    for (int d = 0; d < 8; d++) {
      const int count = --ways[at + jump[d]];
      if (count > fewest) continue;
      const int y = 2 * (row + DOWN[d]) - rows + 1, x = 2 * (col + RIGHT[d]) - cols + 1;
      if (count < fewest || y * y + x * x > farthest) best = d, fewest = count, farthest = y * y + x * x;
    }
    if (best < 0) return tour.size();
    at += jump[best], row += DOWN[best], col += RIGHT[best];
  }
}

static std::vector<int> moves[36];
static uint64_t reach[36];

static long random_walks(long walks) {
  long tours = 0;
  while (walks--) {
    uint64_t seen = 1;
    int at = 0, depth = 1;
    for (;; depth++) {
      int legal[8], count = 0;
      for (int next : moves[at])
        if (!(seen >> next & 1)) legal[count++] = next;
      if (!count) break;
      at = legal[rand() % count];
      seen |= 1ull << at;
    }
    tours += depth == 36;
  }
  return tours;
}

// `tight` holds the free squares with at most one free neighbour: each is next or last.
static long count(int at, uint64_t free, uint64_t tight) {
  if (!free) return 1;
  for (int next : moves[at])
    if (const uint64_t ways = reach[next] & free; free >> next & 1 && !(ways & (ways - 1)))
      tight |= 1ull << next;
  long total = 0;
  for (int next : moves[at])
    if (const uint64_t rest = tight & ~(1ull << next); free >> next & 1 && !(rest & (rest - 1)))
      total += count(next, free ^ 1ull << next, rest);
  return total;
}

int main(int, char** argv) {
  for (int at = 0; at < 36; at++)
    for (int d = 0; d < 8; d++)
      if (const unsigned r = at / 6 + DOWN[d], c = at % 6 + RIGHT[d]; r < 6 && c < 6)
        moves[at].push_back(r * 6 + c), reach[at] |= 1ull << (r * 6 + c);
  const std::string mode = argv[1];
  const auto began = std::chrono::steady_clock::now();
  const long answer = mode == "count"    ? count(0, (1ull << 36) - 2, 0)
                      : mode == "random" ? random_walks(atol(argv[2]))
                                         : warnsdorff(atoi(argv[2]), atoi(argv[3]), atoi(argv[4]), atoi(argv[5]));
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  printf("%ld %f\n", answer, took.count());
}
