// Starts the page, and shows the view that the address names.

import { Refusal, startEngine } from './engine/engine.js';
import { LearnView } from './learn/learn.js';
import { NimView } from './nim/nim.js';
import { PlayView } from './play/play.js';
import { SolveView } from './solve/solve.js';
import { startBackup } from './ui/backup.js';
import { element } from './ui/dom.js';
import { keepFocusOnScreen } from './ui/focus.js';
import { readLink } from './ui/link.js';
import { attempt, removeToast } from './ui/messages.js';
import { startTheme } from './ui/theme.js';

/** @import { Link } from './ui/link.js' */

/**
 * @typedef {object} View
 * @property {(link: Link) => void} open Changes nothing if it refuses the link.
 * @property {(shown: boolean) => void} [onShown]
 */

/** @type {Map<string, View>} */
const views = new Map();
let current = 'play';

/** @param {string} fragment */
function openLink(fragment) {
  const link = readLink(fragment);
  const view = views.get(link.view);
  if (!view) throw new Refusal('it names no view of this page');
  view.open(link);
  current = link.view;
}

function route() {
  const fragment = location.hash.slice(1);
  // A modal dialog in a hidden view would freeze the page.
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  removeToast();
  if (views.has(fragment)) current = fragment;
  else if (fragment) attempt(() => openLink(fragment), 'That link could not be opened.');
  // Take the link out of the address, or a reload would undo the moves made since it opened.
  history.replaceState(null, '', `#${current}`);
  for (const [name, view] of views) {
    const tab = element(`tab-${name}`);
    element(`view-${name}`).hidden = name !== current;
    tab.ariaCurrent = name === current ? 'page' : null;
    if (name === current) document.title = `${tab.textContent} · Fifteen`;
    view.onShown?.(name === current);
  }
}

async function start() {
  startTheme();
  try {
    await startEngine();
  } catch {
    element('loading').textContent = 'This page needs a newer browser, with WebAssembly turned on.';
    return;
  }
  const play = new PlayView();
  views.set('play', play);
  views.set('solve', new SolveView(() => play.position()));
  views.set('learn', new LearnView(() => play.position()));
  views.set('nim', new NimView());
  startBackup();
  keepFocusOnScreen();
  element('loading').remove();
  addEventListener('hashchange', () => {
    route();
    scrollTo({ top: 0, behavior: 'instant' });
  });
  route();
}

start();
