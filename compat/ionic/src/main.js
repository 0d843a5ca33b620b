/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);

/** @param {string} textContent */
function addParcel(textContent) {
  const item = Object.assign(document.createElement('ion-item'), { button: true, textContent });
  item.addEventListener('click', () => {
    const buttons = ['Not yet', { text: 'Delivered', handler: () => item.remove() }];
    Object.assign(find('ion-alert'), { buttons }).present();
  });
  find('#parcels').append(item);
}

find('#save').addEventListener('click', async () => {
  const values = ['#recipient', '#size', '#day'].map((id) => find(id).value);
  addParcel([...values, ...['fragile', 'signed'].filter((id) => find(`#${id}`).checked)].join(', '));
  await find('ion-modal').dismiss();
  find('ion-toast').present();
});

find('ion-searchbar').addEventListener('ionInput', ({ detail }) => {
  for (const item of find('#parcels').children)
    item.classList.toggle('ion-hide', !item.textContent.includes(detail.value));
});

addParcel('Alan, Letter');
