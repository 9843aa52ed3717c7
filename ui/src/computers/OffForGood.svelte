<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';

  /** What a manager must know before retiring it. */
  let { computer }: { computer: Schemas['Computer'] } = $props();
</script>

<p class="note bad">{t('retiring-warning', { computer: computer.name })}</p>
<p class="muted small">
  {computer.whole_at ? t('retiring-lost-after', { at: dateTime(computer.whole_at) }) : t('retiring-lost-unknown')}
  {t('retiring-baskets')}
  {t('retiring-credentials')}
</p>
