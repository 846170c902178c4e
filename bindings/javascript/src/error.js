/** @import { FifteenError as Declared } from './api.js' */

/** @implements {Declared} */
export class FifteenError extends Error {
  name = 'FifteenError';

  /**
   * @param {string} message
   * @param {Declared['code']} code
   */
  constructor(message, code = 'bad_input') {
    super(message);
    this.code = code;
  }
}
