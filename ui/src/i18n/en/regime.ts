import { pair } from '../words';

export const regime = {
  regime: {
    optional: (label: string) => `${label} (optional)`,
    choose: 'Choose…',
    chooseFile: 'Choose a file',
    fileTooLarge: 'That file is too large to be the right one.',
    add: 'Add',
    edit: 'Edit',
    noRows: 'None yet.',
    removeQuestion: (name: string) => `Remove “${name}”? Sales already made stay as they are.`,
    complete: 'Nothing is missing.',
    test: 'Test the connection',
    testHint: 'Asks the tax authority whether it is up and takes your credentials. No sale is sent.',
    nextTest: (time: string) => `The authority allows the next test at ${time}.`,
    declaration: 'Legal declaration',
    inUse: (products: string) => `It is the tax profile of ${products}, which cannot be sold until they get another.`,
  },
  customer: {
    idType: 'Type of ID',
    taxId: 'NIF or EU VAT number',
    number: 'Document number',
    country: 'Issued by',
  },
  taxTable: {
    loaded: 'The table is loaded.',
    edition: (version: string, until: string, rows: string) =>
      `Version ${version}, valid until ${until}, with ${rows} codes.`,
    unlisted: (count: number) =>
      `Products whose code is not in the table: ${count}. Check their codes with your accountant.`,
  },
  notices: {
    more: (count: number) => `${count} more`,
    all: 'Notices',
    open: 'Put it right',
    dismiss: 'I have read it',
  },
  documents: {
    title: 'Tax documents',
    purposes: {
      sale: 'Sale',
      named_sale: 'Sale to a named customer',
      refund: 'Refund',
      later_invoice: 'Full invoice',
      invoice_reversal: 'Negative invoice',
    },
    superseded: 'Superseded',
    withdrawing: (number: string) => `${number} was superseded, and is being withdrawn.`,
    invoicing: {
      action: 'Full invoice',
      title: (number: string) => `Full invoice for ${number}`,
      hint: 'It names the customer and takes the place of the receipt. No money changes hands.',
    },
    replacing: {
      action: 'Replace the invoice',
      title: (number: string) => `Replace ${number}`,
      hint: 'A negative invoice takes this one back, and a new one names the right customer. The receipt stays as it is, and no money changes hands.',
    },
    save: (number: string) => `Save ${number} as A4`,
    issue: 'Issue the invoice',
    invoiced: 'The invoice is issued.',
    unchanged: 'That is the customer whom the invoice names already, so nothing was issued.',
  },
  atOnce: {
    outcome: pair('The receipt is issued.', 'Hand it over. Sello sends its record to the tax authority by itself.'),
    issuing: 'Issuing the receipt…',
    unsent: (count: number) => `Unsent records: ${count}`,
    depth: 'Unsent records',
    emptyHint: 'Every record has reached the tax authority.',
    attempts: (count: number) => `attempts so far: ${count}`,
    deadHint: 'Rejected by the authority',
    afterOriginal: 'Sent after the original sale',
    issued: 'Issued, unsent',
    accepted: 'Accepted',
    queue: {
      nearly: 'Unsent records are piling up. Tell a manager.',
      full: 'Alarm: too many records are unsent, or for too long. Tell a manager now.',
    },
    blocked: 'Too many records are waiting to be sent.',
    policy:
      'Under this regime a receipt is final when it is issued, so the counter never waits. Sello keeps sending each record until the authority has it, and a manager corrects any that it rejects.',
    onQueueFull: {
      block: pair('Block the sale', 'Nothing sells until records have gone out.'),
      ask_manager: pair('Ask a manager', 'Each further sale needs a manager’s PIN. Other programs are blocked.'),
      warn: pair('Raise an alarm', 'Selling goes on, with an alarm on every till.'),
    },
  },
};
