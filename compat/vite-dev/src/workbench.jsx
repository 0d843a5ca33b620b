export default function Workbench() {
  return (
    <footer>
      <form action={(form) => import.meta.hot.send('save:banner', form.get('source'))}>
        <input name="source" aria-label="Banner source" />
      </form>
      <button onClick={() => import.meta.hot.send('save:style', 'none')}>Hide the notice</button>
      <button onClick={() => import.meta.hot.send('save:style', 'block')}>Show the notice</button>
    </footer>
  );
}
