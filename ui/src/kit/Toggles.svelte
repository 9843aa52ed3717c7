<script lang="ts" generics="Option extends string">
  interface Props {
    label: string;
    options: readonly Option[];
    name: (option: Option) => string;
    value: Option;
  }
  let { label, options, name, value = $bindable() }: Props = $props();
</script>

<div class="row wrap" role="group" aria-label={label}>
  {#each options as option (option)}
    <button type="button" class="button" aria-pressed={value === option} onclick={() => (value = option)}>
      {name(option)}
    </button>
  {/each}
</div>
