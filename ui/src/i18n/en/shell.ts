import { pair } from './words';

export const shell = {
  common: {
    close: 'Close',
    done: 'Done',
    erase: 'Erase',
    loading: 'Loading…',
    name: 'Name',
    next: 'Next',
    noConnection: 'Sello cannot be reached. Check the network; nothing already recorded is lost.',
    ok: 'OK',
    previous: 'Previous',
    range: (first: number, last: number, total: number) => `${first}–${last} of ${total}`,
    remove: 'Remove',
    save: 'Save',
    saved: 'Saved.',
    shownOnce: 'Copy it now. It is not shown again.',
    tryAgain: 'Try again',
  },
  nav: {
    label: 'Screens',
    sell: 'Sell',
    sales: 'Sales',
    queue: 'Queue',
    settings: 'Settings',
    practice: 'Practice',
    shift: 'Shift',
    keys: 'Keys',
    lock: 'Lock',
  },
  entrance: {
    welcome: 'Welcome to Sello',
    demoOffer:
      'Start with a demo shop: forty products and a practice tax authority that runs on this machine. Its receipts are marked SANDBOX, and nothing leaves this computer.',
    openDemo: 'Open the demo shop',
    signIn: 'Sign in',
    signInHelp: 'A manager makes a sign-in link under Settings → Tills, or with the command “sello sign-in”.',
    secret: 'Sign-in link or API key',
  },
  strip: {
    sandbox: 'SANDBOX',
    link: {
      checking: 'Checking authority',
      up: 'Authority online',
      down: 'Authority offline',
      credentials_refused: 'Credentials refused',
    },
    queue: (depth: number, limit: number) => `Queue ${depth} / ${limit}`,
    waiting: (jobs: number) => ` · ${jobs} waiting`,
    about: (time: string) => `about ${time}`,
  },
  alerts: {
    label: 'Warnings',
    queuePaused: 'The queue is paused.',
    queue: {
      nearly: 'The queue of unstamped sales is nearly at its limit. Tell a manager.',
      full: 'The queue of unstamped sales is at its limit. Sales that get no stamp may be blocked. Tell a manager.',
    },
    drift: (gap: string, fast: boolean) =>
      `This computer’s clock is ${gap} ${fast ? 'ahead of' : 'behind'} the authority’s. Receipts use the authority’s time.`,
    recovered: 'The till stopped in the middle of a sale. That sale stands: do not ring it up again.',
    showSale: 'Show the sale',
    halfPrinted: (why: string) => `A receipt may have only half printed: ${why}.`,
    printCopy: 'Print a copy',
    cameOut: 'No need',
  },
  practice: {
    title: 'Practice',
    intro: 'Choose how the demo authority behaves, then ring up a sale.',
    drills: {
      healthy: pair('Healthy', 'Every sale is stamped at once.'),
      down: pair('Authority down', 'Connections are refused, as in an outage.'),
      slow: pair('Slow', 'Each answer takes four seconds.'),
      rejects: pair('Rejects', 'Every sale is refused with a reason.'),
      losesReplies: pair('Loses replies', 'It does the work, but most answers never arrive.'),
    },
  },
};
