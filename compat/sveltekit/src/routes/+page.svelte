<script>
  import { enhance } from '$app/forms';
  import { flip } from 'svelte/animate';
  import { fade, slide } from 'svelte/transition';

  let { data, form } = $props();
  let adding = $state(false);
</script>

<svelte:head><title>Recipe box</title></svelte:head>
<button onclick={() => (adding = !adding)} aria-expanded={adding}>New recipe</button>
{#if adding}
  <form method="post" action="?/add" use:enhance transition:slide>
    <label>Name <input name="name" required /></label>
    <label>Flour <input name="flour" type="number" /></label>
    <button>Save</button>
    {#if form?.error}<p role="alert">{form.error}</p>{/if}
  </form>
{/if}
<form method="post" action="?/remove" use:enhance>
  <ul>
    {#each data.names as name (name)}
      <li transition:fade animate:flip><a href="/{name}">{name}</a> <button name="name" value={name}>Discard</button></li>
    {/each}
  </ul>
</form>
