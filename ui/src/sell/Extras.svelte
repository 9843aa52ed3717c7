<script lang="ts">
  import { api, ask, Refusal, type Schemas } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import ExtraSet from './ExtraSet.svelte';
  import type { Product } from './products';

  type Extra = { set_id: string; name: string };

  interface Props {
    title?: string;
    submit: string;
    /** An open-price item has no product, and takes only a note. */
    findProduct: () => Promise<Product | undefined>;
    present?: { extras: Extra[]; note?: string | null };
    /** Gets only what differs from `present`. */
    onchoose: (change: { extras?: Extra[]; note?: string }) => Promise<unknown>;
    onclose: () => void;
  }
  let { title, submit, findProduct, present, onchoose, onclose }: Props = $props();
  /** By the id of each set that was touched. */
  let touched = $state<Partial<Record<string, string[]>>>({});
  let note = $state<string>();

  const menu = remote(async () => {
    const [product, { data }] = await Promise.all([findProduct(), ask(api.GET('/v1/extras'))]);
    return { name: product?.name, sets: data.filter(({ id }) => product?.extra_sets.includes(id)) };
  }, once);

  function chosenOf({ id, choices }: Schemas['ExtraSet']) {
    const names = touched[id] ?? present?.extras.filter(({ set_id }) => set_id === id).map(({ name }) => name);
    return choices.map(({ name }) => name).filter((name) => names?.includes(name));
  }

  async function save(sets: Schemas['ExtraSet'][]) {
    const keepsExtras = present && Object.keys(touched).length === 0;
    const short = sets.find((set) => chosenOf(set).length < set.min);
    if (short && !keepsExtras) throw new Refusal(t('choose-short', { set: short.name, count: short.min }), 'short');
    const extras = sets.flatMap((set) => chosenOf(set).map((name) => ({ set_id: set.id, name })));
    const close = onclose;
    await onchoose({ extras: keepsExtras ? undefined : extras, note: note?.trim() });
    close();
  }
</script>

<Dialog title={title ?? menu.value?.name ?? t('choose-title')} {onclose} wide>
  <Loaded from={menu}>
    {#snippet children({ sets })}
      <div {@attach (form) => form.querySelector('input')?.focus()}>
        <Form {submit} onsubmit={() => save(sets)}>
          {#each sets as set (set.id)}
            <ExtraSet {set} chosen={chosenOf(set)} onchange={(chosen) => (touched[set.id] = chosen)} />
          {/each}
          <label class="field">
            <span>{t('choose-note')}</span>
            <input
              bind:value={() => note ?? present?.note ?? '', (typed) => (note = typed)}
              maxlength="100"
              autocomplete="off"
            />
          </label>
        </Form>
      </div>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  div :global(.primary) {
    min-width: 200px;
    min-height: 52px;
  }
</style>
