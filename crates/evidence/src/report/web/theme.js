// Dark or light. A page starts as the system is set.

/** Returns the theme that is now on. */
export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  return (dataset.theme = isDark ? 'light' : 'dark');
}
