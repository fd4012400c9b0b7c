// Lets a block declare a name again, import, and await, by turning its top-level declarations
// into properties of the global object. Every line keeps its number.
"use strict";
const { createRequire } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

// Node carries the Acorn parser for its own REPL, but promises no way to reach it.
function builtInAcorn() {
  const { noDeprecation } = process;
  Reflect.set(process, "noDeprecation", true);
  try {
    const source = process.binding("natives")["internal/deps/acorn/acorn/dist/acorn"];
    const exported = {};
    new Function("exports", "module", source)(exported, {});
    return exported;
  } finally {
    Reflect.set(process, "noDeprecation", noDeprecation);
  }
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const parse = attempt(builtInAcorn)?.parse ?? attempt(() => require("acorn"))?.parse;
exports.hasParser = Boolean(parse);

const PARSING = {
  ecmaVersion: "latest",
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
};

// import() here looks beside the driver, so files and packages are first found from `folder`.
function importFrom(folder, specifier, options) {
  const name = String(specifier);
  const found = name.startsWith(".")
    ? path.join(folder, name)
    : attempt(() => createRequire(path.join(folder, "page.js")).resolve(name));
  const url = found && path.isAbsolute(found) ? pathToFileURL(found).href : name;
  return options ? import(url, options) : import(url);
}

const runtime = {
  importer: (folder, filename) =>
    Object.assign((...given) => importFrom(folder, ...given), {
      meta: { url: pathToFileURL(filename).href, filename, dirname: folder },
    }),
  open(...names) {
    for (const name of names) {
      const value = globalThis[name];
      Reflect.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    }
  },
  seal(...names) {
    for (const name of names) {
      const value = globalThis[name];
      const set = () => {
        throw new TypeError("Assignment to constant variable.");
      };
      Reflect.defineProperty(globalThis, name, { get: () => value, set });
    }
  },
  async load(specifier, folder, bindings) {
    const module = await importFrom(folder, specifier);
    for (const [local, name] of bindings) {
      if (name && !(name in module)) throw new SyntaxError(`${specifier} does not export ${name}`);
      runtime.open(local);
      globalThis[local] = name ? module[name] : module;
      runtime.seal(local);
    }
  },
};
Object.defineProperty(globalThis, "__lockstep", { value: runtime });

let importers = 0;
const overwrite = (source, at, text) => source.slice(0, at) + text + source.slice(at + text.length);
const blank = (text) => text.replace(/[^\n]/g, " ");

// A script has no `import()` or `import.meta`. The word gives way to a global of the same length.
function withImporter(source, tree, folder, filename) {
  const name = `$i${String(importers++).padStart(4, "0")}`;
  Object.defineProperty(globalThis, name, { value: runtime.importer(folder, filename) });
  for (const node of nodesIn(tree, () => true)) {
    if (node.type === "ImportExpression" || node.meta?.name === "import")
      source = overwrite(source, node.start, name);
  }
  return source;
}

// A `var` within a loop or a branch is global too, so it becomes an assignment.
function withoutInnerVars(source, tree) {
  const outermost = new Set(tree.body.map((statement) => statement.declaration ?? statement));
  const nodes = nodesIn(tree, ({ type }) => !/Function|StaticBlock/.test(type));
  const loopVariables = new Set(nodes.map(({ left }) => left));
  for (const node of nodes.filter((node) => node.kind === "var" && !outermost.has(node))) {
    runtime.open(...node.declarations.flatMap(({ id }) => namesIn(id)));
    source = overwrite(source, node.start, loopVariables.has(node) ? "   " : "0, ");
  }
  return source;
}

function nodesIn(tree, enters) {
  const nodes = [tree];
  for (const node of nodes) {
    if (!enters(node)) continue;
    for (const child of Object.values(node).flat()) if (child?.type) nodes.push(child);
  }
  return nodes;
}

function namesIn(pattern) {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [pattern.name];
  const parts = pattern.properties ?? pattern.elements;
  return parts ? parts.flatMap(namesIn) : namesIn(pattern.left ?? pattern.argument ?? pattern.value);
}

function assignments(node, source) {
  const names = JSON.stringify(node.declarations.flatMap(({ id }) => namesIn(id))).slice(1, -1);
  let text = `;__lockstep.open(${names})`;
  let from = node.start;
  for (const { start, end, init } of node.declarations) {
    const reset = init || node.kind === "var" ? "" : " = undefined";
    text += `,${blank(source.slice(from, start))}(${source.slice(start, end)}${reset})`;
    from = end;
  }
  const seal = node.kind === "const" ? `,__lockstep.seal(${names})` : "";
  return `${text}${seal};${blank(source.slice(from, node.end))}`;
}

function importCall(node, folder) {
  const bindings = node.specifiers.map(({ type, local, imported }) => [
    local.name,
    type === "ImportDefaultSpecifier" ? "default" : (imported?.name ?? imported?.value),
  ]);
  return `await __lockstep.load(...${JSON.stringify([node.source.value, folder, bindings])});`;
}

// Functions go in a script of their own, which keeps them hoisted and global when the rest awaits.
function rewrite(source, statements, folder) {
  let [functions, imports, body, from] = ["", "", "", 0];
  for (const statement of statements) {
    const node = statement.declaration ?? statement;
    const text = source.slice(node.start, node.end);
    const gap = blank(source.slice(from, node.start));
    const hoisted = node.type === "FunctionDeclaration" && node.id;
    functions += gap + (hoisted ? text : blank(text));
    body += gap;
    from = node.end;
    if (hoisted) runtime.open(node.id.name);
    if (node.type === "ImportDeclaration") imports += importCall(node, folder);
    if (hoisted || /^(Import|Export\w+)Declaration$/.test(node.type)) body += `;${blank(text)}`;
    else if (["var", "let", "const"].includes(node.kind)) body += assignments(node, source);
    else if (node.type === "ClassDeclaration" && node.id)
      body += `;__lockstep.open("${node.id.name}"), ${node.id.name} = ${text};`;
    else if (statement.type === "ExportDefaultDeclaration") body += `;(${text});`;
    else body += text;
  }
  return { functions, body: imports + body };
}

exports.run = async (written, folder, filename, evaluate, awaits) => {
  const tree = attempt(() => parse(written, PARSING));
  if (!tree) return void evaluate(written); // Node words the syntax error
  let source = /\bvar\b/.test(written) ? withoutInnerVars(written, tree) : written;
  if (/\bimport\b/.test(source)) source = withImporter(source, tree, folder, filename);
  const statements = tree.body;
  const strict = statements[0]?.directive === "use strict" ? '"use strict";' : "";
  const { functions, body } = rewrite(source, statements, folder);
  evaluate(strict + functions);
  if (awaits(body)) await evaluate(`${strict}(async () => { ${body}\n})()`);
  else evaluate(strict + body);
};
