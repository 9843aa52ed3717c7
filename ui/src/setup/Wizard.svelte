<script lang="ts">
  import { Check } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import icon from '../../../icons/icon.svg';
  import { t } from '../i18n';
  import type { Step } from './steps';

  interface Props {
    steps: Step[];
    step: Step;
    children: Snippet;
    /** The buttons that lead back and on. */
    footer: Snippet;
  }
  let { steps, step, children, footer }: Props = $props();
  const place = $derived(steps.indexOf(step));
</script>

<div class="wizard">
  <aside>
    <p class="row brand"><img src={icon} alt="" width="40" height="40" />{t('setup-title')}</p>
    <ol aria-label={t('setup-progress')}>
      {#each steps as name, at (name)}
        <li aria-current={at === place ? 'step' : undefined} class={{ done: at < place }}>
          <span class="figure">
            {#if at < place}<Check size={16} />{:else}{at + 1}{/if}
          </span>
          {t(`setup-step-${name}`)}
        </li>
      {/each}
    </ol>
  </aside>
  <main>
    {#key step}
      <div class="page">
        <div class="stack panel">
          <div>
            <p class="muted small">{t('setup-step-of', { step: place + 1, steps: steps.length })}</p>
            <h1 tabindex="-1" {@attach (heading) => heading.focus()}>{t(`setup-step-${step}`)}</h1>
            <p class="muted">{t(`setup-step-${step}-hint`)}</p>
          </div>
          {@render children()}
        </div>
      </div>
    {/key}
    <footer><div class="row panel">{@render footer()}</div></footer>
  </main>
</div>

<style>
  .wizard {
    display: flex;
    height: 100%;
  }
  aside {
    flex: none;
    width: 250px;
    padding: 24px 14px;
    background: var(--rail);
    color: #b9b8cf;
    font-weight: 600;
  }
  .brand {
    gap: 12px;
    margin: 0 6px 24px;
    color: #fff;
    font-size: 16px;
  }
  li {
    display: flex;
    gap: 12px;
    align-items: center;
    padding: 11px 12px;
    border-radius: var(--radius);
  }
  li span {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border: 1.5px solid;
    border-radius: 50%;
    font-size: 13px;
  }
  [aria-current] {
    background: #35335a;
    color: #fff;
  }
  .done span {
    border-color: transparent;
    background: var(--accent);
    color: #fff;
  }
  main {
    --footer-offset: -20px;
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  h1 {
    outline: none;
  }
  .panel {
    max-width: 820px;
    margin: 0 auto;
  }
  footer {
    padding: 12px 24px;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  footer :global(.button:last-child) {
    min-width: 160px;
    margin-left: auto;
  }
</style>
