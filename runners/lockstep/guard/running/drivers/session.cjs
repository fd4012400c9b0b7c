// Runs a page's JavaScript cells in one process. Arguments: the mark, then a file per cell.
// A .mjs file is a real module, and a .cjs file a CommonJS one. javascript.py prepares them.
"use strict";
const fs = require("node:fs");
const modules = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");
const vm = require("node:vm");

// Taken now, because a page may declare these names for itself.
const { process, setImmediate, Object, Reflect, Error, TypeError, JSON, String, Set } = globalThis;
const write = process.stdout.write.bind(process.stdout);
const [mark, ...files] = process.argv.splice(2);
const scratch = process.cwd();
const record = (sign, text) => write(`${mark}${sign}${text}\x1e`);
const pageNames = new Set();

function setGlobal(name, descriptor) {
  pageNames.add(name);
  Reflect.defineProperty(globalThis, name, { ...descriptor, configurable: true });
}

const shared = {
  lend(bindings) {
    for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(bindings))) {
      const before = Reflect.getOwnPropertyDescriptor(globalThis, name);
      const getOrEarlier = () => {
        try {
          return get();
        } catch (notYetDeclared) {
          if (!before) throw notYetDeclared;
          return before.get ? before.get.call(globalThis) : before.value;
        }
      };
      setGlobal(name, { get: getOrEarlier, set });
    }
  },
  open(names) {
    for (const name of names) setGlobal(name, { value: undefined, writable: true });
  },
  define(name, value) {
    Reflect.defineProperty(value, "name", { value: name });
    setGlobal(name, { value, writable: true });
  },
  seal(names) {
    const set = () => {
      throw new TypeError("Assignment to constant variable.");
    };
    for (const name of names) {
      const value = globalThis[name];
      setGlobal(name, { get: () => value, set });
    }
  },
  echo(value, atPrompt) {
    if (atPrompt && !pageNames.has("_")) globalThis._ = value;
    if (atPrompt || value !== undefined) record("=", inspect(value));
  },
  probe(number) {
    write(`~lockstep-probe:${number}<~`);
    return (value) => {
      write(`~lockstep-probe:${number}=~${inspect(value)}~lockstep-probe:${number}>~`);
      return value;
    };
  },
};
Object.defineProperty(globalThis, "__lockstep", { value: shared });

function importFrom(home, specifier, options) {
  let name = String(specifier);
  if (name.startsWith(".")) name = path.join(path.dirname(home), name);
  else if (!name.includes(":")) name = modules.createRequire(home).resolve(name);
  return import(path.isAbsolute(name) ? pathToFileURL(name).href : name, options);
}

function runScript(file, source, home) {
  const module = { id: ".", exports: {}, filename: home, path: path.dirname(home), parent: null };
  const require = Object.assign(modules.createRequire(home), { main: module });
  const given = Object.entries({
    exports: module.exports,
    require,
    module,
    __filename: fs.existsSync(home) ? home : file,
    __dirname: module.path,
    __import: (...request) => importFrom(home, ...request),
  }).filter(([name]) => !pageNames.has(name));
  const body = file.includes("-awaits-") ? `return (async () => {${source}\n})()` : source;
  const script = vm.compileFunction(body, given.map(([name]) => name), { filename: file });
  return script.apply(module.exports, given.map(([, value]) => value));
}

// A set-up module must find its neighbours, so its prepared text is served under its own name.
function serveAs(url, source) {
  const load = `(url, context, next) => url === ${JSON.stringify(url)}
    ? { format: "module", source: ${JSON.stringify(source)}, shortCircuit: true } : next(url, context)`;
  if (modules.registerHooks) modules.registerHooks({ load: vm.runInThisContext(load) });
  else modules.register(`data:text/javascript,${encodeURIComponent(`export const load = ${load}`)}`);
}

async function runModule(file, source, home) {
  const url = pathToFileURL(home).href;
  const isSetUp = fs.existsSync(`${file}.home`);
  if (isSetUp) serveAs(url, source);
  else fs.writeFileSync(home, source);
  try {
    await import(url);
  } finally {
    if (!isSetUp) fs.rmSync(home, { force: true });
  }
}

async function runCell(file) {
  const source = fs.readFileSync(file, "utf8");
  const home = fs.existsSync(`${file}.home`)
    ? fs.readFileSync(`${file}.home`, "utf8")
    : path.join(scratch, path.basename(file));
  canStopTicking = /clearInterval|clearTimeout|process\.exit/.test(source);
  const isModule = file.endsWith(".mjs");
  process.argv[1] = isModule || fs.existsSync(home) ? home : file;
  await (isModule ? runModule : runScript)(file, source, home);
}

let hasFailed = false;

function fail(error) {
  if (hasFailed) return;
  hasFailed = true;
  const isOurs = (line) => line.includes(__dirname) || /^\s+at (.*\bnode:|(\w+\.)?set )/.test(line);
  const report = inspect(error).split("\n").filter((line) => !isOurs(line));
  record("?", error instanceof Error ? `${error.name}: ${error.message}` : `Uncaught ${report[0]}`);
  record(":", report.join("\n"));
  for (const timer of timers) clearTimeout(timer); // an error would have ended the program
}

const timers = new Set();
// An interval that its cell has no way to stop would hold up the page for ever.
const endless = new Set();
let canStopTicking = false;
for (const name of ["setTimeout", "setInterval"]) {
  const original = globalThis[name];
  const apply = (start, self, given) => {
    const timer = Reflect.apply(start, self, given);
    timers.add(timer);
    if (name === "setInterval" && !canStopTicking) endless.add(timer.unref());
    return timer;
  };
  globalThis[name] = new Proxy(original, { apply });
}

// A cell has ended when its timers and promises have, which is when Node would exit.
function start(index) {
  let settled = false;
  hasFailed = false;
  timers.clear();
  runCell(files[index]).then(() => (settled = true), fail);
  process.once("beforeExit", () => {
    for (const timer of endless) clearTimeout(timer);
    if (!settled) fail(new Error("the block awaits a promise that never settles"));
    write(`${mark}${process.exitCode ?? ""}\n`);
    fs.writeSync(2, `${mark}\n`);
    process.exitCode = undefined;
    if (index + 1 < files.length) setImmediate(start, index + 1);
  });
}

process.on("uncaughtException", (error) => {
  if (process.listenerCount("uncaughtException") === 1) fail(error);
});
start(0);
