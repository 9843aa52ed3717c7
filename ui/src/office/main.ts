import '@fontsource-variable/inter/wght.css';
import '../styles/tokens.css';
import '../styles/base.css';
import '../styles/controls.css';

import { mount } from 'svelte';
import { loadFirstLanguage } from '../i18n';
import { watchGestures } from '../input/gestures';
import { watchScanner } from '../input/scanner';
import Office from './Office.svelte';

watchGestures();
watchScanner();
void loadFirstLanguage().then(() => mount(Office, { target: document.body }));
