import '@fontsource-variable/inter/wght.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

import { mount } from 'svelte';
import App from './App.svelte';
import { watchGestures } from './input/gestures';
import { watchRest } from './input/rest';
import { watchScanner } from './input/scanner';
import { untilReadyToDraw } from './shell/start';

// Before any screen listens, and in this order: a key finds the focus where it was, and a scanner's second Enter is the tail of its first.
watchRest();
watchGestures();
watchScanner();
void untilReadyToDraw().then(() => mount(App, { target: document.body }));
