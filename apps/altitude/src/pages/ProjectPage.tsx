import { Paper, Skeleton, Stack, Tab, Tabs, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useParams, useSearchParams } from 'react-router';
import { api } from '../../../common/api';
import { FileList } from '../components/FileList';
import { Problem } from '../components/Problem';
import { TaskList } from '../components/TaskList';
import type { ProjectDetail } from '../model';

export function ProjectPage() {
  const { id } = useParams();
  const [params, setParams] = useSearchParams();
  const tab = params.get('tab') === 'files' ? 'files' : 'tasks';
  const { data, error } = useQuery({
    queryKey: ['project', id],
    queryFn: () => api<ProjectDetail>('GET', `/projects/${id}`),
  });
  if (!data) return error ? <Problem error={error} /> : <Skeleton height={200} />;
  return (
    <Stack spacing={2}>
      <Typography variant="h4" component="h1">
        {data.name}
      </Typography>
      <Tabs value={tab} onChange={(_, value) => setParams({ tab: value })}>
        <Tab label="Tasks" value="tasks" />
        <Tab label="Files" value="files" />
      </Tabs>
      <Paper role="tabpanel" sx={{ p: 2 }}>
        {tab === 'files' ? <FileList project={data} /> : <TaskList project={data} />}
      </Paper>
    </Stack>
  );
}
