<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import { decimal } from '../i18n/format';
  import Dialog from './Dialog.svelte';
  import Form from './Form.svelte';
  import Keypad from './Keypad.svelte';
  import type { Bounds, NumberKind } from './number-kinds';
  import NumberField from './NumberField.svelte';

  interface Props {
    title: string;
    label: string;
    kind: NumberKind;
    bounds?: Bounds;
    /** The value that is being replaced. */
    present?: string;
    onenter: (value: string) => Promise<unknown>;
    onclose: () => void;
    children?: Snippet;
  }

  let { title, label, kind, bounds, present = '', onenter, onclose, children }: Props = $props();
  let value = $state('');
</script>

<Dialog {title} {onclose}>
  <Form submit={t('common-ok')} onsubmit={() => onenter(value).then(onclose)}>
    {@render children?.()}
    <Keypad>
      {#key kind}<NumberField
          {label}
          {kind}
          bounds={{ ...bounds, replaces: present !== '' }}
          placeholder={decimal(present)}
          inputmode="none"
          required
          bind:value
        />{/key}
    </Keypad>
  </Form>
</Dialog>
