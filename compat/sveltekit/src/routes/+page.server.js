import { recipes } from '$lib/recipes.js';
import { fail } from '@sveltejs/kit';

export const load = () => ({ names: [...recipes.keys()] });

/** @type {import('./$types').Actions} */
export const actions = {
  async add({ request }) {
    const { name, flour } = Object.fromEntries(await request.formData());
    if (recipes.has(name)) return fail(400, { error: `${name} is in the box already` });
    recipes.set(name, Number(flour));
  },
  async remove({ request }) {
    recipes.delete((await request.formData()).get('name'));
  },
};
