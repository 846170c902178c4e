export type * from '../../../../bindings/javascript/src/calls.js';
