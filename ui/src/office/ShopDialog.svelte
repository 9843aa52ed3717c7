<script lang="ts">
  import { untrack } from 'svelte';
  import { ask, byId } from '../api/client';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { office, type ChainShop } from './client';
  import { groupsOf } from './groups';
  import Invitation from './Invitation.svelte';

  interface Props {
    shop: ChainShop;
    shops: ChainShop[];
    onchanged: () => Promise<unknown>;
    onclose: () => void;
  }
  let { shop, shops, onchanged, onclose }: Props = $props();
  const listId = $props.id();
  let group = $state(untrack(() => shop.group));
  let rebuilding = $state(false);

  const finish = () => onchanged().then(onclose);
  const save = () => ask(office.PATCH('/v1/shops/{id}', { ...byId(shop.id), body: { group } })).then(finish);
  const letGo = () => ask(office.DELETE('/v1/shops/{id}', byId(shop.id))).then(finish);
</script>

{#if rebuilding}
  <Invitation lost={shop} {onclose} />
{:else}
  <Dialog title={shop.name} {onclose} wide>
    <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
      <label class="field">
        <span>{t('board-group')}</span>
        <input bind:value={group} list={listId} maxlength="60" autocomplete="off" />
        <span class="muted small">{t('board-group-hint')}</span>
      </label>
      <datalist id={listId}>
        {#each groupsOf(shops) as name (name)}<option value={name}></option>{/each}
      </datalist>
    </Form>
    {#if !shop.left_at}
      <div class="row wrap">
        <button class="button quiet" onclick={() => (rebuilding = true)}>{t('board-rebuild')}</button>
        <Confirm
          label={t('board-let-go')}
          question={t('board-let-go-question', { name: shop.name })}
          onconfirm={letGo}
        />
      </div>
    {/if}
  </Dialog>
{/if}
