// The dialog that takes a scramble and its solution, as speed-solvers share them.

import { NOTATIONS } from '../engine/constants.js';
import { call, Refusal } from '../engine/engine.js';
import { dialog, element, textArea } from '../ui/dom.js';
import { attemptAt, onPress, showProblem } from '../ui/messages.js';

/** @param {(solve: {board: string, goal: string, moves: string}) => void} open May refuse. */
export function listenForPastedSolves(open) {
  const field = textArea('paste-text');
  function read() {
    const { board, goal, moves, notation } = call('typed_board', field.value, {});
    if (!moves) throw new Refusal('there are no moves; put them after the board');
    const usual = call('typed_moves', board.text, goal.text, {
      moves,
      notation: notation ? NOTATIONS.indexOf(notation) : undefined,
    });
    open({ board: board.text, goal: goal.text, moves: usual.moves });
    dialog('paste').close();
    element('result-summary').scrollIntoView({ block: 'nearest' });
  }
  onPress(element('play-paste'), () => {
    dialog('paste').showModal();
    field.select();
  });
  onPress(element('paste-go'), () => attemptAt(field, read));
  field.oninput = () => showProblem(field);
}
