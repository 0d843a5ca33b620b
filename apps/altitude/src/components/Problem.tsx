import { Alert } from '@mui/material';

export function Problem({ error }: { error: Error | null }) {
  return error && <Alert severity="error">{error.message}</Alert>;
}
