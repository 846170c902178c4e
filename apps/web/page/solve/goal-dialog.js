// The dialog in which a goal is chosen by its picture, or by a list of the tiles that matter.

import { call } from '../engine/engine.js';
import { dialog, element, html, input } from '../ui/dom.js';
import { attemptAt, onPress, showModal, showProblem } from '../ui/messages.js';
import { goalButton, goalsOf, partialGoals, wholeGoals } from './goals.js';

/** @import { Family } from './goals.js' */
/** @import { Problem } from './reading.js' */

/**
 * @param {Problem} problem
 * @param {(text: string) => void} onChoice
 */
export function openGoalDialog(problem, onChoice) {
  const choose = (/** @type {string} */ text) => {
    dialog('goals').close();
    onChoice(text);
  };
  const buttons = (/** @type {Family} */ family) =>
    goalsOf(family, problem).map((goal) => {
      const button = goalButton(goal);
      button.ariaPressed = String(goal.problem.goal.text === problem.goal.text);
      if (!goal.problem.verdict.solvable) button.append(html('small', {}, 'Not solvable'));
      onPress(button, () => choose(goal.text));
      return button;
    });
  element('goals-whole').replaceChildren(...buttons(wholeGoals));
  element('goals-partial').replaceChildren(...buttons(partialGoals));

  const only = input('goals-only');
  const goal = problem.isPartial ? undefined : problem.goal.text;
  showProblem(only);
  element('goals-form').onsubmit = (event) => {
    event.preventDefault();
    attemptAt(only, () =>
      choose(call('typed_board', problem.board.text, { goal, only: only.value }).goal.text),
    );
  };
  showModal(dialog('goals'));
}
