import '@vaadin/button';
import '@vaadin/combo-box';
import '@vaadin/confirm-dialog';
import '@vaadin/date-picker';
import '@vaadin/grid';
import '@vaadin/grid/vaadin-grid-filter-column.js';
import '@vaadin/grid/vaadin-grid-sort-column.js';
import { Notification } from '@vaadin/notification';
import '@vaadin/select';
import '@vaadin/text-field';

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
const grid = find('vaadin-grid');

grid.items = Array.from({ length: 500 }, (_, index) => ({ customer: `Shop ${100 + index}`, details: 'Bolts' }));
find('#product').items = Array.from({ length: 200 }, (_, index) => `Hinge ${index}`);
find('#shipping').items = ['Post', 'Courier'].map((label) => ({ label, value: label }));

find('#add').addEventListener('click', () => {
  if (!find('#customer').validate()) return;
  const details = ['#product', '#due', '#shipping'].map((id) => find(id).value).join(', ');
  grid.items = [{ customer: find('#customer').value, details }, ...grid.items];
  Notification.show('Order added', { position: 'bottom-end' });
});
grid.addEventListener('active-item-changed', ({ detail }) => (grid.selectedItems = detail.value ? [detail.value] : []));
find('#last').addEventListener('click', () => grid.scrollToIndex(Infinity));
find('#remove').addEventListener('click', () => (find('vaadin-confirm-dialog').opened = true));
find('vaadin-confirm-dialog').addEventListener('confirm', () => {
  grid.items = grid.items.filter((order) => !grid.selectedItems.includes(order));
});
