<script lang="ts">
  import { untrack } from 'svelte';
  import { ask, byId, shownOnce } from '../api/client';
  import ShopSelect from '../chain/ShopSelect.svelte';
  import { t } from '../i18n';
  import Chip from '../kit/Chip.svelte';
  import Choice from '../kit/Choice.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { office, type ChainShop, type OfficeSchemas } from './client';
  import { groupsOf } from './groups';

  interface Props {
    /** Left out for a new one. */
    person?: OfficeSchemas['Person'];
    shops: ChainShop[];
    /** With a new person's token. */
    onsaved: (token?: string) => Promise<void>;
    onclose: () => void;
  }
  let { person, shops, onsaved, onclose }: Props = $props();
  const old = untrack(() => person);
  let name = $state(old?.name ?? '');
  let email = $state(old?.email ?? '');
  let role = $state(old?.role ?? 'viewer');
  let hasAllShops = $state(Boolean(old && !old.shop_ids));
  let shopIds = $state(old?.shop_ids ?? []);

  const add = (ids: string[]) => (shopIds = [...new Set([...shopIds, ...ids.filter(Boolean)])]);

  async function save() {
    const body = { name, email, role, shop_ids: hasAllShops ? null : shopIds };
    if (old) return ask(office.PUT('/v1/people/{id}', { ...byId(old.id), body })).then(() => onsaved());
    await onsaved(shownOnce((await ask(office.POST('/v1/people', { body }))).token));
  }
</script>

<Dialog title={old?.name ?? t('people-add')} {onclose} wide>
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    <div class="fields">
      <label class="field"><span>{t('common-name')}</span><input bind:value={name} required maxlength="200" /></label>
      <label class="field">
        <span>{t('customers-email')}</span><input inputmode="email" bind:value={email} required maxlength="200" />
      </label>
    </div>
    <Choice
      legend={t('people-role')}
      options={['viewer', 'manager']}
      label={(option) => t(`people-role-${option}`)}
      hint={(option) => t(`people-role-${option}-hint`)}
      bind:value={role}
    />
    <label class="tick"><input type="checkbox" bind:checked={hasAllShops} />{t('people-all-shops')}</label>
    {#if !hasAllShops}
      {#key shopIds.length}
        <ShopSelect
          label={t('people-their-shops')}
          none={t('chain-choose-shop')}
          shops={shops.filter(({ id }) => !shopIds.includes(id))}
          bind:value={() => '', (id) => add([id])}
        />
      {/key}
      <div class="row wrap">
        {#each groupsOf(shops.filter(({ id }) => !shopIds.includes(id))) as group (group)}
          <button
            type="button"
            class="button quiet"
            onclick={() => add(shops.filter((shop) => shop.group === group).map(({ id }) => id))}
          >
            + {t('price-group', { name: group })}
          </button>
        {/each}
      </div>
      <div class="row wrap">
        {#each shops.filter(({ id }) => shopIds.includes(id)) as shop (shop.id)}
          <Chip
            text={shop.name}
            label={t('transfer-take-off', { name: shop.name })}
            onremove={() => (shopIds = shopIds.filter((id) => id !== shop.id))}
          />
        {/each}
      </div>
    {/if}
  </Form>
</Dialog>
