import { Button, Dialog, DialogActions, DialogContent, DialogContentText, DialogTitle } from '@mui/material';
import { api } from '../../../common/api';
import type { Project } from '../model';
import { useWrite } from '../useWrite';
import { Problem } from './Problem';

interface Props {
  project: Project;
  onDeleted(): void;
  onClose(): void;
}

export function DeleteDialog({ project, onDeleted, onClose }: Props) {
  const remove = useWrite(() => api('DELETE', `/projects/${project.id}`));
  return (
    <Dialog open onClose={onClose}>
      <DialogTitle>Delete {project.name}?</DialogTitle>
      <DialogContent>
        <Problem error={remove.error} />
        <DialogContentText>Its tasks and files go with it.</DialogContentText>
      </DialogContent>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          color="error"
          disabled={remove.isPending}
          onClick={() => remove.mutate(undefined, { onSuccess: onDeleted })}
        >
          Delete
        </Button>
      </DialogActions>
    </Dialog>
  );
}
