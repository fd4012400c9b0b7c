// Lets a block declare a name again, import, and await, by turning its top-level declarations
// into properties of the global object. Every line keeps its number.
"use strict";
const path = require("node:path");
const { pathToFileURL } = require("node:url");

// The copy of the Acorn parser that Node carries for its own REPL.
const acorn = {};
const acornSource = process.binding("natives")["internal/deps/acorn/acorn/dist/acorn"];
new Function("exports", "module", acornSource)(acorn, {});

const PARSING = {
  ecmaVersion: "latest",
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
};

const runtime = {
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
    const url = specifier.startsWith(".") ? pathToFileURL(path.join(folder, specifier)) : specifier;
    const module = await import(url);
    for (const [local, name] of bindings) {
      if (name && !(name in module)) throw new SyntaxError(`${specifier} does not export ${name}`);
      runtime.open(local);
      globalThis[local] = name ? module[name] : module;
      runtime.seal(local);
    }
  },
};
Object.defineProperty(globalThis, "__lockstep", { value: runtime });

const blank = (text) => text.replace(/[^\n]/g, " ");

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
    else if (node.type === "VariableDeclaration") body += assignments(node, source);
    else if (node.type === "ClassDeclaration" && node.id)
      body += `;__lockstep.open("${node.id.name}"), ${node.id.name} = ${text};`;
    else body += text;
  }
  return { functions, body: imports + body };
}

exports.run = async (source, folder, evaluate, awaits) => {
  let statements;
  try {
    statements = acorn.parse(source, PARSING).body;
  } catch {
    return void evaluate(source); // Node words the syntax error
  }
  const strict = statements[0]?.directive === "use strict" ? '"use strict";' : "";
  const { functions, body } = rewrite(source, statements, folder);
  evaluate(strict + functions);
  if (awaits(body)) await evaluate(`${strict}(async () => { ${body}\n})()`);
  else evaluate(strict + body);
};
