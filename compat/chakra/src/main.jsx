import {
  Accordion,
  Button,
  ChakraProvider,
  Checkbox,
  createListCollection,
  createToaster,
  defaultSystem,
  Dialog,
  Editable,
  Field,
  Input,
  Menu,
  NumberInput,
  PinInput,
  Portal,
  Select,
  Stack,
  Table,
  Tabs,
  Toast,
  Toaster,
} from '@chakra-ui/react';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const toaster = createToaster({ placement: 'bottom-end' });
const roles = createListCollection({ items: ['Admin', 'Editor', 'Viewer'].map((value) => ({ value, label: value })) });

/** @param {{ onSave(member: object): void }} props */
function Invitation({ onSave }) {
  const [invalid, setInvalid] = useState(false);
  const submit = (event) => {
    event.preventDefault();
    const member = Object.fromEntries(new FormData(event.target));
    setInvalid(!member.name);
    if (member.name) onSave(member);
  };
  return (
    <Stack as="form" onSubmit={submit}>
      <Field.Root invalid={invalid}>
        <Field.Label>Name</Field.Label>
        <Input name="name" />
        <Field.ErrorText>Give a name</Field.ErrorText>
      </Field.Root>
      <Select.Root name="role" collection={roles}>
        <Select.HiddenSelect />
        <Select.Label>Role</Select.Label>
        <Select.Control>
          <Select.Trigger>
            <Select.ValueText placeholder="Choose" />
          </Select.Trigger>
        </Select.Control>
        <Select.Positioner>
          <Select.Content>
            {roles.items.map((item) => (
              <Select.Item key={item.value} item={item}>
                {item.label}
              </Select.Item>
            ))}
          </Select.Content>
        </Select.Positioner>
      </Select.Root>
      <NumberInput.Root name="days" defaultValue="3">
        <NumberInput.Control />
        <NumberInput.Input aria-label="Days" />
      </NumberInput.Root>
      <PinInput.Root name="pin">
        <PinInput.HiddenInput />
        <PinInput.Control>
          {[0, 1, 2].map((index) => (
            <PinInput.Input key={index} index={index} />
          ))}
        </PinInput.Control>
      </PinInput.Root>
      <Checkbox.Root name="remote" value="remote">
        <Checkbox.HiddenInput />
        <Checkbox.Control />
        <Checkbox.Label>Remote</Checkbox.Label>
      </Checkbox.Root>
      <Button type="submit">Send</Button>
    </Stack>
  );
}

function Members() {
  const [members, setMembers] = useState([{ name: 'Grace', role: 'Admin' }]);
  const [open, setOpen] = useState(false);
  const save = (member) => {
    setMembers([...members, member]);
    setOpen(false);
    toaster.create({ title: 'Invitation sent' });
  };
  const row = (member) => (
    <Table.Row key={member.name}>
      <Table.Cell>{Object.values(member).join(' / ')}</Table.Cell>
      <Table.Cell>
        <Menu.Root onSelect={() => setMembers(members.filter((other) => other !== member))}>
          <Menu.Trigger>More</Menu.Trigger>
          <Portal>
            <Menu.Positioner>
              <Menu.Content>
                <Menu.Item value="remove">Remove</Menu.Item>
              </Menu.Content>
            </Menu.Positioner>
          </Portal>
        </Menu.Root>
      </Table.Cell>
    </Table.Row>
  );
  return (
    <>
      <Dialog.Root open={open} onOpenChange={(change) => setOpen(change.open)}>
        <Dialog.Trigger asChild>
          <Button>Invite</Button>
        </Dialog.Trigger>
        <Portal>
          <Dialog.Backdrop />
          <Dialog.Positioner>
            <Dialog.Content p="6">
              <Dialog.Title>New member</Dialog.Title>
              <Invitation onSave={save} />
            </Dialog.Content>
          </Dialog.Positioner>
        </Portal>
      </Dialog.Root>
      <Table.Root>
        <Table.Body>{members.map(row)}</Table.Body>
      </Table.Root>
    </>
  );
}

createRoot(document.getElementById('app')).render(
  <ChakraProvider value={defaultSystem}>
    <Tabs.Root defaultValue="members" p="6">
      <Tabs.List>
        <Tabs.Trigger value="members">Members</Tabs.Trigger>
        <Tabs.Trigger value="settings">Settings</Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content value="members">
        <Members />
      </Tabs.Content>
      <Tabs.Content value="settings">
        <Accordion.Root collapsible>
          <Accordion.Item value="team">
            <Accordion.ItemTrigger>Identity</Accordion.ItemTrigger>
            <Accordion.ItemContent>
              <Editable.Root defaultValue="Night shift">
                <Editable.Preview />
                <Editable.Input aria-label="Team name" />
              </Editable.Root>
            </Accordion.ItemContent>
          </Accordion.Item>
        </Accordion.Root>
      </Tabs.Content>
    </Tabs.Root>
    <Toaster toaster={toaster}>
      {(toast) => (
        <Toast.Root width="sm">
          <Toast.Title>{toast.title}</Toast.Title>
        </Toast.Root>
      )}
    </Toaster>
  </ChakraProvider>,
);
