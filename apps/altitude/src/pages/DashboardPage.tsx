import {
  Card,
  CardContent,
  Grid,
  LinearProgress,
  List,
  ListItem,
  ListItemText,
  Paper,
  Skeleton,
  Stack,
  Typography,
} from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { api } from '../../../common/api';
import { Problem } from '../components/Problem';
import { formatMoney } from '../format';

interface Dashboard {
  openBudget: number;
  openTasks: number;
  progress: { id: number; name: string; done: number; total: number }[];
}

function Figure({ label, value }: { label: string; value: string | number }) {
  return (
    <Grid size={{ xs: 12, sm: 4 }}>
      <Card component="section" aria-label={label}>
        <CardContent>
          <Typography color="textSecondary">{label}</Typography>
          <Typography variant="h4" component="p">
            {value}
          </Typography>
        </CardContent>
      </Card>
    </Grid>
  );
}

export function DashboardPage() {
  const { data, error } = useQuery({
    queryKey: ['dashboard'],
    queryFn: () => api<Dashboard>('GET', '/dashboard'),
  });
  if (!data) return error ? <Problem error={error} /> : <Skeleton height={200} />;
  return (
    <Stack spacing={2}>
      <Typography variant="h4" component="h1">
        Dashboard
      </Typography>
      <Grid container spacing={2}>
        <Figure label="All projects" value={data.progress.length} />
        <Figure label="Open tasks" value={data.openTasks} />
        <Figure label="Open budget" value={formatMoney(data.openBudget)} />
      </Grid>
      <Paper>
        <List aria-label="Progress">
          {data.progress.map(({ id, name, done, total }) => (
            <ListItem key={id}>
              <ListItemText primary={name} secondary={`${done} of ${total} tasks`} />
              <LinearProgress
                aria-label={name}
                variant="determinate"
                value={total ? (100 * done) / total : 0}
                sx={{ width: 240 }}
              />
            </ListItem>
          ))}
        </List>
      </Paper>
    </Stack>
  );
}
