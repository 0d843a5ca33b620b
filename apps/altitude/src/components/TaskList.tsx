import {
  Button,
  Checkbox,
  FormControlLabel,
  List,
  ListItem,
  Stack,
  TextField,
  Typography,
} from '@mui/material';
import { useState, type SyntheticEvent } from 'react';
import { api } from '../../../common/api';
import { bug } from '../../../common/bugs';
import type { ProjectDetail, Task } from '../model';
import { useWrite } from '../useWrite';
import { Problem } from './Problem';

const RESEND_MS = 800;

function TaskItem({ task }: { task: Task }) {
  const [optimistic, setOptimistic] = useState<boolean>();
  const toggle = useWrite((done: boolean) => api('PATCH', `/tasks/${task.id}`, { done }));

  function change(done: boolean) {
    setOptimistic(done);
    toggle.mutate(done, { onSettled: () => setOptimistic(undefined) });
  }

  return (
    <ListItem disablePadding>
      <FormControlLabel
        label={task.title}
        control={
          <Checkbox
            checked={optimistic ?? task.done}
            disabled={toggle.isPending}
            onChange={(_, done) => change(done)}
          />
        }
      />
      <Problem error={toggle.error} />
    </ListItem>
  );
}

export function TaskList({ project }: { project: ProjectDetail }) {
  const [title, setTitle] = useState('');
  const add = useWrite(() => {
    const send = () => api('POST', `/projects/${project.id}/tasks`, { title });
    const resend = bug('double-submit') ? setTimeout(send, RESEND_MS) : undefined;
    return send().finally(() => clearTimeout(resend));
  });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    add.mutate(undefined, { onSuccess: () => setTitle('') });
  }

  return (
    <>
      <Typography>
        {project.tasks.filter((task) => task.done).length} of {project.tasks.length} tasks done
      </Typography>
      <List aria-label="Tasks">
        {project.tasks.map((task) => (
          <TaskItem key={task.id} task={task} />
        ))}
      </List>
      <Problem error={add.error} />
      <Stack component="form" direction="row" spacing={1} onSubmit={submit}>
        <TextField
          label="New task"
          size="small"
          value={title}
          disabled={add.isPending}
          onChange={(event) => setTitle(event.target.value)}
        />
        <Button type="submit" disabled={add.isPending || !title.trim()}>
          Add task
        </Button>
      </Stack>
    </>
  );
}
