import '@tailwindcss/browser';
import 'react-day-picker/style.css';
import { Command } from 'cmdk';
import { Checkbox, ContextMenu, Dialog, DropdownMenu, Popover, Select, Tooltip } from 'radix-ui';
import { useState } from 'react';
import { DayPicker } from 'react-day-picker';
import { createRoot } from 'react-dom/client';
import { toast, Toaster } from 'sonner';
import { Drawer } from 'vaul';

const PANEL = 'z-50 rounded-md border bg-white p-2 shadow-md';
const OVERLAY = 'fixed inset-0 z-50 bg-black/50';
const CLIENTS = Array.from({ length: 60 }, (_, i) => `Client ${10 + i}`);

/** @param {{ label: string, children(close: () => void): import('react').ReactNode }} props */
function Picker({ label, children }) {
  const [open, setOpen] = useState(false);
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger>{label}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className={PANEL}>{children(() => setOpen(false))}</Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** @param {{ onSave(invoice: string): void }} props */
function InvoiceForm({ onSave }) {
  const [fields, setFields] = useState([]);
  const add = (value, close) => {
    setFields([...fields, value]);
    close?.();
  };
  return (
    <div className="grid gap-4">
      <Select.Root onValueChange={add}>
        <Select.Trigger aria-label="Terms">
          <Select.Value placeholder="Choose" />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content className={PANEL}>
            <Select.Viewport>
              {CLIENTS.map((_, i) => (
                <Select.Item key={i} value={`Net ${i}`} className="p-1">
                  <Select.ItemText>Net {i}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <Picker label="Bill to">
        {(close) => (
          <Command>
            <Command.Input placeholder="Find a client" />
            <Command.List className="max-h-48 overflow-y-auto">
              {CLIENTS.map((client) => (
                <Command.Item key={client} onSelect={() => add(client, close)}>
                  {client}
                </Command.Item>
              ))}
            </Command.List>
          </Command>
        )}
      </Picker>
      <Picker label="Due date">
        {(close) => <DayPicker mode="single" onSelect={(day) => add(day.toDateString(), close)} />}
      </Picker>
      <label className="flex items-center gap-2">
        <Checkbox.Root className="size-4 border" onCheckedChange={() => add('taxed')} />
        Taxed
      </label>
      <button onClick={() => onSave(fields.join(' / '))}>Save</button>
    </div>
  );
}

function Invoices() {
  const [invoices, setInvoices] = useState(['Opening balance']);
  const [open, setOpen] = useState(false);
  const save = (invoice) => {
    setInvoices([...invoices, invoice]);
    setOpen(false);
  };
  const remove = (invoice) => {
    setInvoices(invoices.filter((other) => other !== invoice));
    toast('Invoice voided', { duration: 9000, action: { label: 'Undo', onClick: () => setInvoices(invoices) } });
  };
  return (
    <main className="mx-auto max-w-3xl space-y-4 p-6 *:me-4">
      <Dialog.Root open={open} onOpenChange={setOpen}>
        <Tooltip.Root>
          <Tooltip.Trigger asChild>
            <Dialog.Trigger>New invoice</Dialog.Trigger>
          </Tooltip.Trigger>
          <Tooltip.Content className={PANEL}>Opens a form</Tooltip.Content>
        </Tooltip.Root>
        <Dialog.Portal>
          <Dialog.Overlay className={OVERLAY} />
          <Dialog.Content className={`${PANEL} fixed top-1/2 left-1/2 w-96 -translate-1/2`}>
            <Dialog.Title>Raise an invoice</Dialog.Title>
            <InvoiceForm onSave={save} />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>Export</DropdownMenu.Trigger>
        <DropdownMenu.Content className={PANEL}>
          <DropdownMenu.Sub>
            <DropdownMenu.SubTrigger>Spreadsheet</DropdownMenu.SubTrigger>
            <DropdownMenu.SubContent className={PANEL}>
              <DropdownMenu.Item onSelect={() => toast('Export queued')}>This year</DropdownMenu.Item>
            </DropdownMenu.SubContent>
          </DropdownMenu.Sub>
        </DropdownMenu.Content>
      </DropdownMenu.Root>
      <Drawer.Root>
        <Drawer.Trigger>Totals</Drawer.Trigger>
        <Drawer.Portal>
          <Drawer.Overlay className={OVERLAY} />
          <Drawer.Content className={`${PANEL} fixed inset-x-0 bottom-0 h-48`}>
            <Drawer.Title>{invoices.length} unpaid</Drawer.Title>
          </Drawer.Content>
        </Drawer.Portal>
      </Drawer.Root>
      {invoices.map((invoice) => (
        <ContextMenu.Root key={invoice}>
          <ContextMenu.Trigger className="block border-b p-2">{invoice}</ContextMenu.Trigger>
          <ContextMenu.Content className={PANEL}>
            <ContextMenu.Item onSelect={() => remove(invoice)}>Void</ContextMenu.Item>
          </ContextMenu.Content>
        </ContextMenu.Root>
      ))}
      <Toaster />
    </main>
  );
}

createRoot(document.getElementById('app')).render(
  <Tooltip.Provider>
    <Invoices />
  </Tooltip.Provider>,
);
