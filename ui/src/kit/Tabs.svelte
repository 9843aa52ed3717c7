<script lang="ts" generics="Tab extends string">
  interface Props {
    label: string;
    tabs: readonly Tab[];
    current: Tab;
    /** The address to which each tab's name is added. */
    under: string;
    name: (tab: Tab) => string;
  }
  let { label, tabs, current, under, name }: Props = $props();
</script>

<nav class="row wrap" aria-label={label}>
  {#each tabs as tab (tab)}
    <a href="#/{under}/{tab}" aria-current={tab === current ? 'page' : undefined}>{name(tab)}</a>
  {/each}
</nav>

<style>
  nav {
    margin-top: -6px;
    box-shadow: inset 0 -1px var(--line);
  }
  nav a {
    padding: 12px 14px;
    color: var(--muted);
    font-weight: 600;
    text-decoration: none;
  }
  nav a[aria-current] {
    box-shadow: inset 0 -3px var(--accent);
    color: var(--accent-ink);
  }
</style>
