<script lang="ts">
  import type { Component, Snippet } from 'svelte';
  import icon from '../../../icons/icon.svg';
  import { t } from '../i18n';

  interface Props {
    screens: { screen: string; name: string; icon: Component<{ size: number }>; count?: number }[];
    current: string;
    /** It takes two rows on a phone. */
    crowded?: boolean;
    /** Buttons at the far end. A phone leaves out those of class `desk`. */
    children: Snippet;
  }
  let { screens, current, crowded = false, children }: Props = $props();
</script>

<nav aria-label={t('rail-label')} class={{ crowded }}>
  <img src={icon} alt="Sello" width="40" height="40" />
  {#each screens as { screen, name, icon: Icon, count } (screen)}
    <a href="#/{screen}" aria-current={current === screen ? 'page' : undefined}>
      <Icon size={22} />
      <span>{name}</span>
      {#if count}<b class="figure">{count}</b>{/if}
    </a>
  {/each}
  <span class="grow"></span>
  {@render children()}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 4px;
    align-items: center;
    width: 80px;
    padding: 10px 0;
    background: var(--rail);
  }
  img {
    margin-bottom: 8px;
  }
  nav :global(:is(a, button)) {
    position: relative;
    display: grid;
    gap: 4px;
    place-content: center;
    justify-items: center;
    flex: 0 1 60px;
    width: 72px;
    min-height: var(--target);
    border-radius: var(--radius);
    color: #b9b8cf;
    font-size: 12px;
    font-weight: 600;
    text-decoration: none;
    outline-color: #fff;
  }
  nav :global(:is(a, button):hover),
  nav [aria-current] {
    color: #fff;
  }
  nav [aria-current] {
    background: #35335a;
  }

  b {
    position: absolute;
    top: 3px;
    right: 5px;
    padding: 0 6px;
    border-radius: 99px;
    background: #f5c46b;
    color: #1a1a21;
  }
  @media (max-width: 700px) {
    nav {
      flex-direction: row;
      gap: 0;
      width: auto;
      padding: 2px;
      overflow-x: auto;
    }
    img,
    nav :global(button.desk),
    nav > .grow {
      display: none;
    }
    nav :global(:is(a, button)) {
      flex: 1;
      gap: 2px;
      min-width: var(--target);
      height: 52px;
      font-size: 10px;
    }
    .crowded {
      flex-wrap: wrap;
    }
    nav.crowded > :global(:is(a, button)) {
      flex-basis: 20%;
      height: var(--target);
    }
    nav :global(span) {
      max-width: 100%;
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  }
</style>
