// Draws photographs of picture puzzles, in which each piece is one colour, and reads colours back.

/** A square puzzle as a pinhole camera sees it from below and to one side, a little rolled. */
function seenAskew(u, v) {
  const [x, y] = [u - 0.5, v - 0.5];
  const depth = 1.6 + 0.45 * x - 0.55 * y;
  return [450 + (680 * (0.9 * x - 0.15 * y)) / depth, 320 + (680 * (0.1 * x + 0.85 * y)) / depth];
}

function scene(project, fields) {
  const corners = [project(0, 0), project(1, 0), project(1, 1), project(0, 1)];
  return { project, corners, twins: [], ...fields };
}

export const SKEWED = scene(seenAskew, {
  size: [900, 700],
  columns: 3,
  board: [7, 2, 4, 5, 0, 6, 8, 3, 1],
  goal: [1, 2, 3, 4, 5, 6, 7, 8, 0],
});

/** Its file lies on its side, with Exif data that says so. Its twins have the same colour. */
export const SCREENSHOT = scene((u, v) => [40 + 540 * u, 200 + 240 * v], {
  size: [620, 800],
  columns: 3,
  board: [1, 4, 2, 3, 5, 0],
  goal: [0, 1, 2, 3, 4, 5],
  twins: [2, 5],
  isTurned: true,
});

export function colourOf({ twins }, tile) {
  const code = twins.includes(tile) ? twins[0] : tile;
  return [code % 3, Math.floor(code / 3), (code * 2) % 3].map((digit) => 30 + 100 * digit);
}

/** A JPEG segment with one Exif tag: orientation 6, which asks for a quarter turn clockwise. */
const EXIF = Buffer.from(
  'ffe10022' +
    '457869660000' +
    '4d4d002a00000008' +
    '0001' +
    '011200030000000100060000' +
    '00000000',
  'hex',
);

/** Gives a file as setInputFiles() takes one. */
export async function photograph(page, shown) {
  const { project, columns, board, size, isTurned } = shown;
  const rows = board.length / columns;
  const pieces = board.map((tile, cell) => {
    const at = (x, y) =>
      project(((cell % columns) + x) / columns, (Math.floor(cell / columns) + y) / rows);
    const outline = `M${[at(0, 0), at(1, 0), at(1, 1), at(0, 1)].join('L')}Z`;
    return { outline, colour: `rgb(${colourOf(shown, tile)})` };
  });
  const url = await page.evaluate(
    ([shapes, [width, height], turned]) => {
      const sides = turned ? { width: height, height: width } : { width, height };
      const pen = Object.assign(document.createElement('canvas'), sides).getContext('2d');
      if (turned) pen.setTransform(0, -1, 1, 0, 0, width);
      pen.fillStyle = 'white';
      pen.fillRect(0, 0, width, height);
      for (const { outline, colour } of shapes) {
        pen.fillStyle = colour;
        pen.fill(new Path2D(outline));
      }
      return pen.canvas.toDataURL('image/jpeg');
    },
    [pieces, size, isTurned],
  );
  const jpeg = Buffer.from(url.split(',')[1], 'base64');
  const buffer = isTurned ? Buffer.concat([jpeg.subarray(0, 2), EXIF, jpeg.subarray(2)]) : jpeg;
  return { name: 'photo.jpg', mimeType: 'image/jpeg', buffer };
}

/** For each cell of a board, the colours on screen near three corners: a number hides the fourth. */
export async function pieceColours(page, view) {
  const board = page.locator(`#${view}-board`);
  await board.evaluate(async (root) => {
    const image = new Image();
    [, image.src] = getComputedStyle(root.querySelector('.tile')).backgroundImage.split('"');
    await image.decode();
  });
  const shot = await board.screenshot();
  return board.evaluate(async (root, digits) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${digits}` });
    await image.decode();
    const frame = root.getBoundingClientRect();
    const sides = { width: frame.width, height: frame.height };
    const pen = Object.assign(document.createElement('canvas'), sides).getContext('2d');
    pen.drawImage(image, 0, 0, frame.width, frame.height);
    return [...root.querySelectorAll('.cell')].map((cell) => {
      const { x, y, width, height } = cell.getBoundingClientRect();
      const at = (u, v) =>
        pen.getImageData(x - frame.x + u * width, y - frame.y + v * height, 1, 1);
      return [at(0.87, 0.13), at(0.87, 0.87), at(0.13, 0.87)].map(({ data }) =>
        [...data].slice(0, 3),
      );
    });
  }, shot.toString('base64'));
}
