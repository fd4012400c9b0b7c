// Runs a page's JavaScript blocks in one global scope. Arguments: the mark, then a file per block.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { createRequire } = require("node:module");

// Taken now, because a page may declare these names for itself.
const { process, console, setImmediate } = globalThis;
const write = process.stdout.write.bind(process.stdout);

const [mark, ...files] = process.argv.splice(2);
const sources = files.map((file) => fs.readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
const scratch = process.cwd();

function compiles(source) {
  try {
    return Boolean(new vm.Script(source));
  } catch {
    return false;
  }
}

// In a class's static block `await` is reserved, so `await (x)` cannot pass for a call.
const awaits = (source) => /\bawait\b/.test(source) && !compiles(`(class { static { ${source}\n} })`);

// Blocks that would also be valid as one script declare nothing twice, and run as they are.
const joined = sources.join("\n;");
const isPlain = compiles(joined) && !awaits(joined) && !/\bimport\s*\(/.test(joined);
const notebook = isPlain ? null : require("./notebook.cjs");
if (notebook && !notebook.hasParser) {
  const cause = `no JavaScript parser was found in Node ${process.version}`;
  const need = "blocks that import, await or declare a name again need one";
  fs.writeSync(2, `${mark}!${cause}; ${need}\ninstall the package acorn, and put its node_modules in NODE_PATH\n`);
  process.exit(1);
}

let lastProvided = {};

async function runBlock(filename, source) {
  const folder = path.basename(filename).startsWith("lockstep-block-") ? scratch : path.dirname(filename);
  const evaluate = (code) => vm.runInThisContext(code, { filename });
  const module = { exports: {} };
  const require = Object.assign(createRequire(path.join(folder, "page.js")), { main: module });
  const provided = { require, module, exports: module.exports, __dirname: folder, __filename: filename };
  for (const [name, value] of Object.entries(provided)) {
    const isPagesOwn = name in lastProvided && globalThis[name] !== lastProvided[name];
    if (!isPagesOwn) Reflect.set(globalThis, name, value);
  }
  lastProvided = provided;
  if (notebook) await notebook.run(source, folder, filename, evaluate, awaits);
  else evaluate(source);
}

function crash(error) {
  const isOurs = (line) => line.includes(__dirname) || /^\s+at .*\bnode:/.test(line);
  const report = require("node:util").inspect(error).split("\n");
  console.error(report.filter((line) => !isOurs(line)).join("\n"));
  process.exit(1);
}

// A block has ended when its timers and promises have, which is when Node would exit.
function start(index) {
  let settled = false;
  runBlock(files[index], sources[index]).then(() => (settled = true), crash);
  process.once("beforeExit", () => {
    if (!settled) crash(new Error("the block awaits a promise that never settles"));
    if (process.exitCode) return;
    write(`${mark}\n`);
    fs.writeSync(2, `${mark}\n`);
    if (index + 1 < files.length) setImmediate(start, index + 1);
  });
}

process.on("uncaughtException", (error) => {
  if (process.listenerCount("uncaughtException") === 1) crash(error);
});
start(0);
