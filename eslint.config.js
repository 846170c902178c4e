import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'srcdoc'];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        ...MARKUP_SINKS.map((property) => ({ property, message: 'Text must stay text.' })),
      ],
    },
  },
  {
    files: ['apps/web/*.js', 'bindings/javascript/*.js', 'tests/**/*.js', 'bench/*.mjs'],
    languageOptions: { globals: globals.node },
  },
];
