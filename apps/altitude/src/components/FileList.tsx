import { Button, Link, List, ListItem, ListItemText, Typography } from '@mui/material';
import { useRef, type ChangeEvent } from 'react';
import { api, fileForm } from '../../../common/api';
import type { ProjectDetail } from '../model';
import { useWrite } from '../useWrite';
import { Problem } from './Problem';

export function FileList({ project }: { project: ProjectDetail }) {
  const input = useRef<HTMLInputElement>(null);
  const upload = useWrite((file: File) => api('POST', `/projects/${project.id}/files`, fileForm(file)));

  function choose({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (file) upload.mutate(file);
    // Otherwise choosing the same file again fires no change.
    target.value = '';
  }

  return (
    <>
      <Problem error={upload.error} />
      {project.files.length === 0 && <Typography>No files yet</Typography>}
      <List aria-label="Files">
        {project.files.map((file) => (
          <ListItem key={file.id} disableGutters>
            <ListItemText
              primary={
                <Link href={`/api/files/${file.id}`} download>
                  {file.name}
                </Link>
              }
              secondary={`${file.size} bytes`}
            />
          </ListItem>
        ))}
      </List>
      <input ref={input} type="file" hidden onChange={choose} />
      <Button variant="outlined" disabled={upload.isPending} onClick={() => input.current?.click()}>
        Attach a file
      </Button>
    </>
  );
}
