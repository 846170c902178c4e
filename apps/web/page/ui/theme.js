// Light and dark. The page follows the system until the player chooses otherwise.

import { button } from './dom.js';
import { changeSettings, onSettings, settings } from './settings.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = () => (prefersDark.matches ? 'dark' : 'light');
const isDark = () => (settings.theme || systemTheme()) === 'dark';

function applyTheme() {
  document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
  button('theme').ariaPressed = String(isDark());
}

export function startTheme() {
  onSettings(applyTheme);
  prefersDark.onchange = applyTheme;
  button('theme').onclick = () => {
    const theme = isDark() ? 'light' : 'dark';
    changeSettings({ theme: theme === systemTheme() ? '' : theme });
  };
}
