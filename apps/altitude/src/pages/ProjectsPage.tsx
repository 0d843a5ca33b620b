import { Backdrop, Button, Snackbar, Stack, TextField, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { bug } from '../../../common/bugs';
import { DeleteDialog } from '../components/DeleteDialog';
import { Problem } from '../components/Problem';
import { ProjectDialog } from '../components/ProjectDialog';
import { ProjectTable } from '../components/ProjectTable';
import { exportProjects } from '../exportProjects';
import type { Project } from '../model';
import { useProjectSearch } from '../useProjectSearch';

export function ProjectsPage() {
  const [search, setSearch] = useState('');
  const [editing, setEditing] = useState<Partial<Project>>();
  const [deleting, setDeleting] = useState<Project>();
  const [notice, setNotice] = useState('');
  const [covered, setCovered] = useState(false);
  const { projects, error } = useProjectSearch(search);
  const download = useMutation({ mutationFn: exportProjects });

  function saved() {
    setEditing(undefined);
    setNotice('Project saved');
  }

  function deleted() {
    setDeleting(undefined);
    setNotice('Project deleted');
    setCovered(bug('leftover-overlay'));
  }

  return (
    <>
      <Stack spacing={2}>
        <Stack direction="row" spacing={2}>
          <Typography variant="h4" component="h1" sx={{ flexGrow: 1 }}>
            Projects
          </Typography>
          <TextField
            label="Search"
            type="search"
            size="small"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <Button onClick={() => download.mutate()}>Export CSV</Button>
          <Button variant="contained" onClick={() => setEditing({})}>
            New project
          </Button>
        </Stack>
        <Problem error={error ?? download.error} />
        {projects && <ProjectTable projects={projects} onEdit={setEditing} onDelete={setDeleting} />}
        {projects?.length === 0 && <Typography>No projects match</Typography>}
      </Stack>
      {editing && <ProjectDialog project={editing} onSaved={saved} onClose={() => setEditing(undefined)} />}
      {deleting && (
        <DeleteDialog project={deleting} onDeleted={deleted} onClose={() => setDeleting(undefined)} />
      )}
      {covered && <Backdrop open invisible sx={{ zIndex: 'modal' }} />}
      <Snackbar
        open={Boolean(notice)}
        message={notice}
        autoHideDuration={6000}
        onClose={() => setNotice('')}
      />
    </>
  );
}
