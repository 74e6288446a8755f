// Runs a bot with CodinGame's globals, and with output that is written before the call returns.
'use strict';
const fs = require('fs');
const path = require('path');
const { format } = require('util');
/** @type {any} */
const Module = require('module');

const root = path.join(__dirname, 'submission');
// A bot that only runs as ES modules has them under this suffix: see modules.js.
const ES_SUFFIX = '.es.mjs';
const chunk = Buffer.allocUnsafe(1 << 16);
let pending = '';

/**
 * Repeats a call while a pipe that the bot has made non-blocking is not ready.
 * @param {() => number} call
 */
function patiently(call) {
  for (;;) {
    try {
      return call();
    } catch (/** @type {any} */ error) {
      if (error.code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** @returns {string | null} the next line, untrimmed, or null at the end of input */
function readline() {
  let end;
  while ((end = pending.indexOf('\n')) < 0) {
    const count = patiently(() => fs.readSync(0, chunk, 0, chunk.length, null));
    if (count === 0) return null;
    pending += chunk.toString('latin1', 0, count);
  }
  const line = pending.slice(0, end);
  pending = pending.slice(end + 1);
  return line;
}

/** @param {number} fd @param {string} text */
function write(fd, text) {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += patiently(() => fs.writeSync(fd, bytes, done));
}

/** @type {(fd: number) => (...values: unknown[]) => void} */
const printer = (fd) => (...values) => write(fd, format(...values) + '\n');
const [out, err] = [printer(1), printer(2)];
Object.assign(console, { log: out, info: out, debug: out, error: err, warn: err });
Object.assign(globalThis, { readline, print: out, printErr: err, putstr: (/** @type {string} */ text) => write(1, text) });

/** @type {string[] | undefined} */
let files;
const resolveFilename = Module._resolveFilename;
Module._resolveFilename = function (/** @type {string} */ request, /** @type {any} */ parent, /** @type {any[]} */ ...rest) {
  if (parent?.filename?.startsWith(root) && !Module.builtinModules.includes(request)) {
    const { list, resolve } = require('./resolve.js');
    const own = resolve((files ??= list(root)), parent.filename, request);
    if (own) return own;
  }
  return resolveFilename.call(this, request, parent, ...rest);
};
// The build has made every other file CommonJS, whatever its extension or a package.json says.
for (const extension of ['.js', '.mjs', '.ts', '.mts']) {
  Module._extensions[extension] = (/** @type {any} */ module, /** @type {string} */ name) => module._compile(fs.readFileSync(name, 'utf8'), name, 'commonjs');
}

const entry = path.join(root, process.argv[2]);
process.argv = [process.argv[0], entry];
if (entry.endsWith('.ts')) process.setSourceMapsEnabled?.(true);
if (fs.existsSync(entry + ES_SUFFIX)) {
  Object.assign(globalThis, { require: Module.createRequire(entry) });
  import(require('url').pathToFileURL(entry + ES_SUFFIX).href);
} else {
  Module._load(entry, null, true);
}
