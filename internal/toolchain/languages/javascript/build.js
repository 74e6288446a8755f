// Turns a JavaScript or TypeScript bot into CommonJS, and reports syntax errors and missing modules.
// Types are not checked: a bot that runs is not refused for them.
'use strict';
const fs = require('fs');
const { builtinModules } = require('module');
const path = require('path');
const vm = require('vm');
const { list, resolve } = require('./resolve.js');

const root = path.join(String(process.env.OUT), 'submission');
const [entry, ...others] = process.argv.slice(2).map(path.normalize);
const files = list(root);
const IS_MODULE = /^\s*(?:import\s*[\w{*"']|export\s|export\{)|\bmodule\.exports\b|^exports\./m;
// Only a require at the margin is sure to run.
const REQUIRE = /^(\S[^\n/]*?|[ \t]+[^\n]*?|)\brequire\s*\(\s*["']([^"'\n]+)["']\s*\)/gm;

/** @type {(name: string) => string} */
const read = (name) => fs.readFileSync(name, 'utf8');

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

/** @param {string} code @param {string} name */
function transpile(code, name) {
  if (!process.env.TYPESCRIPT) throw `${name}: error: import and export need TypeScript's compiler, which is not installed here`;
  const ts = require(process.env.TYPESCRIPT);
  const { outputText, diagnostics } = ts.transpileModule(code, {
    fileName: 'bot.ts',
    reportDiagnostics: true,
    compilerOptions: {
      target: 'ES2020', module: 'CommonJS', esModuleInterop: true, experimentalDecorators: true, noImplicitUseStrict: true, newLine: 'LF',
    },
  });
  const errors = diagnostics.filter((/** @type {any} */ d) => d.file).map((/** @type {any} */ d) => {
    const { line, character } = d.file.getLineAndCharacterOfPosition(d.start);
    return `${name}:${line + 1}:${character + 1}: error TS${d.code}: ${ts.flattenDiagnosticMessageText(d.messageText, '\n')}`;
  });
  if (errors.length > 0) throw errors.slice(0, 20).join('\n');
  return outputText;
}

/** @param {string} name @returns {string} the file as CommonJS */
function convert(name) {
  let code = read(name).replace(/^#!.*/, '');
  const typed = /\.[cm]?ts$/i.test(name) || (name === entry && process.env.TYPED);
  if (typed || (syntaxError(code, name) && IS_MODULE.test(code))) code = transpile(code, name);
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

/** Files without imports or exports share one scope, as when they were joined for CodinGame. @param {string} code */
function withScripts(code) {
  try {
    const scripts = others.filter((name) => !IS_MODULE.test(read(name))).reverse();
    const joined = [...scripts.map(convert), code].join(';\n');
    return scripts.length === 0 || syntaxError(joined, entry) ? code : joined;
  } catch (error) {
    console.error(error);
    return code;
  }
}

try {
  emit(entry, withScripts(convert(entry)));
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
