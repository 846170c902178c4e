// How a board is drawn and spoken: walls, partial goals, letters, colour schemes and thumbnails.

import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { call, startEngine } from '../../apps/web/page/engine/engine.js';
import { inRepository, pageTest, require } from './support.js';

await startEngine();

const [{ text: parts }] = require('esbuild').buildSync({
  stdin: {
    contents: `import { BoardView } from './board.js';
      import { thumbnail } from './thumbnail.js';
      const root = document.body.appendChild(document.createElement('div'));
      Object.assign(root, { id: 'tested', className: 'board' });
      Object.assign(window, { view: new BoardView(root), thumbnail });`,
    resolveDir: fileURLToPath(inRepository('apps/web/page/board')),
  },
  bundle: true,
  write: false,
}).outputFiles;

/** Shows a board, or its goal. Colours are given as letters, from "a" in order of appearance. */
function drawn(page, board, goal, { scheme = '', which = 'board' } = {}) {
  return page.evaluate(
    ([checked, colours, shown]) => {
      const { view } = window;
      view.setPuzzle(checked.puzzle, checked.goal.tiles, checked.goal.regions);
      view.show(checked[shown].tiles);
      view.setColours(colours);
      const tones = [];
      const colour = (piece) => {
        if (piece.matches('.grey')) return '-';
        const tone = piece.style.getPropertyValue('--tone');
        if (!tones.includes(tone)) tones.push(tone);
        return 'abcdef'[tones.indexOf(tone)];
      };
      const each = (use) =>
        view.cells.map((_, cell) => (view.pieceOn(cell) ? use(view.pieceOn(cell)) : '.')).join('');
      return {
        spoken: view.cells.map(({ ariaLabel }) => ariaLabel.split(',')[0]).join(),
        labels: each((piece) => piece.textContent),
        colours: each(colour),
        homes: each((piece) => (piece.matches('.home') ? '+' : '-')),
        pieces: view.root.querySelectorAll('.piece').length,
        wallWidth: view.root.querySelector('.walls').getBBox().width,
      };
    },
    [call('board_check', '', board, goal), scheme, which],
  );
}

pageTest('walls, wildcards, letters and colour schemes are drawn', 'nim', async (page) => {
  await page.evaluate(parts);
  const walled = await drawn(page, '4 1 2/7 = 3/8 0 6', '');
  assert.equal(walled.spoken, '4,1,2,7,wall,3,8,blank,6');
  assert.deepEqual([walled.labels, walled.wallWidth], ['4127.38.6', 1]);

  const partial = ['7 2 4/5 0 6/8 3 1', '1 2 3/* * */* * *'];
  assert.equal((await drawn(page, ...partial)).colours, '-a--.--aa');
  const goal = await drawn(page, ...partial, { which: 'goal' });
  assert.deepEqual([goal.labels, goal.homes, goal.pieces], ['123??????', '+++------', 9]);
  assert.match(goal.spoken, /^1,2,3,any tile,/);
  assert.equal((await drawn(page, ...partial)).pieces, 8);

  const columns = await drawn(page, '7 2 4/5 0 6/8 3 1', 'columns');
  assert.deepEqual([columns.colours, columns.homes], ['abab.cbca', '++--.+---']);
  assert.equal((await drawn(page, 'TAC/DO_', 'CAT/DO_')).labels, 'TACDO.');

  const solved = call('board_solved', '4x4').board.text;
  for (const [scheme, colours] of [
    ['rows', 'aaaabbbbccccddd.'],
    ['fringe', 'aaaaabbbabccabc.'],
    ['plain', 'aaaaaaaaaaaaaaa.'],
  ])
    assert.equal((await drawn(page, solved, '', { scheme })).colours, colours);
});

pageTest('a thumbnail has every tile, in few elements', 'nim', async (page) => {
  await page.evaluate(parts);
  const summary = (board, goal) =>
    page.evaluate(
      (checked) => {
        const made = window.thumbnail(checked.puzzle, checked.goal);
        const paths = [...made.querySelectorAll('.tiles path')];
        const tiles = paths.map((path) => path.getAttribute('d').split('M').length - 1);
        return { tiles, text: made.textContent };
      },
      call('board_check', '', board, goal),
    );
  assert.deepEqual(await summary('7 2 4/5 0 6/8 3 1', '1 2 3/* * */* * 0'), {
    tiles: [3, 5],
    text: '123?????',
  });
  assert.deepEqual(await summary(call('board_solved', '100x100').board.text, ''), {
    tiles: [...Array(99).fill(100), 99],
    text: '',
  });
});
