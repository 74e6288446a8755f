// Builds a bot as ES modules, which a top-level await or import.meta needs.
'use strict';
const { spawnSync } = require('child_process');
const fs = require('fs');
const { builtinModules } = require('module');
const path = require('path');
const { list, resolve } = require('./resolve.js');

// Node goes by a file's extension. start.js has this too.
const ES_SUFFIX = '.es.mjs';
const IMPORT = /(^\s*(?:import|export)\b[^;"'`()=]*?\bfrom\s*|^\s*import\s*|\bimport\s*\(\s*)(["'])([^"'\n]+)\2/gm;

/** @param {string} file @param {string} name throws the file's syntax error, under the bot's name for it */
function checkSyntax(file, name) {
  const { status, stderr } = spawnSync(process.execPath, ['--check', file], { encoding: 'utf8' });
  if (status !== 0) throw stderr.replace(/^.*\.es\.mjs:/, `${name}:`).replace(/\n\s+at [^]*/, '');
}

/**
 * Writes the entry point and the modules that it imports, with each import spelt out as Node wants it.
 * @param {string} root
 * @param {string} entry
 * @param {(name: string) => string | undefined} asModule a file's code, or nothing if it is CommonJS
 */
function emitModules(root, entry, asModule) {
  const files = list(root);
  /** @type {Map<string, string>} the file to import for each of the bot's */
  const emitted = new Map();

  /** @param {string} name @returns {string} */
  function emit(name) {
    const known = emitted.get(name);
    if (known) return known;
    const original = path.join(root, name);
    const code = name.endsWith('.json') ? undefined : asModule(name);
    if (code === undefined) return original;
    const file = original + ES_SUFFIX;
    emitted.set(name, file);
    fs.writeFileSync(file, code.replace(IMPORT, (whole, before, _, request, offset) => {
      if (request.startsWith('node:') || builtinModules.includes(request)) return whole;
      const own = resolve(files, original, request);
      if (own) {
        const relative = path.relative(path.dirname(file), emit(path.relative(root, own)));
        return `${before}"./${relative.split('/').map(encodeURIComponent).join('/')}"`;
      }
      if (before.includes('(')) return whole; // it may never run, or be meant to fail
      const line = code.slice(0, offset + whole.length).split('\n').length;
      throw `${name}:${line}: error: Cannot find module '${request}': builds have Node's own modules and the bot's files only`;
    }));
    checkSyntax(file, name);
    return file;
  }

  emit(entry);
}

module.exports = { emitModules };
