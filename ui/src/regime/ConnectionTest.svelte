<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { exactTime } from '../i18n/format';
  import Form from '../kit/Form.svelte';
  import { linkState, linkTone } from '../shell/link-tone';
  import { shop } from '../shell/shop.svelte';

  let result = $state.raw<Schemas['ConnectionTest']>();

  async function test() {
    result = { link: { state: 'checking' } };
    result = await ask(api.POST('/v1/regime/test')).finally(() => (result = undefined));
  }
</script>

<div class="card">
  <Form submit={t('regime-test')} onsubmit={test}>
    <p>{t('regime-test-hint')}</p>
    {#if result}
      {const { link, next_test_at } = $derived(result)}
      <p class="note {linkTone(link)}" role="status">
        {t(`strip-link-${linkState({ link, notices: shop.status?.notices ?? [] })}`)}.
        {'message' in link ? link.message : ''}
        {next_test_at ? t('regime-next-test', { time: exactTime(next_test_at) }) : ''}
      </p>
    {/if}
  </Form>
</div>
