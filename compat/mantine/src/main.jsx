import '@mantine/core/styles.css';
import '@mantine/dates/styles.css';
import '@mantine/notifications/styles.css';
import * as M from '@mantine/core';
import { DatePickerInput } from '@mantine/dates';
import { Notifications, notifications } from '@mantine/notifications';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const { Accordion, AppShell, Button, Menu, Table, Tabs } = M;
const CLIENTS = Array.from({ length: 60 }, (_, i) => `Client ${10 + i}`);
const PROJECTS = CLIENTS.slice(0, 35).map((client, i) => ({ name: `Project ${10 + i}`, client }));

/** @param {{ onSave(project: object): void }} props */
function ProjectForm({ onSave }) {
  const [error, setError] = useState(null);
  const submit = (event) => {
    event.preventDefault();
    const project = Object.fromEntries(new FormData(event.target));
    if (project.name) onSave(project);
    else setError('Give a name');
  };
  return (
    <form onSubmit={submit}>
      <M.TextInput name="name" label="Name" error={error} data-autofocus />
      <M.Select name="client" label="Client" data={CLIENTS} />
      <M.MultiSelect name="skills" label="Skills" data={['Design', 'Rust', 'Sales']} searchable />
      <M.NumberInput name="budget" label="Budget" prefix="$" thousandSeparator="," />
      <DatePickerInput name="due" label="Due" />
      <M.Textarea name="note" label="Note" autosize />
      <M.Slider name="risk" thumbLabel="Risk" step={10} my="md" />
      <M.SegmentedControl name="billing" data={['Fixed', 'Hourly']} />
      <M.Switch name="internal" label="Internal" my="md" />
      <Button type="submit">Save</Button>
    </form>
  );
}

function Projects() {
  const [projects, setProjects] = useState(PROJECTS);
  const [page, setPage] = useState(1);
  const [adding, setAdding] = useState(false);
  const save = (project) => {
    setProjects([project, ...projects]);
    setAdding(false);
    setPage(1);
    notifications.show({ message: 'Project saved' });
  };
  const row = (project) => (
    <Table.Tr key={project.name}>
      <Table.Td>{project.name}</Table.Td>
      <Table.Td>{Object.values(project).slice(1).filter(Boolean).join(' / ')}</Table.Td>
      <Table.Td>
        <Menu>
          <Menu.Target>
            <Button size="xs">More</Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={() => setProjects(projects.filter((other) => other !== project))}>Archive</Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Table.Td>
    </Table.Tr>
  );
  return (
    <>
      <M.Tooltip label="Opens a form">
        <Button onClick={() => setAdding(true)}>New project</Button>
      </M.Tooltip>
      <M.ScrollArea h={300}>
        <Table>
          <Table.Tbody>{projects.slice(page * 15 - 15, page * 15).map(row)}</Table.Tbody>
        </Table>
      </M.ScrollArea>
      <M.Pagination total={3} value={page} onChange={setPage} />
      <M.Modal title="Start a project" opened={adding} onClose={() => setAdding(false)}>
        <ProjectForm onSave={save} />
      </M.Modal>
    </>
  );
}

createRoot(document.getElementById('app')).render(
  <M.MantineProvider>
    <Notifications />
    <AppShell header={{ height: 50 }} navbar={{ width: 200, breakpoint: 'sm' }} padding="md">
      <AppShell.Header>Studio</AppShell.Header>
      <AppShell.Navbar>
        <M.NavLink label="Home" href="/" />
      </AppShell.Navbar>
      <AppShell.Main>
        <Tabs defaultValue="projects">
          <Tabs.List>
            <Tabs.Tab value="projects">Projects</Tabs.Tab>
            <Tabs.Tab value="help">Help</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="projects">
            <Projects />
          </Tabs.Panel>
          <Tabs.Panel value="help">
            <Accordion>
              <Accordion.Item value="rates">
                <Accordion.Control>Rates</Accordion.Control>
                <Accordion.Panel>Reviewed each spring</Accordion.Panel>
              </Accordion.Item>
            </Accordion>
          </Tabs.Panel>
        </Tabs>
      </AppShell.Main>
    </AppShell>
  </M.MantineProvider>,
);
