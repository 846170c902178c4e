// The dialog that makes a board and goal from a screenshot or photograph of a picture puzzle.

import { dialog, element, enable, input } from '../ui/dom.js';
import { compactJpeg, loadImageFile, onImageFile } from '../ui/images.js';
import { attempt, attemptAt, onPress, showModal, showProblem, tell } from '../ui/messages.js';
import { SavedList } from '../ui/saved-list.js';
import { counted } from '../ui/words.js';
import { arrangementOf, checkedDraft, draftOf, NO_DRAFT, Step } from './draft.js';
import { isConvex } from './perspective.js';
import { resultOf } from './result.js';
import { Steps } from './steps.js';

/** @import { Draft } from './draft.js' */
/** @import { Result } from './result.js' */

const MOST_CHARACTERS = 300_000;

/** The last step that a draft is ready for. */
function reach(/** @type {Draft} */ draft) {
  if (!draft.image) return Step.PHOTO;
  if (!isConvex(draft.corners)) return Step.GRID;
  return arrangementOf(draft).blank < 0 ? Step.BLANK : Step.PIECES;
}

/** @param {Draft} stored */
function describe(stored) {
  const draft = checkedDraft(stored);
  const swaps = counted(arrangementOf(draft).swaps.length, 'swap');
  return draft.image ? `${draft.rows} rows of ${draft.columns}, ${swaps}` : undefined;
}

export class PhotoDialog {
  #root = dialog('photo');
  #tabs = [...element('photo-steps').querySelectorAll('button')];
  #draft = NO_DRAFT;
  #steps = new Steps((changes) => this.#change({ ...changes, isUnfinished: true }));
  #onResult;
  #list = new SavedList(element('photo-saved'), {
    name: 'photo',
    noun: 'photo',
    defaults: NO_DRAFT,
    save: () => this.#draft,
    holdsWork: () => this.#draft.isUnfinished,
    load: (stored) => this.#show(checkedDraft(stored)),
    describe,
  });

  /** @param {(result: Result) => void} onResult */
  constructor(onResult) {
    this.#onResult = onResult;
    this.#tabs.forEach((tab, step) => onPress(tab, () => this.#change({ step })));
    onPress(element('photo-back'), () => this.#change({ step: this.#draft.step - 1 }));
    onPress(element('photo-next'), () => this.#goOn());
    onPress(element('photo-choose'), () => input('photo-file').click());
    onPress(element('photo-remove'), () => this.#remove());
    onImageFile(input('photo-file'), this.#root, (file) => this.#use(file));
    addEventListener('paste', ({ clipboardData }) => {
      if (this.#root.open && clipboardData?.files[0]) this.#use(clipboardData.files[0]);
    });
    this.#root.onkeydown = ({ key, ctrlKey, metaKey, shiftKey }) => {
      if (key === 'z' && (ctrlKey || metaKey) && !shiftKey) this.#steps.undo();
    };
    this.#root.addEventListener('close', () => this.#list.sync());
    this.#list.resume();
  }

  /** Opens at the step where unfinished work was left, and otherwise at the choice of a photo. */
  open() {
    showModal(this.#root);
    this.#show(this.#draft.isUnfinished ? this.#draft : { ...this.#draft, step: Step.PHOTO });
    element('photo-instruction').focus();
  }

  /** @param {File} file */
  #use(file) {
    const use = async () => {
      const image = await loadImageFile(file);
      const aspect = image.naturalWidth / image.naturalHeight;
      const draft = draftOf(compactJpeg(image, MOST_CHARACTERS), aspect);
      this.#list.replace(() => this.#show(draft));
    };
    const lead = 'That picture could not be used.';
    if (this.#draft.step === Step.PHOTO) attemptAt(element('photo-choose'), use, lead);
    else attempt(use, lead);
  }

  #remove() {
    const removed = this.#draft;
    this.#change(NO_DRAFT);
    const undo = () => this.#list.replace(() => this.#show(removed));
    tell('The photo is removed.', { Undo: undo });
  }

  #goOn() {
    const { sheet } = this.#steps;
    if (this.#draft.step < Step.PIECES) return this.#change({ step: this.#draft.step + 1 });
    if (!sheet) return;
    const result = resultOf(this.#draft, sheet);
    this.#root.close();
    this.#onResult(result);
    this.#change({ isUnfinished: false });
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    this.#show({ ...this.#draft, ...changes });
    this.#list.changed();
  }

  /** @param {Draft} draft */
  #show(draft) {
    const last = reach(draft);
    const step = Math.min(draft.step, last);
    const isNewStep = step !== this.#draft.step || draft.image !== this.#draft.image;
    this.#draft = { ...draft, step };
    element('photo-offer').textContent = draft.isUnfinished
      ? 'Go on with your photo…'
      : 'From a photo…';
    if (!this.#root.open) return;
    this.#tabs.forEach((tab, index) => {
      tab.ariaCurrent = index === step ? 'step' : null;
      enable(tab, index <= last);
    });
    for (const part of this.#root.querySelectorAll('[data-step]'))
      part.toggleAttribute('hidden', !part.getAttribute('data-step')?.includes(String(step)));
    enable(element('photo-back'), step > Step.PHOTO);
    enable(element('photo-next'), step < last || step === Step.PIECES);
    if (step === Step.PHOTO) this.#showChosen();
    attempt(() => this.#steps.show(this.#draft), 'That picture could not be used.');
    if (isNewStep || !document.activeElement?.getClientRects().length)
      element('photo-instruction').focus();
  }

  #showChosen() {
    const { image } = this.#draft;
    showProblem(element('photo-choose'));
    element('photo-chosen').hidden = !image;
    if (image) element('photo-preview').setAttribute('src', image);
    else element('photo-preview').removeAttribute('src');
  }
}
