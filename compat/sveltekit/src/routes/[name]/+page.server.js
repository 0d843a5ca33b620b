import { recipes } from '$lib/recipes.js';
import { error } from '@sveltejs/kit';

/** @type {import('./$types').PageServerLoad} */
export const load = ({ params: { name } }) => ({
  name,
  flour: recipes.get(name) ?? error(404, 'No such recipe'),
  tip: new Promise((resolve) => setTimeout(resolve, 150, 'Let the batter rest')),
});
