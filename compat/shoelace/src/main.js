/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
const toast = find('sl-alert');

/** @param {string} summary */
function addRow(summary) {
  const row = document.importNode(find('template').content, true).firstElementChild;
  row.cells[0].textContent = summary;
  row.addEventListener('sl-select', ({ detail }) => (detail.item.value === 'copy' ? addRow(summary) : row.remove()));
  find('tbody').append(row);
}

find('#book').addEventListener('click', () => find('sl-dialog').show());

// Shoelace's own submit listener, which stops an invalid form, has to come first.
await customElements.whenDefined('sl-input');
find('form').addEventListener('submit', (event) => {
  event.preventDefault();
  const form = new FormData(event.target);
  addRow(['purpose', 'day', 'room', 'length', 'extra', 'notes'].flatMap((name) => form.getAll(name)).join(', '));
  event.target.reset();
  find('sl-dialog').hide();
  toast.toast();
});

find('sl-tree').addEventListener('sl-selection-change', ({ detail }) => {
  find('sl-drawer p').textContent = `You chose ${detail.selection[0].firstChild.data}`;
  find('sl-drawer').show();
});
