// Finds the bot's own modules as a bundler would: without extensions, from a base folder, in any case.
'use strict';
const fs = require('fs');
const path = require('path');

const SUFFIXES = ['.ts', '', '.js', '/index.ts', '/index.js', '.mjs', '.cjs', '.mts', '.json'];

/**
 * @param {string} folder
 * @returns {string[]} every file under it
 */
function list(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    return entry.isDirectory() ? list(name) : [name];
  });
}

/**
 * @param {string[]} files
 * @param {string} importer
 * @param {string} request
 * @returns {string | undefined}
 */
function resolve(files, importer, request) {
  const wanted = request.replace(/^[@~]\//, '').replace(/\.js$/, '');
  const beside = SUFFIXES.map((suffix) => path.join(path.dirname(importer), wanted + suffix));
  const tails = SUFFIXES.map((suffix) => path.join('/', wanted + suffix).toLowerCase());
  const others = files.filter((file) => file !== importer);
  return beside.find((file) => others.includes(file)) ?? others.find((file) => tails.some((tail) => file.toLowerCase().endsWith(tail)));
}

module.exports = { list, resolve };
