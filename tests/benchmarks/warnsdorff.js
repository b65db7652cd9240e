// The same rule as in baselines.cpp. Returns the squares visited and the seconds taken.
([rows, cols, row, col]) => {
  const began = performance.now();
  const DOWN = Int32Array.of(1, 2, 2, 1, -1, -2, -2, -1);
  const RIGHT = Int32Array.of(-2, -1, 1, 2, 2, 1, -1, -2);
  const width = cols + 4, jump = DOWN.map((down, d) => down * width + RIGHT[d]);
  const ways = new Int8Array((rows + 4) * width).fill(100), tour = new Int32Array(rows * cols);
  for (let r = 0; r < rows; r++)
    for (let c = 0; c < cols; c++) {
      let count = 8;
      if (r < 2 || c < 2 || r >= rows - 2 || c >= cols - 2)
        for (let d = 0; d < 8; d++)
          if ((r + DOWN[d]) >>> 0 >= rows || (c + RIGHT[d]) >>> 0 >= cols) count--;
      ways[(r + 2) * width + c + 2] = count;
    }
  for (let at = (row + 2) * width + col + 2, length = 0; ; ) {
    tour[length++] = row * cols + col;
    ways[at] = 100;
    let best = -1, fewest = 9, farthest = 0;
    for (let d = 0; d < 8; d++) {
      const count = --ways[at + jump[d]];
      if (count > fewest) continue;
      const y = 2 * (row + DOWN[d]) - rows + 1, x = 2 * (col + RIGHT[d]) - cols + 1;
      if (count < fewest || y * y + x * x > farthest) best = d, fewest = count, farthest = y * y + x * x;
    }
    if (best < 0) return [length, (performance.now() - began) / 1000];
    at += jump[best], row += DOWN[best], col += RIGHT[best];
  }
}
