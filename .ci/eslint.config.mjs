import js from '@eslint/js';
import globals from 'globals';

// Scenarios and the real runtimes' prelude run on both hosts; the report's scripts declare their own globals.
export default [
  { ignores: ['target/', 'out/', '**/node_modules/', '**/tests/truth/', '**/tests/fixtures/', '**/packages/drivers/'] },
  js.configs.recommended,
  { files: ['**/*.{js,cjs}'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['analysis/src/explain/report/page/**', 'cli/tests/**/*.js', 'bench/trace/**/*.js'], languageOptions: { sourceType: 'module' } },
  { files: ['analysis/src/workbench/page/**'], languageOptions: { sourceType: 'module', globals: globals.browser } },
  { files: ['npm/**'], languageOptions: { globals: globals.node } },
  { files: ['analysis/src/real/prelude/**', 'analysis/src/real/calibrate/probes/shared.js'], languageOptions: { sourceType: 'script' } },
  { files: ['cli/tests/cli/{browser,traces}/**', 'scripts/chromium-names/**', 'analysis/tests/model/page/**'], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['engine/js/src/apis/**'], languageOptions: { globals: { DOMException: 'readonly', AbortController: 'readonly' } } },
  { files: ['engine/js/src/apis/**'], rules: { 'max-len': ['error', 120] } },
  {
    files: ['bench/**', 'scenarios/**', 'analysis/src/real/**', 'cli/tests/cli/{capture,node_api}/**', 'scripts/**'],
    languageOptions: { globals: { ...globals.browser, ...globals.node, sim: 'readonly' } },
    rules: { 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
];
