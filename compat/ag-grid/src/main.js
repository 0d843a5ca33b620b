import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);

const AISLES = ['North', 'South', 'Yard'];

/** @param {string} text */
const report = (text) => (document.getElementById('status').value = text);

const grid = createGrid(document.getElementById('grid'), {
  rowData: Array.from({ length: 5000 }, (_, i) => ({
    code: `SKU-${1000 + i}`,
    name: `Part ${1000 + i}`,
    aisle: AISLES[i % 3],
    count: (i * 37) % 5003,
    price: 1 + i / 4,
  })),
  defaultColDef: { filter: true, flex: 1 },
  columnDefs: [
    { field: 'code', pinned: 'left', flex: 0 },
    { field: 'name', editable: true, floatingFilter: true },
    { field: 'aisle', editable: true, cellEditor: 'agSelectCellEditor', cellEditorParams: { values: AISLES } },
    { field: 'count', editable: true, sortingOrder: ['desc', null] },
    {
      field: 'price',
      valueFormatter: ({ value }) => value.toLocaleString('en-US', { style: 'currency', currency: 'USD' }),
    },
  ],
  rowSelection: { mode: 'multiRow' },
  onCellValueChanged: ({ data, newValue }) => report(`${data.code} changed to ${newValue}`),
  onFilterChanged: ({ api }) => report(`${api.getDisplayedRowCount()} matching`),
  onSelectionChanged: ({ api }) => report(`${api.getSelectedRows().length} selected`),
  onColumnMoved: ({ api }) =>
    report(
      api
        .getAllDisplayedColumns()
        .slice(-4)
        .map((column) => column.getId())
        .join(' '),
    ),
});

document.getElementById('search').oninput = ({ target }) => grid.setGridOption('quickFilterText', target.value);
document.getElementById('last').onclick = () => grid.ensureIndexVisible(grid.getDisplayedRowCount() - 1);
document.getElementById('remove').onclick = () => grid.applyTransaction({ remove: grid.getSelectedRows() });
document.getElementById('export').onclick = () => grid.exportDataAsCsv({ fileName: 'stock.csv' });
