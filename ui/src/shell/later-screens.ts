// Every screen but Sell. They are fetched once the till is ready to scan, or as soon as one is wanted.

export { default as Catalogue } from '../catalogue/Catalogue.svelte';
export { default as Customers } from '../customers/Customers.svelte';
export { default as Display } from '../display/Display.svelte';
export { default as Queue } from '../queue/Queue.svelte';
export { default as Reports } from '../reports/Reports.svelte';
export { default as SaleDetail } from '../sales/SaleDetail.svelte';
export { default as Sales } from '../sales/Sales.svelte';
export { default as Settings } from '../settings/Settings.svelte';
export { default as Begin } from '../setup/Begin.svelte';
export { default as Setup } from '../setup/Setup.svelte';
export { default as Shift } from '../shift/Shift.svelte';
export { default as Stock } from '../stock/Stock.svelte';
