import 'bootstrap/dist/css/bootstrap.css';
import 'datatables.net-bs5/css/dataTables.bootstrap5.css';
import 'flatpickr/dist/flatpickr.css';
import 'select2/dist/css/select2.css';
import { Modal, Toast } from 'bootstrap';
import DataTable from 'datatables.net-bs5';
import flatpickr from 'flatpickr';
import $ from 'jquery';
import installSelect2 from 'select2';

installSelect2(window, $);

const BRANCHES = Array.from({ length: 80 }, (_, i) => `Branch ${10 + i}`);

const table = new DataTable('#members', {
  data: BRANCHES.slice(0, 57).map((branch, i) => [`Member ${10 + i}`, branch, '', '']),
  columns: [
    ...['Member', 'Home', 'Plays', 'Since'].map((title) => ({ title })),
    { data: null, orderable: false, defaultContent: '<button class="btn btn-sm btn-danger">Expel</button>' },
  ],
  scrollY: 300,
});

$('#members').on('click', 'button', ({ target }) => {
  const row = $(target).closest('tr');
  if (confirm('Expel this member?')) row.fadeOut(() => table.row(row).remove().draw());
});
$('#branch').select2({ data: BRANCHES, dropdownParent: $('#editor'), width: '100%' });
$('#sports').select2({ dropdownParent: $('#editor'), width: '100%' });
flatpickr('#joined');

$('form').on('submit', (event) => {
  event.preventDefault();
  event.target.classList.add('was-validated');
  if (!event.target.checkValidity()) return;
  table.row.add(['#name', '#branch', '#sports', '#joined'].map((field) => String($(field).val()))).draw();
  Modal.getInstance('#editor').hide();
  Toast.getOrCreateInstance('#saved').show();
});
