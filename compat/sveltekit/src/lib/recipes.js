/** Grams of flour for one person, by recipe. */
export const recipes = new Map([
  ['Pancakes', 60],
  ['Scones', 45],
]);
