// Usage: node bench/hint.mjs [BOARDS]
//
// Times the JavaScript package's hints on random 4×4 boards, from the call to the answer. The first
// builds the pattern databases, and is reported apart.

import { hint, scramble } from 'libfifteen';

const count = Number(process.argv[2] ?? 200);
const times = [];
for (const deal of await scramble('4x4', { count: count + 1, seed: 1 })) {
  const started = performance.now();
  const { optimal } = await hint(deal);
  times.push({ ms: performance.now() - started, optimal });
}

const first = times.shift();
times.sort((a, b) => a.ms - b.ms);
const at = (share) => times[Math.round(share * (count - 1))].ms.toFixed(1);
const proved = times.filter(({ optimal }) => optimal).length;
console.log(`first ${first.ms.toFixed(0)} ms; then ${count} boards, ${proved} proved shortest`);
console.log(`median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms, most ${at(1)} ms`);
