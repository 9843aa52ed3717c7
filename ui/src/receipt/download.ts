import { host } from '../api/host';
import { t } from '../i18n';
import { attempt, say } from '../shell/toast.svelte';

export function download(name: string, load: () => Promise<Blob>) {
  return attempt(async () => say(t('receipt-saved', { place: (await host.save(name, await load())) ?? name })));
}
