// The fewest jumps to every square, by a queue: spreading ROWS COLS FILE
// The file has a byte for each square, 1 for a hole. The start is the top left corner.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

static const int DOWN[] = {-2, -2, -1, -1, 1, 1, 2, 2}, RIGHT[] = {-1, 1, -2, 2, -2, 2, -1, 1};

int main(int, char** argv) {
  const unsigned rows = atoi(argv[1]), cols = atoi(argv[2]);
  std::vector<char> is_hole(rows * cols);
  if (fread(is_hole.data(), 1, rows * cols, fopen(argv[3], "rb")) != rows * cols) return 1;
  const auto began = std::chrono::steady_clock::now();
  std::vector<int> jumps(rows * cols, -1), queue(rows * cols);
  int length = 1;
  jumps[0] = 0;
  for (int at = 0; at < length; at++) {
    const int cell = queue[at], row = cell / cols, col = cell % cols;
    for (int d = 0; d < 8; d++) {
      const unsigned r = row + DOWN[d], c = col + RIGHT[d], next = r * cols + c;
      if (r < rows && c < cols && jumps[next] < 0 && !is_hole[next])
        jumps[next] = jumps[cell] + 1, queue[length++] = next;
    }
  }
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  long total = 0;
  for (int each : jumps) total += each;
  printf("%ld %f\n", total, took.count());
}
