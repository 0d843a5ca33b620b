import {
  Autocomplete,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  MenuItem,
  Stack,
  TextField,
} from '@mui/material';
import { useState, type ChangeEvent, type SyntheticEvent } from 'react';
import { api } from '../../../common/api';
import { OWNERS, STATUSES, type Project } from '../model';
import { useWrite } from '../useWrite';
import { Problem } from './Problem';

interface Props {
  project: Partial<Project>;
  onSaved(): void;
  onClose(): void;
}

export function ProjectDialog({ project, onSaved, onClose }: Props) {
  const [draft, setDraft] = useState({
    name: '',
    owner: OWNERS[0],
    status: STATUSES[0],
    due: '',
    ...project,
    budget: String(project.budget ?? 0),
  });
  const [submitted, setSubmitted] = useState(false);
  const save = useWrite(() => {
    const body = { ...draft, budget: Number(draft.budget) };
    return project.id ? api('PUT', `/projects/${project.id}`, body) : api('POST', '/projects', body);
  });
  const errors: Record<string, string> = {
    name: draft.name.trim() ? '' : 'Name is required',
    budget: /^\d+$/.test(draft.budget) ? '' : 'Budget must be a whole number of dollars',
  };
  const field = (name: 'name' | 'status' | 'budget' | 'due') => ({
    value: draft[name],
    error: submitted && Boolean(errors[name]),
    helperText: submitted && errors[name],
    onChange: (event: ChangeEvent<HTMLInputElement>) => setDraft({ ...draft, [name]: event.target.value }),
  });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    setSubmitted(true);
    if (!Object.values(errors).some(Boolean)) save.mutate(undefined, { onSuccess: onSaved });
  }

  return (
    <Dialog open onClose={onClose} fullWidth>
      <form onSubmit={submit} noValidate>
        <DialogTitle>{project.id ? 'Edit project' : 'New project'}</DialogTitle>
        <DialogContent>
          <Stack spacing={2} sx={{ pt: 1 }}>
            <Problem error={save.error} />
            <TextField label="Name" autoFocus {...field('name')} />
            <Autocomplete
              options={OWNERS}
              disableClearable
              value={draft.owner}
              onChange={(_, owner) => setDraft({ ...draft, owner })}
              renderInput={(params) => <TextField {...params} label="Owner" />}
            />
            <TextField label="Status" select {...field('status')}>
              {STATUSES.map((status) => (
                <MenuItem key={status} value={status}>
                  {status}
                </MenuItem>
              ))}
            </TextField>
            <TextField label="Budget" type="number" {...field('budget')} />
            <TextField
              label="Due date"
              type="date"
              slotProps={{ inputLabel: { shrink: true } }}
              {...field('due')}
            />
          </Stack>
        </DialogContent>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="contained" disabled={save.isPending}>
            Save
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
