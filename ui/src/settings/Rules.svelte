<script lang="ts">
  import { api, ask, Refusal } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import NumberInput from '../kit/NumberInput.svelte';

  let typed = $state({ discount: '', idle: '', rounding: '', weight: '', price: '' });
  const loaded = remote(async () => {
    const rules = await ask(api.GET('/v1/till-rules'));
    const listed = (prefixes: number[]) => prefixes.map((prefix) => String(prefix).padStart(2, '0')).join(', ');
    return (typed = {
      discount: String(rules.discount_limit_percent),
      idle: String(rules.idle_lock_s),
      rounding: String(rules.cash_rounding),
      weight: listed(rules.weight_prefixes),
      price: listed(rules.price_prefixes),
    });
  });

  function whole(text: string, field: keyof typeof typed) {
    if (!/^\d+$/.test(text.trim())) throw new Refusal(t.rules.notWhole(t.rules.fields[field][0]), 'invalid_number');
    return Number(text);
  }

  function save() {
    const prefixes = (field: 'weight' | 'price') =>
      typed[field]
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map((one) => whole(one, field));
    const body = {
      discount_limit_percent: typed.discount.replace('%', ''),
      idle_lock_s: whole(typed.idle, 'idle'),
      cash_rounding: typed.rounding.trim() || '0',
      weight_prefixes: prefixes('weight'),
      price_prefixes: prefixes('price'),
    };
    return ask(api.PUT('/v1/till-rules', { body }));
  }
</script>

<Loaded from={loaded}>
  <div class="card">
    <Form submit={t.common.save} done={t.common.saved} onsubmit={save}>
      {#each ['discount', 'idle', 'rounding', 'weight', 'price'] as const as name (name)}
        <label class="field">
          <span>{t.rules.fields[name][0]}</span>
          {#if name === 'discount' || name === 'rounding'}
            <NumberInput money={name === 'rounding'} bind:value={typed[name]} />
          {:else}
            <input bind:value={typed[name]} />
          {/if}
          <span class="muted small">{t.rules.fields[name][1]}</span>
        </label>
      {/each}
    </Form>
  </div>
</Loaded>
