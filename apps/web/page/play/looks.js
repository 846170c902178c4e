// How the tiles look, in colours or as a picture, and the drawing of the goal that looks the same.

import { thumbnail } from '../board/thumbnail.js';
import { dialog, element, input, select, setVariables } from '../ui/dom.js';
import { onKey } from '../ui/keys.js';
import { onPress, showModal } from '../ui/messages.js';
import { bindSwitch, changeSettings, onSettings, settings } from '../ui/settings.js';
import { startPictures } from './picture.js';

/** @import { BoardView } from '../board/board.js' */
/** @import { Game } from '../engine/calls.js' */

const REGION_WORDS = {
  rows: 'Each tile need only be in its own row.',
  columns: 'Each tile need only be in its own column.',
  fringe: 'Each tile need only be in its own fringe, which has one colour.',
};

export class Looks {
  /** @type {Game | undefined} */
  #game;
  #picture = '';

  /** @param {BoardView[]} boards */
  constructor(boards) {
    const menu = select('play-colours');
    menu.onchange = () => changeSettings({ colours: menu.value });
    onSettings(() => {
      menu.value = settings.colours;
      for (const board of boards) board.setColours(settings.colours);
      this.#draw();
    });
    bindSwitch(input('picture-numbers'), 'numbers', (on) => {
      for (const { root } of boards) root.classList.toggle('unnumbered', !on);
    });
    startPictures((url) => {
      this.#picture = url;
      setVariables(element('view-play'), { picture: url ? `url("${url}")` : 'none' });
      for (const { root } of boards) root.classList.toggle('pictured', url !== '');
      this.#draw();
    });
    const enlarge = () => showModal(dialog('goal'));
    onPress(element('play-goal'), enlarge);
    onKey(element('view-play'), ['g'], enlarge);
  }

  /** @param {Game} game */
  showGoal(game) {
    const { text, regions } = game.goal;
    this.#game = game;
    element('goal-text').textContent = text;
    element('goal-note').textContent = regions ? REGION_WORDS[regions] : '';
    this.#draw();
  }

  #draw() {
    if (!this.#game) return;
    const { puzzle, goal } = this.#game;
    const options = { colours: settings.colours, picture: this.#picture };
    for (const id of ['goal-small', 'goal-large'])
      element(id).replaceChildren(thumbnail(puzzle, goal, options));
  }
}
