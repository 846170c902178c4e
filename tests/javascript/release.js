// Installs what is committed from a git URL, and uses it in Node and through Vite. That builds the
// module from nothing and fetches Vite, so it is in the step "release".

import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch } from '../web/browser.js';
import { assertPageDoesMainJob, MAIN_JOB_RESULT, MAIN_MODULE, Project, ROOT } from './support.js';

const project = new Project();
project.install(`git+${pathToFileURL(ROOT)}`, 'vite@8.3.4');
project.write('main.js', MAIN_MODULE);
project.write('index.html', '<script type="module" src="main.js"></script>');

const vite = await import(createRequire(project.path('main.js')).resolve('vite'));
const settings = { root: project.directory, logLevel: 'warn' };
const browser = await launch();
after(() => browser.close());

test('Node does the main job', () => {
  assert.equal(project.node(MAIN_MODULE), MAIN_JOB_RESULT);
});

test("Vite's development server does", async (context) => {
  const server = await (await vite.createServer(settings)).listen();
  context.after(() => server.close());
  await assertPageDoesMainJob(browser, server.resolvedUrls.local[0]);
});

test("Vite's build does", async (context) => {
  await vite.build(settings);
  const server = await vite.preview(settings);
  context.after(() => server.close());
  await assertPageDoesMainJob(browser, server.resolvedUrls.local[0]);
});
