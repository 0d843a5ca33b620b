<script>
  let { data } = $props();
  let people = $state(2);
  let width = $state(0);
</script>

<svelte:head><title>{data.name}</title></svelte:head>
<h1 bind:clientWidth={width}>{data.name}</h1>
<label>People <select bind:value={people}>{#each [2, 4, 6] as count}<option value={count}>{count} people</option>{/each}</select></label>
<p>{people * data.flour} g of flour</p>
{#await data.tip}<p>Thinking</p>{:then tip}<p>{tip}</p>{/await}
{#if width > 800}<aside>Room for a picture</aside>{/if}
<a href="/">All recipes</a>
