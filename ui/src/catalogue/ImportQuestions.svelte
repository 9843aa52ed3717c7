<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import type { Upload } from './upload.svelte';

  const NONE = 'none';

  let { upload }: { upload: Upload } = $props();
  const columnOf = (option: string) => upload.columns[Number(option)];

  function answerTo(question: Schemas['ImportQuestion']) {
    const chosen = upload.chosenFor(question);
    if (chosen) return String(chosen.column);
    return upload.declined.includes(question.role) ? NONE : undefined;
  }
</script>

{#each upload.questions as question (question.role)}
  <div class="card">
    <Choice
      legend={question.role === 'stock' ? t('import-which-stock') : t('import-which-price')}
      options={[...question.choices.map(({ column }) => String(column)), NONE]}
      label={(option) => columnOf(option)?.heading ?? t('import-which-none')}
      hint={(option) => columnOf(option)?.samples.join(' · ') ?? ''}
      bind:value={
        () => answerTo(question),
        (option) =>
          upload.answer(
            question,
            question.choices.find(({ column }) => String(column) === option),
          )
      }
    />
  </div>
{/each}
