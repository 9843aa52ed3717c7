<script lang="ts">
  import type { Schemas } from '../api/client';
  import { nameOf, standingOf } from './wording';

  type Customer = Schemas['ListedCustomer'];
  let { customers, onpick }: { customers: Customer[]; onpick: (customer: Customer) => void } = $props();
</script>

<ul class="card flush">
  {#each customers as customer (customer.id)}
    {const { tone, words } = $derived(standingOf(customer.balance))}
    <li>
      <button class="row" onclick={() => onpick(customer)}>
        <span class="grow">
          <b>{nameOf(customer)}</b>
          <span class="muted small">
            {[customer.phone, customer.email, customer.tax_id].filter(Boolean).join(' · ')}
          </span>
        </span>
        {#if Number(customer.balance) !== 0}<span class="badge figure {tone}">{words}</span>{/if}
      </button>
    </li>
  {/each}
</ul>

<style>
  li + li {
    border-top: 1px solid var(--line);
  }
  button {
    width: 100%;
    min-height: 56px;
    padding: 6px 18px;
    text-align: left;
    outline-offset: -2px;
  }
  button:hover {
    background: var(--ground);
  }
  .grow > * {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
