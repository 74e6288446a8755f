// Calls TypeScript's compiler on one file, without checking types.
'use strict';

const STRICT = /^(["'])use strict\1;?/m;

/**
 * @param {string} code
 * @param {string} name
 * @param {'CommonJS' | 'ES2022'} kind the kind of module to make
 * @returns {string} JavaScript
 */
function transpile(code, name, kind) {
  if (!process.env.TYPESCRIPT) throw `${name}: error: import and export need TypeScript's compiler, which is not installed here`;
  const ts = require(process.env.TYPESCRIPT);
  // The map lets a stack trace give the lines of the source, from which types and blank lines have since been taken.
  const inlineSourceMap = /(?<!\.d)\.ts$/.test(name);
  const { outputText, diagnostics } = ts.transpileModule(code, {
    fileName: inlineSourceMap ? require('path').basename(name) : 'bot.ts',
    reportDiagnostics: true,
    compilerOptions: { target: 'ES2020', module: kind, esModuleInterop: true, experimentalDecorators: true, newLine: 'LF', inlineSourceMap },
  });
  const errors = diagnostics.filter((/** @type {any} */ d) => d.file).map((/** @type {any} */ d) => {
    const { line, character } = d.file.getLineAndCharacterOfPosition(d.start);
    return `${name}:${line + 1}:${character + 1}: error TS${d.code}: ${ts.flattenDiagnosticMessageText(d.messageText, '\n')}`;
  });
  if (errors.length > 0) throw errors.slice(0, 20).join('\n');
  // Many bots assign to globals that they never declare. From version 6 no option keeps this line out.
  return STRICT.test(code) ? outputText : outputText.replace(/^"use strict";$/m, '');
}

module.exports = { transpile };
