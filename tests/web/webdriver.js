// As much of a W3C WebDriver client as webkit.js needs. Playwright drives only its own build of WebKit.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

/** Gives the first result of `attempt` that is no error. */
export async function eventually(attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    try {
      return await attempt();
    } catch {
      continue;
    }
  }
  return attempt();
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function request(method, url, parameters) {
  const response = await fetch(url, { method, body: JSON.stringify(parameters) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${url}: ${value.error} ${value.message}`);
  return value;
}

/** A window of WebKitGTK's MiniBrowser, which needs a display. */
export class Session {
  #driver;
  #url;

  async start() {
    const port = await freePort();
    const root = `http://127.0.0.1:${port}`;
    this.#driver = spawn('WebKitWebDriver', [`--port=${port}`], { stdio: 'ignore' });
    await once(this.#driver, 'spawn');
    await eventually(() => request('GET', `${root}/status`));
    const { sessionId } = await request('POST', `${root}/session`, { capabilities: {} });
    this.#url = `${root}/session/${sessionId}`;
  }

  async end() {
    try {
      if (this.#url) await request('DELETE', this.#url);
    } finally {
      this.#driver?.kill();
    }
  }

  send(command, parameters = {}) {
    return request('POST', `${this.#url}/${command}`, parameters);
  }

  /** Runs a function in the page. */
  evaluate(action, ...args) {
    return this.send('execute/sync', { script: `return (${action})(...arguments)`, args });
  }

  async click(selector) {
    const found = await this.send('element', { using: 'css selector', value: selector });
    // The driver would scroll smoothly, and not wait.
    await this.evaluate(
      (element) => element.scrollIntoView({ block: 'center', behavior: 'instant' }),
      found,
    );
    await this.send(`element/${Object.values(found)[0]}/click`);
  }

  /** Presses the key of each character. */
  press(characters) {
    const actions = [...characters].flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ]);
    return this.send('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }
}
