// Puts a lesson about one board on the screen.

import { BoardView } from '../board/board.js';
import { offerCellsToTab } from '../board/sliding.js';
import { element, enable, input } from '../ui/dom.js';
import { showVerdict } from '../ui/verdict.js';
import { LESSONS } from './lessons.js';
import { drawTerms } from './terms.js';
import { drawWorking } from './working.js';

/** @import { Showing } from './lessons.js' */
/** @import { Scene } from './scene.js' */

/** Shows the passages of learn.html whose conditions are met, and hides the rest. */
function choosePassages(/** @type {string[]} */ met) {
  for (const passage of element('view-learn').querySelectorAll('[data-when]')) {
    const needs = passage.getAttribute('data-when')?.split(' ') ?? [];
    const isMet = needs.every((need) => need.split('|').some((one) => met.includes(one)));
    passage.toggleAttribute('hidden', !isMet);
  }
}

/** @returns {string} The words that are not hidden, even if the view is. */
function wordsIn(/** @type {Node} */ node) {
  if (node instanceof HTMLSelectElement || (node instanceof HTMLElement && node.hidden)) return '';
  return node.nodeValue?.replace(/\s+/g, ' ') ?? [...node.childNodes].map(wordsIn).join(' ');
}

/** @param {Scene} scene */
function explainTerms({ puzzle }) {
  element('learn-terms').replaceChildren();
  const cards = ['learn-task', 'learn-verdict', 'learn-prose'].map((id) => wordsIn(element(id)));
  // The lesson on graphs states the theorem itself.
  const explained = new Set(input('lesson-graphs').checked ? ['Wilson’s theorem'] : []);
  element('learn-terms').append(...drawTerms(cards.join(' '), puzzle, explained));
}

export class LessonDisplay {
  board = new BoardView(element('learn-board'));

  /**
   * @param {string} lesson
   * @param {Scene} scene
   * @param {boolean} isExample
   */
  show(lesson, scene, isExample) {
    this.board.setPuzzle(scene.puzzle, scene.goal.tiles, scene.goal.regions);
    this.board.show(scene.board.tiles);
    offerCellsToTab(this.board);
    const showing = LESSONS[lesson].show(scene, this.board.puzzle);
    this.#draw(showing);

    input(`lesson-${lesson}`).checked = true;
    choosePassages([lesson, ...showing.conditions, isExample ? 'example' : 'own']);
    enable(element('learn-swap'), scene.traits.swap.length > 0);
    enable(element('learn-shuffle'), !scene.traits.hasWildcards && scene.traits.blanks > 0);
    element('learn-facts').replaceChildren(...(showing.facts ?? []));
    element('learn-group-reason').textContent = scene.group.reason;
    element('learn-working').replaceChildren(...drawWorking(scene));
    showVerdict(element('learn-verdict'), scene.verdict);
    explainTerms(scene);
  }

  /** @param {Showing} showing */
  #draw({ overlay, picture, distances }) {
    const { board } = this;
    board.overlay.replaceChildren(...(overlay ?? []));
    board.root.classList.toggle('chequered', distances !== undefined);
    board.root.classList.toggle('drawn-on', overlay !== undefined);
    board.cells.forEach((cell, index) => {
      const distance = distances?.[index] ?? -1;
      cell.classList.toggle('even', distance >= 0 && distance % 2 === 0);
      cell.classList.toggle('odd', distance >= 0 && distance % 2 === 1);
    });
    element('learn-picture').replaceChildren(picture ?? '');
  }
}
