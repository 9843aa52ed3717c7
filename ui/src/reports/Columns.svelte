<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { scaleMark } from './labels';
  import { largest, marksFor } from './scale';

  const [HEIGHT, TOP, BOTTOM, LEFT] = [190, 10, 26, 72];
  const [WIDEST_BAR, LABEL_WIDTH] = [48, 76];

  type Bar = Pick<Schemas['Figure'], 'key' | 'amount' | 'count'>;
  interface Props {
    title: string;
    /** At least one. */
    bars: Bar[];
    currency: string;
    /** A bar's name under the axis, and in full. */
    short: (key: string) => string;
    long: (key: string) => string;
  }
  let { title, bars, currency, short, long }: Props = $props();

  let width = $state(0);
  let chosen = $derived(bars.indexOf(largest(bars) as Bar));
  const bar = $derived(bars[chosen] as Bar);
  const detail = $derived(`${long(bar.key)} · ${t('reports-transactions', { count: bar.count })}`);

  const marks = $derived(marksFor(bars.map(({ amount }) => Number(amount))));
  const slot = $derived(Math.max(1, width - LEFT) / bars.length);
  const thickness = $derived(Math.max(1, Math.min(WIDEST_BAR, slot * 0.7)));
  const labelEvery = $derived(Math.ceil(LABEL_WIDTH / slot));
  const x = (at: number) => LEFT + (at + 0.5) * slot;
  const y = (value: number) => {
    const [low, high] = [Math.min(...marks), Math.max(...marks)];
    return TOP + ((high - value) / (high - low)) * (HEIGHT - TOP - BOTTOM);
  };

  const choose = (at: number) => (chosen = Math.max(0, Math.min(bars.length - 1, at)));
  const point = (event: PointerEvent & { currentTarget: Element }) =>
    choose(Math.floor((event.clientX - event.currentTarget.getBoundingClientRect().left - LEFT) / slot));

  function onkeydown(event: KeyboardEvent) {
    const moves: Record<string, number | undefined> = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      Home: -bars.length,
      End: bars.length,
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    choose(chosen + move);
  }
</script>

<section class="card stack">
  <div class="row head">
    <div class="grow">
      <h2>{title}</h2>
      <p class="muted small">{t('reports-chart-hint')}</p>
    </div>
    <p class="reading"><b class="figure">{money(bar.amount)}</b><span class="muted small">{detail}</span></p>
  </div>
  <!-- As a slider, every bar's figures can be reached by keyboard and are read aloud. -->
  <div
    class="plot"
    role="slider"
    tabindex="0"
    aria-label={title}
    aria-valuemin={0}
    aria-valuemax={bars.length - 1}
    aria-valuenow={chosen}
    aria-valuetext="{money(bar.amount)} · {detail}"
    bind:clientWidth={width}
    onpointerdown={point}
    onpointermove={point}
    {onkeydown}
  >
    <svg width="100%" height={HEIGHT} aria-hidden="true">
      {#if width > 0}
        <rect class="band" x={x(chosen) - slot / 2} y={TOP} width={Math.max(2, slot)} height={HEIGHT - TOP - BOTTOM} />
        {#each marks as mark (mark)}
          <line class={{ zero: mark === 0 }} x1={LEFT} x2={width} y1={y(mark)} y2={y(mark)} />
          <text x={LEFT - 8} y={y(mark) + 4} text-anchor="end">{scaleMark(mark, currency)}</text>
        {/each}
        {#each bars as { key, amount }, at (key)}
          {const value = $derived(Number(amount))}
          {#if value !== 0}
            <rect
              class={['bar', { negative: value < 0 }]}
              x={x(at) - thickness / 2}
              y={y(Math.max(0, value))}
              width={thickness}
              height={Math.max(1, Math.abs(y(value) - y(0)))}
              rx={Math.min(3, thickness / 4)}
            />
          {/if}
          {#if at % labelEvery === 0 && x(at) + LABEL_WIDTH / 3 < width}
            <text x={x(at)} y={HEIGHT - 6} text-anchor="middle">{short(key)}</text>
          {/if}
        {/each}
      {/if}
    </svg>
  </div>
</section>

<style>
  .reading {
    display: grid;
    text-align: right;
  }
  .reading b {
    font-size: 18px;
  }
  .plot {
    border-radius: 4px;
    touch-action: pan-y;
    user-select: none;
  }
  svg {
    display: block;
  }
  line {
    stroke: var(--line);
  }
  .zero {
    stroke: var(--edge);
  }
  text {
    fill: var(--muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  .band {
    fill: var(--accent-soft);
  }
  .bar {
    fill: var(--accent);
  }
  .negative {
    fill: var(--bad);
  }

  @media (width <= 700px) {
    .head {
      display: block;
    }
  }
</style>
