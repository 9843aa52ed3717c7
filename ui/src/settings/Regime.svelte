<script lang="ts">
  import ConnectionTest from '../regime/ConnectionTest.svelte';
  import Declaration from '../regime/Declaration.svelte';
  import Forms from '../regime/Forms.svelte';
</script>

<Forms />
<ConnectionTest />
<Declaration />
