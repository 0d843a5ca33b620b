import './jquery.js';
import 'jquery-ui/dist/jquery-ui.js';
import 'jquery-ui/themes/base/all.css';
import 'tabulator-tables/dist/css/tabulator.css';
import { Calendar } from 'fullcalendar';
import $ from 'jquery';
import { TabulatorFull } from 'tabulator-tables';

/** @param {string} text */
const report = (text) => $('#status').val(text);

const table = new TabulatorFull('#table', {
  height: 400,
  layout: 'fitColumns',
  data: Array.from({ length: 1000 }, (_, i) => ({ name: `Worker ${1000 + i}`, hours: i, details: '' })),
  columns: [
    { title: 'Person', field: 'name', headerFilter: 'input', headerFilterPlaceholder: 'Find' },
    { title: 'Hours', field: 'hours', headerSortStartingDir: 'desc' },
    { title: 'Details', field: 'details', editor: 'list', editorParams: { values: ['On leave', 'On call'] } },
  ],
});
table.on('cellEdited', (cell) => report(`${cell.getData().name} is ${cell.getValue()}`));

const calendar = new Calendar($('#calendar')[0], {
  height: 560,
  editable: true,
  headerToolbar: { end: 'dayGridMonth,timeGridWeek next' },
  events: [{ title: 'Stocktake', start: '2025-06-10T10:00' }],
  eventDrop: ({ event }) => report(`Moved to ${event.start.toDateString()}`),
  dateClick: ({ dateStr }) => report(`Picked ${dateStr}`),
});

function save() {
  const details = ['#town', '#starts', '#grade'].map((field) => $(field).val()).join(' ');
  table.addRow({ name: $('#name').val(), hours: 2000, details }, true);
  $('#editor').dialog('close');
}

$('#tabs').tabs({ activate: () => calendar.render() });
$('#editor').dialog({ autoOpen: false, modal: true, width: 420, show: 'fade', hide: 'fade', buttons: { Save: save } });
$('#town').autocomplete({ source: ['Leeds', 'Leicester', 'York'] });
$('#starts').datepicker();
$('#grade').selectmenu();
$('#hire').on('click', () => $('#editor').dialog('open'));
$('#duties').sortable({ tolerance: 'pointer', update: () => report(`First: ${$('#duties p:first').text()}`) });
