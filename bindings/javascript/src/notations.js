/** The notations of moves, by their names in records, in the order of the library's enum. */
export const NOTATIONS = [
  'tile',
  'blank',
  'numbers',
  'cells',
  'transpositions',
  'tile-transpositions',
];
