// Depth-first search of a numbered puzzle of up to 64 squares: clued count|magic ROWS COLS SECONDS
// and then STEP CELL for each clue. It prints the count (or 1 at the first magic tour, or -1 if
// it runs out of time), and then its seconds.
//
// It prunes a square that is too far from the next clue, a free square that no later step can
// take, one with no way in, two with only one, and for magic a line whose sum is out of reach.
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

using Clock = std::chrono::steady_clock;
static int rows, cols, total, lack[128], room[128];
static uint64_t reach[64], allowed[66], later[67];
static bool magic, stopped;
static long nodes;
static Clock::time_point deadline;

static uint64_t around(uint64_t squares) {
  uint64_t found = 0;
  for (; squares; squares &= squares - 1) found |= reach[__builtin_ctzll(squares)];
  return found;
}

static void put(int at, int step, int times) {
  for (int line : {at / cols, rows + at % cols}) lack[line] -= step * times, room[line] -= times;
}

static bool can_balance(int step) {
  for (int line = 0; line < rows + cols; line++)
    if (const int n = room[line]; lack[line] < n * (step + n) || lack[line] > n * (total - n + 1))
      return false;
  return true;
}

// `tight` holds the free squares with at most one free neighbour: each is next or last.
static long search(int step, uint64_t moves, uint64_t free, uint64_t tight) {
  if (!free) return 1;
  if (!(++nodes & 0xFFFF) && Clock::now() > deadline) stopped = true;
  if (stopped || free & ~later[step]) return 0;
  for (uint64_t left = moves & free; left; left &= left - 1) {
    const uint64_t ways = reach[__builtin_ctzll(left)] & free;
    if (!ways && free & (free - 1)) return 0;
    if (!(ways & (ways - 1))) tight |= left & -left;
  }
  long found = 0;
  for (uint64_t left = moves & free & allowed[step]; left; left &= left - 1) {
    const int at = __builtin_ctzll(left);
    const uint64_t rest = tight & ~(1ull << at);
    if (rest & (rest - 1) || rest & ~allowed[total]) continue;
    if (magic) put(at, step, 1);
    if (!magic || can_balance(step)) found += search(step + 1, reach[at], free ^ 1ull << at, rest);
    if (magic) put(at, step, -1);
    if (magic && found) break;
  }
  return found;
}

int main(int argc, char** argv) {
  const auto began = Clock::now();
  magic = std::string(argv[1]) == "magic";
  rows = atoi(argv[2]), cols = atoi(argv[3]), total = rows * cols;
  deadline = began + std::chrono::seconds(atoi(argv[4]));
  for (int a = 0; a < total; a++)
    for (int b = 0; b < total; b++)
      if (abs((a / cols - b / cols) * (a % cols - b % cols)) == 2) reach[a] |= 1ull << b;
  for (int line = 0; line < rows + cols; line++) {
    room[line] = line < rows ? cols : rows;
    lack[line] = total * (total + 1) / 2 / (line < rows ? rows : cols);
  }
  const uint64_t whole = ~0ull >> (64 - total);
  uint64_t empty = whole;
  for (int i = 5; i < argc; i += 2) empty ^= allowed[atoi(argv[i])] = 1ull << atoi(argv[i + 1]);
  for (int step = 1; step <= total; step++)
    if (!allowed[step]) allowed[step] = empty;
  for (int step = 2; step <= total; step++) allowed[step] &= around(allowed[step - 1]);
  for (int step = total - 1; step; step--) allowed[step] &= around(allowed[step + 1]);
  for (int step = total; step; step--) later[step] = later[step + 1] | allowed[step];
  const long found = search(1, whole, whole, 0);
  const std::chrono::duration<double> took = Clock::now() - began;
  printf("%ld %f\n", stopped ? -1 : found, took.count());
}
