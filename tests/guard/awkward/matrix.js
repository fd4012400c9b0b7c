// region: matrix
function matrix(rows, blocks) {
  const counts = [0, 0, 0, 0]; // TP, FP, FN, TN
  for (const [x, y] of rows) counts[(blocks(x) ? 0 : 2) + (y ? 0 : 1)]++;
  return counts;
}
// endregion: matrix
