// The dialog that takes a scramble and its solution, as speed-solvers share them.

import { call, Refusal } from '../engine/engine.js';
import { pastedMoves } from '../engine/pasted.js';
import { dialog, element, textArea } from '../ui/dom.js';
import { attemptAt, onPress, showModal, showProblem } from '../ui/messages.js';

/** @param {(solve: {board: string, goal: string, moves: string}) => void} open May refuse. */
export function listenForPastedSolves(open) {
  const field = textArea('paste-text');
  function read() {
    const typed = call('typed_board', field.value, {});
    if (!typed.moves) throw new Refusal('there are no moves; put them after the board');
    open({ board: typed.board.text, goal: typed.goal.text, moves: pastedMoves(typed) });
    dialog('paste').close();
    element('result-summary').scrollIntoView({ block: 'nearest' });
  }
  onPress(element('play-paste'), () => {
    showModal(dialog('paste'));
    field.select();
  });
  onPress(element('paste-go'), () => attemptAt(field, read));
  field.oninput = () => showProblem(field);
}
