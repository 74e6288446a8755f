// Turns a JavaScript or TypeScript bot into CommonJS, and reports syntax errors and missing modules.
// Types are not checked: a bot that runs is not refused for them.
'use strict';
const fs = require('fs');
const { builtinModules } = require('module');
const path = require('path');
const vm = require('vm');
const { emitModules } = require('./modules.js');
const { list, resolve } = require('./resolve.js');
const { transpile } = require('./transpile.js');

const root = path.join(String(process.env.OUT), 'submission');
const [entry, ...others] = process.argv.slice(2).map(path.normalize);
const files = list(root);
const IS_MODULE = /^\s*(?:import\s*[\w{*"']|export\s|export\{)|\bmodule\.exports\b|^exports\./m;
const CANNOT_FIND_NAME = [2304, 2503, 2552];
// Only a require at the margin is sure to run.
const REQUIRE = /^(\S[^\n/]*?|[ \t]+[^\n]*?|)\brequire\s*\(\s*["']([^"'\n]+)["']\s*\)/gm;

/** @type {(name: string) => string} */
const read = (name) => fs.readFileSync(name, 'utf8');
/** @type {(name: string) => boolean} */
const isTyped = (name) => /\.[cm]?ts$/i.test(name) || (name === entry && Boolean(process.env.TYPED));

/**
 * @param {string} code
 * @param {string} name
 * @returns {string} the syntax error, or nothing
 */
function syntaxError(code, name) {
  try {
    vm.compileFunction(code, [], { filename: name });
    return '';
  } catch (/** @type {any} */ error) {
    return error.stack.replace(/\n\s+at .*/g, '');
  }
}

/** @param {string} name @param {string} text @returns {string} the text as CommonJS */
function convert(name, text = read(name)) {
  let code = text.replace(/^#!.*/gm, '');
  if (isTyped(name) || (syntaxError(code, name) && IS_MODULE.test(code))) code = transpile(code, name, 'CommonJS');
  const error = syntaxError(code, name);
  if (error) throw error;
  return code;
}

/** @type {Set<string>} */
const done = new Set();

/** Writes a file, and then the modules that it requires. @param {string} name @param {string} code */
function emit(name, code) {
  done.add(name);
  fs.writeFileSync(path.join(root, name), code);
  for (const [, before, request] of code.replace(/\/\*[^]*?\*\//g, '').matchAll(REQUIRE)) {
    if (request.startsWith('node:') || builtinModules.includes(request)) continue;
    const found = resolve(files, path.join(root, name), request);
    const own = found && path.relative(root, found);
    if (own && !done.has(own) && !own.endsWith('.json')) {
      emit(own, convert(own));
    } else if (!own && /^(?:(?:const|let|var)\s[^?&|]*=\s*[\w(]*)?$/.test(before)) {
      const line = read(name).split('\n').findIndex((text) => text.includes(`'${request}'`) || text.includes(`"${request}"`)) + 1;
      throw `${name}:${line}: error: Cannot find module '${request}': builds have Node's own modules and the bot's files only`;
    }
  }
}

/** @param {string} code @returns {string[]} the names that it uses and that nothing declares */
function undeclared(code) {
  const ts = require(String(process.env.TYPESCRIPT));
  const options = { noLib: true, noResolve: true, types: [] };
  const file = ts.createSourceFile('bot.ts', code, ts.ScriptTarget.Latest);
  const program = ts.createProgram(['bot.ts'], options, { ...ts.createCompilerHost(options), getSourceFile: () => file });
  return program.getSemanticDiagnostics(file)
    .filter((/** @type {any} */ d) => CANNOT_FIND_NAME.includes(d.code))
    .map((/** @type {any} */ d) => code.slice(d.start, d.start + d.length))
    .filter((/** @type {string} */ name) => !(name in globalThis) && !['readline', 'print', 'printErr'].includes(name));
}

/** Returns the entry point after the plain scripts that it cannot do without, as they were joined for CodinGame. */
function joined() {
  let text = read(entry);
  let scripts = process.env.TYPESCRIPT ? others.filter((name) => !IS_MODULE.test(read(name))) : [];
  while (scripts.length > 0) {
    const names = undeclared(text).filter((name) => /^\w+$/.test(name)).join('|');
    const declares = new RegExp(`^(?:abstract |const )?(?:class|function|enum|namespace|module|const|let|var) +(?:${names})\\b`, 'm');
    const needed = names && scripts.find((name) => declares.test(read(name)));
    if (!needed) break;
    convert(needed); // for errors under its own name
    text = `${read(needed)}\n;${text}`;
    scripts = scripts.filter((name) => name !== needed);
  }
  return text;
}

function buildCommonJS() {
  const alone = convert(entry);
  const text = joined();
  emit(entry, text === read(entry) ? alone : convert(entry, text));
}

function buildModules() {
  emitModules(root, entry, (name) => {
    const code = read(name).replace(/^#!.*/, '');
    if (isTyped(name)) return transpile(code, name, 'ES2022');
    return name === entry || /\.mjs$/i.test(name) || syntaxError(code, name) ? code : undefined;
  });
}

try {
  try {
    buildCommonJS();
  } catch (error) {
    // The error quotes its line. Without TypeScript, Node itself can still run import and export.
    if (!/\bawait\b|\bimport\.meta\b|need TypeScript's compiler/.test(String(error))) throw error;
    buildModules();
  }
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
