import { Paper, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { Problem } from './Problem';

interface Props {
  title: string;
  error: Error | null;
  onSubmit(form: FormData): void;
  children: ReactNode;
}

/** A page for someone who is not signed in. */
export function EntryForm({ title, error, onSubmit, children }: Props) {
  return (
    <Paper component="main" sx={{ maxWidth: 380, mx: 'auto', mt: 12, p: 4 }}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(new FormData(event.currentTarget));
        }}
      >
        <Stack spacing={2}>
          <Typography variant="h5" component="h1">
            {title}
          </Typography>
          <Problem error={error} />
          {children}
        </Stack>
      </form>
    </Paper>
  );
}
