<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Drills from './Drills.svelte';

  let { status, onclose }: { status: Schemas['Status']; onclose: () => void } = $props();
  const hasAuthority = $derived(status.regime === 'demo');
  const hasTerminal = $derived(status.ways_to_pay.terminal === 'demo');

  const OF_AUTHORITY = {
    healthy: {},
    down: { down: true },
    slow: { latency_ms: 4_000 },
    rejects: { reject: 1 },
    loses_replies: { lose_reply: 0.7 },
  };
  const OF_TERMINAL = {
    approves: {},
    declines: { decline: 1 },
    hesitates: { hesitate: 1 },
    races: { hesitate: 1, pay_at_stop: 1 },
    loses_replies: { lose_reply: 1 },
    loses_requests: { lose_request: 1 },
    refuses_refunds: { refuse_refund: 1 },
  };
</script>

<Dialog title={t('practice-title')} {onclose} wide={hasAuthority && hasTerminal}>
  <div>
    {#if hasAuthority}
      <Drills
        legend={t('practice-intro')}
        drills={OF_AUTHORITY}
        label={(drill) => t(`practice-drill-${drill}`)}
        hint={(drill) => t(`practice-drill-${drill}-hint`)}
        load={() => ask(api.GET('/v1/demo-authority/faults'))}
        save={(body: Schemas['Faults']) => ask(api.PUT('/v1/demo-authority/faults', { body }))}
      />
    {/if}
    {#if hasTerminal}
      <Drills
        legend={t('practice-terminal-intro')}
        drills={OF_TERMINAL}
        label={(drill) => t(`practice-terminal-${drill}`)}
        hint={(drill) => t(`practice-terminal-${drill}-hint`)}
        load={() => ask(api.GET('/v1/demo-terminal/faults'))}
        save={(body: Schemas['TerminalFaults']) => ask(api.PUT('/v1/demo-terminal/faults', { body }))}
      />
    {/if}
  </div>
</Dialog>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(280px, 1fr));
    gap: 20px;
    align-items: start;
  }
</style>
