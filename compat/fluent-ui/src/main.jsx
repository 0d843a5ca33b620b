import * as F from '@fluentui/react-components';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const { Button, Field, Option } = F;
const OWNERS = Array.from({ length: 40 }, (_, i) => `Owner ${10 + i}`);

/** @param {{ onSave(file: object): void }} props */
function FileForm({ onSave }) {
  const [file, setFile] = useState({ name: '' });
  const [error, setError] = useState();
  const choose =
    (key) =>
    (_, { optionValue }) =>
      setFile({ ...file, [key]: optionValue });
  return (
    <F.DialogBody>
      <F.DialogTitle>New document</F.DialogTitle>
      <F.DialogContent>
        <Field label="Name" validationMessage={error}>
          <F.Input onChange={(_, { value }) => setFile({ ...file, name: value })} />
        </Field>
        <Field label="Kind">
          <F.Dropdown onOptionSelect={choose('kind')}>
            <Option>Memo</Option>
            <Option>Report</Option>
          </F.Dropdown>
        </Field>
        <Field label="Owner">
          <F.Combobox onOptionSelect={choose('owner')}>
            {OWNERS.map((owner) => (
              <Option key={owner}>{owner}</Option>
            ))}
          </F.Combobox>
        </Field>
        <F.Switch label="Shared" onChange={(_, { checked }) => setFile({ ...file, shared: checked })} />
      </F.DialogContent>
      <F.DialogActions>
        <Button onClick={() => (file.name ? onSave(file) : setError('Give a name'))}>Save</Button>
      </F.DialogActions>
    </F.DialogBody>
  );
}

function Library() {
  const { dispatchToast } = F.useToastController();
  const [files, setFiles] = useState(OWNERS.slice(0, 8).map((owner, i) => ({ name: `Minutes ${i}`, owner })));
  const [open, setOpen] = useState(false);
  const save = (file) => {
    setFiles([file, ...files]);
    setOpen(false);
    dispatchToast(
      <F.Toast>
        <F.ToastTitle>Document saved</F.ToastTitle>
      </F.Toast>,
    );
  };
  const menu = (file) => (
    <F.Menu>
      <F.MenuTrigger>
        <Button>More</Button>
      </F.MenuTrigger>
      <F.MenuPopover>
        <F.MenuList>
          <F.MenuItem onClick={() => setFiles(files.filter((other) => other !== file))}>Delete</F.MenuItem>
        </F.MenuList>
      </F.MenuPopover>
    </F.Menu>
  );
  const columns = [
    F.createTableColumn({
      columnId: 'File',
      compare: (a, b) => a.name.localeCompare(b.name),
      renderCell: (file) => Object.values(file).join(' / '),
    }),
    F.createTableColumn({ columnId: 'Actions', renderCell: menu }),
  ];
  return (
    <>
      <F.Toaster />
      <F.Dialog open={open} onOpenChange={(_, change) => setOpen(change.open)}>
        <F.DialogTrigger>
          <Button>Create</Button>
        </F.DialogTrigger>
        <F.DialogSurface>
          <FileForm onSave={save} />
        </F.DialogSurface>
      </F.Dialog>
      <F.DataGrid items={files} columns={columns} getRowId={(file) => file.name} sortable selectionMode="multiselect">
        <F.DataGridHeader>
          <F.DataGridRow>{({ columnId }) => <F.DataGridHeaderCell>{columnId}</F.DataGridHeaderCell>}</F.DataGridRow>
        </F.DataGridHeader>
        <F.DataGridBody>
          {({ item, rowId }) => (
            <F.DataGridRow key={rowId}>
              {({ renderCell }) => <F.DataGridCell>{renderCell(item)}</F.DataGridCell>}
            </F.DataGridRow>
          )}
        </F.DataGridBody>
      </F.DataGrid>
      <F.Tree aria-label="Folders">
        <F.TreeItem itemType="branch">
          <F.TreeItemLayout>Archive</F.TreeItemLayout>
          <F.Tree>
            <F.TreeItem itemType="leaf">
              <F.TreeItemLayout>Last year</F.TreeItemLayout>
            </F.TreeItem>
          </F.Tree>
        </F.TreeItem>
      </F.Tree>
    </>
  );
}

createRoot(document.getElementById('app')).render(
  <F.FluentProvider theme={F.webLightTheme}>
    <Library />
  </F.FluentProvider>,
);
