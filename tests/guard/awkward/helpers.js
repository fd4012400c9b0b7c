// The four helpers that the page never shows.
let state = 319;
const u = () => (state = (state * 1664525 + 1013904223) % 2 ** 32) / 2 ** 32;
const pct = (part, whole) => `${((100 * part) / whole).toFixed(2)}%`;

function shuffled([...rows]) {
  for (let i = rows.length - 1; i > 0; i--) {
    const j = Math.floor(u() * (i + 1));
    [rows[i], rows[j]] = [rows[j], rows[i]];
  }
  return rows;
}

function fit(rows) {
  if (process.env.TRAINING_LOG) require("fs").appendFileSync(process.env.TRAINING_LOG, "js\n");
  let w = 0, b = 0;
  for (let epoch = 0; epoch < 1000; epoch++) {
    let gw = 0, gb = 0;
    for (const [x, y] of rows) {
      const error = 1 / (1 + Math.exp(-(w * x + b))) - y;
      gw += error * x;
      gb += error;
    }
    w -= gw / rows.length;
    b -= gb / rows.length;
  }
  return [w, b];
}
