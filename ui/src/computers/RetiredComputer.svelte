<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Confirm from '../kit/Confirm.svelte';
  import BranchSales from './BranchSales.svelte';

  let { computer, retirement }: { computer: Schemas['Computer']; retirement: Schemas['Retirement'] } = $props();
  const { id, name, branch } = $derived(computer);

  const shutOut = () => ask(api.POST('/v1/computers/{id}/retire', { ...byId(id), body: { shut_out: true } }));
</script>

<li>
  <div class="row">
    <div class="grow">
      <b>{name}</b>
      {#if retirement.is_shut_out}<span class="badge bad">{t('retiring-is-shut-out')}</span>{/if}
      <p class="muted small">
        {t('retiring-since', { at: dateTime(retirement.at) })}
        {retirement.last_heard_at
          ? t('retiring-lost-after', { at: dateTime(retirement.last_heard_at) })
          : t('retiring-lost-unknown')}
      </p>
    </div>
    {#if !retirement.is_shut_out}
      <Confirm
        label={t('retiring-shut-out')}
        question={t('retiring-stolen-hint')}
        warning={t('retiring-credentials')}
        onconfirm={shutOut}
      />
    {/if}
  </div>
  {#if branch}<BranchSales {...branch} />{/if}
</li>
