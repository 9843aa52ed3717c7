<script lang="ts">
  import StockElsewhere from '../chain/StockElsewhere.svelte';
  import Account from '../customers/Account.svelte';
  import GiftCard from '../customers/GiftCard.svelte';
  import PickCustomer from '../customers/PickCustomer.svelte';
  import SellGiftCard from '../customers/SellGiftCard.svelte';
  import { t } from '../i18n';
  import { figure, money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { nearPrice } from '../kit/number-kinds';
  import NumberPrompt from '../kit/NumberPrompt.svelte';
  import BasketCustomer from './BasketCustomer.svelte';
  import BasketName from './BasketName.svelte';
  import Blocked from './Blocked.svelte';
  import CompanyInvoice from './CompanyInvoice.svelte';
  import Details from './Details.svelte';
  import Discount from './Discount.svelte';
  import { addOrOffer } from './entry';
  import Extras from './Extras.svelte';
  import LineExtras from './LineExtras.svelte';
  import Menu from './Menu.svelte';
  import NewProduct from './NewProduct.svelte';
  import OpenItem from './OpenItem.svelte';
  import Parked from './Parked.svelte';
  import Pay from './Pay.svelte';
  import { productOf } from './products';
  import ReturnGoods from './ReturnGoods.svelte';
  import { till } from './till.svelte';
  import Variants from './Variants.svelte';
</script>

<!-- Keyed on the prompt, so each starts afresh and closes only itself. -->
{#each till.prompt ? [till.prompt] : [] as prompt (prompt)}
  {const onclose = () => void (till.prompt === prompt && (till.prompt = undefined))}
  {#if prompt.kind === 'weight'}
    <NumberPrompt
      title={prompt.name ?? t('sell-weight')}
      label={t('sell-kilos')}
      kind="weight"
      onenter={(quantity) => till.add({ ...prompt.item, quantity }, prompt.name)}
      {onclose}
    />
  {:else if prompt.kind === 'openPrice'}
    <NumberPrompt
      title={prompt.name ?? t('sell-open-price')}
      label={t('product-price')}
      kind="money"
      onenter={(price) => till.add({ ...prompt.item, unit_price: price }, prompt.name)}
      {onclose}
    />
  {:else if prompt.kind === 'quantity' || prompt.kind === 'price'}
    {const line = $derived(till.basket?.lines[prompt.line])}
    {const isPrice = $derived(prompt.kind === 'price')}
    <NumberPrompt
      title={line?.description ?? ''}
      label={isPrice ? t('product-price') : line?.by_weight ? t('sell-kilos') : t('sell-quantity')}
      kind={isPrice ? 'money' : line?.by_weight ? 'weight' : line?.product_id ? 'units' : 'quantity'}
      bounds={isPrice ? nearPrice(line?.unit_price) : {}}
      present={isPrice ? line?.unit_price : line?.quantity}
      onenter={(typed) => till.change(prompt.line, isPrice ? { unit_price: typed } : { quantity: typed })}
      {onclose}
    />
  {:else if prompt.kind === 'many'}
    {const { item, name, product, quantity } = prompt}
    <Dialog title={name ?? item.barcode ?? ''} {onclose}>
      <Form
        submit={t('numbers-confirm', { value: figure(quantity) })}
        onsubmit={() => till.report(addOrOffer({ ...item, quantity }, name, product)).then(onclose)}
      >
        <p class="note warn">{t('numbers-unusual', { value: figure(quantity) })}</p>
      </Form>
    </Dialog>
  {:else if prompt.kind === 'variant'}
    <Variants item={prompt.item} product={prompt.product} {onclose} />
  {:else if prompt.kind === 'extras'}
    {const { item, name, product } = prompt}
    <Extras
      title={name}
      submit={t('choose-add')}
      findProduct={async () => product ?? productOf(item)}
      onchoose={(chosen) => till.add({ ...item, ...chosen }, name)}
      {onclose}
    />
  {:else if prompt.kind === 'lineExtras'}
    <LineExtras at={prompt.line} {onclose} />
  {:else if prompt.kind === 'name'}
    <BasketName {onclose} />
  {:else if prompt.kind === 'pickCustomer'}
    <PickCustomer onpick={({ id }) => (onclose(), till.report(till.describe({ customer_id: id })))} {onclose} />
  {:else if prompt.kind === 'basketCustomer' && till.basket?.account}
    <BasketCustomer customer={till.basket.account} {onclose} />
  {:else if prompt.kind === 'companyInvoice'}
    <CompanyInvoice {onclose} />
  {:else if prompt.kind === 'account'}
    <Account id={prompt.id} {onclose} />
  {:else if prompt.kind === 'sellGiftCard'}
    <SellGiftCard {onclose} />
  {:else if prompt.kind === 'giftCard'}
    <GiftCard code={prompt.code} {onclose} />
  {:else if prompt.kind === 'return'}
    <ReturnGoods {onclose} />
  {:else if prompt.kind === 'discount'}
    <Discount line={prompt.line} {onclose} />
  {:else if prompt.kind === 'elsewhere'}
    <StockElsewhere {onclose} />
  {:else if prompt.kind === 'more'}
    <Menu {onclose} />
  {:else if prompt.kind === 'item'}
    <OpenItem {onclose} />
  {:else if prompt.kind === 'customer' || prompt.kind === 'note'}
    <Details kind={prompt.kind} {onclose} />
  {:else if prompt.kind === 'parked'}
    <Parked {onclose} />
  {:else if prompt.kind === 'product'}
    <NewProduct item={prompt.item} {onclose} />
  {:else if prompt.kind === 'clear'}
    <Dialog title={t('sell-clear')} {onclose}>
      <Form submit={t('sell-clear')} onsubmit={() => till.clear().then(onclose)}>
        <p>{t('sell-clear-question')}</p>
        {#each till.charged as { charge_id, amount } (charge_id)}
          <p class="note warn">{t('charge-cleared', { amount: money(amount) })}</p>
        {/each}
      </Form>
    </Dialog>
  {:else if prompt.kind === 'pay' && till.basket}
    <!-- After a lock it opens anew, and must show the parts that the basket has gained. -->
    <Pay seen={till.basket} typedAhead={prompt.typedAhead} {onclose} />
  {:else if prompt.kind === 'blocked'}
    <Blocked why={prompt.why} payments={prompt.payments} {onclose} />
  {/if}
{/each}
